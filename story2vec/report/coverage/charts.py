"""The report's drawings. They are plain SVG, since loading Matplotlib would take longer than the whole report."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.encoder.cast import Character
from story2vec.printable import shortened
from story2vec.report.coverage.markup import Element, tag

RADIUS = 100.0
MIN_LINK = 0.01
"""Links below this share of the strongest are left out, since they would only cloud the picture."""
LABEL_WIDTH, TIME_WIDTH, ROW_HEIGHT = 114.0, 586.0, 19.0
TICKS = 8
UNKNOWN = "unknown"
"""The style sheet has a colour for this class, and for each gender."""


def network_chart(cast: Sequence[Character], words: FloatArray, links: FloatArray) -> Element:
    """The cast on a circle, with those who talk most to each other side by side."""
    angles = 2 * np.pi * _seats(links) / len(cast) - np.pi / 2
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    places, radii = RADIUS * directions, 3 + 13 * np.sqrt(words / max(words.max(), 1))
    strengths, shapes = links / max(links.max(), 1), []
    for one, other in sorted(combinations(range(len(cast)), 2), key=lambda pair: strengths[pair]):
        if (strength := strengths[one, other]) >= MIN_LINK:
            points = (places[one], (places[one] + places[other]) / 4, places[other])
            curve = "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*np.concatenate(points))
            shapes.append(
                tag("path.link", d=curve, stroke_width=0.4 + 9 * strength**0.75, opacity=0.25 + 0.4 * strength**0.5)
            )
    for own, (x, y), (dx, dy), radius in zip(cast, places, directions, radii, strict=True):
        anchor = "start" if dx > 0.1 else "end" if dx < -0.1 else "middle"
        shapes.append(tag(f"circle.{own.gender or UNKNOWN}", cx=x, cy=y, r=radius))
        at = {"x": x + dx * (radius + 4), "y": y + dy * (radius + 8) + 4}
        shapes.append(tag("text.name", shortened(own.name, 15), text_anchor=anchor, **at))
    return _drawing("Who talks with whom", "-225 -138 450 272", shapes)


def _seats(links: FloatArray) -> FloatArray:
    """Each character's seat, found by swapping pairs while that shortens the links. The lead keeps the first."""
    seats = np.arange(len(links))

    def cost() -> float:
        apart = np.abs(np.subtract.outer(seats, seats))
        return float((np.sqrt(links) * np.minimum(apart, len(seats) - apart)).sum())

    best, is_improving = cost(), True
    while is_improving:
        is_improving = False
        for one, other in combinations(range(1, len(seats)), 2):
            seats[[one, other]] = seats[[other, one]]
            if (now := cost()) < best - 1e-9:
                best, is_improving = now, True
            else:
                seats[[one, other]] = seats[[other, one]]
    return seats.astype(float)


def timeline_chart(cast: Sequence[Character], talk: FloatArray, scene_words: FloatArray) -> Element:
    """Each character has a row. A scene is as wide as it is long, and a bar as tall as their share of that scene."""
    edges = LABEL_WIDTH + TIME_WIDTH * np.append(0, scene_words.cumsum()) / max(scene_words.sum(), 1)
    bottom, shapes = ROW_HEIGHT * len(cast), []
    marks = np.searchsorted(edges, np.linspace(LABEL_WIDTH, edges[-1], TICKS, endpoint=False), side="right") - 1
    last_mark = -np.inf
    for scene in np.unique(np.append(0, marks.clip(0, len(scene_words) - 1))):
        if edges[scene] - last_mark > 45:
            last_mark = edges[scene]
            shapes.append(tag("line.grid", x1=last_mark, x2=last_mark, y1=0, y2=bottom + 13))
            shapes.append(tag("text.axis", str(scene + 1), x=last_mark + 3, y=bottom + 13))
    shapes.append(tag("text.axis", "Scene", x=LABEL_WIDTH - 8, y=bottom + 13, text_anchor="end"))
    for row, own in enumerate(cast):
        base = ROW_HEIGHT * (row + 1) - 2
        shapes.append(tag("line.grid", x1=LABEL_WIDTH, x2=edges[-1], y1=base, y2=base))
        shapes.append(tag("text.name", shortened(own.name, 15), x=LABEL_WIDTH - 8, y=base - 3, text_anchor="end"))
        bars = []
        for scene in np.flatnonzero(talk[row]):
            width = max(edges[scene + 1] - edges[scene] - 0.5, 1)
            height = 2 + (ROW_HEIGHT - 5) * np.sqrt(talk[row, scene] / scene_words[scene])
            bars.append(f"M{edges[scene]:.1f} {base:.0f}v-{height:.1f}h{width:.1f}v{height:.1f}z")
        shapes.append(tag(f"path.{own.gender or UNKNOWN}", d="".join(bars)))
    return _drawing("Who speaks in which scenes", f"0 0 {LABEL_WIDTH + TIME_WIDTH + 1:.0f} {bottom + 16:.0f}", shapes)


def _drawing(label: str, box: str, shapes: Sequence[Element]) -> Element:
    return tag("svg", shapes, viewBox=box, role="img", aria_label=label)
