"""Turning a new model onto the axes of an old one, so that their vectors can be mixed."""

from collections.abc import Mapping, Sequence

import numpy as np

from story2vec.arrays import Arrays, FloatArray, under, unit_rows
from story2vec.errors import Story2VecError
from story2vec.index.story_index import StoryIndex
from story2vec.models.audience.embedder import AudienceEmbedder
from story2vec.models.blend import ViewVectors, on_aligned_axes
from story2vec.models.embedder import Embedder
from story2vec.models.model import StoryModel
from story2vec.progress import log, some

MIN_SHARED_STORIES = 3
ALIGNED_COSINE = 0.999
"""Above this mean cosine nothing is turned, so that an axis that stands for a genre or a tag still does."""
MIN_SHARED_SPACE_COSINE = 0.9
"""Below this cross-validated cosine, the new vectors get a space of their own and must not be mixed with the old."""
MIN_AXIS_OVERLAP = 0.85
"""The same for the mean cosine of the angles between old and new word axes. Those lean toward the training stories,
which therefore agree even where unseen scripts do not."""
PRIOR_STORIES = (0.05, 0.5, 5, 50)
"""How many stories the overlap of the fitted arrays may count as. Cross-validation chooses."""
FOLDS = 5
NOT_ALIGNED = "%s could not be aligned: %s. It has the old width, but export all its vectors again and do not mix them."


class Alignment:
    """Orthogonal Procrustes over the stories that both models have, for each view and then for the blend.

    A rotation keeps every similarity, unless the old space is the narrower one. It can match any few stories in many
    dimensions, so it is judged on stories that it was not fitted to.

    Attributes:
        spaces: The old model's id for each space that is kept, under the view's name, or "" for the blend.
    """

    def __init__(self, old: StoryIndex, ids: Sequence[str]) -> None:
        self.old = old
        shared = {row: old_row for row, id in enumerate(ids) if (old_row := old.catalog.row_of(id)) is not None}
        self.rows, self.old_rows = list(shared), list(shared.values())
        self.spaces: dict[str, str] = {}
        self._held_out: dict[str, FloatArray] = {}
        if len(self.rows) < MIN_SHARED_STORIES:
            raise Story2VecError(
                f"aligning needs {MIN_SHARED_STORIES} stories with the same id in both models, "
                f"and there are {len(self.rows)}. The old one has {some(old.ids)}, and the new one {some(ids)}."
            )

    def turn_views(self, model: StoryModel, views: ViewVectors) -> dict[str, FloatArray]:
        """Align each fitted view that the old model has too, and return all the views' vectors."""
        if not views.keys() & self.old.views or (len(views) == 1 and len(self.old.views) > 1):
            raise Story2VecError(
                f"a model of the views {', '.join(views)} cannot take the axes of one of {', '.join(self.old.views)}. "
                "Train the same kind of model, or leave out --align."
            )
        self._held_out = {name: vectors[self.rows] for name, vectors in views.items()}
        for name in (name for name in views if name in self.old.views):
            view, shape = model.views_[name], (views[name].shape[1], self.old.vectors(name).shape[1])
            overlap = _axis_overlap(view.state(), under(f"state/{name}/", self.old.arrays), shape)
            self._held_out[name] = self._align(view, name, views[name][self.rows], overlap)
        return {name: on_aligned_axes(model.views_[name], vectors) for name, vectors in views.items()}

    def turn_blend(self, model: StoryModel, views: ViewVectors, blend: FloatArray) -> FloatArray:
        """Align the blend of views that `turn_views` gave."""
        if blend is next(iter(views.values())):
            if (name := next(iter(views))) in self.spaces and "blend" not in self.old.arrays:
                self.spaces[""] = self.old.origin().space
            return blend
        # The views are aligned already, so each has only to go where the old blend has it.
        old_axes, old_views = self.old.aligned_axes(), {name: self.old.vectors(name) for name in self.old.views}
        columns, old_columns = _columns(views), _columns(old_views)
        overlap = np.zeros((blend.shape[1], self.old.vectors().shape[1] if old_axes is None else len(old_axes)))
        for name in views.keys() & old_views.keys():
            overlap[columns[name], old_columns[name]] = 1
        self._align(model, "", model.blend(self._held_out), overlap if old_axes is None else overlap @ old_axes)
        turned = on_aligned_axes(model, blend)
        model.n_features_out_ = turned.shape[1]
        return turned

    def _align(self, owner: Embedder, name: str, shared: FloatArray, overlap: FloatArray) -> FloatArray:
        """Give a view or the blend its rotation, and keep the old space if that holds for other stories too.

        Args:
            owner: The view, or the model for its blend.
            name: The view's name, or "" for the blend.
            shared: The new vectors of the stories that both models have.
            overlap: (new dimensions, old dimensions) a guess at the rotation that needs no story.

        Returns:
            Those stories' unit vectors, each turned by a rotation that was fitted without it.
        """
        new, old = (unit_rows(rows.astype(float)) for rows in (shared, self.old.vectors(name or None)[self.old_rows]))
        held_out = {0.0: new} if new.shape == old.shape else {}  # The weight 0 stands for no rotation.
        if not held_out or _mean_cosine(new, old) < ALIGNED_COSINE:
            # An unseen script's factors are predicted from those of the stories, so they turn as those do.
            turn = _turned if isinstance(owner, AudienceEmbedder) else _turned_out_of_fold
            held_out |= {weight: turn(new, old, weight * overlap) for weight in PRIOR_STORIES}
        best = max(held_out, key=lambda weight: _mean_cosine(held_out[weight], old))
        if best:
            owner.aligned_axes_ = _rotation(new.T @ old + best * overlap).astype(np.float32)

        cosine, what = _mean_cosine(held_out[best], old), f"the {name} view" if name else "the blend"
        if cosine < MIN_SHARED_SPACE_COSINE:
            log.warning(NOT_ALIGNED, what, f"a story's old and new vectors have a mean cosine of {cosine:.2f}")
        elif hasattr(owner, "axes_") and (kept := np.linalg.svd(overlap)[1].mean()) < MIN_AXIS_OVERLAP:
            log.warning(NOT_ALIGNED, what, f"its axes overlap the old ones by only {kept:.2f}, so unseen scripts move")
        else:
            self.spaces[name] = self.old.origin(name or None).space
            log.info("Aligned %s: a story's old and new vectors have a mean cosine of %.3f", what, cosine)
        return held_out[best]


def _rotation(products: FloatArray) -> FloatArray:
    """The nearest matrix with orthonormal rows or columns."""
    left, _, right = np.linalg.svd(products, full_matrices=False)
    return left @ right


def _turned(new: FloatArray, old: FloatArray, prior: FloatArray) -> FloatArray:
    return unit_rows(new @ _rotation(new.T @ old + prior))


def _turned_out_of_fold(new: FloatArray, old: FloatArray, prior: FloatArray) -> FloatArray:
    products, turned = new.T @ old + prior, np.empty(old.shape)
    for fold in (slice(first, None, FOLDS) for first in range(FOLDS)):
        turned[fold] = new[fold] @ _rotation(products - new[fold].T @ old[fold])
    return unit_rows(turned)


def _mean_cosine(new: FloatArray, old: FloatArray) -> float:
    """Of unit rows, leaving out those that are zero in either."""
    return float((new * old).sum() / max((new.any(axis=1) & old.any(axis=1)).sum(), 1))


def _columns(views: Mapping[str, FloatArray]) -> dict[str, np.ndarray]:
    widths = [vectors.shape[1] for vectors in views.values()]
    return dict(zip(views, np.split(np.arange(sum(widths)), np.cumsum(widths)), strict=False))


def _axis_overlap(new: Arrays, old: Arrays, shape: tuple[int, int]) -> FloatArray:
    """How far each new axis overlaps each old one, (new, old), judged by the fitted arrays alone."""
    old_turn = old.get("aligned_axes_", np.eye(shape[1]))
    own_shape = (shape[0], len(old_turn))
    both = new.keys() & old.keys()
    overlap: FloatArray = np.eye(*own_shape)
    if {"keys_", "axes_"} <= both:
        _, ours, theirs = np.intersect1d(new["keys_"], old["keys_"], return_indices=True)
        overlap = new["axes_"][ours].astype(np.float32).T @ old["axes_"][theirs].astype(np.float32)
    elif "projection_" in both and new["projection_"].shape[:1] == old["projection_"].shape[:1]:
        overlap = np.linalg.pinv(new["projection_"]) @ old["projection_"]
    elif "names_" in both and (len(new["names_"]), len(old["names_"])) == own_shape:
        overlap = (new["names_"][:, None] == old["names_"]).astype(float)
    return (overlap if overlap.shape == own_shape else np.eye(*own_shape)) @ old_turn
