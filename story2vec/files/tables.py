"""CSV, TSV and xlsx tables as people save them."""

import csv
import io
import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from story2vec.errors import FileError
from story2vec.files.text import MAX_BYTES, read_text
from story2vec.files.workbooks import WORKBOOK_SUFFIXES, read_sheets
from story2vec.files.writing import FORMULA_STARTS

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 30

Columns = Mapping[str, Sequence[str]]
"""Each column's name, with the other names that it may have in a file, best first."""
Grid = Iterator[tuple[int, list[str]]]
"""The line and the cells of each row that is not empty."""

SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
MARKED_FORMULAS = tuple(f"'{start}" for start in FORMULA_STARTS)


class Row(NamedTuple):
    line: int
    """The 1-based line on which the row starts, or its number in a sheet."""
    cells: dict[str, str]
    """The text of every column, without outer spaces. An empty cell is ""."""


@dataclass(frozen=True)
class Table:
    path: str | os.PathLike[str]
    columns: tuple[str, ...]
    """The columns that were asked for, under the names asked for, and the others as the file names them."""
    rows: list[Row]

    def number(self, row: Row, column: str) -> float:
        """A cell as a finite number, with a decimal point or comma, or else an error that names its line."""
        value = parse_number(row.cells[column])
        if value is None:
            raise FileError(self.path, f"line {row.line}: {column} is {row.cells[column][:40]!r}, not a number.")
        return value


def parse_number(text: str) -> float | None:
    """Read 0.5, 0,5, 1,234.5, 1.234,5, 50% or 5e-1. A lone comma is a decimal mark. None if it is no finite number."""
    digits = "".join(text.replace("−", "-").lstrip("'").split())
    if "," in digits:
        grouping = "." if digits.rfind(",") > digits.rfind(".") else ","
        if grouping in digits and not re.fullmatch(rf"[-+]?\d{{1,3}}(\{grouping}\d{{3}})+[.,]\d+%?", digits):
            return None
        digits = digits.replace(grouping, "").replace(",", ".")
    try:
        value = float(digits[:-1]) / 100 if digits.endswith("%") else float(digits)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def read_table(path: str | os.PathLike[str], required: Columns, optional: Columns | None = None) -> Table:
    """Read the rows under the first header that names every required column.

    For example `read_table(path, {"speaker": ["character"], "text": []}, {"scene": []})`. Names match whatever their
    letter case, spaces and punctuation. An optional column that the file lacks is not in `Table.columns` or the rows.
    """
    wanted = {**required, **(optional or {})}
    seen: list[list[str]] = []
    for grid in read_grids(path):
        for _, cells in islice(grid, HEADER_SEARCH_ROWS):
            columns = _name_columns(cells, wanted)
            if any(name in columns for name in wanted) and all(name in columns for name in required):
                return Table(path, tuple(filter(None, columns)), list(_rows(path, grid, cells, columns)))
            seen.append(cells)
    found = ", ".join(max(seen, key=len, default=["nothing"]))[:120]
    needed = ", ".join(" or ".join([name, *others[:2]]) for name, others in (required or wanted).items())
    raise FileError(path, f"no row names the columns {needed} (found: {found}). Add or rename its header.")


def read_grids(path: str | os.PathLike[str]) -> Iterator[Grid]:
    """Each way to see the file as rows: a workbook's sheets, or the text split at each separator."""
    if Path(path).suffix.lower() in WORKBOOK_SUFFIXES:
        yield from map(_filled_rows, read_sheets(path))
        return
    text = read_text(path)
    stated = SEPARATOR_LINE.match(text)
    if stated:
        yield _filled_rows(_split(path, text[stated.end() - 1 :], stated[1]))
        return
    for separator in SEPARATORS:
        yield _filled_rows(_split(path, text, separator))


def _split(path: str | os.PathLike[str], text: str, separator: str) -> Grid:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _filled_rows(grid: Grid) -> Grid:
    for line, cells in grid:
        cells = [(cell[1:] if cell.startswith(MARKED_FORMULAS) else cell).strip() for cell in cells]
        if any(cells):
            yield line, cells


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _name_columns(header: list[str], wanted: Columns) -> list[str]:
    columns = list(header)
    free = {_plain(name): position for position, name in reversed(list(enumerate(header)))}
    for name, others in wanted.items():
        match = next((key for key in map(_plain, (name, *others)) if key in free), None)
        if match is not None:
            columns[free.pop(match)] = name
    return columns


def _rows(path: str | os.PathLike[str], grid: Grid, header: list[str], columns: list[str]) -> Iterator[Row]:
    for line, cells in grid:
        if cells != header:
            cells += [""] * (len(columns) - len(cells))
            yield Row(line, {name: cell for name, cell in zip(columns, cells, strict=False) if name})
