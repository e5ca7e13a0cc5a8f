"""How far an observed network agrees with the manual one, for a whole stack of episodes at once."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from story2vec.arrays import Arrays, BoolArray, FloatArray
from story2vec.compiling import compiled
from story2vec.networks.metrics import character_metrics, global_metrics

GLOBAL_METRICS = ("size", "total_weight", "density", "clustering")
CHARACTER_METRICS = ("degree", "betweenness", "eigenvector", "closeness", "local_clustering")
EDGE_METRICS = ("all_edges", "nonzero_edges", "core_edges")
MANUAL = "manual"


class Measured(NamedTuple):
    """Networks over the same casts, (episodes, characters, characters), with their metrics."""

    weights: FloatArray
    overall: Arrays
    each: Arrays

    @classmethod
    def of(cls, weights: FloatArray) -> Self:
        return cls(weights, global_metrics(weights), character_metrics(weights))


def agreement(manual: Measured, observed: Measured, cast: BoolArray, core: BoolArray) -> Arrays:
    """For each episode, the observed global metrics, and Spearman's ρ with the manual network for the others.

    Characters are ranked within `cast`, and edges among them: all pairs, those with a weight in either
    network, and those within `core`. Both masks are (episodes, characters). Local clustering is
    undefined for a character with fewer than two neighbours, who is left out of that ranking.
    """
    one, other = np.triu_indices(cast.shape[1], 1)
    truth, seen = manual.weights[:, one, other], observed.weights[:, one, other]
    pairs = cast[:, one] & cast[:, other]
    masks = (pairs, pairs & (truth + seen > 0), pairs & core[:, one] & core[:, other])
    neighbours = np.minimum(*(np.count_nonzero(network.weights, axis=-1) for network in (manual, observed)))
    ranked = dict.fromkeys(CHARACTER_METRICS, cast) | {"local_clustering": cast & (neighbours >= 2)}
    return {
        **observed.overall,
        **{name: spearman(manual.each[name], observed.each[name], among) for name, among in ranked.items()},
        **{name: spearman(truth, seen, mask) for name, mask in zip(EDGE_METRICS, masks, strict=True)},
    }


def summarise(episodes: pd.DataFrame) -> pd.DataFrame:
    """A row for each metric and a column for each method: Pearson's r for a global metric, else the median ρ."""
    methods = dict(list(episodes.groupby("method", sort=False)))
    manual = methods.pop(MANUAL)
    summary = [
        {"metric": metric, "statistic": "r"}
        | {method: _pearson(manual[metric].to_numpy(), rows[metric].to_numpy()) for method, rows in methods.items()}
        for metric in GLOBAL_METRICS
    ] + [
        {"metric": metric, "statistic": "median ρ"}
        | {method: rows[metric].dropna().median() for method, rows in methods.items()}
        for metric in CHARACTER_METRICS + EDGE_METRICS
    ]
    return pd.DataFrame(summary)


def spearman(one: FloatArray, other: FloatArray, mask: BoolArray) -> FloatArray:
    """Spearman's ρ of each pair of rows, over the columns in that row's mask. NaN where either is constant."""
    return _spearman(one.copy(), other.copy(), mask.copy())  # With one memory layout, it is compiled once.


@compiled()
def _spearman(one: FloatArray, other: FloatArray, mask: BoolArray) -> FloatArray:
    return np.array([_pearson(_ranks(one[row][mask[row]]), _ranks(other[row][mask[row]])) for row in range(len(mask))])


@compiled()
def _pearson(one: FloatArray, other: FloatArray) -> float:
    if len(one) < 2 or one.min() == one.max() or other.min() == other.max():
        return np.nan
    one, other = one - one.mean(), other - other.mean()
    return float((one * other).sum() / np.sqrt((one * one).sum() * (other * other).sum()))


@compiled()
def _ranks(values: FloatArray) -> FloatArray:
    """Ranks in which ties share their mean."""
    order, ranks, first = np.argsort(values), np.empty(len(values)), 0
    for end in range(1, len(values) + 1):
        if end == len(values) or values[order[end]] != values[order[first]]:
            for position in range(first, end):
                ranks[order[position]] = (first + end) / 2
            first = end
    return ranks
