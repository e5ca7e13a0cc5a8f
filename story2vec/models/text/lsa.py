"""Latent semantic analysis."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from story2vec.arrays import FloatArray, unit_rows, with_fixed_signs
from story2vec.parallel import in_threads

MAX_GRAM_ROWS = 2000
"""Up to this many rows, their Gram matrix gives the axes sooner than Lanczos iteration does."""
BLOCK_WORDS = 3400
"""The Gram matrix is summed over dense blocks of this many columns, which are the same on any number of cores."""


def latent_axes(
    rows: csr_array, mean: FloatArray, count: int, dimensions: int, seed: int
) -> tuple[FloatArray, FloatArray]:
    """The axes (words, dimensions), and the spread of the stories along each.

    The axes are blind to the direction of the mean story. Subtracting the mean instead would make all
    short scripts alike, since they have less of it. One part in count + 1 of that direction stays, or
    the two stories of a corpus of two would be opposites, however alike they are.

    Args:
        rows: A row a story, or any rows with the same scatter matrix.
        mean: The mean story.
        count: How many stories there are.
        dimensions: The most axes to give.
        seed: Starts the iteration.
    """
    if min(rows.shape) <= max(MAX_GRAM_ROWS, 2 * dimensions + 2):
        singular_values, span = _exact_svd(rows, dimensions + 1)
    else:  # Lanczos iteration, since a randomised SVD gets the later axes wrong, and they matter.
        _, singular_values, span = svds(rows, dimensions + 1, random_state=seed)
    direction = unit_rows(span @ mean)
    blind = np.eye(len(span)) - np.outer(direction, direction) * count / (count + 1)
    _, lengths, turn = np.linalg.svd(singular_values[:, None] * blind)
    kept = min(dimensions, int(np.count_nonzero(lengths > 1e-4 * lengths[0])))
    axes = with_fixed_signs(span.T @ (blind @ turn[:kept].T))
    return axes, (lengths[:kept] / np.sqrt(count)).astype(np.float32)


def _exact_svd(rows: csr_array, size: int) -> tuple[FloatArray, FloatArray]:
    """The largest singular values and their right singular vectors."""
    stories, words = rows.shape
    if stories > words:
        _, values, span = np.linalg.svd(rows.toarray(), full_matrices=False)
        return values[:size], span[:size]

    def gram_of_block(start: int) -> FloatArray:
        block = rows[:, start : start + BLOCK_WORDS].toarray()
        return block @ block.T

    gram = sum(in_threads(gram_of_block, range(0, words, BLOCK_WORDS)))
    values, vectors = eigh(gram, subset_by_index=(max(stories - size, 0), stories - 1))
    span = vectors[:, values > 1e-6 * values[-1]].T @ rows
    return np.linalg.norm(span, axis=1), unit_rows(span)
