"""From a script's words to its labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from story2vec.arrays import Arrays, BoolArray, FloatArray, IntArray, logistic
from story2vec.corpus.story import Story
from story2vec.models.memo import once
from story2vec.models.text.languages import in_english
from story2vec.models.text.rows import Row, products, rows_of
from story2vec.models.text.words import WORDS


@dataclass(frozen=True)
class Predictor:
    """Two layers of ridge regression. With x a story's TF-IDF row and f its n words' relative frequencies:

        h = x · word_weights + (f · cues − cue_means) · cue_weights × n / (n + cue_prior) + bias
        y = h × skip + exp(−‖h × metric − landmarks‖²) · kernel_weights + offset

    The first layer predicts each label alone. The second lets labels that go together correct each other.
    A number is y itself, and a tag's probability is the logistic function of y.
    """

    names: np.ndarray
    is_tag: BoolArray
    keys: IntArray
    """(words,) sorted."""
    idf: FloatArray
    min_coverage: FloatArray
    needs_english: BoolArray
    word_weights: np.ndarray
    """(words, labels), in steps of `word_steps`, so that a byte holds each."""
    word_steps: FloatArray
    cues: np.ndarray
    """(words, cues) how much each word suggests each of some notions, such as a tag's name."""
    cue_means: FloatArray
    cue_prior: FloatArray
    """A script of this many words has its cues drawn halfway to their means, since small counts are mostly chance."""
    cue_weights: FloatArray
    bias: FloatArray
    skip: FloatArray
    metric: FloatArray
    landmarks: FloatArray
    """(landmarks, labels) the first layer's results for the training stories."""
    kernel_weights: FloatArray
    offset: FloatArray

    def __call__(self, stories: Sequence[Story]) -> FloatArray:
        """(stories, labels). A story with too few known words, or in another language, gets a row of NaN."""
        key = (*(id(array) if np.ndim(array) else float(array) for array in vars(self).values()), *stories)
        # The predictor is kept with its result, so that no other array can take the id of one of its own.
        return once(key, lambda: (self, self._predict(stories)))[1].copy()

    def _predict(self, stories: Sequence[Story]) -> FloatArray:
        rows = rows_of(stories, self.keys)
        hidden = products(rows, lambda row: row.tfidf(self.idf), self.word_weights) * self.word_steps
        rates, lengths = cue_rates(stories, rows, self.cues)
        hidden += (rates - self.cue_means) @ self.cue_weights * lengths / (lengths + self.cue_prior) + self.bias
        outputs = hidden * self.skip + rbf(hidden * self.metric, self.landmarks) @ self.kernel_weights + self.offset
        # A word of no weight is there only as a cue, and does not count toward the coverage.
        weighted = [np.count_nonzero(self.idf[row.places]) / max(len(row.places), 1) for row in rows]
        covered = np.array([row.coverage for row in rows]) * weighted > self.min_coverage
        readable = covered & (in_english(stories) | ~self.needs_english)
        return np.where(readable[:, None], np.where(self.is_tag, logistic(outputs), outputs), np.nan)

    def state(self, prefix: str) -> Arrays:
        """The arrays under the names that a view saves, such as `PREFIXkeys_`."""
        return {f"{prefix}{field.name}_": np.asarray(getattr(self, field.name)) for field in fields(self)}

    @classmethod
    def of(cls, state: Mapping[str, np.ndarray], prefix: str) -> Self:
        """The predictor that a view's state holds under a prefix."""
        return cls(**{field.name: np.asarray(state[f"{prefix}{field.name}_"]) for field in fields(cls)})


def cue_rates(stories: Sequence[Story], rows: Sequence[Row], cues: np.ndarray) -> tuple[FloatArray, FloatArray]:
    """The mean of the cues of each story's words, (stories, cues), and its number of words, (stories, 1)."""
    lengths = np.array([[max(story.features[WORDS]["counts"].sum(), 1)] for story in stories], float)
    is_cue = cues.max(axis=1, initial=0) > 0  # Few words are, so the others are spared the multiplication.
    return products([row.only(is_cue) for row in rows], lambda row: row.counts, cues) / lengths, lengths


def rbf(points: FloatArray, landmarks: FloatArray) -> FloatArray:
    """The Gaussian kernel exp(−‖point − landmark‖²), (points, landmarks)."""
    landmarks = landmarks.astype(np.float64)
    return np.exp(2 * points @ landmarks.T - np.square(points).sum(axis=1)[:, None] - np.square(landmarks).sum(axis=1))
