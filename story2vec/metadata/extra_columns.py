"""Which of the metadata's further columns a model keeps: short values, and no free text."""

import re
from collections.abc import Mapping, Sequence

from story2vec.unspaced import UNSPACED_LETTER

FREE_TEXT_NAME = re.compile(
    r"(?:^|[\W_])(?:notes?|comments?|remarks?|log ?lines?|tag ?lines?|synops[ie]s|summary|descriptions?|plot|premise"
    r"|overview|outline|storyline|coverage|feedback|reviews?|blurb|pitch|abstract|quotes?|excerpt|dialog(?:ue)?|text"
    r"|spoilers?|ending|twist)\W*\d*\)?$",
    re.IGNORECASE,
)
WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
BETWEEN_ITEMS = re.compile(r"[|,;、]")
SENTENCE = re.compile(r"\s(\w{2,})[.!?…][\"'”’]?(?:\s|$)|[。！？]")
UNSPACED_RUN = re.compile(f"{UNSPACED_LETTER}{{13}}")
MAX_WORDS, MAX_LENGTH = 6, 300
MAX_FREE_TEXT_SHARE = 0.1
"""Above this share of sentences, a column's shorter cells are taken for free text too."""


def without_free_text(rows: Sequence[Mapping[str, str]]) -> tuple[list[dict[str, str]], list[str]]:
    """The rows without their free text, and a description of each column that lost any."""
    kept = [dict(row) for row in rows]
    left_out = []
    for name in rows[0] if rows else ():
        filled = [row for row in kept if row[name]]
        is_prose = FREE_TEXT_NAME.search(WORD_START.sub(" ", name))
        prose = [row for row in filled if (is_prose and not _is_figure(row[name])) or _is_free_text(row[name])]
        if len(prose) > MAX_FREE_TEXT_SHARE * len(filled):
            left_out.append(name)
            for row in kept:
                del row[name]
        elif prose:
            left_out.append(f"{name} (in {len(prose)} of {len(filled)} rows)")
            for row in prose:
                row[name] = ""
    return kept, left_out


def _is_figure(cell: str) -> bool:
    return not any(map(str.isalpha, cell))


def _is_free_text(cell: str) -> bool:
    """Whether it holds a sentence or a long phrase. A stop after a capitalised word, as in "Bros.", ends none."""
    if len(cell) > MAX_LENGTH or UNSPACED_RUN.search(cell):
        return True
    if any(not end[1] or end[1].islower() for end in SENTENCE.finditer(cell)):
        return True
    return any(len(item.split()) > MAX_WORDS for item in BETWEEN_ITEMS.split(cell))
