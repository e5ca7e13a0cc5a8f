"""The directions in which stories differ from each other more than from their own drafts."""

import numpy as np
from scipy.fft import idct
from scipy.linalg import eigh

from story2vec.arrays import FloatArray, with_fixed_signs

MIN_SCALE = 0.002
RIDGE = 0.05
"""Variance granted to every direction, for the ways in which real drafts differ and ours do not."""


def stable_directions(profiles: FloatArray, drafts: FloatArray, dimensions: int) -> tuple[FloatArray, FloatArray]:
    """Fisher's discriminant with each story as a class: the centre, and a (features, dimensions) projection.

    `profiles` is (stories, features) and `drafts` is (stories, drafts, features).
    """
    stories, features = profiles.shape
    # One extra, empty story: about their exact mean, two stories would be opposites however alike they were.
    centre = profiles.sum(axis=0) / (stories + 1)
    scale = np.maximum(np.sqrt(np.mean((profiles - centre) ** 2, axis=0)), MIN_SCALE)
    between = _scatter((profiles - centre) / scale)
    within = _scatter((drafts - profiles[:, None]).reshape(-1, features) / scale)
    # Fewer stories than dimensions leave directions tied at zero, which rounding would otherwise choose among.
    tie_break = np.diag(np.linspace(1e-4, 0, features))
    ratios, directions = eigh(between + tie_break, within + RIDGE * np.eye(features))
    directions = with_fixed_signs(directions)
    # A quarter of the way to equal variances, so that the few strongest directions do not drown the rest.
    projection = (directions * (1 + ratios) ** -0.125 / scale[:, None])[:, ::-1][:, :dimensions]
    # A rotation changes no cosine. With even columns, standardising them does not inflate the weak directions.
    return centre, idct(projection, norm="ortho")


def _scatter(rows: FloatArray) -> FloatArray:
    return rows.T @ rows / len(rows)
