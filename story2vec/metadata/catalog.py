"""The stories of a corpus, found by id or by title as people type it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import PureWindowsPath
from typing import Any, NamedTuple, overload

from story2vec.errors import Story2VecError
from story2vec.metadata.titles import (
    BARE_YEAR,
    NUMBER,
    exact_key,
    has_other_names,
    loose_key,
    names_of,
    parts_of,
    plain_id,
    split_year,
)
from story2vec.progress import log

MAX_SUGGESTIONS = 3
MAX_NAMESAKES_LISTED = 10
MAX_TITLE_LENGTH = 1000
FILE_IN_FOLDER = re.compile(r"(.{0,1000}[/\\][^/\\]+)\.[A-Za-z]\w{1,7}")


class Entry(NamedTuple):
    """What is known of a story besides its script."""

    id: str
    title: str
    year: int | None = None
    genres: tuple[str, ...] = ()
    extra: Mapping[str, str] = {}
    """The other columns of the metadata table."""

    @property
    def label(self) -> str:
        """The title with its year, or the id where there is no title."""
        title = self.title or self.id
        return title if self.year is None or split_year(title)[1] else f"{title} ({self.year})"


class Catalog(Sequence[Entry]):
    """Entries in the order of a model's rows. Each lookup table is built when a query first needs it."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = entries if isinstance(entries, Sequence) else list(entries)
        self._found: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._entries)

    @overload
    def __getitem__(self, row: int) -> Entry: ...
    @overload
    def __getitem__(self, row: slice) -> Sequence[Entry]: ...
    def __getitem__(self, row: Any) -> Any:
        return self._entries[row]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def __repr__(self) -> str:
        return f"<Catalog: {len(self)} stories>"

    def row_of(self, id: str) -> int | None:
        """The row of the story with exactly this id."""
        return self._rows_by_id.get(id)

    def find(self, typed: str) -> int:
        """The row of an id, or of a title such as "the matrix" or "Matrix, The (1999)".

        Raises `Story2VecError` with the nearest titles where none fits, and with the namesakes where several do.
        """
        if typed not in self._found:
            self._found[typed] = self._find(typed)
        return self._found[typed]

    def rows_of(self, names: Sequence[str]) -> list[int | None]:
        """The row of each name in one file, or None where no story, or more than one, fits it.

        In a file of ids, a missing id is not tried as a title, which could find the story's namesake.
        """
        rows = {name: self._row_of_path(name) for name in names}
        unknown = [name for name, row in rows.items() if row is None]
        # Among titles, 300 is a film. Among nothing but numbers, it is what a spreadsheet left of the id 0300.
        if all(NUMBER.fullmatch(name) for name in unknown if name) and not all(map(self._exact.rows, unknown)):
            rows |= {name: self._rows_by_number.get(plain_id(name)) for name in unknown}
            unknown = [name for name in unknown if rows[name] is None]
        if len(rows) - len(unknown) > sum(" " in name for name in unknown):  # It is a file of ids.
            fitting = {name: self.matches(name) if " " in name else self._ids.rows(name) for name in unknown}
        else:
            titles = [name for name, row in rows.items() if row is None or self[row].title == name != self[row].label]
            fitting = {name: self.matches(name) for name in titles}
        rows |= {name: found[0] if len(found) == 1 else None for name, found in fitting.items()}

        # A story whose year is unknown could be either of "Ghostbusters (1984)" and "Ghostbusters (2016)".
        claims: dict[int, dict[str, int]] = defaultdict(dict)
        for name in fitting:
            if (row := rows[name]) is not None and (year := split_year(name)[1]):
                claims[row][name] = year
        for row, years in claims.items():
            if len(set(years.values())) > 1:
                rows |= {name: None for name, year in years.items() if not self._of_year([row], year)}
        return [rows[name] for name in names]

    def matches(self, title: str, year: int | None = None) -> list[int]:
        """The rows that fit a title best: none, one, or its namesakes. The year may also end the title.

        Where no story has that year, one a year off fits, since lists disagree on premiere and release.
        Failing that, one whose year is unknown fits. A remake never does.
        """
        title = title.strip()
        if len(title) > MAX_TITLE_LENGTH:
            return []
        name, stated = split_year(title)
        year = year or stated
        candidates: set[int] = set()
        for rows in self._candidates(title, name):
            if rows and year is None:
                return rows
            if dated := self._of_year(rows, year):
                return dated
            candidates.update(rows)
        if year is not None:
            return (
                self._of_year(candidates, year - 1, year + 1)
                or self._of_year(candidates, None)
                or self._of_year(self._sharing_a_part(name), year)
            )
        if bare := BARE_YEAR.fullmatch(title):  # "Heat 1995", but never "Blade Runner 2049" for "Blade Runner"
            return self._of_year(self.matches(bare[1].rstrip(", "), int(bare[2])), int(bare[2]))
        # "Terminator 2" and "The Two Towers" name one film each, while "Wall Street" is not its own sequel.
        return self._parts.rows(title) if title[-1:].isdigit() or len(title.split()) > 2 else []

    def _row_of_path(self, name: str) -> int | None:
        """The row of an id, or of a script's path, whose longest end that is an id counts."""
        if (row := self.row_of(name)) is not None or not (file := FILE_IN_FOLDER.fullmatch(name)):
            return row
        parts = PureWindowsPath(file[1]).parts
        ends = ["/".join(parts[start:]) for start in range(len(parts))]
        retyped = self._ids.rows(parts[-1])
        rows = [*map(self.row_of, ends), retyped[0] if len(retyped) == 1 else None]
        return next((row for row in rows if row is not None), None)

    def _find(self, typed: str) -> int:
        if (row := self.row_of(typed)) is not None:
            if self[row].title == typed and self._titles.count(typed) > 1:
                others = [other for other, title in enumerate(self._titles) if title == typed and other != row]
                log.warning("%r is the id of %s. Also of that title: %s.", typed, self[row].label, self._list(others))
            return row
        rows = self.matches(typed)
        if len(rows) == 1:
            if typed.casefold() not in (self[rows[0]].title.casefold(), self[rows[0]].label.casefold()):
                log.info("Taking %r to mean %r.", typed, self[rows[0]].label)
            return rows[0]
        if rows:
            raise Story2VecError(f"{len(rows)} stories fit {typed!r}: {self._list(rows)}. Give the year or the id.")
        nearest = " or ".join(f'"{self[row].label}"' for row in self._nearest(typed[:MAX_TITLE_LENGTH]))
        advice = f"Did you mean {nearest}?" if nearest else "Give a title, an id, or the path of a script."
        raise Story2VecError(f"none of the {len(self):,} stories is called {typed[:100]!r}. {advice}")

    def _candidates(self, title: str, name: str) -> Iterator[list[int]]:
        """The rows under each reading of a title, the most literal first."""
        if title != name:
            yield self._exact.rows(title)
        for form in names_of(name):
            yield self._exact.rows(form)
            yield self._loose.rows(form)
            yield self._ids.rows(form)

    def _sharing_a_part(self, name: str) -> set[int]:
        """The rows whose title is this one with a subtitle added or left out."""
        longer = [row for form in names_of(name) for row in self._parts.rows(form)]
        shorter = [row for form in names_of(name) for part in parts_of(form) for row in self._loose.rows(part)]
        return {*longer, *shorter}

    def _of_year(self, rows: Iterable[int], *years: int | None) -> list[int]:
        return sorted(row for row in rows if (self[row].year or split_year(self._titles[row])[1]) in years)

    def _list(self, rows: list[int]) -> str:
        entries = sorted((self[row] for row in rows), key=lambda entry: (entry.year or 0, entry.id))
        listed = "; ".join(f"{entry.label}, id {entry.id}" for entry in entries[:MAX_NAMESAKES_LISTED])
        return listed + ("; and more" if len(rows) > MAX_NAMESAKES_LISTED else "")

    def _nearest(self, typed: str) -> list[int]:
        from rapidfuzz import fuzz, process

        key = loose_key(split_year(typed.strip())[0])
        keys = self._loose.keys
        alike = process.extract(key, keys, scorer=fuzz.ratio, limit=MAX_SUGGESTIONS, score_cutoff=60)
        places = [place for _, score, place in alike if score >= 85]
        places += sorted((n for n, other in enumerate(keys) if key and key in other), key=lambda n: len(keys[n]))
        places += [place for _, _, place in alike]
        return list(dict.fromkeys(self._loose.owners[place] for place in places))[:MAX_SUGGESTIONS]

    @cached_property
    def _rows_by_id(self) -> dict[str, int]:
        return {entry.id: row for row, entry in enumerate(self)}

    @cached_property
    def _rows_by_number(self) -> dict[str, int | None]:
        """Ids such as 0042 by what a spreadsheet leaves of them. Where two become one, it names neither."""
        rows: dict[str, int | None] = {}
        for id, row in self._rows_by_id.items():
            if id.isdecimal():
                rows[plain_id(id)] = None if plain_id(id) in rows else row
        return rows

    @cached_property
    def _titles(self) -> list[str]:
        return [entry.title or entry.id for entry in self]

    @cached_property
    def _names(self) -> tuple[list[str], list[int]]:
        """Every name of every story, and the row that each belongs to."""
        others = [
            (name, row) for row, title in enumerate(self._titles) if has_other_names(title) for name in names_of(title)
        ]
        return self._titles + [name for name, _ in others], [*range(len(self)), *(row for _, row in others)]

    @cached_property
    def _exact(self) -> "_Lookup":
        return _Lookup(exact_key, *self._names)

    @cached_property
    def _loose(self) -> "_Lookup":
        return _Lookup(loose_key, *self._names)

    @cached_property
    def _ids(self) -> "_Lookup":
        return _Lookup(exact_key, [entry.id for entry in self], range(len(self)))

    @cached_property
    def _parts(self) -> "_Lookup":
        parts = [(part, row) for name, row in zip(*self._names, strict=True) for part in parts_of(name)]
        return _Lookup(loose_key, [part for part, _ in parts], [row for _, row in parts])


class _Lookup:
    """Rows by the key of a name."""

    def __init__(self, key_of: Callable[[str], str], names: list[str], owners: Sequence[int]) -> None:
        self.key_of, self.keys, self.owners = key_of, list(map(key_of, names)), owners
        self.rows_by_key: dict[str, list[int]] = defaultdict(list)
        for key, row in zip(self.keys, owners, strict=True):
            if key:
                self.rows_by_key[key].append(row)

    def rows(self, name: str) -> list[int]:
        return sorted(set(self.rows_by_key.get(self.key_of(name), ())))
