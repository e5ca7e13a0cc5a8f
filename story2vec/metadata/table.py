"""A table of titles, years and genres."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING
from unicodedata import normalize

from story2vec.errors import FileError
from story2vec.files.cells import MISSING, NO_VALUE, split_genres
from story2vec.metadata.catalog import Entry
from story2vec.metadata.titles import plain_id, split_year
from story2vec.progress import log, some
from story2vec.readers.detection import SUFFIXES

if TYPE_CHECKING:
    from story2vec.files.tables import Row, Table

STORY = "file or id"
STORY_COLUMN = {STORY: ["file", "id", "file name", "path", "script", "story id", "script id"]}
KNOWN_COLUMNS = {
    "title": ["film title", "movie title", "name", "film", "movie"],
    "year": ["release year", "released", "release date", "date"],
    "genres": ["genre", "category", "categories"],
}
NO_YEAR = re.compile(r"[\W0]*|9999|-1")
VAGUE_YEAR = re.compile(r"(?i)^\D+$|\d[?x_*]|\d-+$|\d(?:st|nd|rd|th|['’]?s)\b|century|\btb[acd]\b|^[QH]\d")
"""These name no single year: "upcoming", "199?", "20XX", "the 1990s" or "5th century"."""
YEAR_BCE = re.compile(r"(?:ca?\.? ?)?(\d{1,4}) ?B\.?C\.?E?\.?|[-−](\d{4})(?:-\d\d)*", re.IGNORECASE)
FOUR_DIGITS = re.compile(r"(?<!\d)\d{4}(?!\d|(?<=0)['’]?s\b)")


class Metadata(dict[str, Entry]):
    """Each row's entry by id. Rows for files of one name in different folders have ids such as `season1/01`."""

    def __init__(self, rows: Mapping[tuple[str, ...], Entry] | None = None) -> None:
        self._namesakes: dict[str, list[tuple[tuple[str, ...], Entry]]] = defaultdict(list)
        names = Counter(path[-1] for path in rows or {})
        for path, entry in (rows or {}).items():
            entry = entry._replace(id="/".join(path) if names[path[-1]] > 1 else path[-1])
            self[entry.id] = entry
            self._namesakes[_loose(path[-1])].append((path, entry))

    def entry_of(self, id: str, file: Path | None = None) -> Entry | None:
        """The row for a story: of those that have its name, the one whose folders agree furthest with its file's.

        Args:
            id: The story's id. Any folders in it must be in the row too.
            file: The absolute path of its script, if it has one.

        Returns:
            The row's entry, or None where no row or several fit.
        """
        own = PureWindowsPath(id).parts or (id,)
        whole = (*file.parent.parts, own[-1]) if file else own
        ranked = [
            ((_shared_ending(path, whole), -len(path), path[-1] == own[-1]), entry)
            for path, entry in self._namesakes.get(_loose(own[-1]), ())
        ]
        best = max((rank for rank, _ in ranked), default=(0,))
        found = [entry for rank, entry in ranked if rank == best]
        return found[0] if len(found) == 1 and best[0] >= len(own) else None


def read_metadata(path: str | PathLike[str]) -> Metadata:
    """Each story's entry by id, from a table with a `file` or `id` column and any of `title`, `year` and `genres`.

    A title is "" where the table gives none. A genre is spelled throughout as it first appears. Of the other columns,
    short values are kept in `Entry.extra` and free text is left out.
    """
    # A query with no table imports this module too, and must start quickly.
    from story2vec.files.tables import read_table
    from story2vec.metadata.extra_columns import without_free_text

    table = read_table(path, STORY_COLUMN, KNOWN_COLUMNS)
    if not (rows := [row for row in table.rows if row.cells[STORY]]):
        raise FileError(path, "no row under its header names a file or an id.")
    further = [name for name in table.columns if name != STORY and name not in KNOWN_COLUMNS]
    extras, left_out = without_free_text([{name: row.cells[name] for name in further} for row in rows])
    by_path: dict[tuple[str, ...], Entry] = {}
    lines: dict[tuple[str, ...], int] = {}
    spellings: dict[str, str] = {}
    for row, extra in zip(rows, extras, strict=True):
        entry = _entry(table, row, spellings)._replace(extra=extra)
        place = (*PureWindowsPath(row.cells[STORY]).parts[:-1], entry.id)
        first_line = lines.setdefault(place, row.line)
        if by_path.setdefault(place, entry) != entry:
            raise FileError(path, f"lines {first_line} and {row.line} both describe {entry.id!r}. Keep one of them.")
    entries = Metadata(by_path)
    if left_out:
        log.warning("%s: free text could leak, so a model does not keep %s", path, ", ".join(left_out))
    undated = {row.cells["year"][:40] for row in rows if "year" in row.cells and read_year(table, row, "year") is None}
    if unread := sorted(text for text in undated if text.casefold() not in NO_VALUE):
        log.warning("%s: taken as having no year: %s", path, some(unread))
    if others := sorted({name for entry in entries.values() for name in entry.extra if "genre" in name.casefold()}):
        log.warning("%s: genres come from one column called genres, not from %s", path, ", ".join(others))
    return entries


def story_id(name: str) -> str:
    """The id in a cell that holds an id or a path. Only a script's suffix comes off, since ids may hold dots."""
    if "." in name and (file := PureWindowsPath(name)).suffix.lower() in SUFFIXES:
        return file.stem
    return name


def read_year(table: "Table", row: "Row", column: str) -> int | None:
    """The year in a cell such as 1999, 1999.0, -458, "c. 1600" or 1999-03-31. None for an empty cell or TBD."""
    text = row.cells.get(column, "")
    if not text or NO_YEAR.fullmatch(text):
        return None
    if ancient := YEAR_BCE.fullmatch(text):
        return -int(ancient[1] or ancient[2])
    if found := FOUR_DIGITS.search(text):
        return int(found[0])
    if VAGUE_YEAR.search(text):
        return None
    from story2vec.files.numbers import parse_number

    number = parse_number(re.sub(r"^([12])[,.](?=\d{3}\b)", r"\1", text))  # a spreadsheet's 1,999
    if number is None or not number.is_integer() or not 100 <= abs(number) < 3000:
        raise FileError(table.path, f"line {row.line}: {text[:40]!r} is not a year. Write it in full, as in 1999.")
    return int(number)


def _entry(table: "Table", row: "Row", spellings: dict[str, str]) -> Entry:
    stated = " ".join(row.cells.get("title", "").split())
    title, year_in_title = split_year("" if stated in MISSING else stated)
    genres = (spellings.setdefault(genre.casefold(), genre) for genre in split_genres(row.cells.get("genres", "")))
    return Entry(
        id=PureWindowsPath(story_id(row.cells[STORY])).name,
        title=title,
        year=read_year(table, row, "year") or year_in_title,
        genres=tuple(dict.fromkeys(genres)),
    )


def _loose(name: str) -> str:
    """People retype a file's name in another case, and macOS spells its accents in another way."""
    return plain_id(normalize("NFC", name.casefold()))


def _shared_ending(one: Sequence[str], other: Sequence[str]) -> int:
    agreeing = (_loose(a) == _loose(b) for a, b in zip(reversed(one), reversed(other), strict=False))
    return len(list(takewhile(bool, agreeing)))
