"""Dual dialogue: two speeches side by side, read as the left one and then the right one."""

import re
from dataclasses import replace

import numpy as np

from story2vec.arrays import IntArray
from story2vec.readers.screenplay.lines import Lines, after, measure
from story2vec.readers.screenplay.shapes import CAPITALS, MAX_LENGTH, NAME, ODD_NAME, SHOT, among, shape

GUTTER = re.compile(r"(?<=\S) {3,}")
BETWEEN_CUES = re.compile(r"   +(?=[^\s(])")
MAX_ROWS = 20
BLANKS = "".join(map(chr, range(33)))


def unstack_columns(lines: Lines, shapes: IntArray) -> Lines:
    """The lines with each dual dialogue written as two speeches in turn, or the same object if there is none."""
    spread = among(shapes, NAME, ODD_NAME, CAPITALS, SHOT) & (lines.span > lines.width + 6)
    rows = np.flatnonzero(spread & (after(lines.gap, 1) == 0) & (lines.span < MAX_LENGTH))
    starts = [row for row, text in zip(rows.tolist(), lines.typed(rows), strict=True) if _is_two_cues(text)]
    if not starts:
        return lines
    texts, numbers = [], []
    done = done_offset = 0
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=True):
        limit = min(limit, start + MAX_ROWS)
        end = next((row for row in range(start + 1, limit) if lines.gap[row]), limit)
        block = np.arange(start, end)
        in_turn = _in_turn([" " * n + text for n, text in zip(lines.indent[block], lines.typed(block), strict=True)])
        texts += [lines.source[done_offset : lines.offset[start]], *(f"\n{text}" for _, text in in_turn)]
        numbers += [lines.number[done:start], lines.number[[start + row for row, _ in in_turn]]]
        done, done_offset = end, lines.offset[end - 1] + lines.span[end - 1]
    source = "".join(texts) + lines.source[done_offset:]
    return replace(measure(source), number=np.concatenate([*numbers, lines.number[done:]]))


def _is_two_cues(text: str) -> bool:
    cues = BETWEEN_CUES.split(text)
    return len(cues) == 2 and all(len(cue) > 1 and shape(cue) == NAME for cue in cues)


def _in_turn(block: list[str]) -> list[tuple[int, str]]:
    """The left column's lines and then the right one's, each with its row, laid out as ordinary speeches."""
    indents = [len(line) - len(line.lstrip(" ")) for line in block]
    left_cue, right_cue = indents[0], max(gutter.end() for gutter in BETWEEN_CUES.finditer(block[0]))
    edges = [right_cue, *indents, *(gutter.end() for line in block for gutter in GUTTER.finditer(line))]
    edge = min(column for column in edges if column > (left_cue + right_cue) / 2)
    cuts = [max(line.rfind(" ", 0, edge + 1), 0) if len(line) > edge else len(line) for line in block]
    speech_indent = " " * (left_cue + (right_cue - left_cue) // 6)
    in_turn = []
    for left in (True, False):
        column = [(line[:cut] if left else line[cut:]).strip(BLANKS) for line, cut in zip(block, cuts, strict=True)]
        for row, text in enumerate(column):
            if text:
                is_cue = not (row and column[row - 1]) and shape(text) == NAME
                in_turn.append((row, f"\n{speech_indent}          {text}" if is_cue else speech_indent + text))
    return in_turn
