"""Cross-validation by film, for ratings of pairs."""

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from story2vec.arrays import BoolArray, IntArray

FOLDS = 5


def film_folds(films: int, seed: int = 0) -> IntArray:
    """A fold for each film."""
    return np.random.default_rng(seed).permutation(films) % FOLDS


def held_out_films(fold_of: IntArray) -> Iterator[tuple[BoolArray, Callable[[IntArray, IntArray], BoolArray]]]:
    """For every two folds: which films they hold, and which pairs to test while those are held out.

    Every pair is tested once, by a fit that has seen no rating of either of its films.
    """
    folds = max(int(fold_of.max()) + 1, 2)
    for one, other in combinations(range(folds), 2):

        def is_tested(a: IntArray, b: IntArray, one: int = one, other: int = other) -> BoolArray:
            first = fold_of[a]
            second = np.where(fold_of[b] == first, (first + 1) % folds, fold_of[b])
            return (np.minimum(first, second) == one) & (np.maximum(first, second) == other)

        yield (fold_of == one) | (fold_of == other), is_tested
