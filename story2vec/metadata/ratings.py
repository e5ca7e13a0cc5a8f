"""Ratings of how alike two stories are, matched to a catalog."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.errors import FileError
from story2vec.files.tables import Columns, Table, has_columns, read_table
from story2vec.metadata import rating_layouts as layouts
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.rating_layouts import PAIR_COLUMNS, VALUE_COLUMN, YEAR_COLUMNS, RatedPairs

RATED_COLUMNS = PAIR_COLUMNS | VALUE_COLUMN
LIST_COLUMNS = YEAR_COLUMNS | {"rank": ["position"]}
PUBLISHED_LAYOUTS: list[tuple[Columns, Callable[[Table], RatedPairs]]] = [
    (layouts.PILE_COLUMNS, layouts.shared_piles),
    (layouts.STAR_COLUMNS, layouts.shared_taste),
]


class Ratings(NamedTuple):
    name: str
    a: IntArray
    b: IntArray
    """`a` and `b` are rows of the catalog."""
    value: FloatArray
    """Higher is more alike. Yes is 1 and no is 0."""
    unmatched: int
    """How many pairs were left out because they do not name two different stories of the catalog."""

    @property
    def binary(self) -> bool:
        """Whether the ratings take two values, of which the higher means yes."""
        return len(np.unique(self.value)) == 2

    @property
    def is_list(self) -> bool:
        """Whether the pairs are not rated but listed, each `b` as a suggestion for its `a`."""
        return len(self.value) > 0 and bool((self.value == 1).all())

    def without(self, films: BoolArray) -> "Ratings":
        """The pairs that hold none of these films, given as a mask over the catalog's rows."""
        return self.select(~films[self.a] & ~films[self.b])

    def select(self, kept: BoolArray) -> "Ratings":
        return self._replace(a=self.a[kept], b=self.b[kept], value=self.value[kept])


def read_ratings(path: str | PathLike[str], catalog: Catalog) -> Ratings:
    """Read a table of rated pairs, keyed by id or by title and year, or a rating set as it was published.

    Args:
        path: The table, or a folder that holds one called `ratings`, as that of MovieLens does.
        catalog: The stories to match it to.

    Returns:
        The pairs that name two of those stories.
    """
    path = Path(path)
    file = _ratings_file(path) if path.is_dir() else path
    pairs = _rated_pairs(file)
    if not len(pairs.value):
        raise FileError(file, "it holds no rated pair.")
    rows = np.array([-1 if row is None else row for row in catalog.rows_of(pairs.names)])
    a, b = rows[pairs.a], rows[pairs.b]
    matched = (a >= 0) & (b >= 0) & (a != b)
    name = path.resolve().name if path.is_dir() else path.stem
    return Ratings(name, a[matched], b[matched], pairs.value[matched], unmatched=int((~matched).sum()))


def holds_ratings(path: Path) -> bool:
    """Whether a file is a table of ratings, in any of their layouts."""
    return has_columns(path, RATED_COLUMNS) or any(has_columns(path, columns) for columns, _ in PUBLISHED_LAYOUTS)


def read_pairs(path: str | PathLike[str]) -> list[tuple[str, str]]:
    """The pairs in a table with the columns `a` and `b`, in order. `Catalog.rows_of` finds their stories."""
    table = read_table(path, PAIR_COLUMNS, YEAR_COLUMNS)
    return [layouts.pair_of(table, row) for row in table.rows]


def _ratings_file(folder: Path) -> Path:
    files = [file for file in folder.iterdir() if file.stem in ("ratings", folder.name)]
    if len(files) != 1:
        raise FileError(folder, "it is a folder without one table called ratings. Name the file.")
    return files[0]


def _rated_pairs(file: Path) -> RatedPairs:
    if not has_columns(file, RATED_COLUMNS):
        for columns, pairs_in in PUBLISHED_LAYOUTS:
            if has_columns(file, columns):
                return pairs_in(read_table(file, columns))
        if has_columns(file, PAIR_COLUMNS):
            table = read_table(file, PAIR_COLUMNS, LIST_COLUMNS)
            if set(table.columns) <= {*PAIR_COLUMNS, *LIST_COLUMNS}:  # Any other column may hold ratings.
                return layouts.listed_pairs(table)
    return layouts.rated_rows(read_table(file, RATED_COLUMNS, YEAR_COLUMNS))
