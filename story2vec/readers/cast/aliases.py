"""The file in which a user corrects the cast."""

import os
import re
from collections.abc import Iterator
from itertools import dropwhile

from story2vec.errors import FileError
from story2vec.readers.cast.names import alias_key, name_words, word_set

ALIAS_HEADERS = word_set("ALIAS ALIASES CUE FROM VARIANT VARIANTS WRITTEN OLD")
CHARACTER_HEADERS = word_set("CHARACTER NAME TO CANONICAL SPEAKER NEW")
ARROW = re.compile(r"=>|->|→|=|:")

Rows = list[tuple[int, list[str]]]


def read_aliases(path: str | os.PathLike[str]) -> dict[str, str]:
    """Map each name as a script has it to the character that it stands for.

    The file is a table of two columns, alias and character, with or without a header, or lines of `alias = character`.
    """
    rows = max(_readings(path), key=lambda rows: sum(len(cells) > 1 for _, cells in rows))
    rows = list(dropwhile(lambda row: len(row[1]) < 2, rows))  # a title
    alias, character = 0, 1
    header = [cell.upper() for cell in rows[0][1]] if rows else []
    if len(set(header) & (ALIAS_HEADERS | CHARACTER_HEADERS)) >= 2:
        named = [n for n, cell in enumerate(header) if cell in ALIAS_HEADERS | CHARACTER_HEADERS]
        alias, character = sorted(named, key=lambda n: header[n] not in ALIAS_HEADERS)[:2]
        rows = [row for row in rows[1:] if row[1] != rows[0][1]]
    elif len(header) > 2:
        raise FileError(path, f"line {rows[0][0]} has {len(header)} columns. Head two of them alias and character.")
    if not rows:
        raise FileError(path, "it holds no aliases. Write a line for each, such as: Bruce Wayne,Batman")

    aliases: dict[str, str] = {}
    meant: dict[tuple[str, ...], str] = {}
    for line, cells in rows:
        if len(cells) <= max(alias, character) or not (cells[alias] and cells[character]):
            raise FileError(path, f"line {line} needs both an alias and its character.")
        earlier = meant.setdefault(alias_key(cells[alias]), cells[character])
        if name_words(earlier) != name_words(cells[character]):
            raise FileError(path, f"line {line} gives {cells[alias]} a second character, after {earlier}. Keep one.")
        aliases[cells[alias]] = cells[character]
    return aliases


def _readings(path: str | os.PathLike[str]) -> Iterator[Rows]:
    from story2vec.files.tables import read_grids
    from story2vec.files.text import read_text
    from story2vec.files.workbooks import is_workbook

    for grid in read_grids(path):
        rows = [(line, cells) for line, cells in grid if not cells[0].startswith("# ")]
        margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        yield [(line, _without_empty_end(cells[margin:])) for line, cells in rows]
    if not is_workbook(path):
        lines = enumerate(map(str.strip, read_text(path).split("\n")), 1)
        yield [(n, [part.strip() for part in ARROW.split(text, 1)]) for n, text in lines if text[:2] not in ("", "# ")]


def _without_empty_end(cells: list[str]) -> list[str]:
    return list(dropwhile("".__eq__, reversed(cells)))[::-1]
