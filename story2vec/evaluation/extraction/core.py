"""The two-class Poisson model of a cast, and the core that fits it best."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from story2vec.arrays import BoolArray, FloatArray
from story2vec.errors import Story2VecError
from story2vec.networks import CharacterNetwork
from story2vec.networks.metrics import undirected
from story2vec.readers.cast import find_character


class TwoClassModel(NamedTuple):
    """Each pair interacts a Poisson number of times, at a rate set by how many of the two are in the core."""

    characters: tuple[str, ...]
    core: BoolArray
    rates: FloatArray
    """The rates of pairs with 0, 1 and 2 core members."""

    @classmethod
    def fit(cls, network: CharacterNetwork, core: Sequence[str] = ()) -> Self:
        """The maximum-likelihood rates. With no names given, the core is fitted too."""
        weights = undirected(network)
        if not weights.any():
            raise Story2VecError("there are no interactions to fit the model to.")
        named = [find_character(network.characters, name) for name in ([core] if isinstance(core, str) else core)]
        members = np.isin(network.characters, named) if named else find_core(weights)
        inside, degree = weights[np.ix_(members, members)].sum() / 2, weights.sum(axis=1)
        totals, pairs = _classes(inside, degree[members].sum(), members.sum(), weights)
        return cls(network.characters, members, totals / np.maximum(pairs, 1))

    def core_names(self) -> list[str]:
        return [name for name, member in zip(self.characters, self.core, strict=True) if member]

    def seasons(self, count: int, random: np.random.Generator) -> FloatArray:
        """Symmetric weights of simulated seasons, (count, characters, characters)."""
        one, other = np.triu_indices(len(self.core), 1)
        weights = np.zeros((count, len(self.core), len(self.core)))
        for rate, pairs in zip(self.rates, _pairs_by_class(self.core, one, other), strict=True):
            if len(pairs):  # Most pairs draw 0, so it is quicker to draw each season's total and scatter it.
                season = np.repeat(np.arange(count), random.poisson(rate * len(pairs), count))
                pair = random.choice(pairs, len(season))
                cells = np.ravel_multi_index((season, one[pair], other[pair]), weights.shape)
                np.add.at(weights.reshape(-1), cells, 1.0)  # It is far quicker with one index than with three.
        return weights + weights.transpose(0, 2, 1)


def find_core(weights: FloatArray) -> BoolArray:
    """The core of a two-block Poisson stochastic block model, by maximum likelihood. It has at least two members.

    The search takes the best cut of the cast in order of degree, then moves one character at a time while that helps.
    """
    degree = weights.sum(axis=1)
    order = np.argsort(-degree, kind="stable")
    inside = np.tril(weights[np.ix_(order, order)]).sum(axis=1).cumsum()
    fits = _likelihood(inside, degree[order].cumsum(), np.arange(1, len(order) + 1), weights)
    core = np.isin(np.arange(len(order)), order[: fits.argmax() + 1])
    best = fits.max()
    while True:
        ties, change = weights @ core, np.where(core, -1, 1)
        moved = _likelihood(
            ties @ core / 2 + change * ties, degree @ core + change * degree, core.sum() + change, weights
        )
        if moved.max() <= best + 1e-6:
            return core
        best = moved.max()
        core[moved.argmax()] ^= True


def _pairs_by_class(core: BoolArray, one: np.ndarray, other: np.ndarray) -> list[np.ndarray]:
    members = core[one].astype(int) + core[other]
    return [np.flatnonzero(members == count) for count in range(3)]


def _classes(inside: FloatArray, degree: FloatArray, size: np.ndarray, weights: FloatArray) -> FloatArray:
    """The interactions and the pairs of the three classes, given a core's inner weight, total degree and size."""
    rest, between = len(weights) - size, degree - 2 * inside
    totals = [weights.sum() / 2 - inside - between, between, inside]
    return np.array([totals, [rest * (rest - 1) / 2, size * rest, size * (size - 1) / 2]]).clip(min=0)


def _likelihood(inside: FloatArray, degree: FloatArray, size: np.ndarray, weights: FloatArray) -> FloatArray:
    """The log-likelihood at the fitted rates, less the terms that no choice of core changes."""
    totals, pairs = _classes(inside, degree, size, weights)
    fit = (totals * np.log(np.maximum(totals, 1e-300) / np.maximum(pairs, 1))).sum(axis=0)
    return np.where(size >= 2, fit, -np.inf)
