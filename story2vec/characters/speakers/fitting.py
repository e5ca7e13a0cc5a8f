"""Weigh features so that the chain best explains what is known of the speakers: a conditional random field."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import minimize

from story2vec.arrays import FloatArray
from story2vec.characters.speakers.chain import Chain, forward_backward

SEGMENT_LINES = 100
"""For fitting, a conversation is cut into segments of this many lines, which run side by side."""
MAX_STEPS = 40

Source = Literal["words", "names", "turns", "habit"]


class Feature(NamedTuple):
    source: Source
    part: Literal["speaker", "partner", "move"]
    """The part of the `Chain` that it scores."""
    weight: float
    values: FloatArray
    """(lines, cast), or (lines, 2) for a move."""


class Fit(NamedTuple):
    weights: FloatArray
    log_likelihood: float
    """The log-likelihood of the evidence, less the penalty for moving the weights."""


def decode(features: Sequence[Feature], affinity: FloatArray, evidence: FloatArray) -> FloatArray:
    """(lines, cast): the probability of each speaker, given every feature and all the evidence, before and after."""
    whole = [feature._replace(values=feature.values[:, None]) for feature in features]
    scores = _scores(whole, [feature.weight for feature in features])
    return forward_backward(_with_evidence(scores, evidence[:, None]), affinity)[1].speaker[:, 0]


def fit(
    features: Sequence[Feature], affinity: FloatArray, evidence: FloatArray, directions: FloatArray, lowest: FloatArray
) -> Fit:
    """The features' best weights, among those reached by steps along `directions` (features, directions).

    `evidence` (lines, cast) is the likelihood of what is known of each line: one-hot for a label, the voice's odds,
    or all ones. Each step has a standard normal prior, so little evidence moves little, and is at least `lowest`.
    """
    features = [feature._replace(values=_side_by_side(feature.values, 0)) for feature in features]
    evidence = _side_by_side(evidence, 1)
    start = np.array([feature.weight for feature in features])

    def cost(steps: FloatArray) -> tuple[float, FloatArray]:
        scores = _scores(features, start + directions @ steps)
        free_log_z, free = forward_backward(scores, affinity)
        clamped_log_z, clamped = forward_backward(_with_evidence(scores, evidence), affinity)
        residuals = Chain(*(expected - found for expected, found in zip(free, clamped, strict=True)))
        gradient = np.array([np.vdot(getattr(residuals, feature.part), feature.values) for feature in features])
        return free_log_z - clamped_log_z + float(steps @ steps) / 2, gradient @ directions + steps

    bounds = [(low, None) for low in lowest]
    options = {"maxiter": MAX_STEPS, "ftol": 1e-4}
    best = minimize(cost, np.zeros(len(lowest)), jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    return Fit(start + directions @ best.x, -best.fun)


def _scores(features: Sequence[Feature], weights: FloatArray | list[float]) -> Chain:
    parts: dict[str, FloatArray] = {}
    for feature, weight in zip(features, weights, strict=True):
        parts[feature.part] = parts.get(feature.part, 0) + weight * feature.values
    # No feature may rule a speaker out, or a label that contradicts it would leave no path.
    return Chain(**{part: scores.clip(-30, 30) for part, scores in parts.items()})


def _with_evidence(scores: Chain, evidence: FloatArray) -> Chain:
    with np.errstate(divide="ignore"):
        return scores._replace(speaker=scores.speaker + np.log(evidence))


def _side_by_side(values: FloatArray, padding: float) -> FloatArray:
    segment = min(SEGMENT_LINES, len(values))
    padded = np.pad(values, ((0, -len(values) % segment), (0, 0)), constant_values=padding)
    return np.ascontiguousarray(padded.reshape(-1, segment, values.shape[1]).swapaxes(0, 1), dtype=float)
