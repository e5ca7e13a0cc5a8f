"""How the views are blended: fixed weights, and what ratings add to them.

Let b be the views' unit vectors side by side, each scaled by the root of its weight. The similarity of two stories is
b·b′. Ratings change that in three steps:

1. They move the weights.
2. Each set of ratings adds a bilinear form ψᵀWψ′, where ψ is a story's kernel with the rated stories. Kernel ridge
   regression fits it to the residuals. Each story's mean rating is taken out first, since a story that is rated
   close to all others is no better a match for any one.
3. The sum is factored back into one vector a story, as close to b as a rotation can bring it.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg, lsqr
from scipy.stats import rankdata, zscore

from story2vec.arrays import FloatArray, IntArray, unit_rows
from story2vec.metadata.ratings import Ratings
from story2vec.models.blend import Metric, landmark_kernel
from story2vec.progress import log

HALF_VOTE_PAIRS = 25
"""A set of this many pairs has half a vote. A very large one has a whole vote, and so cannot drown the others."""
FIXED_VOTE = 0.5
WEIGHT_PENALTY = 500
"""The fixed weights count as much as this many pairs."""
EXPECTED_CORRELATION = 0.3
"""The prior correlation between the fixed blend and ratings."""
MIN_SLOPE = 0.1
FORM_PENALTY = 1.0
RESIDUAL_GAIN = 1.0
"""Scales the learned term. More fits the rated pairs better, and makes the lists of unseen scripts worse."""
MAX_LANDMARKS = 1000
PAIRS_AT_ONCE = 1024


def learn_metric(views: Sequence[FloatArray], weights: FloatArray, ratings: Sequence[Ratings], epochs: int) -> Metric:
    """The metric for views of unit rows, from their fixed weights and any number of sets of ratings."""
    sets = [rated._replace(value=zscore(rankdata(rated.value))) for rated in ratings if _varies(rated)]
    votes = [len(rated.value) / (len(rated.value) + HALF_VOTE_PAIRS) for rated in sets]
    weights = np.average([weights, *(_view_weights(views, weights, s) for s in sets)], 0, [FIXED_VOTE, *votes])
    scales = np.repeat(np.sqrt(weights), [view.shape[1] for view in views]).astype(np.float32)
    if not sets:
        return Metric(scales, np.empty(0, np.float32), np.empty(0, np.float32))

    blend = unit_rows(np.hstack(views) * scales)
    uses = np.bincount(np.concatenate([end for rated in sets for end in (rated.a, rated.b)]))
    landmarks = blend[np.argsort(-uses, kind="stable")[: min(np.count_nonzero(uses), MAX_LANDMARKS)]]
    kernel, spread = landmark_kernel(blend, landmarks), _spread(blend)
    whitening = _power(landmark_kernel(landmarks, landmarks), -0.5).astype(np.float32)  # Nyström: ψ·ψ′ is the kernel
    # With no part along the mean story, the form cannot raise a story's scores with all others at once.
    mean = unit_rows((kernel @ whitening).mean(axis=0))
    whitening -= np.outer(whitening @ mean, mean)
    features, learned = kernel @ whitening, np.zeros((len(landmarks), len(landmarks)))
    for vote, rated in zip(votes, sets, strict=True):
        residuals = _unexplained(rated.value, _dots(blend, blend, rated.a, rated.b) / spread)
        learned += vote * _ridge_form(features, rated.a, rated.b, _without_biases(residuals, rated.a, rated.b), epochs)
    form = block_diag(np.eye(len(scales)) / spread, RESIDUAL_GAIN * whitening @ learned @ whitening.T)
    projection = np.zeros((len(form), len(scales)), np.float32)
    projection[:, scales > 0] = _factor(form, np.hstack([blend, kernel]), blend[:, scales > 0])
    return Metric(scales, landmarks, projection)


def _varies(rated: Ratings) -> bool:
    if not (varies := len(np.unique(rated.value)) > 1):
        log.warning("learned nothing from %s: its pairs all have the same rating", rated.name)
    return varies


def _view_weights(views: Sequence[FloatArray], fixed: FloatArray, rated: Ratings) -> FloatArray:
    """Ridge regression of one set on each view's cosine, drawn toward the fixed weights. They sum to 1."""
    cosines = np.stack([_dots(view, view, rated.a, rated.b) for view in views], axis=1)
    cosines -= cosines.mean(axis=0)
    spreads = np.array([_spread(view) for view in views])
    start = fixed * EXPECTED_CORRELATION / np.linalg.norm(fixed * spreads)
    penalty = WEIGHT_PENALTY * np.diag(spreads**2)
    change = np.linalg.solve(cosines.T @ cosines + penalty, cosines.T @ (rated.value - cosines @ start))
    weights = np.maximum(start + change, 0) * (fixed > 0)
    return weights / weights.sum() if weights.any() else fixed


def _unexplained(targets: FloatArray, scores: FloatArray) -> FloatArray:
    scores = scores - scores.mean()
    return targets - max(scores @ targets / max(scores @ scores, len(scores) / 4), MIN_SLOPE) * scores


def _without_biases(targets: FloatArray, a: IntArray, b: IntArray) -> FloatArray:
    """What is left of the targets after a ridge fit of bias[a] + bias[b]."""
    pairs = csr_array((np.ones(2 * len(a)), (np.tile(np.arange(len(a)), 2), np.concatenate([a, b]))))
    return targets - pairs @ lsqr(pairs, targets, damp=1)[0]


def _ridge_form(stories: FloatArray, a: IntArray, b: IntArray, targets: FloatArray, epochs: int) -> FloatArray:
    """The symmetric W of least Σ (xₐᵀWx_b − target)² + penalty ‖W‖², by one pass over the pairs an epoch.

    W is a weighted sum of the pairs' outer products, and conjugate gradients find those weights.
    """
    rated, places = np.unique([a, b], return_inverse=True)
    x, (a, b) = stories[rated], places.reshape(2, -1)

    def form(pair_weights: FloatArray) -> FloatArray:
        one_way = x.T @ (csr_array((pair_weights.astype(x.dtype), (a, b)), shape=(len(x), len(x))) @ x)
        return (one_way + one_way.T) / 2

    def penalised_prediction(pair_weights: FloatArray) -> FloatArray:
        return _dots(x @ form(pair_weights), x, a, b) + FORM_PENALTY * pair_weights

    system = LinearOperator((len(a), len(a)), penalised_prediction, dtype=np.float64)
    return form(cg(system, targets, maxiter=epochs)[0])


def _factor(form: FloatArray, stories: FloatArray, like: FloatArray) -> FloatArray:
    """The map P whose dot products come nearest to the form over these stories, turned so that `stories @ P ≈ like`."""
    root = _power(stories.T.astype(np.float64) @ stories, 0.5)
    values, axes = np.linalg.eigh(root @ form @ root)
    kept = np.flatnonzero(values > 1e-9 * values[-1])[-like.shape[1] :]
    projection = form @ root @ axes[:, kept] / np.sqrt(values[kept])
    left, _, right = np.linalg.svd(projection.T @ (stories.T @ like), full_matrices=False)
    return projection @ left @ right


def _power(matrix: FloatArray, exponent: float) -> FloatArray:
    """A power of a positive semi-definite matrix. Eigenvalues that are only rounding errors are left out."""
    values, axes = np.linalg.eigh(matrix.astype(np.float64))
    kept = values > 1e-6 * values[-1]
    return axes[:, kept] * values[kept] ** exponent @ axes[:, kept].T


def _spread(vectors: FloatArray) -> float:
    """The standard deviation of the dot product over all pairs of stories, without forming them."""
    vectors = vectors.astype(np.float64)
    mean, moments = vectors.mean(axis=0), vectors.T @ vectors / len(vectors)
    return float(np.sqrt(max((moments**2).sum() - (mean @ mean) ** 2, 1e-4)))


def _dots(left: FloatArray, right: FloatArray, a: IntArray, b: IntArray) -> FloatArray:
    parts = [slice(start, start + PAIRS_AT_ONCE) for start in range(0, len(a), PAIRS_AT_ONCE)]
    return np.concatenate([np.einsum("ij,ij->i", left[a[part]], right[b[part]]) for part in parts])
