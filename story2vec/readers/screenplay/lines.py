"""The lines of a page that hold text, with the measures of each as arrays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, repeat

import numpy as np

from story2vec.arrays import BoolArray, IntArray

ODD_SPACES = "\xa0\f\v\0\u200b\ufeff"
RUN_ON_LENGTH = 5000
LOST_LINE_END = re.compile(r"(?<=\S)(?= {6})")


def characters(members: str) -> BoolArray:
    """A table that says, for the codes of `Lines.letter`, which are among the members."""
    table = np.zeros(256, dtype=bool)
    table[list(members.encode("cp1252"))] = True
    return table


LATIN = bytes(range(256)).decode("cp1252", errors="ignore")
LOWER = characters("".join(filter(str.islower, LATIN)))
UPPER = characters("".join(filter(str.isupper, LATIN)))
SENTENCE_END = characters('.!?"”)]…-—:')


@dataclass
class Lines:
    texts: list[str]
    """Without outer spaces or revision stars."""
    number: IntArray
    indent: IntArray
    gap: IntArray
    """How many blank lines come before."""
    width: IntArray

    def __len__(self) -> int:
        return len(self.texts)

    def pick(self, rows: IntArray) -> list[str]:
        return list(map(self.texts.__getitem__, rows.tolist()))

    def keep(self, kept: BoolArray) -> "Lines":
        texts = list(compress(self.texts, kept.tolist()))
        return Lines(texts, self.number[kept], self.indent[kept], self.gap[kept], self.width[kept])

    @cached_property
    def joined(self) -> str:
        return " ".join(self.texts)

    @cached_property
    def start(self) -> IntArray:
        """Where each line starts in `joined`."""
        return np.cumsum(self.width + 1) - self.width - 1

    def letter(self, column: int) -> IntArray:
        """Each line's character in a column as a byte, or its last if it is shorter. Other alphabets give "?"."""
        return self._bytes[self.start + np.minimum(column, self.width - 1)]

    @cached_property
    def first(self) -> IntArray:
        return self._bytes[self.start]

    @cached_property
    def last(self) -> IntArray:
        return self._bytes[self.start + self.width - 1]

    @cached_property
    def _bytes(self) -> IntArray:
        return np.frombuffer(self.joined.encode("ascii" if self.joined.isascii() else "cp1252", "replace"), np.uint8)


def split_lines(text: str) -> Lines:
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    rows = (text.expandtabs() if "\t" in text else text).split("\n")
    numbers = np.arange(1, len(rows) + 1)
    if len(text) > RUN_ON_LENGTH and len(rows) < len(text) / 1000:
        # The line ends were lost, but each line's indentation still shows where it began.
        pieces = [LOST_LINE_END.split(row) for row in rows]
        rows, numbers = [piece for row in pieces for piece in row], np.repeat(numbers, list(map(len, pieces)))
    bodies = list(map(str.strip, rows))
    if "*" in text:
        bodies = list(map(str.strip, bodies, repeat("* ")))
    widths = _integers(map(len, bodies))
    filled = np.flatnonzero(widths)
    texts = list(filter(None, bodies))
    indents = _integers(map(str.find, compress(rows, bodies), texts))
    return Lines(texts, numbers[filled], indents, np.diff(filled, prepend=-2) - 1, widths[filled])


def before(values: np.ndarray, edge: object = 0) -> np.ndarray:
    """For each line, the value of the line above."""
    shifted = np.empty_like(values)
    shifted[1:], shifted[:1] = values[:-1], edge
    return shifted


def after(values: np.ndarray, edge: object = 0) -> np.ndarray:
    """For each line, the value of the line below."""
    shifted = np.empty_like(values)
    shifted[:-1], shifted[-1:] = values[1:], edge
    return shifted


def latest(marked: BoolArray) -> IntArray:
    """For each line, the row of the last marked line at or above it, or 0."""
    return np.maximum.accumulate(np.arange(len(marked)) * marked)


def typical(values: IntArray, share: float = 0.5) -> int:
    """The median, or another quantile, and 0 of no values."""
    rank = int(share * (len(values) - 1))
    return int(np.partition(values, rank)[rank]) if len(values) else 0


def _integers(values: Iterable[int]) -> IntArray:
    return np.fromiter(values, dtype=np.int64)
