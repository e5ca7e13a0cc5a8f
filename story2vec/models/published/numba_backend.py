"""The update step compiled for the CPU: one example after another, so one seed gives one result."""

import numpy as np
from numba import njit

from story2vec.arrays import FloatArray, IntArray
from story2vec.models.published.examples import Examples
from story2vec.models.published.training import Weights


class NumbaBackend:
    """With `frozen`, only the stories' vectors move."""

    def __init__(self, weights: Weights, examples: Examples, frozen: bool = False) -> None:
        self._weights, self._examples, self._frozen = weights, examples, frozen

    def step(self, order: IntArray, negatives: IntArray, rates: FloatArray) -> None:
        _descend(*self._weights, *self._examples, order, negatives, rates, self._frozen)

    def weights(self) -> Weights:
        return self._weights


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(
    story_vectors: FloatArray,
    inputs: FloatArray,
    outputs: FloatArray,
    stories: IntArray,
    roles: IntArray,
    starts: IntArray,
    neighbours: IntArray,
    order: IntArray,
    negatives: IntArray,
    rates: FloatArray,
    frozen: bool,
) -> None:
    dimensions, candidates = outputs.shape[1], negatives.shape[1] + 1
    hidden, change = np.empty(dimensions, np.float32), np.empty(dimensions, np.float32)
    rows, errors = np.empty(candidates, np.uint32), np.empty(candidates, np.float32)
    for turn in range(len(order)):
        example = order[turn]
        story, first, end = np.uint32(stories[example]), starts[example], starts[example + 1]
        for d in range(dimensions):
            hidden[d] = change[d] = 0
        for slot in range(first, end):
            row = np.uint32(neighbours[slot])
            for d in range(dimensions):
                hidden[d] += inputs[row, d]
        share = np.float32(1 / max(end - first, 1))
        for d in range(dimensions):
            hidden[d] = story_vectors[story, d] + share * hidden[d]

        for k in range(candidates):
            row = rows[k] = np.uint32(negatives[turn, k - 1] if k else roles[example])
            score = np.float32(0)
            for d in range(dimensions):
                score += hidden[d] * outputs[row, d]
            errors[k] = score
        for k in range(candidates):
            chance = np.float32(1) / (np.float32(1) + np.exp(min(-errors[k], np.float32(30))))
            errors[k] = rates[turn] * (np.float32(1) - chance if k == 0 else -chance * (rows[k] != rows[0]))
        for k in range(candidates):
            row, error = rows[k], errors[k]
            for d in range(dimensions):
                change[d] += error * outputs[row, d]

        for d in range(dimensions):
            story_vectors[story, d] += change[d]
        if frozen:
            continue
        for k in range(candidates):
            row, error = rows[k], errors[k]
            for d in range(dimensions):
                outputs[row, d] += error * hidden[d]
        for slot in range(first, end):
            row = np.uint32(neighbours[slot])
            for d in range(dimensions):
                inputs[row, d] += share * change[d]
