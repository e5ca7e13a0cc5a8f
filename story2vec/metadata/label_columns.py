"""What a table's columns say of each story: a number, yes or no, or tags."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.files.cells import NO_VALUE, YES_OR_NO, split_genres, split_list
from story2vec.files.numbers import parse_number
from story2vec.files.tables import Row, Table
from story2vec.metadata.extra_columns import without_free_text
from story2vec.progress import log, some

MAX_LABELS = 2000
MAX_TAG_LENGTH = 60
TRUTHS = YES_OR_NO | dict.fromkeys("x✓✔☑✅", 1.0) | dict.fromkeys("✗✘☐❌", 0.0)
UNTICKED = {"", "-", "–", "—"}
QUANTITY = re.compile(
    r"(?P<currency>[$€£¥₩₹] ?)?(?P<number>[-−]?\d(?:[\d.,]*\d)?) ?(?P<unit>/ ?\d+|[^\W\d]+\.?|[$€£¥])?"
)
HASHTAG = re.compile(r"(?:^|\s)#(?=[^\W\d])")


class Label(NamedTuple):
    name: str
    is_tag: bool
    values: FloatArray
    """One for each story of the catalog, or NaN where it is not known."""


class MatchedRows(NamedTuple):
    """Those rows of a table that name a story of a catalog."""

    table: Table
    rows: list[tuple[int, Row]]
    """Each is paired with its story's row in the catalog."""
    catalog_size: int

    def filled(self, column: str) -> list[tuple[int, Row]]:
        """The rows that have a value in the column."""
        return [(story, row) for story, row in self.rows if row.cells[column].casefold() not in NO_VALUE]

    def means(self, rows: Sequence[tuple[int, Row]], values: Sequence[float | None]) -> FloatArray:
        """Average the values, one for each of these rows, by story. A story with no row gets NaN."""
        stories, size = np.array([story for story, _ in rows], int), self.catalog_size
        with np.errstate(invalid="ignore"):
            return np.bincount(stories, np.array(values, float), size) / np.bincount(stories, minlength=size)


def numeric_label(matched: MatchedRows, column: str, name: str) -> Label | None:
    """The label in a column of yes and no, or of numbers. None for a column of text."""
    filled = matched.filled(column)
    cells = [row.cells[column] for _, row in filled]
    truths = [TRUTHS.get(cell.casefold(), parse_number(cell)) for cell in cells]
    if set(truths) <= {0, 1}:
        if all(truths):  # In a column of ticks, an empty cell means no.
            unticked = [(story, row) for story, row in matched.rows if row.cells[column] in UNTICKED]
            filled, truths = filled + unticked, [*truths, *[0.0] * len(unticked)]
        return Label(name, True, np.rint(matched.means(filled, truths)))
    if 2 * sum(parse_number(cell) is not None or bool(QUANTITY.fullmatch(cell)) for cell in cells) <= len(cells):
        return None
    table, rows = _without_unit(matched.table, [row for _, row in filled], column)
    return Label(name, False, matched.means(filled, [table.number(row, column) for row in rows]))


def tags_in(matched: MatchedRows, columns: Sequence[str], prefix: str = "") -> Iterator[Label]:
    """A label for each tag that two stories share in any of these columns. One example would teach nothing."""
    owners: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, str] = {}
    filled = [(column, story, row) for column in columns for story, row in matched.filled(column)]
    for column, story, row in filled:
        split = split_genres if "genre" in column.casefold() else split_list
        for tag in split(HASHTAG.sub("|", normalize("NFC", row.cells[column]))):
            owners[spellings.setdefault(tag.casefold(), tag)].add(story)
    shared = Counter({tag: len(ids) for tag, ids in owners.items() if len(ids) > 1 and len(tag) <= MAX_TAG_LENGTH})
    if not shared:
        log.warning("%s: left out %s, in which no two stories share a tag", matched.table.path, some(columns))
    untagged = matched.means([(story, row) for _, story, row in filled], [0] * len(filled))
    for tag in sorted(commonest(matched.table, shared)):
        values = untagged.copy()
        values[list(owners[tag])] = 1
        yield Label(prefix + tag, True, values)


def categories_in(matched: MatchedRows, column: str) -> Iterator[Label]:
    """The tags of a column of text, named after it. Free text, such as a note, may be confidential and gives none."""
    kept, _ = without_free_text([{column: row.cells[column]} for _, row in matched.rows])
    if column in kept[0]:
        rows = [(story, row._replace(cells=cells)) for (story, row), cells in zip(matched.rows, kept, strict=True)]
        yield from tags_in(matched._replace(rows=rows), [column], f"{column}: ")
    else:
        log.warning("%s: free text could leak, so nothing is learned from %s", matched.table.path, column)


def commonest(table: Table, counts: Counter[str]) -> list[str]:
    """The `MAX_LABELS` commonest names, with a warning if there are more."""
    names = [name for name, _ in counts.most_common()]
    if len(names) > MAX_LABELS:
        log.warning("%s: kept the %d commonest tags, and left out %s", table.path, MAX_LABELS, some(names[MAX_LABELS:]))
    return names[:MAX_LABELS]


def _without_unit(table: Table, rows: list[Row], column: str) -> tuple[Table, list[Row]]:
    """Take off the unit that most cells have, as in $100, 90 min or 7/10. A cell with another is then no number."""
    quantities = [QUANTITY.fullmatch(row.cells[column]) for row in rows]
    units = [found.group("currency", "unit") if found else (None, None) for found in quantities]
    if not any(usual := Counter(units).most_common(1)[0][0]):
        return table, rows
    bare = [
        row._replace(cells={column: found["number"]}) if found and unit == usual else row
        for row, found, unit in zip(rows, quantities, units, strict=True)
    ]
    return replace(table, rows=bare), bare
