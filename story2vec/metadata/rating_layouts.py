"""The layouts that ratings come in. Each gives pairs of stories, as the file names them, with a value."""

import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.errors import FileError
from story2vec.files.cells import NO_VALUE, YES_OR_NO
from story2vec.files.numbers import parse_number
from story2vec.files.tables import Row, Table, column_key, read_table
from story2vec.metadata.table import read_year, story_id
from story2vec.metadata.titles import with_year
from story2vec.progress import log


def _spellings(letter: str, digit: int, *stems: str) -> list[str]:
    return [f"{stem} {mark}" for stem in stems for mark in (letter, digit)]


STORY_WORDS = ("id", "file", "title", "story", "film", "movie", "script", "play", "item")
PAIR_COLUMNS = {
    "a": [*_spellings("a", 1, *STORY_WORDS), "first", "left", "source"],
    "b": [*_spellings("b", 2, *STORY_WORDS), "second", "right", "target"],
}
YEAR_COLUMNS = {"year_a": ["year 1", "a year"], "year_b": ["year 2", "b year"]}
VALUE_COLUMN = {"similarity": ["rating", "score", "similar", "label", "value", "judgment", "judgement"]}
ANSWERS = YES_OR_NO | {"ok": 1.0, "similar": 1.0, "notok": 0.0, "notsimilar": 0.0, "dissimilar": 0.0}

PILES = ("less_than", "about_as", "more_than")
PILE_COLUMNS: dict[str, list[str]] = {name: [] for name in ("reference_title", *PILES)}
MIN_JUDGMENTS = 5

STAR_COLUMNS: dict[str, list[str]] = {"userId": [], "movieId": [], "rating": []}
MIN_RATERS = 20


class RatedPairs(NamedTuple):
    names: list[str]
    """The stories as the file names them, with the year in brackets where it gives one."""
    a: IntArray
    b: IntArray
    """Positions in `names`."""
    value: FloatArray

    @classmethod
    def of(cls, rated: list[tuple[str, str, float]]) -> "RatedPairs":
        positions: dict[str, int] = {}
        ends = [positions.setdefault(name, len(positions)) for a, b, _ in rated for name in (a, b)]
        return cls(
            list(positions), np.array(ends[::2], int), np.array(ends[1::2], int), np.array([r[2] for r in rated])
        )


def story_name(cell: str) -> str:
    """A cell without a script's suffix. A path stays whole, since `Catalog.rows_of` may need its folders."""
    return cell if "/" in cell or "\\" in cell else story_id(cell)


def pair_of(table: Table, row: Row) -> tuple[str, str]:
    """The two stories that a row names."""
    a, b = (with_year(story_name(row.cells[end]), read_year(table, row, f"year_{end}")) for end in "ab")
    return a, b


def rated_rows(table: Table) -> RatedPairs:
    """A row a pair, rated by a number or by yes and no. MoreLikeThis has this layout too."""
    rows = [row for row in table.rows if row.cells["a"] or row.cells["b"]]
    rated = [row for row in rows if row.cells["similarity"].casefold() not in NO_VALUE]
    if len(rated) < len(rows):
        log.warning("%s: rows left out for having no rating: %d.", table.path, len(rows) - len(rated))
    return RatedPairs.of([(*pair_of(table, row), _rating(table, row)) for row in rated])


def listed_pairs(table: Table) -> RatedPairs:
    """A row a pair, with no rating: each `b` is a suggestion for its `a`, and gets the value 1."""
    return RatedPairs.of([(*pair_of(table, row), 1.0) for row in table.rows if row.cells["a"] or row.cells["b"]])


def shared_piles(table: Table) -> RatedPairs:
    """Soft attributes: the share of judgments that put a film on a level with the reference film."""
    judgments = defaultdict(list)
    for row in table.rows:
        for pile in PILES:
            for title in _titles_in(table, row, pile):
                a, b = sorted((row.cells["reference_title"], title))
                judgments[a, b].append(pile == "about_as")
    return RatedPairs.of(
        [(a, b, sum(level) / len(level)) for (a, b), level in judgments.items() if len(level) >= MIN_JUDGMENTS]
    )


def shared_taste(stars: Table) -> RatedPairs:
    """MovieLens: the correlation, over the users who rated both films, of their stars less their own mean."""
    from scipy.sparse import csr_array

    titles = movielens_titles(Path(stars.path).with_name("movies.csv"))
    given = {(row.cells["userId"], row.cells["movieId"]): stars.number(row, "rating") for row in stars.rows}
    _, user = np.unique([user for user, _ in given], return_inverse=True)
    film_ids, film = np.unique([film for _, film in given], return_inverse=True)
    value = np.array(list(given.values()))
    value -= (np.bincount(user, value) / np.bincount(user))[user]

    popular = np.flatnonzero(np.bincount(film) >= MIN_RATERS)
    rated, centred, squared = (csr_array((value**power, (film, user)))[popular] for power in (0, 1, 2))
    raters, sums, squares = ((matrix @ rated.T).toarray() for matrix in (rated, centred, squared))
    spread = raters * squares - sums**2
    covariance = raters * (centred @ centred.T).toarray() - sums * sums.T
    a, b = np.nonzero(np.triu((raters >= MIN_RATERS) & (np.minimum(spread, spread.T) > 1e-9), 1))
    names = [titles.get(id, f"movieId {id}") for id in film_ids[popular]]
    return RatedPairs(names, a, b, covariance[a, b] / np.sqrt(spread[a, b] * spread[b, a]))


def movielens_titles(path: Path) -> dict[str, str]:
    """The title for each `movieId` in MovieLens's movies.csv."""
    return {row.cells["movieId"]: row.cells["title"] for row in read_table(path, {"movieId": [], "title": []}).rows}


def _rating(table: Table, row: Row) -> float:
    text = row.cells["similarity"]
    if (answer := ANSWERS.get(column_key(text))) is not None:
        return answer
    if parse_number(text) is None:
        raise FileError(table.path, f"line {row.line}: {text[:40]!r} is no rating. Give a number, or yes or no.")
    return table.number(row, "similarity")


def _titles_in(table: Table, row: Row, pile: str) -> list[str]:
    try:
        titles = json.loads(row.cells[pile] or "[]")
    except (ValueError, RecursionError):
        titles = None
    if not isinstance(titles, list):
        raise FileError(table.path, f"line {row.line}: {pile} is not a JSON list of titles. Fetch the file again.")
    return list(map(str, titles))
