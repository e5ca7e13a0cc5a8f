"""A picture of parties: the frequency graph in their colours, beside the decision matrix."""

from collections.abc import Sequence
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from story2vec.characters.parties import Communities, Parties
from story2vec.characters.parties.anchored import METHODS
from story2vec.printable import shortened
from story2vec.report.figures import COLOURS, UNGROUPED, Location, figure, short
from story2vec.report.network import draw_graph, legend_dot

MAX_SMALL_CAST, MAX_SHOWN = 15, 40


def plot_parties(found: Parties | Communities, path: Location = None) -> Figure:
    """Draw the anchors, as squares, and the busiest other characters. Those in no single party are grey.

    Args:
        found: From `find_parties` or `find_communities`.
        path: Where to save the figure, if anywhere.

    Returns:
        The graph and, for parties, their decision matrix.
    """
    characters, frequencies = found.graph
    weights = frequencies + frequencies.T
    anchors = {name for party in found.anchors for name in party} if isinstance(found, Parties) else set()
    strength = weights.sum(axis=1)
    shown = sorted(range(len(characters)), key=lambda row: (characters[row] not in anchors, -strength[row]))[:MAX_SHOWN]
    names = [characters[row] for row in shown]
    colour_of: dict[str, str] = {}
    for number, party in enumerate(found.parties):
        colour_of |= {name: UNGROUPED if name in colour_of else _colour(number) for name in party}

    is_large = len(names) > MAX_SMALL_CAST
    width, height = (9.5, 8.5) if is_large else (5.5, 5)
    with figure(path, (width + 3.5 * bool(anchors), height), caveat=found.caveat) as page:
        if isinstance(found, Parties):
            graph, matrix = page.subplots(1, 2, width_ratios=(width, 0.9 * min(len(found.parties), 8)))
            _draw_decisions(matrix, found, names)
            titles = found.names
        else:
            graph, titles = page.subplots(), [f"around {party[0]}" for party in found.parties]
        extent = f", the {MAX_SHOWN} busiest of {len(characters)} characters" if len(characters) > MAX_SHOWN else ""
        basis = "\naround a predicted conflict" if isinstance(found, Parties) and found.proposed else ""
        graph.set_title(f"Parties by {found.method}{extent}{basis}")
        colours = [colour_of.get(name, UNGROUPED) for name in names]
        page.legend(handles=_key(found, titles, UNGROUPED in colours), loc="outside lower left", ncols=3 + is_large)
        draw_graph(graph, names, weights[np.ix_(shown, shown)], colours, anchors)
    return page


def _key(found: Parties | Communities, titles: Sequence[str], has_ungrouped: bool) -> list[Line2D]:
    """A dot for each colour. The parties that share the last one are counted together."""
    texts = [f"{shortened(title, 50)} ({len(party)})" for title, party in zip(titles, found.parties, strict=True)]
    if len(sharing := found.parties[len(COLOURS) - 1 :]) > 1:
        texts[len(COLOURS) - 1] = f"{len(sharing)} other parties ({sum(map(len, sharing))})"
    entries = [*zip(texts, COLOURS, strict=False), *([("in no single party", UNGROUPED)] if has_ungrouped else [])]
    return [legend_dot(colour, text) for text, colour in entries]


def _colour(party: int) -> str:
    return COLOURS[min(party, len(COLOURS) - 1)]


def _draw_decisions(axes: Axes, found: Parties, shown: list[str]) -> None:
    """A table in which each character's choice is coloured."""
    choices = {name: [number] for number, party in enumerate(found.parties) for name in party}
    choices |= found.tied | {name: [] for name in found.unreachable}
    names = [name for name in choices if name in shown]
    cells = np.ones((len(names), len(found.parties), 4))
    for row, name in enumerate(names):
        for column, value in enumerate(found.decision_matrix[name]):
            if column in choices[name]:
                cells[row, column] = to_rgba(UNGROUPED if name in found.tied else _colour(column), 0.35)
            axes.text(column, row, f"{value:.3f}" if np.isfinite(value) else "∞", ha="center", va="center", size=7.5)
    axes.imshow(cells, aspect="auto", interpolation="nearest")
    axes.set_yticks(range(len(names)), list(map(short, names)), size=7.5)
    axes.set_xticks(range(len(found.parties)), [fill(short(name), 12) for name in found.names], size=7.5)
    title = METHODS[found.method].capitalize()
    axes.set_title(f"{title} (before balancing)" if found.balancing_factors else title)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
