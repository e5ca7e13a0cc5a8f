"""The part of the `audience` view that a query needs."""

from collections.abc import Sequence

import numpy as np

from story2vec.arrays import FloatArray, IntArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.models.embedder import Embedder
from story2vec.models.labels.label_embedder import fingerprints, years_of
from story2vec.models.story import Stage
from story2vec.models.text.words import WORDS, locate

YEAR_KERNELS = ((1.5, 0.2), (4.0, 0.1), (10.0, 0.1))
"""Each Gaussian kernel over the year of release: its width in years, and its weight. The other views weigh 1."""


class AudienceEmbedder(Embedder):
    """Predicts a story's factors from its other views and its year, and corrects them by its history if it has one."""

    view_weights_: FloatArray
    """(the other views' dimensions, factors)."""
    years_: FloatArray
    """The centres of the year features."""
    year_means_: FloatArray
    year_weights_: FloatArray
    intercept_: FloatArray
    fingerprints_: IntArray
    known_: FloatArray
    """(stories with a history, 1 + factors) how far each history is trusted, and its factors."""

    def stages(self) -> tuple[Stage, ...]:
        return (WORDS,)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        return self.embed_beside(stories, np.zeros((len(stories), len(self.view_weights_))))

    def embed_beside(self, stories: Sequence[Story], others: FloatArray) -> FloatArray:
        """As `embed`, with what the model's other views see.

        Args:
            stories: Stories that were read with the view's stages.
            others: The unit vectors of the model's other views side by side, (stories, dimensions).

        Returns:
            (stories, factors).
        """
        return self.place(others, years_of(stories), fingerprints(stories))

    def place(self, others: FloatArray, years: FloatArray, keys: IntArray) -> FloatArray:
        """As `embed_beside`, from arrays that a saved model holds too.

        Args:
            others: The unit vectors of the model's other views side by side, (stories, dimensions).
            years: Each story's year, or NaN.
            keys: Each story's fingerprint.

        Returns:
            (stories, factors).
        """
        by_year = np.nan_to_num(year_features(years, self.years_) - self.year_means_)
        vectors = others.astype(float) @ self.view_weights_ + by_year @ self.year_weights_ + self.intercept_
        places, found = locate(keys, self.fingerprints_)
        known = self.known_[places[found]]
        vectors[found] += known[:, :1] * (known[:, 1:] - vectors[found])
        return vectors.astype(np.float32)


def year_features(years: FloatArray, centres: FloatArray) -> FloatArray:
    """Rows whose dot products are near `YEAR_KERNELS`, or NaN for no year. Next year's film counts as this year's."""
    if not len(centres):
        return np.zeros((len(years), 0))
    gaps = np.clip(years, centres[0], centres[-1])[:, None] - centres
    return np.hstack([unit_rows(np.exp(-np.square(gaps / width))) * np.sqrt(part) for width, part in YEAR_KERNELS])
