"""Logs of who watched or rated which story."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray, renumbered
from story2vec.errors import FileError
from story2vec.files.cells import MISSING, NO_VALUE, YES_OR_NO
from story2vec.files.numbers import parse_number
from story2vec.files.tables import column_key, has_columns
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.items import dated_rows, item_rows
from story2vec.metadata.rating_layouts import PAIR_COLUMNS, PILE_COLUMNS, STAR_COLUMNS
from story2vec.metadata.titles import NUMBER
from story2vec.progress import log

if TYPE_CHECKING:
    from pandas import Series


def _with_ids(*words: str) -> list[str]:
    return [name for word in words for name in (f"{word} id", word)]


KEY_COLUMNS = {
    "user": [*_with_ids("user", "viewer", "customer", "member", "profile", "account", "visitor"), "uid", "username"],
    "item": [*_with_ids("item", "movie", "film", "story", "script", "content", "video", "product", "title"), "iid"],
}
RATING_NAMES = [
    f"{whose}{noun}{scale}"
    for noun in ("rating", "ratings")
    for whose in ("", "user ", "star ", "my ", "your ", "viewer ", "customer ", "review ")
    for scale in ("", " value", " stars", " 1-5", " 0-5", " 0.5-5", " 1-10", " 0-10", " out of 5", " out of 10")
]
VALUE_COLUMNS = {
    "rating": [*RATING_NAMES, "stars", "score", "liked", "like", "label", "thumb", "thumbs", "feedback"],
    "event": ["event type", "action", "reaction", "interaction", "interaction type"],
    "release year": ["movie year", "film year"],
    "year": [],
    "count": ["plays", "play count", "views", "view count", "clicks", "weight"],
    "timestamp": ["time", "date", "datetime", "ts", "event time", "created at", "rated at", "watched at"],
}
MOVIELENS_FILES = ("ratings.csv", "ratings.dat", "u.data")
MOVIELENS_COLUMNS = ("user", "item", "rating", "timestamp")
REACTIONS = {"like": 1.0, "liked": 1.0, "thumbsup": 1.0, "dislike": 0.0, "disliked": 0.0, "thumbsdown": 0.0}
"""Any other event, such as `play`, is a viewing without a rating."""
THUMBS = YES_OR_NO | REACTIONS | {"up": 1.0, "down": 0.0}
NO_ID = MISSING - {"NA"} | {""}
"""Anonymous rows must not become one user. NA may be someone's initials."""
LIKE_THRESHOLD = 0.75
"""A rating this far up its scale is a like: 4 stars of 5, or 8 points of 10."""
STRAY_SHARE, MIN_RATINGS_FOR_STRAYS = 0.001, 100
"""So many ratings at either end, and at least one, may be slips such as 45 for 4.5. They do not set the scale."""
MIN_LIKED_SHARE = 0.05
"""If fewer would be likes and the values run past 5, they are counts or minutes, whatever their column is called."""


class Interactions(NamedTuple):
    """One entry for each user and story that met, sorted by user. Users are only numbered."""

    user: IntArray
    story: IntArray
    """Each story's row in the catalog."""
    liked: BoolArray
    """In a log with no ratings, every entry is a like."""

    def without(self, stories: BoolArray) -> "Interactions":
        """The entries for none of these stories, given as a mask over the catalog's rows."""
        kept = ~stories[self.story]
        return Interactions(self.user[kept], self.story[kept], self.liked[kept])


def read_interactions(paths: Sequence[str | PathLike[str]], catalog: Catalog) -> Interactions:
    """Read logs with the columns `user` and `item`, and perhaps `rating` and `timestamp`, or MovieLens's folders.

    Args:
        paths: The logs. A user is the same person in all of them.
        catalog: The stories to match the items to. Other items are left out.

    Returns:
        Who liked which story. Of a user's several ratings of a story, the last one counts.
    """
    users: dict[str, int] = {}
    logs = [_read_log(_log_file(Path(path)), catalog, users) for path in paths]
    user, story, liked, is_rated, time = map(np.concatenate, zip(*logs, strict=True))
    pairs = user.astype(np.int64) * len(catalog) + story
    order = np.lexsort((time, is_rated, pairs))  # A rating says more than a later viewing without one.
    last = order[np.append(np.diff(pairs[order]) > 0, True)]
    return Interactions(renumbered(user[last])[1].astype(np.int32), story[last], liked[last])


def holds_interactions(path: Path) -> bool:
    """Whether a file's header is that of a log and of no table of ratings, as MovieLens's own can be."""
    of_ratings = (PAIR_COLUMNS, PILE_COLUMNS, STAR_COLUMNS)
    return has_columns(path, KEY_COLUMNS) and not any(has_columns(path, columns) for columns in of_ratings)


def _log_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    for name in MOVIELENS_FILES:
        if (path / name).is_file():
            return path / name
    raise FileError(path, f"it is a folder with none of {', '.join(MOVIELENS_FILES)}. Name the log's file.")


def _read_log(path: Path, catalog: Catalog, users: dict[str, int]) -> tuple[np.ndarray, ...]:
    """The columns user, story, liked, is rated and time, for the rows that name a story. It adds to `users`."""
    from story2vec.files.long_tables import read_parts
    from story2vec.files.times import as_numbers

    items: dict[str, int] = {}
    header = MOVIELENS_COLUMNS if path.name in MOVIELENS_FILES[1:] else ()
    parts = []
    for part in read_parts(path, KEY_COLUMNS, VALUE_COLUMNS, [*KEY_COLUMNS, *DECODERS, "release year"], header):
        if are_releases := "release year" in part:
            part["year"] = part["release year"]
        user = _decoded(part["user"], lambda text: _number_of(text, users), -1).astype(np.int32)
        item = _decoded(part["item"], lambda text: _number_of(text, items), -1).astype(np.int32)
        rating, count, reaction, year = (
            _decoded(part[name], partial(decode, path), np.nan).astype(np.float32)
            if name in part
            else np.broadcast_to(np.float32(np.nan), len(part))
            for name, decode in DECODERS.items()
        )
        time = as_numbers(path, part["timestamp"]) if "timestamp" in part else np.zeros(len(part))
        used = (user >= 0) & (item >= 0) & ~((count <= 0) & np.isnan(rating) & np.isnan(reaction))
        years = np.nan_to_num(year[used]).astype(np.int16)
        parts.append((user[used], item[used], rating[used], reaction[used].astype(np.float16), years, time[used]))
    if not sum(len(part[0]) for part in parts):
        raise FileError(path, "no row under its header names a user and an item.")
    user, item, rating, reaction, year, time = map(np.concatenate, zip(*parts, strict=True))
    story = item_rows(path, list(items), catalog)[item]
    if year.any():
        story = dated_rows(path, list(items), item, year.astype(int), story, catalog, are_releases)
    is_rated = ~(np.isnan(rating) & np.isnan(reaction))
    if not is_rated.any():
        log.info("%s: it has no column `rating` with values, so each row is a like", path)
    liked = _liked(path, rating) & (reaction != 0)
    return tuple(column[story >= 0] for column in (user, story, liked, is_rated, time))


def _decoded(column: "Series", decode: Callable[[str], Any], empty: float) -> np.ndarray:
    """Each distinct cell is read once. An empty one has the code -1, and so takes the last value."""
    return np.array([*(decode(str(cell).strip()) for cell in column.cat.categories), empty])[column.cat.codes]


def _number_of(name: str, numbers: dict[str, int]) -> int:
    """Number the ids as they are met, with -1 for none. Pandas saves those of a column with gaps as 42.0."""
    whole = NUMBER.fullmatch(name) if "." in name else None
    return numbers.setdefault(whole[1] if whole else name, len(numbers)) if name not in NO_ID else -1


def _value(path: Path, text: str) -> float:
    if text.casefold() in NO_VALUE:
        return np.nan
    if (value := THUMBS.get(text.casefold(), parse_number(text))) is None:
        raise FileError(path, f"{text[:40]!r} is no rating or count. Give a number, or yes or no.")
    return value


def _reaction(path: Path, text: str) -> float:
    return REACTIONS.get(column_key(text), np.nan)


def _year(path: Path, text: str) -> float:
    return float(number[1]) if (number := NUMBER.fullmatch(text)) and len(number[1]) == 4 else np.nan


DECODERS = {"rating": _value, "count": _value, "event": _reaction, "year": _year}


def _scale(path: Path, given: FloatArray) -> tuple[float, float]:
    """The lowest and highest rating, apart from strays."""
    strays = max(1, int(STRAY_SHARE * len(given))) if len(given) >= MIN_RATINGS_FOR_STRAYS else 0
    low, high = np.partition(given, [strays, -1 - strays])[[strays, -1 - strays]].tolist()
    if low == high:
        low, high = float(given.min()), float(given.max())
    if len(far := np.unique(given[abs(given - given.clip(low, high)) > (high - low) / 10])):
        log.warning("%s: a few ratings lie outside %g to %g, such as %g", path, low, high, far[-1])
    return min(low, 0), high


def _liked(path: Path, rating: FloatArray) -> BoolArray:
    given = rating[~np.isnan(rating)]
    if not len(given):
        return np.ones(len(rating), bool)
    low, high = _scale(path, given)
    if high <= 0:
        raise FileError(path, "none of its ratings is above 0. Without that column, each row counts as a like.")
    threshold = low + LIKE_THRESHOLD * (high - low)
    if high > 5 and np.mean(given >= threshold) < MIN_LIKED_SHARE:
        log.info("%s: its ratings look like counts, so any above 0 is a like", path)
        return ~(rating <= 0)
    log.info("%s: a rating of %g or more is a like", path, given[given >= threshold].min())
    return ~(rating < threshold)
