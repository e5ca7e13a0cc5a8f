"""How well scores agree with ratings of pairs, with intervals from resampling films."""

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.compiling import compiled
from story2vec.evaluation.folds import film_folds, held_out_films

RESAMPLES = 1000
RESAMPLES_AT_ONCE = 64
PAIRS_PER_BIN = 20
MAX_BINS = 20


def film_draws(films: int, seed: int = 0, resamples: int = RESAMPLES) -> FloatArray:
    """How often each film is drawn with replacement, (films, 1 + resamples). The first column has each film once."""
    drawn = np.random.default_rng(seed).integers(films, size=(resamples, films))
    return np.column_stack([np.ones(films), *(np.bincount(row, minlength=films) for row in drawn)])


def pair_sums(values: FloatArray, a: IntArray, b: IntArray, draws: FloatArray) -> FloatArray:
    """For each column of `draws`, the sum of the values, with each pair counted `draws[a] * draws[b]` times."""
    return (csr_array((values, (a, b)), shape=(len(draws), len(draws))) @ draws * draws).sum(axis=0)


def rank_agreement(
    scores: FloatArray, ratings: FloatArray, a: IntArray, b: IntArray, draws: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Spearman's ρ and AUC for each column of `draws`, with pairs counted as in `pair_sums`, or NaN."""
    order = np.argsort(scores)
    ends_tie = np.append(scores[order][1:] != scores[order][:-1], True)
    levels, level_of = np.unique(ratings[order], return_inverse=True)
    pairs = a[order].astype(np.int64), b[order].astype(np.int64), level_of, ends_tie

    def moments(first: int) -> FloatArray:
        block = np.ascontiguousarray(draws[:, first : first + RESAMPLES_AT_ONCE])
        return np.array(_rank_moments(*pairs, len(levels), block))

    xx, xy, yy, total, lowest = np.hstack(list(map(moments, range(0, draws.shape[1], RESAMPLES_AT_ONCE))))
    with np.errstate(invalid="ignore", divide="ignore"):
        # The ranks of two ratings lie total / 2 apart, so the covariance gives the Mann-Whitney statistic too.
        auc = 0.5 + 2 * xy / (total * lowest * (total - lowest))
        return xy / np.sqrt(xx * yy), auc if len(levels) == 2 else np.full(len(auc), np.nan)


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

    count = int(np.clip(len(scores) // PAIRS_PER_BIN, 2, MAX_BINS))
    bin_of = np.searchsorted(np.quantile(scores, np.arange(1, count) / count), scores)
    bins, sizes = np.unique(bin_of, return_counts=True)
    centres, medians = np.array([[np.median(values[bin_of == n]) for n in bins] for values in (scores, ratings)])
    return centres, isotonic_regression(medians, weights=sizes).x


@compiled()
def _rank_moments(
    a: IntArray, b: IntArray, level_of: IntArray, ends_tie: BoolArray, levels: int, draws: FloatArray
) -> tuple[FloatArray, ...]:
    """Σx², Σxy and Σy² of the centred ranks of scores and ratings, the count of all pairs, and of the lowest rated.

    The pairs are sorted by score. Each inner loop runs over the resamples, so that it compiles to SIMD.
    """
    width = draws.shape[1]
    y, sums = np.zeros((levels, width)), np.zeros((8, width))
    xx, xy, yy, total, lowest = sums[0], sums[1], sums[2], sums[3], sums[4]
    below, tied, tied_y = sums[5], sums[6], sums[7]
    for pair in range(len(a)):
        first, second, counts = draws[a[pair]], draws[b[pair]], y[level_of[pair]]
        for n in range(width):
            counts[n] += first[n] * second[n]
    for counts in y:
        for n in range(width):
            total[n] += counts[n]
    for n in range(width):
        lowest[n], below[n] = y[0, n], -total[n] / 2
    for counts in y:  # Each level's count becomes its centred rank.
        for n in range(width):
            count, counts[n] = counts[n], below[n] + counts[n] / 2
            yy[n] += count * counts[n] * counts[n]
            below[n] += count

    for n in range(width):
        below[n] = -total[n] / 2
    for pair in range(len(a)):
        first, second, ranks = draws[a[pair]], draws[b[pair]], y[level_of[pair]]
        for n in range(width):
            tied[n] += first[n] * second[n]
            tied_y[n] += first[n] * second[n] * ranks[n]
        if ends_tie[pair]:
            for n in range(width):
                x = below[n] + tied[n] / 2
                xx[n] += tied[n] * x * x
                xy[n] += tied_y[n] * x
                below[n] += tied[n]
                tied[n] = tied_y[n] = 0
    return xx, xy, yy, total, lowest
