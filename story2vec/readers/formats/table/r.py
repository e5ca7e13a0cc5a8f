"""Tables as R's `write.table` saves them: parted by spaces, with \\" for a quote and no header over the row names."""

import csv
import os
import re

from story2vec.errors import FileError
from story2vec.files.tables import Row, Table, name_columns
from story2vec.files.text import read_text
from story2vec.readers.formats.table.columns import OPTIONAL, REQUIRED

HEADER = re.compile(r'"[^"]++"(?:([ \t,;])"[^"]++")++')


def read_r_table(path: str | os.PathLike[str]) -> Table | None:
    """The table of speeches in a text file, or None if R did not write it or it lacks speakers or words."""
    lines = [line.strip() for line in read_text(path).split("\n")]
    if not (header := HEADER.fullmatch(next(filter(None, lines)))):
        return None
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=header[1], escapechar="\\")
    (_, names), *rows = [(reader.line_num, cells) for cells in reader if cells]
    columns = name_columns(names, REQUIRED | OPTIONAL)
    if not rows or not REQUIRED.keys() <= set(columns):
        return None
    width = len(columns) + (len(rows[0][1]) > len(columns))
    for line, cells in rows:
        if len(cells) != width:
            raise FileError(path, f'line {line} has {len(cells)} cells, not {width}. Write a " in text as \\".')
    named = [Row(line, dict(zip(columns, map(str.strip, cells[-len(columns) :]), strict=True))) for line, cells in rows]
    return Table(path, tuple(columns), named)
