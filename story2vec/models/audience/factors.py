"""Item factors by a shrunk singular value decomposition of the user-item matrix."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import aslinearoperator, eigsh

from story2vec.arrays import FloatArray, with_fixed_signs
from story2vec.metadata.interactions import Interactions

UNLIKED_WEIGHT = 0.6
"""What a viewing with a low rating counts for, next to 1 for a like. Choosing a title already shows a taste."""
POPULARITY_POWER = 0.25
"""Each title's column is divided by this power of its sum of squares, or a few hits would take all the factors."""
MIN_USERS_PER_FACTOR = 3
"""With as many factors as users, each user's history could be worked out from them."""
FADE = 0.95
MAX_GRAM_STORIES = 400
"""Up to this many stories, a dense decomposition is quicker than an iterative one."""


def item_factors(log: Interactions, stories: int, dimensions: int, seed: int) -> FloatArray:
    """Factors whose dot products say how much liking one story speaks for another.

    With e the eigenvalues of XᵀX and Q their vectors, they are Q √((e − FADE × e_cut) / (e + e_middle)). The divisor is
    that of ridge regression from a user's other stories. The factors fade out toward the first eigenvalue that is
    cut, so it hardly matters which of two near-equal ones a training keeps.

    Args:
        log: Which user viewed which story.
        stories: How many rows to give. A story that is not in the log gets zeros.
        dimensions: How many columns to give. Those that the log is too small for are zeros.
        seed: Starts the iteration.

    Returns:
        (stories, dimensions).
    """
    present, columns = np.unique(log.story, return_inverse=True)
    users, rows = np.unique(log.user, return_inverse=True)
    values = np.where(log.liked, 1, UNLIKED_WEIGHT)
    values /= np.bincount(columns, values**2)[columns] ** POPULARITY_POWER
    matrix = csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))))
    kept = max(min(dimensions, len(present) - 1, len(users) // MIN_USERS_PER_FACTOR), 1)
    if len(present) <= max(MAX_GRAM_STORIES, 2 * kept + 2):
        eigenvalues, axes = np.linalg.eigh((matrix.T @ matrix).toarray())
    else:
        gram = aslinearoperator(matrix.T) @ aslinearoperator(matrix)
        eigenvalues, axes = eigsh(gram, kept + 1, v0=np.random.default_rng(seed).normal(size=len(present)), tol=1e-6)
    eigenvalues, axes = np.maximum(eigenvalues[::-1], 0), axes[:, ::-1][:, :kept]
    penalty = max(eigenvalues[kept // 2], 1e-3 * eigenvalues[0])
    gains = np.sqrt((eigenvalues[:kept] - FADE * eigenvalues[kept]) / (eigenvalues[:kept] + penalty))
    factors = np.zeros((stories, dimensions))
    factors[present, :kept] = with_fixed_signs(axes) * gains
    return factors
