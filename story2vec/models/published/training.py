"""Stochastic gradient descent with negative sampling, over either backend."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.errors import Story2VecError
from story2vec.models.published.examples import Examples
from story2vec.models.published.kernels import descend
from story2vec.models.published.simd import as_rows, zero_table
from story2vec.progress import track

NOISE_POWER = 0.75
NOISE_SLOTS_A_ROLE = 8
ROUND_SIZE = 1 << 18
"""Examples in one call to the backend: Ctrl-C is seen between calls, and the negatives stay small."""


class Weights(NamedTuple):
    """The three tables that training moves, each (rows, dimensions)."""

    stories: FloatArray
    inputs: FloatArray
    """A role's vector as a neighbour."""
    outputs: FloatArray
    """A role's vector as the one predicted."""


class Descent(NamedTuple):
    """The settings that training and inference share."""

    noise: IntArray
    """The `noise_table` that negatives are drawn from."""
    negatives: int
    epochs: int
    learning_rate: float
    flat_mean: bool = False
    """As for `Backend`."""


class Backend(Protocol):
    """Descends, for each example, the loss

        -log σ(h · output[role]) - Σ log σ(-h · output[negative])

    With `flat_mean`, h = mean(story, *inputs[neighbours]), as in the paper. Without it,
    h = story + mean(inputs[neighbours]). A negative that is the role itself is passed over.
    """

    def step(self, order: IntArray, negatives: IntArray, rates: FloatArray) -> float:
        """Learn the examples numbered in `order`, each with its row of negatives and its learning rate.

        Returns the sum of their losses, each taken just before its update.
        """

    def weights(self) -> Weights: ...


class NumbaBackend:
    """Trains `weights` in place on the CPU."""

    def __init__(self, weights: Weights, examples: Examples, flat_mean: bool) -> None:
        self._weights, self._examples, self._flat_mean = weights, examples, flat_mean

    def step(self, order: IntArray, negatives: IntArray, rates: FloatArray) -> float:
        room = as_rows(zero_table(1, self._weights.outputs.shape[1]))
        return descend(*map(as_rows, self._weights), *self._examples, order, negatives, rates, self._flat_mean, room)

    def weights(self) -> Weights:
        return self._weights


def choose_backend(name: str, device: str, weights: Weights, examples: Examples, flat_mean: bool) -> Backend:
    """The backend of that name, where `auto` is Numba on the CPU and PyTorch elsewhere."""
    if name not in ("auto", "numba", "torch"):
        raise Story2VecError(f"backend must be auto, numba or torch, not {name!r}.")
    if name == "torch" or (name == "auto" and device != "cpu"):
        if find_spec("torch") is None:
            raise Story2VecError("the torch backend needs PyTorch. Install it with: pip install 'story2vec[torch]'")
        from story2vec.models.published.torch_backend import TorchBackend

        return TorchBackend(weights, examples, flat_mean, device)
    if device != "cpu":
        raise Story2VecError(f"the numba backend runs on the CPU only. For {device}, set the backend to auto.")
    return NumbaBackend(weights, examples, flat_mean)


def draw_negatives(descent: Descent, steps: int, random: np.random.Generator) -> IntArray:
    """(steps, negatives) role numbers."""
    return descent.noise.take(random.integers(len(descent.noise), size=(steps, descent.negatives), dtype=np.int32))


def noise_table(counts: IntArray) -> IntArray:
    """Role numbers, each filling a share of the table in proportion to its count ** 0.75."""
    shares = np.cumsum(counts**NOISE_POWER)
    slots = max(NOISE_SLOTS_A_ROLE * len(counts), 1 << 12)
    ends = np.rint(shares * (slots / shares[-1])).astype(np.int64)
    return np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(ends, prepend=0))


def run_epochs(backend: Backend, examples: Examples, descent: Descent, random: np.random.Generator) -> FloatArray:
    """Run the epochs under a progress bar, and return the mean loss of an example in each."""
    losses: list[float] = []
    rounds, rounds_an_epoch = _rounds(examples, descent, random), -(-len(examples.roles) // ROUND_SIZE)
    with ThreadPoolExecutor(1) as thread:  # It draws the next round while this one is learned.
        coming = thread.submit(next, rounds)
        for _ in track(range(descent.epochs), "Training epochs", descent.epochs, lambda: f"loss {losses[-1]:.3f}"):
            losses.append(0.0)
            for _ in range(rounds_an_epoch):
                current, coming = coming.result(), thread.submit(next, rounds)
                losses[-1] += backend.step(*current) / len(examples.roles)
    return np.array(losses)


def _rounds(
    examples: Examples, descent: Descent, random: np.random.Generator
) -> Iterator[tuple[IntArray, IntArray, FloatArray]]:
    """The arguments of each `Backend.step`. An epoch takes the stories in random order, each from start to end."""
    sizes = np.bincount(examples.stories)
    for highest, lowest in pairwise(np.linspace(descent.learning_rate, 0, descent.epochs + 1)):
        shuffled = random.permutation(len(sizes))
        shifts = np.cumsum(sizes)[shuffled] - np.cumsum(sizes[shuffled])
        order = np.arange(len(examples.roles)) + np.repeat(shifts, sizes[shuffled])
        rates = np.linspace(highest, lowest, len(order), endpoint=False, dtype=np.float32)
        for start in range(0, len(order), ROUND_SIZE):
            part = slice(start, start + ROUND_SIZE)
            yield order[part], draw_negatives(descent, len(order[part]), random), rates[part]
