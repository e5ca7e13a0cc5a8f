"""The elements of a screenplay, and how a run of them becomes scenes."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from typing import TypeVar

import numpy as np

from story2vec.arrays import IntArray
from story2vec.script import Direction, Scene, Speech

HEADING, CUE, DIALOGUE, ACTION, TRANSITION = range(5)

Row = TypeVar("Row", Speech, Direction, Scene)

PARENTHETICAL = re.compile(r"\([^()]*\)")
SPACES = re.compile(r"  +")


def build_scenes(kinds: IntArray, texts: Sequence[str], lines: Sequence[int | None]) -> tuple[Scene, ...]:
    """Group paragraphs, in which each cue is followed by one of dialogue, into scenes.

    What comes before the first heading is a scene only if someone speaks in it.
    """
    is_heading, is_cue, is_action = kinds == HEADING, kinds == CUE, kinds == ACTION
    cues, headings = is_cue.tolist(), is_heading.tolist()
    spoken = map(without_parentheticals, compress(texts, (kinds == DIALOGUE).tolist()))
    speeches = _rows(Speech, compress(texts, cues), spoken, compress(lines, cues), repeat(()))

    speeches_so_far, directions_so_far = np.cumsum(is_cue), np.cumsum(is_action)
    first_speech = np.concatenate([[0], speeches_so_far[is_heading], [len(speeches)]])
    positions = speeches_so_far[is_action] - first_speech[np.cumsum(is_heading)[is_action]]
    directions = _rows(Direction, compress(texts, is_action.tolist()), positions.tolist())
    first_direction = np.concatenate([[0], directions_so_far[is_heading], [len(directions)]])

    scenes = _rows(
        Scene,
        ["", *compress(texts, headings)],
        _parts(speeches, first_speech.tolist()),
        [None, *compress(lines, headings)],
        _parts(directions, first_direction.tolist()),
    )
    return scenes if scenes[0].speeches else scenes[1:]


def without_parentheticals(text: str) -> str:
    return SPACES.sub(" ", PARENTHETICAL.sub("", text)).strip() if "(" in text else text


def _rows(row: type[Row], *columns: Iterable[object]) -> tuple[Row, ...]:
    # A named tuple's own constructor is a Python function, and three times as slow.
    return tuple(map(tuple.__new__, repeat(row), zip(*columns, strict=False)))  # type: ignore[arg-type]


def _parts(rows: tuple[Row, ...], bounds: list[int]) -> Iterable[tuple[Row, ...]]:
    return map(rows.__getitem__, map(slice, bounds, bounds[1:]))
