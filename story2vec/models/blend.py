"""Several views' vectors side by side, as one vector a story."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.models.audience.embedder import AudienceEmbedder
from story2vec.models.embedder import Embedder
from story2vec.models.memo import memoizing
from story2vec.models.story import Stage
from story2vec.models.terms import Term
from story2vec.progress import log, some

ViewVectors = Mapping[str, FloatArray]
"""Each view's vectors, (stories, that view's dimensions)."""


KERNEL_GAMMA = 3.5
"""The kernel is exp(KERNEL_GAMMA × (cosine − 1)): a story's ratings also affect its neighbours, less with distance."""


class Metric(NamedTuple):
    scales: FloatArray
    """(dimensions,) the root of the weight of each dimension's view."""
    landmarks: FloatArray
    """(landmarks, dimensions) the most rated stories. A fixed blend has none."""
    projection: FloatArray
    """(dimensions + landmarks, dimensions)."""

    def __call__(self, views: Sequence[FloatArray]) -> FloatArray:
        """Vectors from views of unit rows. Their squared length is the weight of the views that the story has."""
        blend: FloatArray = np.hstack(views) * self.scales
        if not len(self.landmarks):
            return blend
        lengths, directions = np.linalg.norm(blend, axis=1, keepdims=True), unit_rows(blend)
        present = np.hstack([np.broadcast_to(view.any(axis=1, keepdims=True), view.shape) for view in views])
        adjusted = np.hstack([directions, landmark_kernel(directions, self.landmarks)]) @ self.projection
        return unit_rows(adjusted * present) * lengths


class BlendEmbedder(Embedder):
    """The part of a `StoryModel` that a query needs."""

    views_: Mapping[str, Embedder]
    scales_: FloatArray
    landmarks_: FloatArray
    projection_: FloatArray
    n_features_out_: int

    def stages(self) -> tuple[Stage, ...]:
        return tuple(dict.fromkeys(stage for view in self.views_.values() for stage in view.stages()))

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        return self.blend(self.embed_views(stories))

    @memoizing()
    def embed_views(self, stories: Sequence[Story]) -> dict[str, FloatArray]:
        """Place any stories in each fitted view.

        Args:
            stories: Stories that were read with the view's stages.

        Returns:
            Each view's vectors by name, (stories, that view's dimensions).
        """
        stacked = {name: view for name, view in self.views_.items() if isinstance(view, AudienceEmbedder)}
        own = {name: np.asarray(view.embed(stories)) for name, view in self.views_.items() if name not in stacked}
        own |= {name: view.embed_beside(stories, side_by_side(own, len(stories))) for name, view in stacked.items()}
        return noting_gaps({name: on_aligned_axes(view, own[name]) for name, view in self.views_.items()}, stories)

    def explain_views(self, stories: Sequence[Story], vectors: ViewVectors) -> list[dict[str, list[Term]]]:
        """Ask each view to explain the stories.

        Args:
            stories: Stories that were read with the view's stages.
            vectors: The vectors of the views to ask, by name.

        Returns:
            For each story, its terms in each of those views that has some.
        """
        explained: list[dict[str, list[Term]]] = [{} for _ in stories]
        for name, rows in vectors.items():
            view = self.views_[name]
            if view.aligned_axes_ is not None and type(view).explain is not Embedder.explain:
                rows = np.asarray(view.embed(stories))  # A view knows only its own axes.
            for own, terms in zip(explained, view.explain(stories, rows), strict=True):
                if len(terms):
                    own[name] = [term if isinstance(term, Term) else Term(str(term)) for term in terms]
        return explained

    def blend(self, vectors: ViewVectors) -> FloatArray:
        """The views side by side, as the metric adjusts them, and then aligned or padded to the model's width.

        Args:
            vectors: Each view's vectors by name, (stories, that view's dimensions).

        Returns:
            (stories, dimensions) the blended vectors.
        """
        if len(vectors) == 1 and not len(self.landmarks_):
            return next(iter(vectors.values()))
        blend = Metric(self.scales_, self.landmarks_, self.projection_)(unit_views(vectors))
        if self.aligned_axes_ is not None:
            return on_aligned_axes(self, blend)
        return np.pad(blend, [(0, 0), (0, self.n_features_out_ - blend.shape[1])])


def on_aligned_axes(owner: Embedder, vectors: FloatArray) -> FloatArray:
    """A view's or a blend's own vectors as its model holds them. They keep their lengths, in a narrower space too."""
    if owner.aligned_axes_ is None:
        return vectors
    return unit_rows(vectors @ owner.aligned_axes_) * np.linalg.norm(vectors, axis=-1, keepdims=True)


def side_by_side(vectors: ViewVectors, stories: int) -> FloatArray:
    """The views' unit vectors, (stories, the sum of their dimensions)."""
    return np.hstack([np.zeros((stories, 0), np.float32), *unit_views(vectors)])


def view_scales(vectors: ViewVectors, weights: Mapping[str, float] | None) -> FloatArray:
    """What turns `side_by_side` into the fixed blend of these views."""
    parts = np.array([max(weights[name], 0) if weights else 1.0 for name in vectors])
    return np.repeat(np.sqrt(parts / (parts.sum() or 1)), [rows.shape[1] for rows in vectors.values()] or 0)


def landmark_kernel(blend: FloatArray, landmarks: FloatArray) -> FloatArray:
    return np.exp(KERNEL_GAMMA * (blend @ landmarks.T - 1))


def unit_views(vectors: ViewVectors) -> list[FloatArray]:
    return [unit_rows(view.astype(np.float32)) for view in vectors.values()]


def noting_gaps(vectors: dict[str, FloatArray], stories: Sequence[Story]) -> dict[str, FloatArray]:
    """Say which stories are compared by fewer views than the rest, such as those in another language."""
    gaps = defaultdict(list)
    for row, story in enumerate(stories):
        if lacking := ", ".join(name for name, view in vectors.items() if not view[row].any()):
            gaps[lacking].append(story.id)
    advice = "To compare across languages, use --by structure." if "structure" in vectors else ""
    for lacking, ids in gaps.items():
        which = f"{some(ids, 1)} {'has' if len(ids) == 1 else 'have'}"
        log.warning(
            "%s too few words that the model knows, and will be compared without: %s. %s", which, lacking, advice
        )
    return vectors
