"""Tables of millions of rows, read a part at a time."""

import io
import os
import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pandas as pd

from story2vec.errors import FileError
from story2vec.extras import require_pyarrow
from story2vec.files.tables import START_LENGTH, Columns, find_header, read_table
from story2vec.files.text import read_text
from story2vec.files.workbooks import is_workbook

MAX_BYTES = 1_000_000_000
"""MovieLens's 32 million ratings take 880 MB."""
ROWS_AT_ONCE = 1_000_000


def read_parts(
    path: str | os.PathLike[str],
    required: Columns,
    optional: Columns,
    text: Collection[str],
    header: Sequence[str] = (),
) -> Iterator[pd.DataFrame]:
    """The rows of a CSV, TSV, xlsx or Parquet table, whose header is found as `read_table` finds it.

    Args:
        path: The file.
        required: The columns that it must have, as for `read_table`.
        optional: Those that it may have.
        text: Those of them that come as categories, with NaN for an empty cell. Pandas chooses the type of the others.
        header: The columns of a file that has no header, and has tabs or `::` between its cells.

    Yields:
        Up to `ROWS_AT_ONCE` rows, with only the required and optional columns.
    """
    if is_workbook(path):
        table = read_table(path, required, optional)
        parts = iter([pd.DataFrame([row.cells for row in table.rows], columns=table.columns).replace("", None)])
    elif Path(path).suffix.lower() == ".parquet":
        parts = _parquet_parts(path, required, optional)
    else:
        parts = _text_parts(path, required, optional, text, header)
    for part in parts:
        wanted = [name for name in part.columns if name in required or name in optional]
        yield part[wanted].astype({name: "category" for name in wanted if name in text})


def _text_parts(
    path: str | os.PathLike[str], required: Columns, optional: Columns, text: Collection[str], header: Sequence[str]
) -> Iterator[pd.DataFrame]:
    content = read_text(path, MAX_BYTES).encode()  # One emoji would make each copy of the text four times as large.
    if header:
        content = "\t".join(header).encode() + b"\n" + content.replace(b"::", b"\t")
    found = find_header(path, content[:START_LENGTH].decode(errors="ignore"), required, optional)
    names = [name if name in required or name in optional else f"({n})" for n, name in enumerate(found.columns)]
    header_line, rows = [*content.split(b"\n", found.line), b""][found.line - 1 : found.line + 1]
    stream = io.BytesIO(rows.replace(b"\n%b\n" % header_line, b"\n\n"))  # Joined files repeat their header.
    has_quotes = b'"' in rows
    del content, rows
    options = {"skipinitialspace": True, "keep_default_na": False, "na_values": [""], "chunksize": ROWS_AT_ONCE}
    kinds = dict.fromkeys(text, object)  # As categories, pandas 3.1 would make one number of the ids 1.1 and 1.10.
    try:
        # One column more than the header has shows the rows that are too long, which pandas may cut without a word.
        with warnings.catch_warnings(action="ignore"):
            for part in pd.read_csv(stream, sep=found.separator, names=[*names, ""], dtype=kinds, **options):
                if part[""].notna().any() or not isinstance(part.index, pd.RangeIndex):
                    raise pd.errors.ParserError(f"a row has more cells than the {len(names)} of the header")
                for name in set(text).intersection(names) if has_quotes else ():
                    if joined := next((cell for cell in part[name].dropna().unique() if "\n" in cell), None):
                        raise pd.errors.ParserError(f"a stray quote joins the rows at {joined[:40]!r}")
                yield part
    except pd.errors.ParserError as error:
        advice = "Put quotes around text that holds the separator, and close each quote."
        raise FileError(path, f"its rows could not be split ({str(error).strip()}). {advice}") from error


def _parquet_parts(path: str | os.PathLike[str], required: Columns, optional: Columns) -> Iterator[pd.DataFrame]:
    require_pyarrow()
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            found = find_header(path, "\t".join(file.schema_arrow.names), required, optional)
            for batch in file.iter_batches(ROWS_AT_ONCE):
                yield batch.rename_columns(found.columns).replace_schema_metadata().to_pandas(integer_object_nulls=True)
    except (pyarrow.ArrowException, OSError) as error:
        raise FileError(path, f"it could not be read as Parquet ({error}).") from error
