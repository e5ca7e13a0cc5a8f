"""Divide a table's rows into stories by the columns that name a show, a season, a film, an episode or a title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from unicodedata import category, normalize

from story2vec.errors import FileError
from story2vec.files.tables import Row, Table
from story2vec.readers.formats.table.columns import STORY_COLUMNS

NUMBERED = re.compile(r"(?:season|series|s|episode|ep\.?|e)?\s*+(\d{1,9})", re.IGNORECASE)
MIN_CONSISTENCY = 0.9
"""The share of rows that must follow a pattern, which leaves room for slips and for a part such as Man."""


def drop_job_titles(table: Table) -> None:
    """Empty a `title` column that holds the speakers' job titles. It must not have been filled down yet."""
    if "title" not in table.columns:
        return
    pairs = [(row.cells["speaker"], row.cells["title"]) for row in table.rows if row.cells["title"]]
    titles = {title for _, title in pairs}
    if len(pairs) < 2:
        return
    blocks = [{speaker for speaker, _ in block} for _, block in groupby(pairs, key=lambda pair: pair[1])]
    usual = dict(pair for pair, _ in reversed(Counter(pairs).most_common()))
    follows_speaker = sum(usual[speaker] == title for speaker, title in pairs) >= MIN_CONSISTENCY * len(pairs)
    is_mixed = len(blocks) > len(titles)
    # Under merged cells a story's title stands only in its first row, and then no two titles are neighbours.
    cells = [row.cells["title"] for row in table.rows]
    are_neighbours = any(above and below and above != below for above, below in pairwise(cells))
    is_personal = all(len(block) == 1 for block in blocks) and (are_neighbours or len(titles) == 1 < len(set(cells)))
    if follows_speaker and (is_mixed or is_personal):
        for row in table.rows:
            row.cells["title"] = ""
    elif is_mixed and {"episode", "film", "episode title", "film title", "line number"}.isdisjoint(table.columns):
        raise FileError(
            table.path,
            "its column `title` goes back and forth, so it may not name stories. "
            "Rename it `story` if it does, or else to something such as `job`.",
        )


def split_stories(table: Table, id: str, others: Iterable[str]) -> dict[str, list[Row]]:
    """The rows of each story, under an id such as `lines-s01e01` that starts with `id`.

    It is an error if one of the columns `others`, which do not go into the ids, seems to hold stories apart too.
    """
    columns = _dividing_columns(table)
    stories: defaultdict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        stories[id + _id_suffix(tuple((letter, row.cells[column]) for column, letter in columns))].append(row)
    for column, _ in columns:
        _check_names_differ(table, column, stories.values())
    for column in others:
        _check_is_no_story_column(table, column, list(stories.values()))
    return stories


def title_of(rows: Sequence[Row]) -> str:
    """The title that a story's rows state, or ""."""
    return next(filter(None, map(rows[0].cells.get, ("episode title", "film title", "title"))), "")


def _dividing_columns(table: Table) -> list[tuple[str, str]]:
    """Each column whose value goes into the ids, with the letter that its numbers take there."""
    values = {name: {row.cells[name] for row in table.rows} for name in STORY_COLUMNS if name in table.columns}
    columns = [(name, "") for name in ("show", "series") if len(values.get(name, ())) > 1]
    if "season" in values:
        columns.append(("season", "s"))
    elif "series" in values and all(map(NUMBERED.fullmatch, values["series"])):
        # In Britain a season is called a series.
        columns = [*(column for column in columns if column[0] != "series"), ("series", "s")]
    if "film" not in values and len(values.get("film title", ())) > 1:
        columns.append(("film title", ""))
    if "film" in values and ("episode" not in values or len(values["film"]) > 1):
        columns.append(("film", "" if "episode" in values else "e"))
    if "episode" in values:
        return [*columns, ("episode", "e")]
    titles = ("episode title",) if {"film", "film title"} & values.keys() else ("episode title", "title")
    return columns + [(name, "") for name in titles if len(values.get(name, ())) > 1][:1]


@lru_cache(maxsize=4096)
def _id_suffix(cells: tuple[tuple[str, str], ...]) -> str:
    parts = []
    for letter, cell in cells:
        number = NUMBERED.fullmatch(cell) if letter else None
        parts.append(f"{letter}{int(number[1]):02}" if number else f"-{normalize('NFKC', cell).casefold()}-")
    # Marks are kept, since the vowels of Hindi or Thai may be all that tells two titles apart.
    kept = (c if c.isalnum() or c == "_" or category(c) in ("Mn", "Mc") else " " for c in "".join(parts))
    return "".join(f"-{word}" for word in "".join(kept).split())


def _check_names_differ(table: Table, column: str, stories: Iterable[list[Row]]) -> None:
    """Ids drop punctuation. That joins two spellings of one title, but it must not join two stories."""
    for rows in stories:
        if rows[0].cells[column] != rows[-1].cells[column] and _joins_stories(rows, column):
            names = " and ".join(repr(row.cells[column][:60]) for row in (rows[0], rows[-1]))
            raise FileError(table.path, f"its stories {names} would get one id. Add a word or a year to one of them.")


def _check_is_no_story_column(table: Table, column: str, stories: list[list[Row]]) -> None:
    joined = sum(_joins_stories(rows, column) for rows in stories)
    if joined > len(stories) / 2:
        raise FileError(
            table.path,
            f"its column `{column}` seems to tell stories apart. Rename it `story` or `show` if it does, "
            "or else rename it `scene` or remove it.",
        )


def _joins_stories(rows: list[Row], column: str) -> bool:
    """Whether the column's values stand in blocks that are far apart in the file or have separate casts."""
    blocks, seen = [], set()
    for value, block in groupby(rows, key=lambda row: row.cells[column]):
        if not value or value in seen:
            return False
        seen.add(value)
        blocks.append(list(block))
    casts = [Counter(row.cells["speaker"] for row in block) for block in blocks]
    if len(blocks) < 2 or not all(1 < len(cast) < cast.total() for cast in casts):
        return False
    if "episode" in rows[0].cells:
        gaps = (below[0].line - above[-1].line for above, below in pairwise(blocks))
        if all(gap > len(rows) / len(blocks) / 2 for gap in gaps):
            return True
    if "scene" in rows[0].cells and all(len({row.cells["scene"] for row in block}) == 1 for block in blocks):
        return False  # It describes the scenes.
    appearances = Counter(speaker for cast in casts for speaker in cast)
    own = sum(count for cast in casts for speaker, count in cast.items() if appearances[speaker] == 1)
    return own >= MIN_CONSISTENCY * len(rows)
