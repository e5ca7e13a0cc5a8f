"""The elements of a screenplay, and how a run of them becomes scenes."""

import re
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TypeVar

import numpy as np

from story2vec.arrays import IntArray
from story2vec.script import Direction, Scene, Speech

HEADING, CUE, DIALOGUE, ACTION, TRANSITION = range(5)

Row = TypeVar("Row", Speech, Direction, Scene)

PARENTHETICAL = re.compile(r"\([^()]*\)")
SPACES = re.compile(r"  +")


def build_scenes(kinds: IntArray, texts: Sequence[str], lines: IntArray) -> tuple[Scene, ...]:
    """Group paragraphs, in which each cue is followed by one of dialogue, into scenes.

    What comes before the first heading is a scene only if someone speaks in it.
    """
    headings, cues, spoken, actions = (np.flatnonzero(kinds == kind) for kind in (HEADING, CUE, DIALOGUE, ACTION))

    def texts_of(rows: IntArray) -> Iterable[str]:
        return map(texts.__getitem__, rows.tolist())

    words = [without_parentheticals(text) if "(" in text else text for text in texts_of(spoken)]
    speeches = _rows(Speech, texts_of(cues), words, lines[cues].tolist(), repeat(()))
    first_speech = np.searchsorted(cues, np.append(0, headings))
    positions = np.searchsorted(cues, actions) - first_speech[np.searchsorted(headings, actions)]
    directions = _rows(Direction, texts_of(actions), positions.tolist())
    scenes = _rows(
        Scene,
        ["", *texts_of(headings)],
        _parts(speeches, first_speech.tolist()),
        [None, *lines[headings].tolist()],
        _parts(directions, [0, *np.searchsorted(actions, headings).tolist()]),
    )
    return scenes if scenes[0].speeches else scenes[1:]


def without_parentheticals(text: str) -> str:
    return SPACES.sub(" ", PARENTHETICAL.sub("", text)).strip()


def _rows(row: type[Row], *columns: Iterable[object]) -> tuple[Row, ...]:
    # A named tuple's own constructor is a Python function, and three times as slow.
    return tuple(map(tuple.__new__, repeat(row), zip(*columns, strict=False)))


def _parts(rows: tuple[Row, ...], starts: list[int]) -> Iterable[tuple[Row, ...]]:
    return map(rows.__getitem__, map(slice, starts, [*starts[1:], None]))
