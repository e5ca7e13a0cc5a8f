"""The k-means labels that relabelling starts from."""

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.compiling import compiled

CHARACTER_LABELS = "MmeP"
"""Main, minor, extra and protagonist, by label number."""
EDGE_LABELS = "HML"
"""High, medium and low proximity, by label number."""
PROTAGONIST = CHARACTER_LABELS.index("P")

TIE = 1e-9
"""Differences this small come from the order of a sum."""


@compiled(fastmath={"reassoc"}, error_model="numpy")
def tiers(values: FloatArray) -> IntArray:
    """Split values into high (0), middle (1) and low (2) by one-dimensional k-means.

    The centroids start at the maximum, median and minimum, so no seed is needed. A value halfway
    between two centroids joins the higher tier, and an empty cluster keeps its centroid.

    Args:
        values: (values,) at least one number.

    Returns:
        (values,) the tier of each.
    """
    high, middle, low = -np.inf, _median(values), np.inf
    for value in values:
        high, low = value if value > high else high, value if value < low else low
    upper, lower, sizes = 0.0, 0.0, (-1, -1)
    for _ in range(len(values) + 2):
        upper, lower = (high + middle) / 2 - TIE, (middle + low) / 2 - TIE
        n_high, n_low, sum_high, sum_middle, sum_low = 0, 0, 0.0, 0.0, 0.0
        for place in range(len(values)):
            value = values[place]
            is_high, is_low = value >= upper, value < lower
            n_high += is_high
            n_low += is_low
            sum_high += value if is_high else 0.0
            sum_low += value if is_low else 0.0
            sum_middle += 0.0 if is_high | is_low else value
        if n_high == sizes[0] and n_low == sizes[1]:
            break
        sizes, n_middle = (n_high, n_low), len(values) - n_high - n_low
        high = sum_high / n_high if n_high else high
        middle = sum_middle / n_middle if n_middle else middle
        low = sum_low / n_low if n_low else low
        if middle > high:  # An empty middle cluster can be overtaken.
            high, middle = middle, high
    labels = np.empty(len(values), np.int8)
    for place in range(len(values)):
        labels[place] = (values[place] < upper) + (values[place] < lower)
    return labels


@compiled()
def character_labels(centrality: FloatArray) -> IntArray:
    """Tiers of centrality, with the most central character as protagonist; of equals, the first to interact."""
    labels, least, first = tiers(centrality), largest(centrality) - TIE, 0
    while centrality[first] < least:
        first += 1
    labels[first] = PROTAGONIST
    return labels


@compiled(inline="always")
def largest(values: FloatArray) -> float:
    """The maximum of values that are not negative."""
    most = 0.0
    for value in values:
        most = value if value > most else most
    return most


@compiled()
def _median(values: FloatArray) -> float:
    """By quickselect, without the branches that make `np.median` slow on a few hundred values."""
    pool, size, rank = np.empty(len(values)), len(values), (len(values) - 1) // 2
    for place in range(size):
        pool[place] = values[place]
    above = np.inf  # This is the least value that was dropped from the top of the pool.
    while True:
        pivot, smaller, larger = pool[size // 2], 0, 0
        for place in range(size):
            smaller += pool[place] < pivot
            larger += pool[place] > pivot
        if smaller <= rank < size - larger:
            break
        sign, kept = -1.0 if rank < smaller else 1.0, np.uint64(0)
        above, rank = (pivot, rank) if rank < smaller else (above, rank - size + larger)
        for place in range(size):
            pool[kept] = value = pool[place]
            kept += np.uint64(sign * value > sign * pivot)
        size = int(np.int64(kept))
    if len(values) % 2 or rank + 1 < size - larger:
        return pivot
    for value in pool[:size]:
        above = value if pivot < value < above else above
    return (pivot + above) / 2
