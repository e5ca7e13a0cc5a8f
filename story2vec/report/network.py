"""A picture of one character network."""

import os
from collections.abc import Collection

import networkx as nx
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from story2vec.networks import CharacterNetwork
from story2vec.networks.metrics import undirected
from story2vec.report.figures import COLOURS, MUTED, figure

SHOWN, NAMED = 150, 24


def plot_network(
    network: CharacterNetwork, path: str | os.PathLike[str] | None = None, core: Collection[str] = ()
) -> Figure:
    """Circles grow with weighted degree and lines with weight. The busiest characters are named, and `core` stands out."""
    weights = undirected(network)
    degree = weights.sum(axis=1)
    shown = np.argsort(-degree, kind="stable")[: min(SHOWN, np.count_nonzero(degree))]
    weights, share = weights[np.ix_(shown, shown)], degree[shown] / max(degree.max(initial=0), 1e-9)
    names = [network.characters[number] for number in shown]
    places = _layout(weights, share)
    one, other = np.nonzero(np.triu(weights))
    strength = np.sqrt(weights[one, other] / weights.max(initial=1e-9))

    with figure(path, (9, 8)) as page:
        axes = page.subplots()
        lines = LineCollection(list(places[np.column_stack([one, other])]), linewidths=0.3 + 5 * strength, color=MUTED)
        axes.add_collection(lines)
        lines.set_alpha(0.2 + 0.4 * strength if len(strength) else 1)
        colours = [COLOURS[bool(core) and name not in core] for name in names]
        sizes = 14 + 700 * share
        axes.scatter(*places.T, s=sizes, c=colours, edgecolors="white", zorder=2)
        for name, place, size in zip(names[:NAMED], places, sizes, strict=False):
            axes.annotate(
                name[:30],
                place,
                xytext=(0, np.sqrt(size) / 2 + 2),
                textcoords="offset points",
                ha="center",
                fontsize=7.5 + size / 250,
                path_effects=[withStroke(linewidth=2.5, foreground="white")],
            )
        if np.count_nonzero(degree) > SHOWN:
            axes.set_title(f"The {SHOWN} busiest of {np.count_nonzero(degree)} characters")
        axes.margins(0.06)
        axes.set_axis_off()
    return page


def _layout(weights: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Distances follow paths. Busy characters keep further apart, or the core would be one blot."""
    if not len(weights):
        return np.zeros((0, 2))
    room = np.sqrt(share)
    lengths = (weights > 0) * (1 + 1.5 * np.minimum.outer(room, room))
    distances = nx.floyd_warshall_numpy(nx.from_numpy_array(lengths))
    distances[np.isinf(distances)] = distances[np.isfinite(distances)].max()  # pieces lie just outside one another
    graph = nx.empty_graph(len(weights))
    places = nx.kamada_kawai_layout(graph, {node: dict(enumerate(row)) for node, row in enumerate(distances)})
    return np.array(list(places.values()))
