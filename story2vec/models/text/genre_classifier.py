"""A linear classifier that learns from known labels where there are some, and from recipes elsewhere."""

import numpy as np
from scipy.special import expit, ndtri

from story2vec.arrays import BoolArray, FloatArray

PENALTY = 3.0
GUESS_WEIGHT = 0.1
"""What a guessed label counts for, next to a known one."""
RECIPE_STORIES = 50
"""A recipe counts as much as what this many stories teach, so it leads in a small corpus and fades in a large one."""
LABEL_SHARPNESS, SHARPNESS = 3.0, 2.0
"""The log-odds that a guessed label, and a prediction, gain for each standard deviation of evidence."""


def fit_classifier(
    features: FloatArray, labels: FloatArray, is_known: BoolArray, recipes: FloatArray, shares: FloatArray | None
) -> tuple[FloatArray, FloatArray]:
    """The weights (features, genres) and biases of each genre's log-odds.

    Args:
        features: (stories, features).
        labels: (stories, genres), which count only where `is_known`.
        recipes: Weights that guess each genre, (features, genres), or zeros.
        shares: How common each genre is among the other stories, or None to learn from known labels alone.
    """
    trust = np.where(is_known, 1, 0 if shares is None else GUESS_WEIGHT)
    trust = trust / trust.max()
    centred = features - np.average(features, axis=0, weights=trust)
    trusted = centred.T * trust
    ridge = np.linalg.solve(trusted @ centred + PENALTY * np.eye(features.shape[1]), trusted)

    def with_guesses(weights: FloatArray, shares: FloatArray) -> FloatArray:
        weights, biases = _calibrated(features, weights, shares)
        return np.where(
            is_known[:, None], labels, expit(LABEL_SHARPNESS * (features @ weights + biases)) * (shares > 0)
        )

    if shares is not None:
        # The recipes guess, the corpus shows which other words go with those guesses, and these guess again.
        labels = with_guesses(ridge @ with_guesses(recipes, shares), shares)
    shares = np.average(labels, axis=0, weights=trust)
    learned, listed = (_calibrated(features, weights, shares)[0] for weights in (ridge @ labels, recipes))
    weights, biases = _calibrated(features, trust.sum() * learned + RECIPE_STORIES * listed, shares)
    return SHARPNESS * weights, SHARPNESS * biases


def _calibrated(features: FloatArray, weights: FloatArray, shares: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Weights and biases whose scores have standard deviation 1, and are positive for each share of the stories."""
    weights = weights / np.maximum((features @ weights).std(axis=0), 1e-4)
    scores = features @ weights
    observed = np.array([np.quantile(column, 1 - share) for column, share in zip(scores.T, shares, strict=True)])
    # A few stories say little about a rare genre's threshold: their highest score is not yet a western's.
    normal = scores.mean(axis=0) + ndtri(1 - np.clip(shares, 0.001, 0.999))
    return weights, -np.average([observed, normal], axis=0, weights=[len(scores), RECIPE_STORIES])
