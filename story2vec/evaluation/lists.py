"""How many of the stories that people suggest for a story are among its nearest."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.evaluation.agreement import RESAMPLES, interval
from story2vec.index.similarity import Searcher, Similarity
from story2vec.metadata.ratings import Ratings


class ListFigures(NamedTuple):
    recall: float
    """The share of all suggestions that are within the k nearest of the story that they were made for."""
    ndcg: float
    """The mean over those stories of the normalised discounted cumulative gain at k."""
    recall_interval: tuple[float, float]
    ndcg_interval: tuple[float, float]
    """95%, from resampling the stories that have suggestions."""


def list_figures(vectors: FloatArray, similarity: Similarity, suggested: Ratings, k: int, seed: int = 0) -> ListFigures:
    """Measure each story's k nearest against pairs in which `b` is suggested for `a`. Ties fall at random."""
    return summarise_hits(list_hits(vectors, similarity, suggested, k, seed), seed)


def list_hits(vectors: FloatArray, similarity: Similarity, suggested: Ratings, k: int, seed: int = 0) -> FloatArray:
    """(stories with suggestions, 3): how many of them were found, how many there are, and the nDCG."""
    order = np.random.default_rng(seed).permutation(len(vectors))
    searcher, place_of = Searcher(vectors[order], similarity), np.argsort(order)
    discounts = 1 / np.log2(np.arange(min(k, len(vectors))) + 2)
    a, b = np.unique([suggested.a, suggested.b], axis=1)
    stories, starts = np.unique(a, return_index=True)
    counts = []
    for story, wanted in zip(stories, np.split(b, starts[1:]), strict=True):
        nearest = searcher.nearest(vectors[story], k, but=place_of[story])[0] if vectors[story].any() else order[:0]
        hits = np.isin(order[nearest], wanted)
        counts.append([hits.sum(), len(wanted), hits @ discounts[: len(hits)] / discounts[: len(wanted)].sum()])
    return np.array(counts)


def summarise_hits(table: FloatArray, seed: int = 0) -> ListFigures:
    """The figures of rows from `list_hits`."""

    def figures(rows: FloatArray) -> tuple[float, float]:
        return float(rows[:, 0].sum() / rows[:, 1].sum()), float(rows[:, 2].mean())

    if len(table) == 1:  # Every resample would be the same, which would look like certainty.
        return ListFigures(*figures(table), (np.nan, np.nan), (np.nan, np.nan))
    random = np.random.default_rng(seed)
    samples = np.array([figures(random.choice(table, len(table))) for _ in range(RESAMPLES)])
    return ListFigures(*figures(table), interval(samples[:, 0]), interval(samples[:, 1]))
