"""The sheets of an Excel workbook as rows of text."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from story2vec.errors import FileError
from story2vec.files.text import MAX_BYTES, read_bytes

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MAX_CELLS = 20_000_000
"""Empty ones count: a single cell in the far corner would make a sheet of billions."""


def read_sheets(path: str | os.PathLike[str]) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """For each visible sheet, the number and the cells of its rows. A formula gives the value last shown."""
    import openpyxl

    content = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise FileError(path, f"it unpacks to over the limit of {MAX_BYTES // 10**6} MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
            sheets = [_rows(path, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, the XML parser or its own checks raise
        raise FileError(
            path, "it is damaged, encrypted or not an xlsx workbook. Save it again as xlsx or CSV, with no password."
        ) from error
    return (enumerate(rows, 1) for rows in sheets)


def _rows(path: str | os.PathLike[str], sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state a size that is too small
    rows, cells = [], 0
    for values in sheet.values:
        cells += len(values) + 1
        if cells > MAX_CELLS:
            raise FileError(path, f"a sheet spans over the limit of {MAX_CELLS:,} cells. Save the table as CSV.")
        rows.append(["" if value is None else str(value) for value in values])
    return rows
