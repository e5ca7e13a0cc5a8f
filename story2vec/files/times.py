"""A column of times, as programs and spreadsheets write them."""

import os
import re
import warnings

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from story2vec.arrays import FloatArray
from story2vec.files.cells import MISSING
from story2vec.progress import log

SAMPLE_SIZE = 1000
EPOCH = pd.Timestamp(0, tz="UTC").as_unit("s")
"""In nanoseconds it could not be taken from a placeholder such as 9999-12-31."""
BEFORE_SHORT_YEAR = re.compile(r"^\d\d?[/.]\d\d?[/.](?=\d\d\b)")


def as_numbers(path: str | os.PathLike[str], column: pd.Series) -> FloatArray:
    """Numbers that put the times of the file at `path` in order. An empty or unreadable cell comes first."""
    if not pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_datetime64_any_dtype(column):
        column = _parsed(path, column)
    if pd.api.types.is_datetime64_any_dtype(column):
        column = (pd.to_datetime(column, utc=True) - EPOCH).dt.total_seconds()
    return column.to_numpy(float, na_value=-np.inf)


def _parsed(path: str | os.PathLike[str], column: pd.Series) -> pd.Series:
    """Text as numbers, or as dates in the format that fits most of it."""
    filled = column[column.notna() & ~column.isin(MISSING)]
    sample = filled.iloc[:: len(filled) // SAMPLE_SIZE + 1].astype(str).str.strip()
    if 2 * pd.to_numeric(sample, errors="coerce").count() >= len(sample):
        return pd.to_numeric(column, errors="coerce")  # A cell such as NULL made text of the whole column.

    forms = dict.fromkeys(["ISO8601", *(form for cell in sample.head(20) for form in _formats_of(cell))])
    read = {form: _dates(sample, form) for form in forms}
    best = max(read, key=lambda form: read[form].count())
    tied = (dates for dates in read.values() if dates.count() == read[best].count())
    if best != "ISO8601" and any(((dates < read[best]) | (dates > read[best])).any() for dates in tied):
        log.warning("%s: dates such as %r are ambiguous, and were read month first.", path, sample.iloc[0][:40])

    text = column.astype(str).str.strip()
    times = _dates(text, best)
    for form in forms:
        if form != best and form.split()[0] == best.split()[0]:  # Some cells may lack the seconds, or the time of day.
            times = times.fillna(_dates(text[times.isna()], form))
    if 2 * times.count() < len(filled):
        log.warning("%s: times such as %r are not read, so the rows' order counts.", path, sample.iloc[0][:40])
    return times


def _formats_of(cell: str) -> list[str]:
    """The formats that may fit a date, month first and then day first. Pandas guesses none with a two-digit year."""
    in_full, is_short = BEFORE_SHORT_YEAR.subn(r"\g<0>20", cell)
    with warnings.catch_warnings(action="ignore"):  # Pandas warns where a date has only the other order.
        guesses = [guess_datetime_format(in_full, dayfirst) for dayfirst in (False, True)]
    return [form.replace("%Y", "%y") if is_short else form for form in guesses if form]


def _dates(cells: pd.Series, form: str) -> pd.Series:
    return pd.to_datetime(cells, errors="coerce", utc=True, format=form).dt.as_unit("us")
