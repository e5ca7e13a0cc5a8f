"""Results on standard output, for people or for programs."""

import codecs
import json
import math
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from shutil import get_terminal_size
from typing import Annotated, Any

from cyclopts import Parameter
from rich.cells import cell_len, chop_cells

from story2vec.printable import UNPRINTABLE, printable

JsonFlag = Annotated[bool, Parameter(name="--json", help="Print JSON instead of a table.")]
GAP = "   "
MIN_WIDTH = 6
"""No column is wrapped to less than this, so that a score stays on one line."""


def print_json(value: Any) -> None:
    """Print strict JSON, in which a number that is not finite is null. It is ASCII unless the output is UTF-8."""
    text = json.dumps(_plain(value), ensure_ascii=not _is_utf8(), indent=2)
    print(UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def print_text(text: str) -> None:
    """Print a line that may hold users' text, which must not steer the terminal."""
    print(_cell(text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    """Print a table. Columns of numbers align right, and on a terminal the widest columns wrap to fit.

    Importing and running Rich's tables would take a tenth of a query's time.
    """
    rows = [_plain(row) for row in rows]
    is_text = [any(isinstance(row[column], str) for row in rows) for column in range(len(header))]
    cells = [[_cell(value).expandtabs(1).split("\n") for value in row] for row in (header, *rows)]
    widths = [max(cell_len(line) for cell in column for line in cell) for column in zip(*cells, strict=True)]
    gaps = len(GAP) * (len(header) - 1)
    while sys.stdout.isatty() and sum(widths) + gaps > get_terminal_size().columns and max(widths) > MIN_WIDTH:
        widths[widths.index(max(widths))] -= 1
    if title:
        print_text(title)
    for number, row in enumerate(cells):
        for pieces in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            print(GAP.join(map(_padded, pieces, widths, is_text)).rstrip())
        if number == 0:
            print(("─" if _is_utf8() else "-") * (sum(widths) + gaps))


def _wrapped(lines: list[str], width: int) -> list[str]:
    """The lines of a cell, broken to a width on the screen, where a Chinese character takes two columns."""
    if all(cell_len(line) <= width for line in lines):
        return lines
    return [piece for line in lines for part in textwrap.wrap(line, width) for piece in chop_cells(part, width)]


def _padded(text: str, width: int, aligns_left: bool) -> str:
    padding = " " * (width - cell_len(text))
    return text + padding if aligns_left else padding + text


def _is_utf8() -> bool:
    return codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:z.3f}"
    return "" if value is None else printable(str(value))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
