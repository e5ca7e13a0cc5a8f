"""CSV, TSV and xlsx tables as people save them."""

import csv
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from story2vec.errors import FileError
from story2vec.files.numbers import TWO_READINGS, groups_thousands, parse_number
from story2vec.files.text import MAX_BYTES, read_text
from story2vec.files.workbooks import MAX_CELLS, is_workbook, read_sheets
from story2vec.files.writing import FORMULA_STARTS

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 30
START_LENGTH = 1 << 16
"""So much of a long file is searched for its header."""

Columns = Mapping[str, Sequence[str]]
"""Each column's name, with the other names that it may have in a file, best first."""
Grid = Iterator[tuple[int, list[str]]]
"""The line and the cells of each row that is not empty."""
Readings = list[tuple[str, Callable[[], Grid]]]
"""The ways to see a file as rows, each with its separator: a workbook's sheets, or the text split at each separator."""

SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
MARKED_FORMULAS = tuple(f"'{start}" for start in FORMULA_STARTS)


class Row(NamedTuple):
    line: int
    """The 1-based line on which the row starts, or its number in a sheet."""
    cells: dict[str, str]
    """The text of every column, without outer spaces. An empty cell is ""."""


class Header(NamedTuple):
    line: int
    cells: list[str]
    columns: list[str]
    """The cells, with the columns that were asked for under the names asked for."""
    separator: str
    matches: int
    """How many of the columns that were asked for it has."""


@dataclass(frozen=True)
class Table:
    path: str | os.PathLike[str]
    columns: tuple[str, ...]
    """The columns that were asked for, under the names asked for, and the others as the file names them."""
    rows: list[Row]
    separator: str = ","
    """What separates the file's cells, or "" for a workbook."""
    _thousands: dict[tuple[str, str], bool | None] = field(default_factory=dict, repr=False, compare=False)

    def number(self, row: Row, column: str) -> float:
        """A cell as a finite number, or else an error that names its line. The whole column decides what 1,234 is."""
        text = row.cells[column]
        if (unclear := TWO_READINGS.fullmatch(text)) and self._groups_thousands(unclear[1], row, column):
            text = text.replace(unclear[1], "")
        value = parse_number(text)
        if value is None:
            raise FileError(self.path, f"line {row.line}: {column} is {text[:40]!r}, not a number.")
        return value

    def _groups_thousands(self, mark: str, row: Row, column: str) -> bool:
        if (column, mark) not in self._thousands:
            cells = (other.cells[column] for other in self.rows)
            self._thousands[column, mark] = groups_thousands(mark, cells, self.separator)
        if (answer := self._thousands[column, mark]) is None:
            text = row.cells[column]
            raise FileError(
                self.path,
                f"line {row.line}: {column} is {text!r}, which is ambiguous: its {mark!r} may set off thousands or "
                "decimals. Leave out marks for thousands, or end a decimal with one more 0.",
            )
        return answer


def read_table(path: str | os.PathLike[str], required: Columns, optional: Columns | None = None) -> Table:
    """Read the rows under the header that names the columns, whatever their letter case, spaces and punctuation.

    Args:
        path: A CSV, TSV or xlsx file.
        required: The columns that it must have, as in `{"speaker": ["character"], "text": []}`.
        optional: Those that it may have. One that it lacks is not in `Table.columns` or the rows.

    Returns:
        Every column of the file, and every row that is not empty.
    """
    header, grid = _choose_reading(path, _readings(path), required, optional or {})
    rows: list[Row] = []
    width = len(header.columns)
    for line, cells in grid:
        if line <= header.line or cells == header.cells:  # Joined files repeat their header.
            continue
        if len(rows) * width > MAX_CELLS:
            raise FileError(path, f"it has over the limit of {MAX_CELLS:,} cells. Split it into parts.")
        if any(cells[width:]) and header.separator:
            advice = "Put quotes around text and numbers that hold the separator."
            raise FileError(path, f"line {line} has {len(cells)} cells and the header {width}. {advice}")
        rows.append(Row(line, {name: cell for name, cell in zip_longest(header.columns, cells, fillvalue="") if name}))
    return Table(path, tuple(filter(None, header.columns)), rows, header.separator)


def find_header(path: str | os.PathLike[str], start: str, required: Columns, optional: Columns) -> Header:
    """The header that `read_table` would choose, from the text at the `start` of a file."""
    return _choose_reading(path, _text_readings(path, start), required, optional)[0]


def has_columns(path: Path, required: Columns) -> bool:
    """Whether a file is a table with these columns, whose names are in ASCII. Of text, only the start is read."""
    with suppress(FileError, OSError):
        if is_workbook(path):
            return bool(_choose_reading(path, _readings(path), required, {}))
        if path.is_file():
            with path.open(encoding="ascii", errors="ignore") as file:  # Without its zeros, UTF-16 reads as ASCII too.
                return bool(find_header(path, file.read(START_LENGTH).replace("\0", ""), required, {}))
    return False


def read_grids(path: str | os.PathLike[str]) -> Iterator[Grid]:
    """Each way to see the file as rows: a workbook's sheets, or the text split at each separator."""
    return (grid() for _, grid in _readings(path))


def column_key(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def name_columns(header: list[str], wanted: Columns) -> list[str]:
    """The header's cells, with each wanted column under the name that was asked for."""
    columns = list(header)
    free: dict[str, list[int]] = {}
    for position, name in enumerate(header):
        free.setdefault(column_key(name), []).append(position)
    for name, others in wanted.items():
        match = next((key for key in map(column_key, (name, *others)) if key in free), None)
        for position in free.pop(match) if match else ():
            columns[position] = name
    return columns


def _readings(path: str | os.PathLike[str]) -> Readings:
    if is_workbook(path):
        return [("", partial(_filled_rows, list(enumerate(sheet, 1)))) for sheet in read_sheets(path)]
    return _text_readings(path, read_text(path))


def _text_readings(path: str | os.PathLike[str], text: str) -> Readings:
    def grid(separator: str) -> Grid:
        return _filled_rows(_split(path, lines, separator))

    lines = text.split("\n")
    if stated := SEPARATOR_LINE.fullmatch(lines[0]):
        lines[0] = ""
    return [(separator, partial(grid, separator)) for separator in (stated[1] if stated else SEPARATORS)]


def _choose_reading(
    path: str | os.PathLike[str], readings: Readings, required: Columns, optional: Columns
) -> tuple[Header, Grid]:
    """The reading whose header has every required column and most of the others."""
    wanted = {**required, **optional}
    found = [(_header_in(grid(), separator, required, wanted), grid) for separator, grid in readings]
    fitting = [(header, grid) for header, grid in found if _fits(header, required)]
    if not fitting:
        nearest = max(((header.matches, len(header.cells), header.cells) for header, _ in found), default=(0, 0, []))
        needed = " and ".join(f"`{name}`" for name in required) or " or ".join(f"`{name}`" for name in wanted)
        cells = ", ".join(filter(None, nearest[2]))[:120] or "nothing"
        raise FileError(path, f"no row of it names the columns {needed} (found: {cells}). Add or rename its header.")
    best, grid = max(fitting, key=lambda reading: reading[0].matches)
    if not best.separator and sum(_is_same_table(header, best) for header, _ in fitting) > 1:
        raise FileError(path, "several of its sheets hold such a table. Join them in one, or save each by itself.")
    for name in wanted:
        if best.columns.count(name) > 1:
            raise FileError(path, f"it has two columns for `{name}`. Rename one of them.")
    return best._replace(columns=_numbered(best.columns)), grid()


def _is_same_table(sheet: Header, best: Header) -> bool:
    """Whether a sheet with the required columns is more of the best one, perhaps with fewer columns."""
    return sheet.matches == best.matches or set(map(column_key, sheet.cells)) <= {"", *map(column_key, best.cells)}


def _header_in(grid: Grid, separator: str, required: Columns, wanted: Columns) -> Header:
    """The row near the top that names most of the wanted columns."""
    best = Header(0, [], [], separator, -1)
    with suppress(FileError):  # A stray quote is an error only if this turns out to be the right separator.
        for line, cells in islice(grid, HEADER_SEARCH_ROWS):
            columns = name_columns(cells, wanted)
            row = Header(line, cells, columns, separator, len(wanted.keys() & columns))
            is_better = (row.matches, len(cells) > 1) > (best.matches, len(best.cells) > 1)
            if is_better and not (_fits(best, required) and _holds_values(row, best, wanted)):
                best = row
    return best


def _holds_values(row: Header, above: Header, wanted: Columns) -> bool:
    """Whether a row is data whose values, such as `Film` and `Script`, happen to be names of columns.

    The real header under a title such as `File:,slate.xlsx` is wider, or has a name where the title seems to have one.
    """
    names_again = any(a in wanted and b in wanted for a, b in zip(above.columns, row.columns, strict=False))
    return not names_again and _width(row.cells) <= _width(above.cells) and bool(set(row.columns) - {"", *wanted})


def _fits(header: Header, required: Columns) -> bool:
    return header.matches > 0 and all(name in header.columns for name in required)


def _width(cells: list[str]) -> int:
    return max(position for position, cell in enumerate(cells, 1) if cell)


def _split(path: str | os.PathLike[str], lines: list[str], separator: str) -> Grid:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    done = 0
    for cells in reader:
        if reader.line_num > done + 1 and not _is_one_row(lines[done : reader.line_num], separator, len(cells)):
            raise FileError(path, f'line {done + 1} opens a quote that it does not close. Write a " in text as "".')
        yield done + 1, cells
        done = reader.line_num


def _is_one_row(lines: list[str], separator: str, width: int) -> bool:
    """A stray quote would silently swallow the rows up to the next one."""
    if separator == "\t" and width > 1 and all(line.count("\t") == width - 1 for line in lines if line):
        return False  # Tabs are often written with no quoting, and text holds none.
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _filled_rows(grid: Iterable[tuple[int, list[str]]]) -> Grid:
    for line, cells in grid:
        cells = [(cell[1:] if cell.startswith(MARKED_FORMULAS) else cell).strip() for cell in cells]
        if any(cells):
            yield line, cells


def _numbered(columns: list[str]) -> list[str]:
    """A second column called `tag` becomes `tag (2)`, so that it does not hide the first."""
    seen: Counter[str] = Counter()
    names = []
    for name in columns:
        seen[name] += 1
        names.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return names
