"""The sheets of an Excel workbook as rows of text."""

import os
import warnings
from pathlib import Path
from typing import Any

from story2vec.errors import FileError
from story2vec.files.archives import open_archive

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MAX_CELLS = 20_000_000
"""Empty ones count: a single cell in the far corner would make a sheet of billions."""


def is_workbook(path: str | os.PathLike[str]) -> bool:
    """Whether the file's suffix is that of an Excel workbook."""
    return Path(path).suffix.lower() in WORKBOOK_SUFFIXES


def read_sheets(path: str | os.PathLike[str]) -> list[list[list[str]]]:
    """The cells of each row of each visible sheet. A formula gives the value last shown."""
    import openpyxl

    # The warnings are about styles and extensions, which are not read.
    with open_archive(path, "an xlsx workbook") as archive, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True, keep_links=False)
        return [_rows(path, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _rows(path: str | os.PathLike[str], sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # Some programs state a size that is too small.
    rows, cells = [], 0
    for values in sheet.values:
        cells += len(values) + 1
        if cells > MAX_CELLS:
            raise FileError(path, f"a sheet spans over the limit of {MAX_CELLS:,} cells. Save the table as CSV.")
        rows.append(["" if value is None else str(value) for value in values])
    return rows
