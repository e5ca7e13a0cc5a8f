"""The contract that every estimator keeps."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from story2vec.arrays import Arrays, FloatArray
from story2vec.corpus.reading import Source, as_stories
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.supervision import UNSUPERVISED, Files, Supervision
from story2vec.models.embedder import Embedder
from story2vec.models.memo import memoizing


class View(TransformerMixin, BaseEstimator, Embedder):
    """One way to see a story as a vector, and a scikit-learn transformer.

    A subclass writes `stages`, `learn` and `embed`, and may write `explain`. Its constructor only stores
    parameters. What `learn` finds goes into NumPy arrays named `like_this_`, which a saved model holds.

    Attributes:
        feature_version: Raise it when the stages or the arrays come to mean something else. A model that was
            saved with another version then says so, where it would have given wrong vectors.
        caption: What `compare` and the explorer call the terms that `explain` gives.
    """

    @property
    def needs(self) -> str:
        """The table without which a blend leaves the view out, such as "labels". Most views need none."""
        return ""

    @abstractmethod
    def learn(self, stories: Sequence[Story]) -> FloatArray:
        """Fit the view. Raises `UnsupportedCorpusError` if the stories cannot support it.

        Args:
            stories: Stories that were read with the view's stages.

        Returns:
            (stories, dimensions) their vectors.
        """

    def fit(self, X: Iterable[Source], y: Any = None, **tables: Files) -> Self:
        """Learn from scripts.

        Args:
            X: Paths, `Script`s or `CharacterNetwork`s.
            y: Ignored, so that the view can stand in a pipeline.
            tables: Files to learn from, under the names that `train` gives them, such as `ratings`.

        Returns:
            This view, fitted.
        """
        self.fit_transform(X, y, **tables)
        return self

    def fit_transform(self, X: Iterable[Source], y: Any = None, **tables: Files) -> FloatArray:
        """Learn from scripts, and give their vectors.

        Args:
            X: Paths, `Script`s or `CharacterNetwork`s.
            y: Ignored, so that the view can stand in a pipeline.
            tables: Files to learn from, as for `fit`.

        Returns:
            (scripts, dimensions), in the order given.
        """
        given = as_stories(X, self.stages())
        by_id = np.argsort([story.id for story in given], kind="stable")  # so the order given changes nothing
        stories = [given[row] for row in by_id]
        supervision = Supervision.read(Catalog(Entry(story.id, story.title, story.year) for story in stories), **tables)
        return self.fit_stories(stories, supervision)[np.argsort(by_id)]

    def transform(self, X: Iterable[Source]) -> FloatArray:
        """Give the vectors of any scripts.

        Args:
            X: Paths, `Script`s or `CharacterNetwork`s.

        Returns:
            (scripts, dimensions), in the order given.
        """
        check_is_fitted(self)
        return self.embed(as_stories(X, self.stages()))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Name the columns of the vectors.

        Args:
            input_features: Ignored. It is part of scikit-learn's interface.

        Returns:
            (dimensions,) names such as `genre_Horror`, or else `contentview0`.
        """
        check_is_fitted(self)
        numbered = [f"{type(self).__name__.lower()}{n}" for n in range(self.n_features_out_)]
        return np.array(self.column_names() or numbered, dtype=object)

    @memoizing()
    def fit_stories(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> FloatArray:
        """Call `learn`, and check what it returns.

        Args:
            stories: Stories that were read with the view's stages.
            supervision: The ratings, labels and interactions, by the stories' rows.

        Returns:
            (stories, dimensions) their vectors.
        """
        learned = self.learn(stories, supervision) if isinstance(self, SupervisedView) else self.learn(stories)
        vectors = np.asarray(learned)
        if vectors.ndim != 2 or len(vectors) != len(stories) or not np.isfinite(vectors).all():
            found = f"has the shape {vectors.shape}" + ("" if np.isfinite(vectors).all() else ", with NaN or infinity")
            raise Story2VecError(
                f"{type(self).__name__}.learn must return a finite row for each of {len(stories)} stories. "
                f"Its result {found}."
            )
        self.n_features_out_ = vectors.shape[1]
        return vectors

    def check_ranges(self, **ranges: tuple[float, float]) -> None:
        """Raise for a parameter outside its inclusive range. None, which lifts a limit, passes.

        Args:
            ranges: The lowest and highest value of each parameter, by name.
        """
        for name, (low, high) in ranges.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise Story2VecError(f"{name} must be from {low:,} to {high:,}, not {value}.")

    def state(self) -> Arrays:
        """All that was learned.

        Returns:
            The attributes that are named `like_this_`, as arrays.
        """
        learned = {name: value for name, value in vars(self).items() if name.endswith("_") and name != "views_"}
        state = {name: np.asarray(value) for name, value in learned.items()}
        for name in (name for name, array in state.items() if array.dtype.hasobject):
            raise Story2VecError(
                f"{type(self).__name__}.{name} is a {type(learned[name]).__name__}, which cannot be saved without "
                "pickle. Keep what is learned in NumPy arrays of numbers or text."
            )
        return state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        tags.transformer_tags.preserves_dtype = []
        return tags


class SupervisedView(View):
    """A view that also learns from the tables given to `train` or `fit`."""

    @abstractmethod
    def learn(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> FloatArray:
        """Fit the view. Raises `UnsupportedCorpusError` if the stories or the tables cannot support it.

        Args:
            stories: Stories that were read with the view's stages.
            supervision: The ratings, labels and interactions, by the stories' rows.

        Returns:
            (stories, dimensions) their vectors.
        """
