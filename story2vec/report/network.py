"""A picture of one character network."""

from collections import Counter
from collections.abc import Collection, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from story2vec.arrays import FloatArray
from story2vec.characters.groups import Groups
from story2vec.errors import Story2VecError
from story2vec.networks import CharacterNetwork
from story2vec.networks.metrics import undirected
from story2vec.printable import printable
from story2vec.report.figures import COLOURS, MUTED, UNGROUPED, Location, figure
from story2vec.report.fonts import add_fallback_fonts
from story2vec.report.graph_layout import degree_shares, fitted, layout

MAX_SHOWN, DEFAULT_SHOWN = 300, 80
AREA_PER_CHARACTER = 0.75
"""A circle and a legible name need this many square inches."""
MIN_INCHES, MAX_INCHES, MIN_DPI, MAX_PIXELS = 2.5, 50, 30, 100_000_000
NAME_WIDTH = 14
"""A name of more letters takes several lines."""
MIN_SCALE = 0.3
LEGEND_STYLE: dict[str, Any] = {
    "alignment": "left",
    "fontsize": 7.5,
    "title_fontsize": 7.5,
    "borderpad": 0,
    "borderaxespad": 0,
    "columnspacing": 1.2,
    "handletextpad": 0.4,
    "handlelength": 1.6,
}

Key = tuple[str, list[Line2D]]
"""A part of the legend: its title, and its labelled samples."""


def plot_network(
    network: CharacterNetwork,
    path: Location = None,
    core: Collection[str] = (),
    *,
    title: str = "",
    groups: Groups | None = None,
    size: tuple[float, float] | None = None,
    dpi: int = 200,
    top: int | None = None,
) -> Figure:
    """Draw a network with a legend. Circles grow with weighted degree and lines with weight, and each has its name.

    Args:
        network: Characters who interact with nobody are left out, as they are from its metrics.
        path: A .png, .svg or .pdf file. Without one, nothing is saved.
        core: Names that stand out.
        title: What stands above the count of characters.
        groups: What the circles are coloured by, as `group_characters` gives it.
        size: The width and height in inches. By default it grows with the cast.
        dpi: A PNG's pixels an inch.
        top: How many of the busiest characters are drawn. By default, as many as the size has room to name.

    Returns:
        The figure.
    """
    weights = undirected(network)
    degree = weights.sum(axis=1)
    cast = int(np.count_nonzero(degree))
    size, count = _size_and_count(cast, size, top, dpi)
    shown = np.argsort(-degree, kind="stable")[:count]
    names = [network.characters[number] for number in shown]
    if core and groups is None:
        groups = Groups("cast", "Cast", ["core"], dict.fromkeys(core, "core"), "other")
    with figure(path, size, dpi) as page:
        axes, key = page.subplots(2, height_ratios=(1, 0.001))
        page.set_layout_engine("constrained", w_pad=0.1, h_pad=0.06)
        extent = f"the {count} busiest of {cast} characters" if count < cast else f"{cast} characters"
        heading = f"{title}: {extent}" if title else extent.capitalize()
        axes.set_title(fill(heading, int(11.5 * size[0])), fontsize=9)
        weights = weights[np.ix_(shown, shown)]
        colours, colour_key = _colour_key(groups, names)
        _draw_legend(key, size[0], [colour_key, _line_key(weights)], network.caveat)
        draw_graph(axes, names, weights, colours)
    return page


def _size_and_count(
    cast: int, size: tuple[float, float] | None, top: int | None, dpi: int
) -> tuple[tuple[float, float], int]:
    if top is not None and not 2 <= top <= MAX_SHOWN:
        raise Story2VecError(f"a picture shows from 2 to {MAX_SHOWN} characters, not {top}.")
    if size is None:
        count = min(cast, top or DEFAULT_SHOWN)
        width = max(5, round(np.sqrt(18 + 1.3 * count), 1))
        size = (width, round(0.85 * width, 1))
    elif all(MIN_INCHES <= side <= MAX_INCHES for side in size):
        count = min(cast, top or int(np.clip(size[0] * (size[1] - 0.8) / AREA_PER_CHARACTER, 8, MAX_SHOWN)))
    else:
        raise Story2VecError(
            f"a picture's sides are from {MIN_INCHES} to {MAX_INCHES} inches, not {size[0]:.3g} and {size[1]:.3g}."
        )
    max_dpi = int(np.sqrt(MAX_PIXELS / np.prod(size)))
    if not MIN_DPI <= dpi <= max_dpi:
        raise Story2VecError(f"at this size a picture has from {MIN_DPI} to {max_dpi} pixels an inch, not {dpi}.")
    return size, count


def _colour_key(groups: Groups | None, names: list[str]) -> tuple[list[str], Key]:
    """Each character's colour, and what the colours mean."""
    if groups is None:
        return [COLOURS[0]] * len(names), ("", [])
    palette = dict(zip(groups.names, COLOURS, strict=False))
    members = [groups.of[name] if groups.of.get(name) in palette else groups.rest for name in names]
    palette[groups.rest], counts = UNGROUPED, Counter(members)
    present = {group: colour for group, colour in palette.items() if counts[group]}
    dots = [legend_dot(colour, fill(f"{group} ({counts[group]})", 28)) for group, colour in present.items()]
    return [palette[group] for group in members], (groups.title, dots)


def legend_dot(colour: str, label: str) -> Line2D:
    """A legend's sample of a circle."""
    return Line2D([], [], marker="o", linestyle="", color=colour, label=label)


def _line_key(weights: FloatArray) -> Key:
    """Sample lines for three round weights, of which the last is near the heaviest."""
    heaviest = weights.max(initial=1e-9)
    samples = np.unique([float(f"{max(heaviest * share, min(heaviest, 1)):.1g}") for share in (0.02, 0.2, 0.8)])
    lines = [
        Line2D([], [], color=MUTED, linewidth=width, alpha=alpha, solid_capstyle="butt", label=f"{sample:,.10g}")
        for sample, width, alpha in zip(samples, *_line_styles(samples / heaviest), strict=True)
    ]
    return "Interactions (circles grow with each one's total)", lines


def _line_styles(shares: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The widths and opacities for weights, as shares of the heaviest."""
    return 0.3 + 4.5 * shares**0.6, 0.25 + 0.45 * np.sqrt(shares)


def _draw_legend(axes: Axes, width: float, keys: Sequence[Key], caveat: str) -> None:
    """Stack the keys, and then the caveat, below empty axes on a page of this many inches."""
    axes.set_axis_off()
    depth, letters = 0.0, int(18 * width) - 6
    for title, handles in filter(lambda key: key[1], keys):
        longest = max(len(line) for handle in handles for line in str(handle.get_label()).splitlines())
        legend = Legend(
            axes,
            handles,
            [str(handle.get_label()) for handle in handles],
            title=fill(title, letters),
            ncols=max(letters // (longest + 5), 1),
            loc="upper left",
            bbox_to_anchor=(0, 0),
            bbox_transform=offset_copy(axes.transAxes, axes.figure.canvas.figure, y=-depth),
            **LEGEND_STYLE,
        )
        axes.add_artist(legend).set_clip_on(False)
        depth += legend.get_window_extent().height / axes.figure.dpi + 0.06
    if caveat:
        below: dict[str, Any] = {"xycoords": "axes fraction", "xytext": (0, -72 * depth), "textcoords": "offset points"}
        axes.annotate(fill(caveat, letters), (0, 0), va="top", fontsize=7.5, color=COLOURS[1], **below)


def draw_graph(
    axes: Axes, names: list[str], weights: FloatArray, colours: Sequence[str], squares: Collection[str] = ()
) -> None:
    """Draw symmetric weights, once the rest of the page is in place. Each name stands whole under its circle."""
    page = axes.figure.canvas.figure
    axes.set_axis_off()
    page.draw_without_rendering()
    page.set_layout_engine("none")  # The axes keep their size from here on, and their unit is the point.
    frame = _size_in_points(axes)
    axes.set(xlim=(0, frame[0]), ylim=(0, frame[1]))
    if not names:
        return
    ground = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.4}
    texts = list(map(_wrapped, names))
    labels = [axes.text(0, 0, text, ha="center", va="top", linespacing=1, bbox=ground) for text in texts]
    add_fallback_fonts(page)
    centres, diameters = _place(labels, weights, frame)

    one, other = np.nonzero(np.triu(weights))
    widths, alphas = _line_styles(weights[one, other] / weights.max(initial=1e-9))
    segments = list(centres[np.column_stack([one, other])])
    axes.add_collection(
        LineCollection(segments, linewidths=widths, colors=to_rgba_array([MUTED] * len(one), alphas), zorder=1)
    )
    is_square = np.array([name in squares for name in names], bool)
    for marker, rows in (("o", ~is_square), ("s", is_square)):
        x, y = centres[rows].T
        axes.scatter(
            x, y, s=diameters[rows] ** 2, c=np.array(colours)[rows], marker=marker, ec="white", clip_on=False, zorder=2
        )


def _size_in_points(part: Axes | Text) -> FloatArray:
    return np.array(part.get_window_extent().size) * 72 / part.figure.dpi


def _wrapped(name: str) -> str:
    """The name in lines that end at spaces and slashes, unless a word is very long."""
    name = printable(name)
    if len(name) > NAME_WIDTH:
        name = name.replace("/", "/ ")
    return fill(name, min(max(NAME_WIDTH, *map(len, ["", *name.split()])), 2 * NAME_WIDTH))


def _place(labels: Sequence[Text], weights: FloatArray, frame: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Size and place the names, shrinking all until they fit. Returns the circles' centres and diameters."""
    shares, places = degree_shares(weights), layout(weights)
    scale = float(np.clip(np.sqrt(frame.prod()) / 330, 0.85, 1))
    while True:
        diameters = scale * np.sqrt(30 + 680 * shares)
        for label, share in zip(labels, shares, strict=True):
            label.set_fontsize(scale * (7.5 + 2.5 * share))
        sizes = np.array([_size_in_points(label) for label in labels]) + 2
        boxes = np.column_stack([np.maximum(sizes[:, 0], diameters), sizes[:, 1] + diameters])
        if (centres := fitted(places, weights, diameters, boxes, frame)) is not None:
            break
        if (scale := 0.9 * scale) < MIN_SCALE:
            raise Story2VecError("the names do not fit in a picture of this size. Make it larger, or show fewer.")
    for label, (x, y), diameter in zip(labels, centres, diameters, strict=True):
        label.set_position((x, y - diameter / 2 - 1))
    return centres, diameters
