"""The six traditional methods in Lotker and Ben-Shimol's notebook, each by its nearest published algorithm."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.characters.parties.frequency import FrequencyGraph, frequency_graph
from story2vec.errors import Story2VecError, UnsupportedStoryError
from story2vec.networks.series import read_story
from story2vec.readers import Location
from story2vec.readers.guessed_speakers import caveat_of
from story2vec.script import Script

Groups = Iterable[Iterable[int]]

SLOW_METHODS = ("centrality", "clique-percolation")
MAX_SLOW_EDGES = 2_000


@dataclass(frozen=True, eq=False)
class Communities:
    """The groups that a method without anchors finds."""

    parties: list[list[str]]
    """The largest comes first, and in each the best connected. Only clique percolation lets them overlap."""
    unassigned: list[str]
    method: str
    graph: FrequencyGraph = field(repr=False)
    caveat: str = ""
    """The sentence that says so if some speakers were guessed."""

    def to_dict(self) -> dict[str, Any]:
        notes = {"caveat": self.caveat} if self.caveat else {}
        return {"parties": self.parties, "unassigned": self.unassigned, "method": self.method, **notes}


def find_communities(script: Script | Location, method: str = "modularity", *, graph: str = "ab") -> Communities:
    """Split the cast into communities, without anchors. Every method ignores the direction of an edge.

    Args:
        script: A `Script` or its path.
        method: modularity, centrality, clique-percolation, hierarchical, spectral or vertex-moving.
        graph: How exchanges are counted, as for `frequency_graph`.

    Returns:
        The communities as `parties`, the largest first, and the characters who are in none.
    """
    if method not in METHODS:
        raise Story2VecError(f"there is no community method {method!r}. Choose from: {', '.join(METHODS)}.")
    script = read_story(script)
    exchanges = frequency_graph(script, graph)
    weights = exchanges.frequencies + exchanges.frequencies.T
    edges = np.count_nonzero(weights) // 2
    if not edges:
        raise UnsupportedStoryError(f"no two characters of {script.id} talk to each other, so it has no communities.")
    if method in SLOW_METHODS and edges > MAX_SLOW_EDGES:
        raise UnsupportedStoryError(
            f"{script.id} has {edges:,} pairs of characters, and {method} takes {MAX_SLOW_EDGES:,}. Use modularity."
        )
    strength = weights.sum(axis=1)
    connected = np.flatnonzero(strength)
    found = METHODS[method](weights[np.ix_(connected, connected)])
    groups = [sorted(connected[list(group)], key=lambda row: (-strength[row], row)) for group in found]
    parties = [[exchanges.characters[row] for row in group] for group in sorted(groups, key=lambda g: (-len(g), g))]
    assigned = {name for party in parties for name in party}
    unassigned = [name for name in exchanges.characters if name not in assigned]
    return Communities(parties, unassigned, method, exchanges, caveat_of(script))


def _modularity(weights: FloatArray) -> Groups:
    """Clauset, Newman and Moore's greedy merging."""
    import networkx as nx

    return nx.community.greedy_modularity_communities(nx.from_numpy_array(weights), "weight")


def _clique_percolation(weights: FloatArray) -> Groups:
    """Palla and others' chains of triangles that share an edge. It ignores weights."""
    import networkx as nx

    return nx.community.k_clique_communities(nx.from_numpy_array(weights), 3)


def _partition(algorithm: str, weights: FloatArray) -> Groups:
    from story2vec.characters.parties import partitions  # Numba and SciPy load only for the methods that use them.

    groups = getattr(partitions, algorithm)(weights.astype(float))
    return [np.flatnonzero(groups == group) for group in np.unique(groups)]


def _vertex_moving(weights: FloatArray) -> Groups:
    """Blondel and others' Louvain method."""
    import networkx as nx

    return nx.community.louvain_communities(nx.from_numpy_array(weights), seed=0)


METHODS: dict[str, Callable[[FloatArray], Groups]] = {
    "modularity": _modularity,
    "centrality": partial(_partition, "girvan_newman"),
    "clique-percolation": _clique_percolation,
    "hierarchical": partial(_partition, "walktrap"),
    "spectral": partial(_partition, "leading_eigenvector"),
    "vertex-moving": _vertex_moving,
}
