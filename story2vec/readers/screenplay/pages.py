"""Page numbers, running headers and continuation marks, which interrupt the story without being part of it."""

import re
from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers.screenplay.lines import DIGITS, LOWER, SENTENCE_END, Lines, after, before
from story2vec.readers.screenplay.shapes import CONTINUED, HEADING, MORE, NAME, PAGE, PROSE

MIN_PAGES = 3
"""A running header is known by its return on this many pages."""
MAX_HEADERS = 40
MAX_HEADER_LENGTH = 120
PAGE_BREAK_LINES = 8
"""The most lines from (MORE) to the cue that carries the speech on."""
NO_NUMBERS = str.maketrans("", "", "0123456789. ")
DATE = re.compile(r"\d[/.-]\d\d?[/.-]\d")
PAGE_AT_END = re.compile(r"(?:   |[Pp](?:age|g?\.) ?)\d+[A-Z]?\.?$")


class Body(NamedTuple):
    """A screenplay's lines without its page marks."""

    lines: Lines
    shapes: IntArray
    new_page: BoolArray
    """Which lines follow a page mark."""
    follows_more: BoolArray
    """Which lines follow (MORE), with only page marks between."""


def without_page_marks(lines: Lines, shapes: IntArray) -> Body:
    shapes = shapes.copy()
    specks = _sort_out_short_lines(lines, shapes)
    shapes[_spoken_numbers(lines, shapes)] = PROSE
    marks = (shapes == PAGE) | (shapes == CONTINUED) | (shapes == MORE)
    marks |= _running_headers(lines, shapes, marks) | specks
    marks |= _within_page_breaks(lines, shapes, marks)
    kept = ~marks
    body = lines.keep(kept)
    new_page = before(marks)[kept]
    mores = np.cumsum(shapes == MORE)[kept]
    # The blank lines at the top of a page say nothing, but a sentence that runs on does.
    runs_on = LOWER[body.first] & ~before(SENTENCE_END[body.last], True)
    body.gap = np.where(new_page, np.where(runs_on, 0, np.maximum(body.gap, 1)), body.gap)
    return Body(body, shapes[kept], new_page, mores > before(mores))


def _sort_out_short_lines(lines: Lines, shapes: IntArray) -> BoolArray:
    """A lone letter or number is a name, such as "Q" or "R2", if it mostly stands as a cue does, above a sentence.

    Other lone letters, which are returned, are specks of a scan or pieces of a watermark.
    """
    letters = (lines.width == 1) & (shapes == NAME)
    rows = np.flatnonzero(letters | (shapes == PAGE) & (lines.last != ord(".")))
    below = np.minimum(rows + 1, len(lines) - 1)
    usual_gap = np.count_nonzero(after(lines.gap)[shapes == NAME]) > np.count_nonzero(shapes == NAME) / 2
    as_cue = (
        ((lines.gap[below] == 0) | usual_gap & letters[rows]) & (shapes[below] < HEADING) & ~LOWER[lines.first[below]]
    )
    texts = lines.typed(rows)
    uses, cue_uses = Counter(texts), Counter(compress(texts, as_cue.tolist()))

    def used_as_cues(min_uses: int) -> set[str]:
        return {
            text
            for text, count in cue_uses.items()
            if count >= max((0.5 if text.isdigit() else 0.7) * uses[text], min_uses + 2 * text.isdigit())
        }

    names = used_as_cues(1 + min(len(lines) // 300, 5))
    if sum(cue_uses[name] for name in names) > np.count_nonzero(shapes == NAME) / 2:  # an anonymised cast: C001, C002
        names = used_as_cues(1)
    is_name = np.zeros(len(lines), dtype=bool)
    is_name[rows] = [text in names and text != "0" for text in texts]
    shapes[is_name] = NAME
    return letters & ~is_name


def _spoken_numbers(lines: Lines, shapes: IntArray) -> BoolArray:
    """A number that is all of a speech, right under its cue, is no page number."""
    under_cue = before(shapes == NAME) & (lines.gap == 0) & (lines.indent <= before(lines.indent))
    return (shapes == PAGE) & under_cue & (after(lines.gap, 1) > 0) & ~after(LOWER[lines.first])


def _within_page_breaks(lines: Lines, shapes: IntArray, marks: BoolArray) -> BoolArray:
    """What stands between (MORE) and the cue with (CONT'D) is a header, even if the script has only one."""
    found = np.zeros(len(lines), dtype=bool)
    for more in np.flatnonzero((shapes == MORE)[:-1]).tolist():
        rows = more + 1 + np.flatnonzero(~marks[more + 1 : more + PAGE_BREAK_LINES])[:3]
        for row, text in zip(rows.tolist(), lines.typed(rows), strict=True):
            if shapes[row] == NAME and "CONT" in text.upper():
                found[more:row] = True
                break
            if not (text.isupper() or any(map(str.isdigit, text))):
                break
    return found


def _running_headers(lines: Lines, shapes: IntArray, marks: BoolArray) -> BoolArray:
    """Lines that return page after page, apart from their numbers: dated, numbered, or only ever beside a page mark."""
    numbered = DIGITS[lines.last] | DIGITS[lines.letter(np.maximum(lines.width - 2, 0))]
    possible = ~marks & (shapes != HEADING) & (lines.span < MAX_HEADER_LENGTH) & ~LOWER[lines.first]
    beside_mark = before(marks) | after(marks)
    rows = np.flatnonzero((beside_mark | numbered) & possible)
    texts = lines.typed(rows)
    keys = [
        text.translate(NO_NUMBERS) if cut else text for text, cut in zip(texts, numbered[rows].tolist(), strict=True)
    ]
    examples = dict(zip(keys, texts, strict=True))
    at_page_ends = Counter(compress(keys, beside_mark[rows].tolist()))
    versions = Counter(dict(zip(texts, keys, strict=True)).values())
    many_pages = max(2 * MIN_PAGES, len(lines) / 250)

    def is_header(key: str, count: int) -> bool:
        text = examples[key]
        if DATE.search(text) or (PAGE_AT_END.search(text) and versions[key] > 0.8 * count):
            return True
        words = max(text.split("  "), key=len).strip(" .0123456789")
        return at_page_ends[key] >= many_pages and lines.source.count(words) < 1.3 * at_page_ends[key]

    recurring = Counter(keys).most_common(MAX_HEADERS)
    headers = {key for key, count in recurring if count >= MIN_PAGES and is_header(key, count)}
    found = np.zeros(len(lines), dtype=bool)
    found[rows] = [key in headers for key in keys]
    return found
