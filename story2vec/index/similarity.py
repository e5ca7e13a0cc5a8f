"""How alike two vectors are, and the nearest of many."""

from collections.abc import Callable, Sequence

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray, unit_rows
from story2vec.errors import Story2VecError

MIN_DISTANCE = 1e-6
"""The paper's similarity counts any smaller distance as this one, so identical stories score a finite 10⁶."""


def cosine(a: FloatArray, b: FloatArray) -> FloatArray:
    return np.clip((unit_rows(a.astype(np.float64)) * unit_rows(b.astype(np.float64))).sum(axis=-1), -1, 1)


def dot(a: FloatArray, b: FloatArray) -> FloatArray:
    """The similarity of blended vectors. Unlike their cosine, it gives a story nothing for a view that it lacks."""
    return np.clip(inner_product(a, b), -1, 1)


def inner_product(a: FloatArray, b: FloatArray) -> FloatArray:
    """The similarity of vectors whose lengths have a meaning, such as factors learned from interactions."""
    return (a.astype(np.float64) * b).sum(axis=-1)


def cosine_over_distance(a: FloatArray, b: FloatArray) -> FloatArray:
    """The similarity of Lee and Jung's paper, which the setting `similarity=paper` chooses."""
    return cosine(a, b) / np.maximum(np.linalg.norm(a - b, axis=-1), MIN_DISTANCE)


def jaccard(a: FloatArray, b: FloatArray) -> FloatArray:
    return np.minimum(a, b).sum(axis=-1) / np.maximum(np.maximum(a, b).sum(axis=-1), 1)


Similarity = Callable[[FloatArray, FloatArray], FloatArray]
SIMILARITIES: dict[str, Similarity] = {"cosine": cosine, "paper": cosine_over_distance}
PAIRS_AT_ONCE = 8192


def pair_scores(vectors: FloatArray, a: IntArray, b: IntArray, similarity: Similarity) -> FloatArray:
    """The similarity of rows a[k] and b[k], or NaN where either is zero: the view knows nothing of that story."""
    scores = np.empty(len(a))
    for start in range(0, len(a), PAIRS_AT_ONCE):
        part = slice(start, start + PAIRS_AT_ONCE)
        first, second = vectors[a[part]], vectors[b[part]]
        scores[part] = np.where(first.any(axis=1) & second.any(axis=1), similarity(first, second), np.nan)
    return scores


def check_count(k: int) -> None:
    if k < 1:
        raise Story2VecError(f"k must be 1 or more, not {k}.")


class Searcher:
    """Exact nearest neighbours by one pass over the vectors."""

    def __init__(self, vectors: FloatArray, similarity: Similarity) -> None:
        self.vectors, self.similarity = vectors, similarity
        self.squares = np.einsum("ij,ij->i", vectors, vectors)
        self.inverse_lengths = np.maximum(self.squares, np.float32(1e-30)) ** -0.5
        self.blank = np.flatnonzero(self.squares == 0)

    def nearest(
        self, query: FloatArray, k: int, but: int | Sequence[int] = (), allowed: BoolArray | None = None
    ) -> tuple[IntArray, FloatArray]:
        """The rows and scores of the k best that are allowed, best first, and of equals the earlier row."""
        rows = best_rows(self.scores(query), k, but, allowed)
        scores = self.similarity(self.vectors[rows], query)
        best = np.argsort(-scores, kind="stable")[:k]
        return rows[best], scores[best]

    def scores(self, query: FloatArray) -> FloatArray:
        """Each row's similarity, to the vectors' own precision, and −∞ for a row of zeros."""
        if self.similarity is jaccard:
            scores = jaccard(self.vectors, query)
        else:
            scores = dots = self.vectors @ query.astype(self.vectors.dtype)
            if self.similarity not in (dot, inner_product):
                scores = dots * self.inverse_lengths / np.linalg.norm(query)
            if self.similarity is cosine_over_distance:
                scores /= np.sqrt(np.maximum(self.squares - 2 * dots + query @ query, MIN_DISTANCE**2))
        scores[self.blank] = -np.inf
        return scores


def best_rows(scores: FloatArray, k: int, but: int | Sequence[int] = (), allowed: BoolArray | None = None) -> IntArray:
    """The rows with the k best scores and any ties, in row order. Excluded rows' scores are set to −∞ in place."""
    scores[np.asarray(but, int)] = -np.inf
    if allowed is not None:
        scores[~allowed] = -np.inf
    kth = max(len(scores) - k, 0)
    return np.flatnonzero((scores >= np.partition(scores, kth)[kth]) & (scores > -np.inf))
