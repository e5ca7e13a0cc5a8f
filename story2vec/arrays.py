"""Array types, and the few operations on rows that many packages share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.floating[Any]]
IntArray = NDArray[np.integer[Any]]
BoolArray = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]
ArrayMapping = Mapping[str, NDArray[Any]]
"""Arrays by name that are only read, such as those of a saved model."""


def unit_rows(vectors: FloatArray) -> FloatArray:
    """Scale the last axis to length 1, so that dot products are cosines. Zero rows stay zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def with_fixed_signs(axes: FloatArray) -> FloatArray:
    """Turn each column so that its largest entry is positive, since a decomposition gives arbitrary signs."""
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])


def logistic(log_odds: FloatArray) -> FloatArray:
    """The probabilities that go with log-odds. SciPy has this too, but a query cannot wait for it to load."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-log_odds))


def code_points(text: str) -> IntArray:
    """A text's characters as numbers, in the narrowest type that holds them all."""
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8)
    units = np.frombuffer(text.encode("utf-16-le", "replace"), "<u2")
    return units if len(units) == len(text) else np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")


def text_of(codes: IntArray) -> str:
    """The inverse of `code_points`."""
    return str(codes.data, {1: "ascii", 2: "utf-16-le", 4: "utf-32-le"}[codes.itemsize])


def under(prefix: str, arrays: ArrayMapping) -> Arrays:
    """The arrays whose names start with the prefix, named without it."""
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}


def renumbered(values: IntArray) -> tuple[IntArray, IntArray]:
    """The distinct values in order, and each value's place among them, as `np.unique` gives them.

    Whole numbers in a small range, such as those of scenes and characters, need no sorting.
    """
    if not len(values) or values.dtype.kind != "i" or values.min() < 0 or (top := int(values.max())) > 64 * len(values):
        return np.unique(values, return_inverse=True)
    is_used, places = np.zeros(top + 1, bool), np.empty(top + 1, np.intp)
    is_used[values] = True
    (distinct,) = is_used.nonzero()
    places[distinct] = np.arange(len(distinct))
    return distinct, places[values]
