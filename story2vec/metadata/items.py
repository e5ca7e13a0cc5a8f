"""Which story each item of a log is."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from story2vec.arrays import IntArray
from story2vec.errors import FileError
from story2vec.files.text import read_text
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.rating_layouts import movielens_titles, story_name
from story2vec.metadata.titles import NUMBER, plain_id, with_year
from story2vec.progress import log, some

ID_COLUMN = re.compile(r"(?i)(?:movie ?lens|ml|item|movie|film|title|content|video|product|asset)[\W_]*id")
OTHER_ID_COLUMN = re.compile(r"(?i).*(?:id|key|code|sku|asin|const)")
MIN_DATED_SHARE = 0.8


def item_rows(path: Path, items: Sequence[str], catalog: Catalog) -> IntArray:
    """The catalog's row for each item of the log at `path`, or -1.

    Items are ids, titles, the values of an id column of the metadata, or MovieLens's numbers. Numbers are read only in
    the ways that are meant for them, since item 1917 is seldom the film 1917, and any two numberings overlap by chance.
    """
    are_numbers = 2 * sum(bool(NUMBER.fullmatch(item)) for item in items) > len(items)
    columns = dict.fromkeys(name for entry in catalog for name in entry.extra)
    readings = {
        f"the metadata's {name}": _by_column(items, catalog, name)
        for name in columns
        if (ID_COLUMN if are_numbers else OTHER_ID_COLUMN).fullmatch(name)
    }
    if not are_numbers:
        readings = {"id or title": catalog.rows_of([story_name(item) for item in items])} | readings
    elif 2 * sum(entry.id.isdigit() for entry in catalog) > len(catalog):
        rows = {plain_id(entry.id): row for row, entry in enumerate(catalog)}
        readings = {"id": [rows.get(plain_id(item)) for item in items]} | readings
    if are_numbers and not readings and (titles := _titles_beside(path)):
        readings["the titles beside it"] = catalog.rows_of([titles.get(plain_id(item), "") for item in items])

    found = {how: sum(row is not None for row in rows) for how, rows in readings.items()}
    if not any(found.values()):
        raise FileError(
            path,
            f"none of its items, such as {some(items)}, is a story of the model. Name stories by id or title, "
            "or give the metadata a column `item_id` that holds the log's ids.",
        )
    best = max(found, key=found.__getitem__)
    log.info("%s: %d of its %d items are stories of the model, by %s", path, found[best], len(items), best)
    return np.array([-1 if row is None else row for row in readings[best]], np.int32)


def dated_rows(
    path: Path, items: Sequence[str], item: IntArray, year: IntArray, story: IntArray, catalog: Catalog, certain: bool
) -> IntArray:
    """Each row's story by its title and year of release, in place of `story`, which is by title alone.

    Unless the header makes it `certain`, the years may be those of viewing. Only one before a film came out cannot be.
    """
    pairs, first, pair = np.unique(item.astype(np.int64) * 10_000 + year, return_index=True, return_inverse=True)
    names = [with_year(story_name(items[key // 10_000]), key % 10_000 or None) for key in pairs.tolist()]
    dated = np.array([-1 if row is None else row for row in catalog.rows_of(names)], np.int32)
    if np.count_nonzero(dated >= 0) < MIN_DATED_SHARE * np.count_nonzero(story[first] >= 0):
        return story
    lost = np.flatnonzero((dated < 0) & (story[first] >= 0)).tolist()
    others = some([names[n] for n in lost]) if lost else ""
    if lost and not (certain or any(0 < year[first[n]] < (catalog[story[first[n]]].year or 0) for n in lost)):
        log.warning("%s: `year` was taken for that of viewing, as in %s. If not, name it `release_year`.", path, others)
        return np.where(dated[pair] < 0, story, dated[pair])
    if lost:
        log.info("%s: left out, since the model's story has another year: %s", path, others)
    return dated[pair]


def _by_column(items: Sequence[str], catalog: Catalog, column: str) -> list[int | None]:
    """Of several scripts with one value, such as the drafts of a film, the first gets the log's rows."""
    rows = {plain_id(catalog[row].extra.get(column, "")).casefold(): row for row in reversed(range(len(catalog)))}
    return [rows.get(plain_id(item).casefold()) for item in items]


def _titles_beside(path: Path) -> dict[str, str]:
    """Each release of MovieLens has a table of titles beside its ratings."""
    if (movies := path.with_name("movies.csv")).is_file():
        return movielens_titles(movies)
    for name, separator in [("movies.dat", "::"), ("u.item", "|")]:
        if (movies := path.with_name(name)).is_file():
            lines = (line.split(separator) for line in read_text(movies).splitlines())
            return {cells[0]: cells[1] for cells in lines if len(cells) > 1}
    return {}
