"""Dual dialogue: two speeches side by side, read as the left one and then the right one."""

import re

import numpy as np

from story2vec.arrays import IntArray
from story2vec.readers.screenplay.lines import Lines, after
from story2vec.readers.screenplay.shapes import CAPITALS, MAX_LENGTH, NAME, ODD_NAME, shape

GUTTER = re.compile(r"(?<=\S) {3,}")
MAX_ROWS = 20

Row = tuple[str, int, int, int]
"""Text, number, indent and gap."""


def unstack_columns(lines: Lines, shapes: IntArray) -> Lines:
    """The same object if the script has no dual dialogue."""
    wide_names = ((shapes == NAME) | (shapes == ODD_NAME) | (shapes == CAPITALS)) & (lines.width > 15)
    starts = [
        row for row in np.flatnonzero(wide_names & (after(lines.gap, 1) == 0)).tolist() if _is_two_cues(lines, row)
    ]
    if not starts:
        return lines
    rows = list(zip(lines.texts, lines.number.tolist(), lines.indent.tolist(), lines.gap.tolist(), strict=True))
    ordered: list[Row] = []
    done = 0
    for start, limit in zip(starts, [*starts[1:], len(rows)], strict=True):
        limit = min(limit, start + MAX_ROWS)
        end = next((row for row in range(start + 1, limit) if rows[row][3]), limit)
        ordered += rows[done:start] + _in_turn(rows[start:end])
        done = end
    texts, *measures = zip(*ordered, *rows[done:], strict=True)
    number, indent, gap = map(np.array, measures)
    return Lines(list(texts), number, indent, gap, np.array(list(map(len, texts))))


def _is_two_cues(lines: Lines, row: int) -> bool:
    text = lines.texts[row]
    if "     " not in text or len(text) > MAX_LENGTH:
        return False
    cues = re.split(r"   +(?=[^\s(])", text)
    return len(cues) == 2 and all(shape(cue) == NAME and len(cue) > 1 for cue in cues)


def _in_turn(block: list[Row]) -> list[Row]:
    typed = [" " * indent + text for text, _, indent, _ in block]
    left_cue, right_cue = block[0][2], [gutter.end() for gutter in GUTTER.finditer(typed[0])][-1]
    edges = [gutter.end() for line in typed for gutter in GUTTER.finditer(line)] + [row[2] for row in block]
    edge = min(column for column in edges if column > (left_cue + right_cue) / 2)
    cuts = [line.rfind(" ", 0, edge + 1) if len(line) > edge else len(line) for line in typed]
    left = [line[: max(cut, 0)] for line, cut in zip(typed, cuts, strict=True)]
    right = [line[max(cut, 0) :] for line, cut in zip(typed, cuts, strict=True)]
    # Both columns move in to where speeches usually stand.
    indent = left_cue + (right_cue - left_cue) // 6
    return [
        (text.strip(), number, indent + 10 * opens, int(opens))
        for column in (left, right)
        for above, text, (_, number, _, _) in zip(["", *column], column, block, strict=False)
        if text.strip()
        for opens in [not above.strip() and shape(text.strip()) == NAME]
    ]
