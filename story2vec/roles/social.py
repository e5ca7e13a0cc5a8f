"""The social roles of a story: its cumulative networks, labelled and relabelled scene by scene."""

from dataclasses import dataclass

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.compiling import compiled
from story2vec.errors import Story2VecError, UnsupportedStoryError
from story2vec.networks.network import CharacterNetwork
from story2vec.networks.paths import path_centralities
from story2vec.roles.kmeans import character_labels, largest, tiers
from story2vec.roles.relabelling import Hashes, by_first_appearance, relabel

MAX_CHARACTERS = 2_000
MAX_SCENE_EDGES = 50_000_000
"""Scenes × edges. All ten seasons of a sitcom in one file stay under half of it."""


@dataclass(frozen=True, eq=False, repr=False)
class SocialRoles:
    """One row, or step, for each scene in which the network changes.

    Characters and edges stand in order of first interaction. Before that, a label is -1 and a role is 0.
    """

    characters: tuple[str, ...]
    source: IntArray
    target: IntArray
    scenes: IntArray
    """The script's scene number of each step."""
    labels: IntArray
    """(steps, characters), into `CHARACTER_LABELS`."""
    edge_labels: IntArray
    """(steps, edges), into `EDGE_LABELS`."""
    roles: Hashes
    """(steps, characters, depth + 1)."""

    def __repr__(self) -> str:
        return f"<SocialRoles: {len(self.characters)} characters in {len(self.scenes)} steps>"


def social_roles(network: CharacterNetwork, depth: int = 2, centrality: str = "mean") -> SocialRoles:
    """Label each scene's cumulative network by k-means, then relabel it `depth` times.

    Args:
        network: The story's network, scene by scene.
        depth: Rounds of relabelling.
        centrality: The `mean` of weighted degree, closeness and betweenness, each divided by its maximum in that
            scene, or the weighted `degree` alone.

    Returns:
        Each character's labels and roles in each scene in which the network changes.
    """
    if centrality not in ("mean", "degree"):
        raise Story2VecError(f"centrality must be mean or degree, not {centrality!r}.")
    network = network.require_interactions()
    ends = np.column_stack([network.source, network.target]).ravel().astype(np.int64)
    entrances, numbers = by_first_appearance(ends)
    first_rows, edge_of_row = by_first_appearance(numbers[::2] * len(entrances) + numbers[1::2])
    source, target, size = numbers[2 * first_rows], numbers[2 * first_rows + 1], len(entrances)
    step_starts = np.flatnonzero(np.concatenate([[True], network.scene[1:] != network.scene[:-1], [True]]))
    scenes = network.scene[step_starts[:-1]]
    if size > MAX_CHARACTERS or len(scenes) * len(source) > MAX_SCENE_EDGES:
        raise UnsupportedStoryError(
            f"its {size:,} characters, {len(source):,} edges and {len(scenes):,} scenes are past the limit for roles "
            f"({MAX_CHARACTERS:,} characters, {MAX_SCENE_EDGES:,} scenes × edges). Split it into episodes."
        )
    links = by_first_appearance(np.minimum(source, target) * size + np.maximum(source, target))[0]
    labels, edge_labels = (np.full((len(scenes), count), -1, np.int8) for count in (size, len(source)))
    roles = np.zeros((len(scenes), size, depth + 1), np.uint64)
    links = links if centrality == "mean" else links[:0]
    rows = edge_of_row, network.weight.astype(np.float64), step_starts
    _label_steps(source, target, links, source[links], target[links], *rows, labels, edge_labels, roles)
    characters = tuple(network.characters[number] for number in ends[entrances].tolist())
    return SocialRoles(characters, source, target, scenes, labels, edge_labels, roles)


@compiled(error_model="numpy")
def _label_steps(
    source: IntArray,
    target: IntArray,
    links: IntArray,
    one: IntArray,
    other: IntArray,
    edge_of_row: IntArray,
    added_weight: FloatArray,
    step_starts: IntArray,
    labels: IntArray,
    edge_labels: IntArray,
    roles: Hashes,
) -> None:
    """Fill the last three arrays. Paths run over `links`, the first edge between each pair `one` and `other`."""
    weight, size = np.zeros(len(source)), labels.shape[1]
    degree, by_paths, centrality = np.zeros(size), np.zeros(size), np.zeros(size)
    cast_size = edge_count = link_count = np.int64(0)  # Each counts those so far.
    for step in range(len(labels)):
        links_before = link_count
        for row in range(step_starts[step], step_starts[step + 1]):
            edge = edge_of_row[row]
            weight[edge] += added_weight[row]
            for character in (source[edge], target[edge]):
                degree[character] += added_weight[row]
                cast_size += character == cast_size
            edge_count += edge == edge_count
            link_count += link_count < len(links) and edge == links[link_count]
        if link_count > links_before:  # Paths ignore weights, so only a new link moves them.
            closeness, betweenness = path_centralities(cast_size, one[:link_count], other[:link_count])
            max_closeness, max_betweenness = largest(closeness), largest(betweenness)
            for character in range(cast_size):
                between = betweenness[character] / max_betweenness if max_betweenness > 1e-3 else 0.0
                by_paths[character] = closeness[character] / max_closeness + between

        max_degree = largest(degree[:cast_size])
        for character in range(cast_size):
            centrality[character] = degree[character] / max_degree + by_paths[character]
        of_characters, of_edges = character_labels(centrality[:cast_size]), tiers(weight[:edge_count])
        relabel(of_characters, source, target, of_edges, roles[step])
        for character in range(cast_size):
            labels[step, character] = of_characters[character]
        for edge in range(edge_count):
            edge_labels[step, edge] = of_edges[edge]
