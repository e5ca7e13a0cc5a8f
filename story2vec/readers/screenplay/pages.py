"""Page numbers, running headers and continuation marks, which interrupt the story without being part of it."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers.screenplay.lines import LOWER, SENTENCE_END, Lines, after, before, characters
from story2vec.readers.screenplay.shapes import CONTINUED, HEADING, MAX_LENGTH, MORE, NAME, PAGE

MIN_PAGES = 4
"""A running header is known by its return on this many pages."""
NUMBERS = re.compile(r"[\d\s.]+[A-Z]?\b|[\d\s.]+")
HEADER_SIGN = re.compile(r"\d/\d\d?/\d|\d-\d\d?-\d\d|\d\.\d\d?\.\d\d|(?:   |[Pp](?:age|g?\.) ?)\d+[A-Z]?\.?$")
DIGITS = characters("0123456789")


class Story(NamedTuple):
    """The lines that are left."""

    lines: Lines
    shapes: IntArray
    new_page: BoolArray
    follows_more: BoolArray


def without_page_marks(lines: Lines, shapes: IntArray) -> Story:
    shapes = _with_numbers_as_names(lines, shapes)
    marks = (shapes == PAGE) | (shapes == CONTINUED) | (shapes == MORE)
    marks |= _running_headers(lines, shapes, marks)
    kept = ~marks
    story = lines.keep(kept) if marks.any() else lines
    new_page = before(marks)[kept]
    follows_more = np.diff(np.cumsum(shapes == MORE)[kept], prepend=0) > 0
    # The blank lines at the top of a page say nothing, but a sentence that runs on does.
    runs_on = LOWER[story.first] & ~before(SENTENCE_END[story.last], True)
    story.gap = np.where(new_page, np.where(runs_on, 0, np.maximum(story.gap, 1)), story.gap)
    return Story(story, shapes[kept], new_page, follows_more)


def _with_numbers_as_names(lines: Lines, shapes: IntArray) -> IntArray:
    """A number that keeps coming back right above a line of text is a character, such as "9" or "R2"."""
    rows = np.flatnonzero((shapes == PAGE) & (after(lines.gap, 1) == 0) & (lines.gap > 0))
    texts = lines.pick(rows)
    counts = Counter(texts)
    shapes = shapes.copy()
    shapes[rows[[counts[text] >= 2 * MIN_PAGES and text != "0" and text[-1] != "." for text in texts]]] = NAME
    return shapes


def _running_headers(lines: Lines, shapes: IntArray, marks: BoolArray) -> BoolArray:
    """Lines that return page after page, apart from their numbers: dated, numbered, or always beside a page mark."""
    beside_mark = before(marks) | after(marks)
    penultimate = lines.letter(np.maximum(lines.width - 2, 0))
    rows = np.flatnonzero((beside_mark | DIGITS[lines.last] | DIGITS[penultimate]) & ~marks & (shapes != HEADING))
    texts = [text[:MAX_LENGTH] for text in lines.pick(rows)]
    keys = [NUMBERS.sub("", text) for text in texts]
    counts = Counter(keys)
    verdicts: dict[str, bool] = {}
    for key, text in zip(keys, texts, strict=True):
        if counts[key] >= MIN_PAGES and key not in verdicts:
            word = max(text.split("  "), key=len).strip()
            verdicts[key] = bool(HEADER_SIGN.search(text) and len(key) > 3 and shapes.size) or (
                counts[key] >= 2 * MIN_PAGES and lines.joined.count(word) < 1.5 * counts[key]
            )
    headers = np.zeros(len(lines), dtype=bool)
    headers[rows] = [verdicts.get(key, False) for key in keys]
    return headers
