"""Several views of a story, blended into one vector."""

from collections.abc import Mapping, Sequence

import numpy as np

from story2vec.arrays import Arrays, FloatArray, unit_rows
from story2vec.errors import UnsupportedCorpusError
from story2vec.models.story import Stage, Story
from story2vec.models.view import View
from story2vec.progress import log
from story2vec.readers.ratings import Ratings

ViewVectors = Mapping[str, FloatArray]
"""Each view's vectors, (stories, that view's dimensions)."""


class StoryModel(View):
    """Named views and their blend. A single view is passed through as it is."""

    def __init__(self, views: dict[str, View]) -> None:
        self.views = views

    def stages(self) -> tuple[Stage, ...]:
        names = getattr(self, "kept_", self.views)
        return tuple(dict.fromkeys(stage for name in names for stage in self.views[name].stages()))

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        return self.learn_blend(self.learn_views(stories))

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        return self.blend(self.embed_views(stories))

    def learn_views(self, stories: Sequence[Story]) -> dict[str, FloatArray]:
        """Fit each view, leaving out those that the corpus cannot support."""
        vectors = {}
        for name, view in self.views.items():
            try:
                vectors[name] = view.learn(stories)
            except UnsupportedCorpusError as error:
                if len(self.views) == 1:
                    raise
                log.warning("left out the %s view: %s", name, error)
        self.kept_ = np.array(list(vectors))
        return vectors

    def embed_views(self, stories: Sequence[Story]) -> dict[str, FloatArray]:
        return {name: self.views[name].embed(stories) for name in self.kept_.tolist()}

    def learn_blend(self, vectors: ViewVectors, ratings: Sequence[Ratings] = ()) -> FloatArray:
        """Fit the blend alone, which is quick enough to cross-validate. Ratings name rows of `vectors`."""
        return self.blend(vectors)

    def blend(self, vectors: ViewVectors) -> FloatArray:
        if len(vectors) == 1:
            return next(iter(vectors.values()))
        return unit_rows(np.hstack([unit_rows(view_vectors) for view_vectors in vectors.values()]))

    def state(self) -> Arrays:
        views = {f"{name}/{key}": array for name in self.kept_ for key, array in self.views[name].state().items()}
        return super().state() | views

    def restore(self, state: Arrays) -> "StoryModel":
        super().restore({key: array for key, array in state.items() if "/" not in key})
        for name in self.kept_:
            prefix = f"{name}/"
            self.views[name].restore({k.removeprefix(prefix): a for k, a in state.items() if k.startswith(prefix)})
        return self
