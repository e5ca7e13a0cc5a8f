"""Tables of numbers and tags about stories, matched to a catalog."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray
from story2vec.errors import FileError
from story2vec.files.tables import Table, read_table
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.label_columns import Label, MatchedRows, categories_in, commonest, numeric_label, tags_in
from story2vec.metadata.rating_layouts import story_name
from story2vec.metadata.table import read_year
from story2vec.metadata.titles import with_year
from story2vec.progress import log, some

STORY_COLUMNS = {
    "id": ["file", "file name", "path", "script", "story id", "script id", "story", "item", "item id"],
    "title": ["film title", "movie title", "film", "movie", "name"],
    "year": ["release year"],
}
TAG_COLUMN = re.compile(r"(?:tag|label|genre|keyword|theme)s?[\W_]*\d*\)?", re.IGNORECASE)
NAME_COLUMN = re.compile(r"variable|scale|attribute|trait|dimension|feature|measure|question|category", re.IGNORECASE)
"""In a table with a row for each score, such a column says what is scored. So may a column of tags."""
SCORE_COLUMN = re.compile(r"score|value|relevance|rating|weight", re.IGNORECASE)
BOOKKEEPING = re.compile(
    r"(?i:(?:.*[\W_]|imdb|tmdb|movie|user)?id|url|unnamed: \d+|#|no\.?|nr\.?|row|index|timestamp)|.*[a-z]I[dD]"
)
"""A column that says nothing of the story."""


class Labels(NamedTuple):
    names: list[str]
    values: FloatArray
    """(stories, labels). A tag is 1 or 0, and what is not known is NaN."""
    is_tag: BoolArray
    cues: Callable[[list[str]], np.ndarray] | None = None
    """Gives how much each of some words suggests each of the first labels, as bytes (words, labels)."""

    @property
    def known(self) -> BoolArray:
        """Which stories have any label."""
        return np.count_nonzero(~np.isnan(self.values), axis=1) > 0


def read_labels(paths: Sequence[str | PathLike[str]], catalog: Catalog) -> Labels:
    """Read tables that name a story by `id`, or by `title` and `year`, and give it numbers or tags.

    A column holds numbers, or yes and no, or tags between `|`, `;` or `,`. A story may have several rows, whose tags
    are joined and whose numbers are averaged, and `tag` with `score` gives a number for each tag.

    Args:
        paths: The tables.
        catalog: The stories to match them to.

    Returns:
        The labels that differ between stories, tags first.
    """
    labels: dict[str, Label] = {}
    for path in paths:
        matched = _matched(read_table(path, {}, STORY_COLUMNS), catalog)
        found = [label for label in _labels_in(matched) if len(np.unique(label.values[~np.isnan(label.values)])) > 1]
        if not found:
            raise FileError(path, "it has no column of numbers or tags that differ between stories.")
        for label in found:
            if labels.setdefault(label.name, label) is not label:
                raise FileError(path, f"the label {label.name!r} is given twice. Rename one.")
    names, is_tag, values = zip(*sorted(labels.values(), key=lambda label: not label.is_tag), strict=True)
    return Labels(list(names), np.column_stack(values), np.array(is_tag))


def _matched(table: Table, catalog: Catalog) -> MatchedRows:
    if "id" not in table.columns and "title" not in table.columns:
        raise FileError(table.path, "no row of it names the column `id` or `title`. Add or rename its header.")
    ids = [story_name(row.cells.get("id", "")) for row in table.rows]
    stories = catalog.rows_of(ids) if any(ids) else [None] * len(ids)
    if "title" in table.columns and None in stories:
        by_title = catalog.rows_of([with_year(row.cells["title"], read_year(table, row, "year")) for row in table.rows])
        # The ids may be another system's numbers, of which a few equal a story's id by chance.
        trusts_ids = 2 * (len(ids) - stories.count(None)) >= len(ids) - by_title.count(None)
        stories = [
            story if id and trusts_ids else other for id, story, other in zip(ids, stories, by_title, strict=True)
        ]
    rows = [(story, row) for story, row in zip(stories, table.rows, strict=True) if story is not None]
    if not rows:
        raise FileError(table.path, f"none of its {len(ids):,} rows names a story of the model.")
    count = len({story for story, _ in rows})
    log.info("%s: labels for %d stories; %d rows name none of the model's", table.path, count, stories.count(None))
    return MatchedRows(table, rows, len(catalog))


def _labels_in(matched: MatchedRows) -> Iterator[Label]:
    columns = [name for name in matched.table.columns if name not in STORY_COLUMNS and not BOOKKEEPING.fullmatch(name)]
    naming = [*filter(TAG_COLUMN.fullmatch, columns), *filter(NAME_COLUMN.fullmatch, columns)]
    scores = list(filter(SCORE_COLUMN.fullmatch, columns))
    stories = len({story for story, _ in matched.rows})

    def varies_within_stories(column: str) -> bool:
        return len({(story, row.cells[column].casefold()) for story, row in matched.rows}) > stories

    # In a table with a row for each rater, a story's genre is repeated, and is not what they rate.
    naming = [column for column in naming if "genre" not in column.casefold() or varies_within_stories(column)]
    if naming and scores and stories < len(matched.rows):
        yield from _scores_by_name(matched, naming[0], scores[0])
        if unused := [column for column in columns if column not in (naming[0], scores[0])]:
            log.info("%s: it has a row for each score, so these are not read: %s", matched.table.path, some(unused))
        return
    tag_columns = []
    for column in columns:
        if label := numeric_label(matched, column, column):
            yield label
        elif TAG_COLUMN.fullmatch(column):
            tag_columns.append(column)
        else:
            yield from categories_in(matched, column)
    if tag_columns:
        yield from tags_in(matched, tag_columns)


def _scores_by_name(matched: MatchedRows, naming: str, score: str) -> Iterator[Label]:
    by_name = defaultdict(list)
    for story, row in matched.rows:
        by_name[row.cells[naming].casefold()].append((story, row))
    for name in commonest(matched.table, Counter({name: len(rows) for name, rows in by_name.items() if name})):
        own = matched._replace(rows=by_name[name])
        label = numeric_label(own, score, name)
        yield from [label] if label else tags_in(own, [score], f"{name}: ")
