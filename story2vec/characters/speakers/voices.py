"""Who each line sounds like, learned from a few labelled lines and the similarity of all the others."""

from collections.abc import Sequence

import numpy as np
from scipy.fft import dct
from scipy.special import softmax

from story2vec.arrays import BoolArray, FloatArray, unit_rows
from story2vec.progress import log

REGISTERS = (slice(20), slice(32), slice(32, None))
"""Each run of mel bands has cepstra of its own, so that noise in one leaves the others whole."""
RIDGE_PENALTY = 0.5
ROUNDS = 10
SHARPNESS = 2.5
"""The softmax's inverse temperature for standardised scores, until labelled lines give a better one."""
MIN_SHARPNESS = 0.6
FOLDS = 5


def voice_odds(spectra: Sequence[FloatArray], hints: FloatArray, fair: BoolArray) -> FloatArray:
    """(lines, cast): how much likelier each line's sound is from each speaker than from an average one.

    A row of `hints` is a line's probabilities from elsewhere: one-hot for a label, and zeros where nothing is known.
    `fair` marks the hints that may judge the classifier. The odds are 1 for silence and for a speaker without hints.
    """
    odds = np.ones(hints.shape)
    heard = np.flatnonzero([len(frames) for frames in spectra])
    voices = np.flatnonzero(hints[heard].any(axis=0))
    if len(voices) < 2:
        log.warning("The audio was of no use: it needs labelled cues of two speakers at least, which are not silent.")
        return odds
    hints = hints[np.ix_(heard, voices)]
    basis = _ridge_basis(fingerprints([frames for frames in spectra if len(frames)]))
    if (sharpness := _sharpness(basis, hints, fair[heard])) < MIN_SHARPNESS:
        log.warning(
            "The voices could hardly be told apart. Check that the recording has speech and is in step with the cues, "
            "or label more of them."
        )
    odds[np.ix_(heard, voices)] = len(voices) * softmax(sharpness * _scores(basis, hints), axis=-1)
    return odds


def fingerprints(spectra: Sequence[FloatArray]) -> FloatArray:
    """A unit vector for each line: the mean and second moments of its cepstra in each register, without the volume."""
    starts = np.cumsum([len(frames) for frames in spectra])[:-1]
    bands, moments = np.concatenate(spectra), []
    for register in REGISTERS:
        shapes = dct(bands[:, register], norm="ortho")[:, 1:]
        lines = np.split(unit_rows(_whitened(shapes)), starts)
        upper = np.triu_indices(shapes.shape[1])
        products = np.array([(frames.T @ frames)[upper] / len(frames) for frames in lines])
        # The square root keeps a few strong products from drowning the rest.
        moments += [np.array([frames.mean(axis=0) for frames in lines]), np.sign(products) * np.sqrt(np.abs(products))]
    return _centred(np.hstack([_centred(moment) for moment in moments]))


def _whitened(frames: FloatArray) -> FloatArray:
    frames = (frames - frames.mean(axis=0)) / (frames.std(axis=0) + 1e-6)
    variances, axes = np.linalg.eigh(frames.T @ frames / len(frames))
    return frames @ (axes / np.sqrt(variances + 1e-3))


def _centred(vectors: FloatArray) -> FloatArray:
    return unit_rows(vectors - vectors.mean(axis=0))


def _ridge_basis(vectors: FloatArray) -> FloatArray:
    """B such that `B @ B.T @ targets` is the fit of a ridge regression on the vectors."""
    left, singular, _ = np.linalg.svd(vectors, full_matrices=False)
    return left * (singular / np.sqrt(singular**2 + RIDGE_PENALTY))


def _scores(basis: FloatArray, hints: FloatArray) -> FloatArray:
    """Self-training: each round fits the last round's beliefs. No line's own belief counts towards its score."""
    prior = np.where(hints.any(axis=1, keepdims=True), hints, 1)
    leverage = (basis**2).sum(axis=1, keepdims=True)
    targets = hints / hints.sum(axis=0).clip(min=1)
    for _ in range(ROUNDS):
        targets = targets - targets.mean(axis=0)
        scores = (basis @ (basis.T @ targets) - leverage * targets) / (1 - leverage)
        scores /= scores.std() or 1
        targets = prior * softmax(SHARPNESS * scores, axis=-1)
        targets /= targets.sum(axis=1, keepdims=True)
    return scores


def _sharpness(basis: FloatArray, hints: FloatArray, fair: BoolArray) -> float:
    """The posterior mean of the inverse temperature, given how the scores agree with hints that are held out."""
    candidates = np.linspace(0, 2 * SHARPNESS, 21)
    log_posterior = np.zeros(len(candidates))
    # Each speaker's lines are held out in runs, as neighbours share their background. An only line never is.
    likeliest, judges = hints.argmax(axis=1), fair & (hints @ (hints.sum(axis=0) > 1) > 0)
    runs = [np.array_split(np.flatnonzero(judges & (likeliest == voice)), FOLDS) for voice in range(hints.shape[1])]
    for held_out in map(np.concatenate, zip(*runs, strict=True)):
        rest = hints.copy()
        rest[held_out] = 0
        beliefs = softmax(candidates[:, None, None] * _scores(basis, rest)[held_out], axis=-1)
        log_posterior += np.log((beliefs * hints[held_out]).sum(axis=2)).sum(axis=1)
    return float(softmax(log_posterior) @ candidates)
