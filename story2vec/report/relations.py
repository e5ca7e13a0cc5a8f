"""Pictures of who likes whom: the character diagram, the heatmap, each character's bars, and a relation over time."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from story2vec.arrays import FloatArray
from story2vec.characters.relations import Relation, Relations, Timeline
from story2vec.errors import Story2VecError
from story2vec.printable import shortened
from story2vec.readers.cast import find_character
from story2vec.report.figures import COLOURS, FAINT, INK, MUTED, Location, figure, short

LIKE, DISLIKE = COLOURS[:2]
VERDICTS = {"likes": LIKE, "unclear": "#b5b5b5", "dislikes": DISLIKE}
SCORE_AXIS = "dislikes  ←  predicted score  →  likes"
BEND = 0.06
SCALE = LinearSegmentedColormap.from_list("liking", [DISLIKE, "#f4f1ec", LIKE])
MAX_CHARACTERS = 40
NUMBERED_ARROWS = 30
"""The strongest arrows carry their scores. More would cover each other."""


def plot_diagram(
    relations: Relations,
    path: Location = None,
    characters: int = 8,
    labels: Mapping[tuple[str, str], bool] | None = None,
) -> Figure:
    """Draw the main characters in a ring, friends side by side, with an arrow for each relation.

    Args:
        relations: From `find_relations`.
        path: Where to save the figure, if anywhere.
        characters: How many of the main characters to show, up to 40.
        labels: Whether each (source, target) is known to like. An arrow that disagrees is dashed.

    Returns:
        The figure.
    """
    names, pairs = _main_pairs(relations, characters)
    names = _friends_together(names, pairs)
    angles = np.pi / 2 - np.linspace(0, 2 * np.pi, len(names), endpoint=False)
    places = dict(zip(names, np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))
    leanings = np.abs([pair.score - relations.thresholds.neutral for pair in pairs])
    with figure(path, (9.5, 7.5), caveat=relations.caveat) as page:
        axes = page.subplots()
        for rank, row in enumerate(np.argsort(-leanings, kind="stable")):
            pair = pairs[row]
            ends, strength = (places[pair.source], places[pair.target]), leanings[row] / (leanings.max() or 1)
            wrong = (labels or {}).get((pair.source, pair.target), pair.likes) != pair.likes
            _draw_arrow(axes, *ends, VERDICTS[pair.verdict], strength, wrong)
            if rank < NUMBERED_ARROWS and pair.verdict != "unclear":
                _number_arrow(axes, *ends, pair.score)
        sizes = np.array([relations.cast[name] for name in names])
        axes.scatter(np.cos(angles), np.sin(angles), s=60 + 420 * sizes / sizes.max(), color=MUTED, zorder=3)
        for name, (x, y) in places.items():
            side = "center" if abs(x) < 0.1 else "left" if x > 0 else "right"
            axes.text(1.08 * x, 1.1 * y, short(name), ha=side, va="center", weight="bold")
        low, high = relations.thresholds
        texts = (f"likes (above {high:.2f})", "unclear", f"dislikes (below {low:.2f})")
        key = [Line2D([], [], color=colour, label=text) for colour, text in zip(VERDICTS.values(), texts, strict=True)]
        key += [Line2D([], [], color=MUTED, linestyle="--", label="disagrees with the label")] if labels else []
        page.legend(handles=key, loc="outside lower center", ncols=4)
        title = f"Who likes whom in {shortened(relations.title, 80)} (predicted)"
        axes.set(title=title, xlim=(-1.6, 1.6), ylim=(-1.2, 1.2), aspect=1)
        axes.set_axis_off()
    return page


def plot_heatmap(relations: Relations, path: Location = None, characters: int = 8) -> Figure:
    """Draw how much the character of each row likes that of each column. A pair without a score is blank.

    Args:
        relations: From `find_relations`.
        path: Where to save the figure, if anywhere.
        characters: How many of the main characters to show, up to 40.

    Returns:
        The figure.
    """
    names, pairs = _main_pairs(relations, characters)
    scores = _matrix(names, pairs)
    neutral = relations.thresholds.neutral
    reach = np.nanmax(np.abs(scores - neutral)) or 1
    side = 2.5 + 0.48 * len(names)
    with figure(path, (side + 1.2, side), caveat=relations.caveat) as page:
        axes = page.subplots()
        cells = axes.pcolormesh(
            scores, cmap=SCALE, norm=CenteredNorm(neutral, reach), edgecolors="white", linewidth=1.5
        )
        for row, column in np.argwhere(~np.isnan(scores)):
            ink = "white" if abs(scores[row, column] - neutral) > 0.75 * reach else INK
            axes.text(column + 0.5, row + 0.5, f"{scores[row, column]:z.2f}", size=7.5, ha="center", va="center", c=ink)
        ticks, labels = np.arange(len(names)) + 0.5, list(map(short, names))
        axes.set_xticks(ticks, labels, rotation=40, ha="right", rotation_mode="anchor")
        axes.set_yticks(ticks, labels)
        title = f"How much each row likes each column\n{shortened(relations.title, 60)}"
        axes.set(title=title, ylim=(len(names), 0), aspect=1)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        page.colorbar(cells, ax=axes, shrink=0.6, label=SCORE_AXIS).outline.set_visible(False)
    return page


def plot_bars(relations: Relations, path: Location = None, characters: int = 8, character: str | None = None) -> Figure:
    """Draw how each main character feels about the main others.

    Args:
        relations: From `find_relations`.
        path: Where to save the figure, if anywhere.
        characters: How many of the main characters to show, up to 40.
        character: The one character to draw a panel for.

    Returns:
        A panel for each character.
    """
    if character:
        name = find_character(relations.cast, character)
        panels = {name: relations.of(name, min(characters, MAX_CHARACTERS))}
    else:
        names, pairs = _main_pairs(relations, characters)
        panels = {name: own for name in names if (own := [pair for pair in pairs if pair.source == name])}
    bars, columns = max(1, *map(len, panels.values())), min(len(panels), 3 if len(panels) in (5, 6, 9) else 4)
    rows = math.ceil(len(panels) / columns)
    neutral = relations.thresholds.neutral
    reach = 1.05 * max((abs(pair.score - neutral) for own in panels.values() for pair in own), default=0) or 1
    size = (3 * columns + 2.5 / columns, rows * (0.8 + 0.2 * bars) + 0.3)
    with figure(path, size, caveat=relations.caveat) as page:
        for number, (name, own) in enumerate(panels.items(), 1):
            axes = page.add_subplot(rows, columns, number)
            own = sorted(own, key=lambda pair: -pair.score)
            lengths = [pair.score - neutral for pair in own]
            colours = [VERDICTS[pair.verdict] for pair in own]
            axes.barh(range(len(own)), lengths, left=neutral, color=colours)
            axes.set_yticks(range(len(own)), [short(pair.target) for pair in own])
            axes.axvline(neutral, color=MUTED, linewidth=0.8)
            axes.set(title=short(name), xlim=(neutral - reach, neutral + reach), ylim=(bars - 0.4, -0.6))
            axes.spines["left"].set_visible(False)
            axes.tick_params(axis="y", length=0)
        page.supxlabel(SCORE_AXIS, size=9)
    return page


def plot_timeline(timeline: Timeline, path: Location = None) -> Figure:
    """Draw each side of one relation over the scenes. The scenes in which both speak are shaded.

    Args:
        timeline: From `RelationModel.timeline`.
        path: Where to save the figure, if anywhere.

    Returns:
        The figure.
    """
    moments, thresholds, caveat = timeline
    sides = dict.fromkeys((moment.source, moment.target) for moment in moments)
    with figure(path, (9, 4.2), caveat=caveat) as page:
        axes = page.subplots()
        for scene in {moment.scene for moment in moments if moment.together}:
            axes.axvspan(scene - 0.5, scene + 0.5, color=FAINT, alpha=0.6, linewidth=0)
        for (source, target), colour in zip(sides, (COLOURS[2], COLOURS[6]), strict=False):
            own = [moment for moment in moments if moment.source == source]
            scenes, name = [moment.scene for moment in own], f"{short(source)} → {short(target)}"
            axes.plot(scenes, [m.recent for m in own], ".-", color=colour, linewidth=2, label=f"recent: {name}")
            axes.plot(scenes, [m.score for m in own], "--", color=colour, linewidth=1, label=f"so far: {name}")
        for threshold, colour in zip(thresholds, (DISLIKE, LIKE), strict=True):
            axes.axhline(threshold, color=colour, linewidth=0.8, linestyle=":")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel="scene (shaded where both speak)", ylabel=SCORE_AXIS)
        axes.set_title(f"{short(moments[0].source)} and {short(moments[0].target)}")
        axes.margins(x=0.01)
        page.legend(loc="outside lower center", ncols=2)
    return page


def _main_pairs(relations: Relations, characters: int) -> tuple[list[str], list[Relation]]:
    if min(characters, len(relations.cast)) > MAX_CHARACTERS:
        raise Story2VecError(f"a picture has room for {MAX_CHARACTERS} characters, not {characters}. Ask for fewer.")
    if not (pairs := relations.among_main(characters)):
        raise Story2VecError(f"no two of the {characters} main characters speak in one scene. Ask for more of them.")
    return list(relations.cast)[:characters], pairs


def _matrix(names: Sequence[str], pairs: Sequence[Relation]) -> FloatArray:
    scores = np.full((len(names),) * 2, np.nan)
    for pair in pairs:
        scores[names.index(pair.source), names.index(pair.target)] = pair.score
    return scores


def _friends_together(names: Sequence[str], pairs: Sequence[Relation]) -> list[str]:
    from scipy.cluster.hierarchy import leaves_list, linkage

    scores = _matrix(names, pairs)
    scores = np.where(np.isnan(scores), np.nanmin(scores), scores)
    distances = (2 * scores.max() - scores - scores.T)[np.triu_indices(len(names), 1)].clip(0)
    return [names[leaf] for leaf in leaves_list(linkage(distances, "average", optimal_ordering=True))]


def _draw_arrow(axes: Axes, start: FloatArray, end: FloatArray, colour: str, strength: float, dashed: bool) -> None:
    shape = {"arrowstyle": "-|>", "connectionstyle": f"arc3,rad={BEND}", "shrinkA": 16, "shrinkB": 16}
    line = {"color": colour, "linewidth": 0.7 + 2.6 * strength**2, "linestyle": (0, (3, 2)) if dashed else "-"}
    look = {"alpha": 1 if dashed else 0.3 + 0.7 * strength, "zorder": 1 + strength}
    axes.annotate("", tuple(end), tuple(start), arrowprops=shape | line | look, zorder=look["zorder"])


def _number_arrow(axes: Axes, start: FloatArray, end: FloatArray, score: float) -> None:
    """The score stands on the curve, near the character who feels it."""
    along = end - start
    share = min(0.3, 0.4 / float(np.linalg.norm(along)))
    place = start + share * along + 2 * share * (1 - share) * BEND * np.array([along[1], -along[0]])
    box = {"facecolor": "white", "edgecolor": "none", "pad": 0.6, "alpha": 0.85}
    axes.text(place[0], place[1], f"{score:.2f}", size=7, ha="center", va="center", bbox=box)
