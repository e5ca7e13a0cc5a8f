"""How well scores agree with ratings of pairs, with intervals from resampling films."""

from collections.abc import Iterator

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.evaluation.folds import film_folds, held_out_films

RESAMPLES = 1000
PAIRS_A_BIN = 20
MAX_BINS = 20


class Agreement:
    """Spearman's ρ and AUC of scores against ratings, under any weights of the pairs."""

    def __init__(self, scores: FloatArray, ratings: FloatArray) -> None:
        self.score_ties = np.unique(scores, return_inverse=True)[1]
        levels, self.rating_ties = np.unique(ratings, return_inverse=True)
        self.is_binary = len(levels) == 2

    def __call__(self, weights: FloatArray) -> tuple[float, float]:
        """(ρ, AUC), as if each pair were repeated by its weight. What is not defined is NaN."""
        x, y = _centred_ranks(self.score_ties, weights), _centred_ranks(self.rating_ties, weights)
        weighted = weights * x
        with np.errstate(invalid="ignore", divide="ignore"):
            spearman = weighted @ y / np.sqrt((weighted @ x) * (weights * y @ y))
            if not self.is_binary:
                return float(spearman), np.nan
            yes = weights @ self.rating_ties
            return float(spearman), float(0.5 + weighted @ self.rating_ties / (yes * (weights.sum() - yes)))


def resampled_weights(a: IntArray, b: IntArray, seed: int = 0, resamples: int = RESAMPLES) -> Iterator[FloatArray]:
    """How often each pair occurs when the films are drawn with replacement, since pairs share films."""
    films, places = np.unique([a, b], return_inverse=True)
    first, second = places.reshape(2, -1)
    random = np.random.default_rng(seed)
    for _ in range(resamples):
        draws = np.bincount(random.integers(len(films), size=len(films)), minlength=len(films)).astype(np.float64)
        yield draws[first] * draws[second]


def interval(samples: FloatArray) -> tuple[float, float]:
    """The central 95% of the samples that are defined."""
    defined = samples[np.isfinite(samples)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def calibrated(scores: FloatArray, ratings: FloatArray, a: IntArray, b: IntArray, seed: int = 0) -> FloatArray:
    """Each score mapped to the ratings' scale, by a map that saw neither film. NaN where no pair is left to fit."""
    films, places = np.unique([a, b], return_inverse=True)
    a, b = places.reshape(2, -1)
    guesses = np.full(len(scores), np.nan)
    for held_out, is_tested in held_out_films(film_folds(len(films), seed)):
        fitted, tested = ~held_out[a] & ~held_out[b], is_tested(a, b)
        if fitted.any():
            guesses[tested] = np.interp(scores[tested], *_rising_medians(scores[fitted], ratings[fitted]))
    return guesses


def _rising_medians(scores: FloatArray, ratings: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The median score and rating in bins of scores, made monotonic. Medians, because the error is absolute."""
    from scipy.optimize import isotonic_regression

    count = int(np.clip(len(scores) // PAIRS_A_BIN, 2, MAX_BINS))
    bin_of = np.searchsorted(np.quantile(scores, np.arange(1, count) / count), scores)
    bins, sizes = np.unique(bin_of, return_counts=True)
    centres, medians = np.array([[np.median(values[bin_of == n]) for n in bins] for values in (scores, ratings)])
    return centres, isotonic_regression(medians, weights=sizes).x


def _centred_ranks(ties: IntArray, weights: FloatArray) -> FloatArray:
    sizes = np.bincount(ties, weights)
    ends = np.cumsum(sizes)
    return (ends - (sizes + ends[-1]) / 2)[ties]
