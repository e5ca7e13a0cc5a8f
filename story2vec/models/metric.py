"""How the views are blended: fixed weights, and what ratings add to them.

With x the views' unit vectors side by side, two stories are as alike as the form xᵀWx′. The fixed
blend is a diagonal W. Each set of ratings proposes a full W, and the proposals are averaged. Any
such W is the dot product of the vectors √W x, which are what the model stores, at length 1.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg
from scipy.stats import rankdata, zscore

from story2vec.arrays import FloatArray, IntArray
from story2vec.progress import log
from story2vec.readers.ratings import Ratings

FIXED_VOTE = 0.2
HALF_VOTE_PAIRS = 25
"""A set of this many pairs has half a vote. A very large one has a whole vote, and so cannot drown the others."""
EXPECTED_CORRELATION, EXPECTED_PAIRS = 0.3, 100
"""Before it sees a set, the fixed blend is taken to correlate this well with it, as if over this many pairs."""
VIEW_PENALTY = 500
FORM_PENALTY = 2
FORM_GAIN = 2
"""Ridge leaves little of what a set teaches, and averaging with the other proposals thins it again."""
PAIRS_AT_ONCE = 1024


def learn_metric(
    views: Sequence[FloatArray], weights: FloatArray, ratings: Sequence[Ratings], epochs: int
) -> FloatArray:
    """√W, (dimensions, dimensions), for views of unit rows and their fixed weights, which sum to 1."""
    space = _Space(views, weights)
    votes = [(FIXED_VOTE, space.diagonal(weights))]
    for rated in ratings:
        if len(np.unique(rated.value)) < 2:
            log.warning("learned nothing from %s: its pairs all have the same rating", rated.name)
        else:
            votes.append((len(rated.value) / (len(rated.value) + HALF_VOTE_PAIRS), space.propose(rated, epochs)))
    if len(votes) == 1:
        return np.sqrt(votes[0][1]).astype(np.float32)
    values, axes = np.linalg.eigh(sum(vote * form / space.spread(form) for vote, form in votes))
    return (axes * np.sqrt(np.maximum(values, 0) / values.max()) @ axes.T).astype(np.float32)


class _Space:
    """The views of a corpus side by side. Nothing here grows with the square of the number of stories."""

    def __init__(self, views: Sequence[FloatArray], weights: FloatArray) -> None:
        self.views, self.weights = views, weights
        self.sizes = [view.shape[1] for view in views]
        self.stories = np.hstack(views)
        self.mean = self.stories.mean(axis=0, dtype=np.float64)
        self.moments = self.stories.T.astype(np.float64) @ self.stories / len(self.stories)

    def diagonal(self, weights: FloatArray) -> FloatArray:
        return np.diag(np.repeat(weights, self.sizes))

    def spread(self, form: FloatArray) -> float:
        """The standard deviation of a form over all pairs of stories."""
        product = form @ self.moments
        return float(np.sqrt(max((product * product.T).sum() - (self.mean @ form @ self.mean) ** 2, 1e-9)))

    def propose(self, rated: Ratings, epochs: int) -> FloatArray:
        """The form that predicts one set's ranks: a weight for each view, then all that those leave unexplained."""
        targets = zscore(rankdata(rated.value))
        cosines = np.stack([_dots(view, view, rated.a, rated.b) for view in self.views], axis=1)
        cosines -= cosines.mean(axis=0)
        weights = self._view_weights(cosines, targets)
        # A view with more fixed weight is also freer to change.
        scale = np.repeat(np.sqrt(self.weights), self.sizes).astype(np.float32)
        rest = _ridge_form(self.stories * scale, rated.a, rated.b, targets - cosines @ weights, epochs)
        return self.diagonal(weights) + FORM_GAIN * rest * np.outer(scale, scale)

    def _view_weights(self, cosines: FloatArray, targets: FloatArray) -> FloatArray:
        """Ridge regression on each view's cosine, drawn toward the fixed blend."""
        fixed = self.weights / self.spread(self.diagonal(self.weights))
        blend = cosines @ fixed
        slope = (blend @ targets + EXPECTED_CORRELATION * EXPECTED_PAIRS) / (blend @ blend + EXPECTED_PAIRS)
        spreads = np.array([self.spread(self.diagonal(alone)) for alone in np.eye(len(fixed))])
        penalty = VIEW_PENALTY * np.diag(np.maximum(spreads, 0.01) ** 2)
        change = np.linalg.solve(cosines.T @ cosines + penalty, cosines.T @ (targets - slope * blend))
        return np.maximum(slope * fixed + change, 0) * (self.weights > 0)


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


def _dots(left: FloatArray, right: FloatArray, a: IntArray, b: IntArray) -> FloatArray:
    parts = [slice(start, start + PAIRS_AT_ONCE) for start in range(0, len(a), PAIRS_AT_ONCE)]
    return np.concatenate([np.einsum("ij,ij->i", left[a[part]], right[b[part]]) for part in parts])
