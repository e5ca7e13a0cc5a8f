"""The sheets of an Excel workbook as rows of text."""

import io
import os
import warnings

from collections.abc import Iterator

from story2vec.errors import FileError
from story2vec.files.text import read_bytes

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


def read_sheets(path: str | os.PathLike[str]) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """For each sheet, the number and the cells of its rows. A formula gives the value last shown."""
    import openpyxl

    content = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(content, read_only=True, data_only=True)
            sheets = [[["" if v is None else str(v) for v in row] for row in sheet.values] for sheet in book.worksheets]
    except Exception as error:
        raise FileError(path, "it is not a readable xlsx workbook. Save it again as xlsx or CSV.") from error
    for rows in sheets:
        yield enumerate(rows, 1)
