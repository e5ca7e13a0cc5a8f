"""The lines of a text that are not blank, with the measures of each as arrays.

Nothing here visits lines one by one, since that would be slow.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from story2vec.arrays import BoolArray, IntArray, code_points, text_of

ODD_SPACES = "\xa0\u2002\u2003\u2009\u200b\u3000\ufeff"
REVISION_STARS = re.compile(r"\*(?<!\S\*)\**+(?!\S)")
RUN_ON_LENGTH = 1000
LOST_LINE_END = re.compile(r"(?<=\S)(?= {6})")
SPACE = ord(" ")


def characters(members: str) -> BoolArray:
    """A table that says, for the codes of `Lines.letter`, which are among the members."""
    table = np.zeros(0x2100, dtype=bool)
    table[list(map(ord, members))] = True
    return table


ALPHABETS = "".join(map(chr, range(0x590)))  # Latin, Greek, Cyrillic and Armenian
LOWER = characters("".join(filter(str.islower, ALPHABETS)))
UPPER = characters("".join(filter(str.isupper, ALPHABETS)))
DIGITS = characters("0123456789")
SENTENCE_END = characters('.!?"”)]…-—:')


@dataclass
class Lines:
    """A text, and arrays with a value for each of its lines that is not blank.

    Attributes:
        source: The text.
        words: The text's words, with one space after each.
        codes: The code points of `words`.
        number: The line's number, from 1.
        gap: How many blank lines come before it.
        indent: How many spaces it starts with.
        offset, span: Its start and its length in `source`, without outer spaces.
        start, width: Its start and its length in `words`.
    """

    source: str
    words: str
    codes: IntArray
    number: IntArray
    gap: IntArray
    indent: IntArray
    offset: IntArray
    span: IntArray
    start: IntArray
    width: IntArray

    def __len__(self) -> int:
        return len(self.number)

    def typed(self, rows: IntArray) -> list[str]:
        """These lines as the source has them, without outer spaces."""
        return slices(self.source, self.offset[rows], self.span[rows])

    def distinct(self, rows: IntArray) -> tuple[list[str], IntArray]:
        """The different texts that `typed` gives for these lines, and each line's place among them."""
        places: defaultdict[str, int] = defaultdict(count().__next__)
        numbers = np.fromiter(map(places.__getitem__, self.typed(rows)), np.intp, len(rows))
        return list(places), numbers

    def keep(self, kept: BoolArray) -> "Lines":
        rows = np.flatnonzero(kept)
        measures = (self.number, self.gap, self.indent, self.offset, self.span, self.start, self.width)
        return Lines(self.source, self.words, self.codes, *(measure.take(rows) for measure in measures))

    def letter(self, column: int | IntArray) -> IntArray:
        """Each line's character in a column, or its last if it is shorter."""
        codes = self.codes.take(self.start + np.minimum(column, self.width - 1))
        return np.minimum(codes, len(LOWER) - 1, dtype=np.intp)

    @cached_property
    def first(self) -> IntArray:
        return self.letter(0)

    @cached_property
    def last(self) -> IntArray:
        return self.letter(self.width)


def split_lines(text: str) -> Lines:
    """Measure a text, taking out the stars that mark revisions."""
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    text = REVISION_STARS.sub(" ", text) if "*" in text else text
    lines = measure(text.expandtabs() if "\t" in text else text)
    if lines.span.sum() < RUN_ON_LENGTH * (len(lines) + 1):
        return lines
    # The line ends were lost, but each line's indentation still shows where it began.
    rows = [LOST_LINE_END.split(row) for row in lines.source.split("\n")]
    lines = measure("\n".join(piece for row in rows for piece in row))
    return replace(lines, number=np.repeat(np.arange(len(rows)), list(map(len, rows)))[lines.number - 1] + 1)


def measure(source: str) -> Lines:
    codes = code_points(f"{source}\n")
    ink = codes > SPACE
    ink[1:] |= ink[:-1].copy()  # the space after a word stays with it
    kept = np.flatnonzero(ink)
    line_ends = np.flatnonzero(codes == ord("\n"))
    ends = np.searchsorted(kept, line_ends, side="right")
    starts = before(ends)
    filled = np.flatnonzero(ends > starts)
    start, end = starts[filled], ends[filled]
    offset = kept[start]
    words = codes.take(kept)
    np.maximum(words, SPACE, out=words)
    return Lines(
        source,
        text_of(words),
        words,
        number=filled + 1,
        gap=filled - before(filled, -2) - 1,
        indent=offset - before(line_ends, -1)[filled] - 1,
        offset=offset,
        span=kept[end - 1] - offset,
        start=start,
        width=end - start - 1,
    )


def slices(text: str, starts: IntArray, lengths: IntArray) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), (starts + lengths).tolist(), strict=True)]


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
