"""Who each line sounds like, learnt from a few labelled lines and the likeness of all the others."""

from collections.abc import Sequence

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray, unit_rows
from story2vec.characters.speakers.fitting import softmax

RIDGE = 1.0
ROUNDS = 10
SHARPNESS = 2.5
"""Turns scores of unit spread into probabilities, until labelled lines say how far they can be trusted."""
FOLDS = 5


def voice_odds(cepstra: Sequence[FloatArray], speakers: IntArray, fair: BoolArray, cast_size: int) -> FloatArray:
    """(lines, cast): how much likelier each line's sound is from each speaker than from an average one.

    `speakers` is -1 where unknown, and `fair` marks the labels that may judge the classifier. The odds are 1 for
    a silent line and for a speaker who has not been heard.
    """
    odds = np.ones((len(speakers), cast_size))
    heard = np.flatnonzero([len(frames) for frames in cepstra])
    voices = np.setdiff1d(speakers[heard], [-1])
    if len(voices) < 2:
        return odds
    labels = speakers[heard, None] == voices
    basis = _ridge_basis(fingerprints([cepstra[line] for line in heard]))
    sharpness = _sharpness(basis, labels, fair[heard])
    odds[np.ix_(heard, voices)] = len(voices) * softmax(sharpness * _scores(basis, labels))
    return odds


def fingerprints(cepstra: Sequence[FloatArray]) -> FloatArray:
    """A unit vector a line: the mean and second moments of its frames, whitened over the whole recording."""
    frames = np.concatenate(cepstra)
    centre, spread = frames.mean(axis=0), frames.std(axis=0) + 1e-6
    frames = (frames - centre) / spread
    variances, axes = np.linalg.eigh(frames.T @ frames / len(frames))
    white = np.split(frames @ (axes / np.sqrt(variances + 1e-3)), np.cumsum([len(part) for part in cepstra])[:-1])
    upper = np.triu_indices(len(centre))
    means = np.array([part.mean(axis=0) for part in white])
    products = np.array([(part.T @ part)[upper] / len(part) for part in white])
    # The square root keeps a few strong products from drowning the rest.
    moments = [part - part.mean(axis=0) for part in (means, np.sign(products) * np.sqrt(np.abs(products)))]
    return unit_rows(np.hstack([part / (np.linalg.norm(part) or 1) for part in moments]))


def _ridge_basis(vectors: FloatArray) -> FloatArray:
    """B such that `B @ B.T @ targets` is the fit of a ridge regression on the vectors."""
    left, singular, _ = np.linalg.svd(vectors, full_matrices=False)
    return left * (singular / np.sqrt(singular**2 + RIDGE))


def _scores(basis: FloatArray, labels: BoolArray) -> FloatArray:
    """Self-training: each round fits the last round's beliefs. No line's own belief counts towards its score."""
    known = labels.any(axis=1)
    leverage = (basis**2).sum(axis=1, keepdims=True)
    targets = labels / labels.sum(axis=0).clip(min=1)
    for _ in range(ROUNDS):
        targets = targets - targets.mean(axis=0)
        scores = (basis @ (basis.T @ targets) - leverage * targets) / (1 - leverage)
        scores /= scores.std() or 1
        targets = np.where(known[:, None], labels, softmax(SHARPNESS * scores))
    return scores


def _sharpness(basis: FloatArray, labels: BoolArray, fair: BoolArray) -> float:
    """How far the scores can be trusted: its posterior mean, given labelled lines that are held out in turn."""
    candidates = np.linspace(0, 2 * SHARPNESS, 21)
    log_posterior = np.zeros(len(candidates))
    # Lines are dealt out speaker by speaker, and a speaker's only line is never held out.
    _, lines = np.nonzero((labels & fair[:, None] & (labels.sum(axis=0) > 1)).T)
    for held_out in (lines[fold::FOLDS] for fold in range(min(FOLDS, len(lines)))):
        rest = labels.copy()
        rest[held_out] = False
        beliefs = softmax(candidates[:, None, None] * _scores(basis, rest)[held_out])
        log_posterior += np.log(beliefs[:, labels[held_out]]).sum(axis=1)
    return float(softmax(log_posterior) @ candidates)
