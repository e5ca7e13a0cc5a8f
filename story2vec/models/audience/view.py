"""The `audience` view."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.metadata.interactions import Interactions
from story2vec.metadata.supervision import UNSUPERVISED, Supervision
from story2vec.models.audience.embedder import AudienceEmbedder, year_features
from story2vec.models.audience.factors import item_factors
from story2vec.models.labels.label_embedder import fingerprints, years_of
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.view import SupervisedView

PENALTIES = np.geomspace(0.1, 300, 36)
"""Each factor takes the one with the least leave-one-out error, so a larger log is trusted further."""
PRIOR_VIEWERS = 10
"""With this many viewers, a story lies halfway between its predicted factors and those of its history."""
MIN_STORIES = 3
MAX_YEARS = 150


class AudienceView(AudienceEmbedder, SupervisedView):
    """Who a story is for: item factors for a recommender, from the `interactions` given to `train` or `fit`.

    Ridge regression predicts the factors from the model's other views and the year. A story with no history gets that
    prediction, and one with a history moves toward its own factors. The vectors are for dot products: a longer one
    has a wider audience, and a user is the sum of the stories that they liked. Nothing is kept about any user.

    Args:
        dimensions: The number of factors.
        min_viewers: A story with fewer has no history, since its factors would give away those viewers' tastes.
        random_state: Starts the search for the factors.
    """

    def __init__(self, dimensions: int = 64, min_viewers: int = 3, random_state: RandomStateLike = 0) -> None:
        self.dimensions = dimensions
        self.min_viewers = min_viewers
        self.random_state = random_state

    @property
    def needs(self) -> str:
        return "interactions"

    def learn(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> FloatArray:
        return self.learn_beside(stories, supervision, np.zeros((len(stories), 0)), np.zeros(0))

    def learn_beside(
        self, stories: Sequence[Story], supervision: Supervision, others: FloatArray, scales: FloatArray
    ) -> FloatArray:
        """As `learn`, with what the model's other views see.

        Args:
            stories: Stories that were read with the view's stages.
            supervision: The ratings, labels and interactions, by the stories' rows.
            others: The unit vectors of the model's other views side by side, (stories, dimensions).
            scales: The root of the weight of each of those dimensions.

        Returns:
            (stories, factors).
        """
        if supervision.interactions is None:
            raise UnsupportedCorpusError("it learns from a log of interactions, and none was given.")
        self.fit_log(supervision.interactions, others, scales, years_of(stories), fingerprints(stories))
        return self.embed_beside(stories, others)

    def fit_log(
        self, log: Interactions, others: FloatArray, scales: FloatArray, years: FloatArray, keys: IntArray
    ) -> Self:
        """Fit from arrays that a saved model holds too, so that cold start can be measured without the scripts.

        Args:
            log: Which user viewed which story.
            others: The unit vectors of the other views side by side, (stories, dimensions).
            scales: The root of the weight of each of those dimensions.
            years: Each story's year, or NaN.
            keys: Each story's fingerprint.

        Returns:
            This view, fitted.
        """
        self.check_ranges(dimensions=(1, 1024), min_viewers=(2, 1_000_000))
        viewers = np.bincount(log.story, minlength=len(others))
        has_history = viewers >= self.min_viewers
        if has_history.sum() < MIN_STORIES:
            raise UnsupportedCorpusError(
                f"the log is too small: {MIN_STORIES} stories need {self.min_viewers} users each, "
                f"and {has_history.sum()} have them."
            )
        factors = item_factors(log.without(~has_history), len(others), self.dimensions, draw_seed(self.random_state))

        # A story with few viewers teaches what is not popular. One with none may never have been on offer.
        offered = viewers > 0
        dated = years[offered & ~np.isnan(years)]
        self.years_ = np.unique(dated)
        if len(self.years_) > MAX_YEARS:
            self.years_ = np.unique(np.quantile(dated, np.linspace(0, 1, MAX_YEARS)))
        self.year_means_ = year_features(dated, self.years_).sum(axis=0) / max(len(dated), 1)
        by_year = np.nan_to_num(year_features(years[offered], self.years_) - self.year_means_)
        # RidgeCV needs a column even where there is no other view and no year.
        features = np.hstack([others[offered] * scales, by_year, np.zeros((offered.sum(), 1))])
        from sklearn.linear_model import RidgeCV  # It is slow to import, and most models have no log.

        ridge = RidgeCV(PENALTIES, alpha_per_target=True).fit(features, factors[offered])
        weights = ridge.coef_.reshape(self.dimensions, -1).T.astype(np.float32)
        self.view_weights_ = weights[: len(scales)] * scales[:, None].astype(np.float32)
        self.year_weights_, self.intercept_ = weights[len(scales) : -1], ridge.intercept_.astype(np.float32)

        order = np.flatnonzero(has_history)[np.argsort(keys[has_history], kind="stable")]
        self.fingerprints_ = keys[order]
        self.known_ = np.column_stack([viewers / (viewers + PRIOR_VIEWERS), factors])[order].astype(np.float32)
        self.n_features_out_ = self.dimensions
        return self
