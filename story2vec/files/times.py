"""A column of times, as programs and spreadsheets write them."""

import os
import warnings

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from story2vec.arrays import FloatArray
from story2vec.progress import log

SAMPLE_SIZE = 1000


def as_numbers(path: str | os.PathLike[str], column: pd.Series) -> FloatArray:
    """Numbers that put the times of the file at `path` in order. An empty or unreadable cell comes first."""
    if not pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_datetime64_any_dtype(column):
        column = _parsed(path, column)
    if pd.api.types.is_datetime64_any_dtype(column):
        column = (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return column.to_numpy(float, na_value=-np.inf)


def _parsed(path: str | os.PathLike[str], column: pd.Series) -> pd.Series:
    """Text as numbers, or as dates in the format that fits most of it."""
    filled = column.dropna()
    sample = filled.iloc[:: len(filled) // SAMPLE_SIZE + 1].astype(str).str.strip()
    if 2 * pd.to_numeric(sample, errors="coerce").count() >= len(sample):
        return pd.to_numeric(column, errors="coerce")  # A cell such as NULL made text of the whole column.

    def dates(cells: pd.Series, form: str) -> pd.Series:
        return pd.to_datetime(cells, errors="coerce", utc=True, format=form)

    with warnings.catch_warnings(action="ignore"):  # Pandas warns where a date has only the other order.
        guesses = [guess_datetime_format(cell, dayfirst) for cell in sample.head(20) for dayfirst in (False, True)]
    forms = dict.fromkeys(["ISO8601", *filter(None, guesses)])
    fits = {form: dates(sample, form).count() for form in forms}
    best, *tied = (form for form in fits if fits[form] == max(fits.values()))
    if 2 * fits[best] < len(sample):
        log.warning("%s: times such as %r are not read, so the rows' order counts.", path, sample.iloc[0][:40])
    elif best != "ISO8601" and any(not dates(sample, form).equals(dates(sample, best)) for form in tied):
        log.warning("%s: dates such as %r are ambiguous, and were read month first.", path, sample.iloc[0][:40])
    return dates(column.astype(str).str.strip(), best)
