"""Several views of a story, blended into one vector."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from story2vec.arrays import Arrays, FloatArray, under
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError, UnsupportedCorpusError
from story2vec.metadata.ratings import Ratings
from story2vec.metadata.supervision import UNSUPERVISED, Supervision
from story2vec.models.audience.view import AudienceView
from story2vec.models.blend import BlendEmbedder, ViewVectors, noting_gaps, side_by_side, unit_views, view_scales
from story2vec.models.labels.label_embedder import LabelEmbedder
from story2vec.models.memo import memoizing
from story2vec.models.metric import learn_metric
from story2vec.models.story import Stage
from story2vec.models.view import SupervisedView, View
from story2vec.progress import log


class StoryModel(BlendEmbedder, SupervisedView):
    """Named views and their blend: one vector a story, whose dot product with another is their similarity.

    The vector has length 1, unless the story lacks a view. A single view is passed through as it is, unless
    there are ratings to learn from. As in scikit-learn's `FeatureUnion`, `set_params(content=view)` replaces
    a view, `content="drop"` leaves it out, and `content__dimensions=8` sets its parameter.

    Args:
        views: By name. Copies are fitted, and those that the corpus cannot support are left out with a warning.
        weights: Each view's part in the fixed blend, or None for equal parts.
        epochs: The passes over each set of ratings.

    Attributes:
        views_: The fitted views, by name.

    Examples:
        >>> from pathlib import Path
        >>> from story2vec import NetworkMetrics, StoryModel, StructureView
        >>> model = StoryModel({"structure": StructureView(dimensions=4), "metrics": NetworkMetrics()})
        >>> model.fit_transform(sorted(Path("data/scripts").iterdir())[:6]).shape
        (6, 20)
    """

    views_: dict[str, View]

    def __init__(
        self, views: Mapping[str, View | Literal["drop"]], weights: Mapping[str, float] | None = None, epochs: int = 30
    ) -> None:
        self.views = views
        self.weights = weights
        self.epochs = epochs

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The blend's parameters.

        Args:
            deep: Whether to add the views and their parameters, such as `content` and `content__dimensions`.

        Returns:
            The parameters by name.
        """
        views = dict(self.views) if deep and isinstance(self.views, Mapping) else {}
        nested = {
            f"{name}__{key}": value
            for name, view in views.items()
            if isinstance(view, View)
            for key, value in view.get_params().items()
        }
        return super().get_params(deep) | views | nested

    def set_params(self, **params: Any) -> Self:
        """Change the blend or its views.

        Args:
            params: Any of the keys of `get_params`.

        Returns:
            This model.
        """
        self.views = params.pop("views", self.views)
        if isinstance(self.views, Mapping) and (replaced := params.keys() & self.views.keys()):
            self.views = {**self.views, **{name: params.pop(name) for name in replaced}}
        return super().set_params(**params)

    def active_views(self) -> dict[str, View]:
        """Check the views and their weights. Raises `Story2VecError` unless they are sound.

        Returns:
            The views that are not dropped, by name.
        """
        if not isinstance(self.views, Mapping):
            raise Story2VecError("views must map names to views, as in {'content': ContentView()}.")
        for name, view in self.views.items():
            if not str(name).isidentifier() or "__" in name or name in ("views", "weights", "epochs", "name"):
                raise Story2VecError(f"{name!r} cannot name a view. Use a word of letters and digits, such as pace.")
            if not isinstance(view, View) and view != "drop":
                raise Story2VecError(f"the {name} view must be a View or 'drop', not {type(view).__name__}.")
        views = {name: view for name, view in self.views.items() if isinstance(view, View)}
        if not views:
            raise Story2VecError("the model has no view. Add one, as in +model.pace._target_=pace.PaceView.")
        if self.weights is not None and not views.keys() <= self.weights.keys() <= self.views.keys():
            raise Story2VecError(f"the weights must be for {', '.join(views)}, not {', '.join(self.weights)}.")
        return views

    def stages(self) -> tuple[Stage, ...]:
        return tuple(dict.fromkeys(stage for view in self.active_views().values() for stage in view.stages()))

    def learn(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> FloatArray:
        return self.learn_blend(self.learn_views(stories, supervision), supervision.ratings)

    @memoizing()
    def learn_views(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> dict[str, FloatArray]:
        """Fit a copy of each view, leaving out those that the corpus cannot support.

        Args:
            stories: Stories that were read with the view's stages.
            supervision: The ratings, labels and interactions, by the stories' rows.

        Returns:
            Each view's vectors by name, (stories, that view's dimensions).
        """
        self.check_ranges(epochs=(1, 1000))
        views = {name: clone(view) for name, view in self.active_views().items()}
        stacked = [name for name, view in views.items() if isinstance(view, AudienceView)]
        supervised = [name for name, view in views.items() if isinstance(view, SupervisedView)]
        if supervision.labels is not None and supervised == stacked:
            raise Story2VecError("no view learns from labels. Add +model.labels._target_=story2vec.LabelView.")
        if supervision.interactions and all(isinstance(views[name], LabelEmbedder) for name in supervised):
            raise Story2VecError(
                "no view learns from interactions. "
                "Add +model.audience._target_=story2vec.AudienceView +model.weights.audience=0.1."
            )
        given = {name: view for name, view in views.items() if not view.needs or getattr(supervision, view.needs)}
        views = given or views
        vectors: dict[str, FloatArray] = {}
        for name, view in sorted(views.items(), key=lambda item: item[0] in stacked):
            try:
                if isinstance(view, AudienceView):
                    others = {name: rows for name, rows in vectors.items() if name not in stacked}
                    inputs = side_by_side(others, len(stories)), view_scales(others, self.weights)
                    vectors[name] = view.learn_beside(stories, supervision, *inputs)
                else:
                    vectors[name] = view.fit_stories(stories, supervision)
            except UnsupportedCorpusError as error:
                if len(views) == 1 or view.needs:
                    raise
                log.warning("left out the %s view: %s", name, error)
        if not vectors:
            raise UnsupportedCorpusError("the stories support none of the model's views.")
        self.views_ = {name: views[name] for name in vectors}
        return noting_gaps(vectors, stories)

    def learn_blend(self, vectors: ViewVectors, ratings: Sequence[Ratings] = ()) -> FloatArray:
        """Fit the blend alone, which is quick enough to cross-validate.

        Args:
            vectors: Each view's vectors by name, (stories, that view's dimensions).
            ratings: Sets of rated pairs, which name rows of `vectors`.

        Returns:
            (stories, dimensions) the blended vectors.
        """
        weights = np.array([1.0 if self.weights is None else self.weights[name] for name in vectors])
        if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
            found = ", ".join(f"{name}={weight:g}" for name, weight in zip(vectors, weights, strict=True))
            raise Story2VecError(f"the views' weights must be 0 or more, and not all 0. They are {found}.")
        metric = learn_metric(unit_views(vectors), weights / weights.sum(), ratings, self.epochs)
        self.scales_, self.landmarks_, self.projection_ = metric
        self.n_features_out_ = len(self.scales_)
        if self.aligned_axes_ is not None:
            del self.aligned_axes_
        return self.blend(vectors)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Each view's names after its own, such as `content__contentview0`."""
        check_is_fitted(self)
        if any(part.aligned_axes_ is not None for part in (self, *self.views_.values())):
            return super().get_feature_names_out()
        names = [f"{name}__{column}" for name, view in self.views_.items() for column in view.get_feature_names_out()]
        return np.array(names, dtype=object)

    def state(self) -> Arrays:
        views = {f"{name}/{key}": array for name, view in self.views_.items() for key, array in view.state().items()}
        return super().state() | views

    def restore(self, state: Arrays) -> Self:
        own = {name: under(f"{name}/", state) for name in self.views}
        self.views_ = {name: clone(self.views[name]).restore(arrays) for name, arrays in own.items() if arrays}
        return super().restore({key: array for key, array in state.items() if "/" not in key})
