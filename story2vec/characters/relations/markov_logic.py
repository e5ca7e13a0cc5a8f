"""A Markov logic network (Richardson and Domingos, 2006): marginal inference and weight learning.

A world is a truth value for every unknown atom. Its probability is proportional to
exp(sum over rules of the rule's weight times its number of true groundings).
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import FloatArray, IntArray

CERTAIN = 30.0
"""The log-odds that stands for a known truth value."""
MAX_ROUNDS = 200
TOLERANCE = 1e-7


@dataclass(frozen=True, eq=False)
class Groundings:
    """The instances of one formula that are left once the observed predicates are filled in."""

    formula: Callable[..., bool]
    """Takes the truth value of each unknown atom."""
    atoms: IntArray
    """(groundings, arguments of the formula) the atom that stands for each argument."""
    rule: IntArray
    """Which weight each grounding carries."""
    count: FloatArray
    """How many times each grounding holds; a fraction is soft evidence."""

    @classmethod
    def of(
        cls,
        formula: Callable[..., bool],
        atoms: Sequence[IntArray],
        rule: int | IntArray,
        count: float | FloatArray = 1,
    ) -> Self:
        """`atoms` has one array for each argument of the formula. One rule or count holds for every grounding."""
        size = len(atoms[0])
        return cls(formula, np.column_stack(atoms), np.broadcast_to(rule, size), np.broadcast_to(count, size))

    def truth(self) -> FloatArray:
        """The formula's truth table, from all arguments false to all true."""
        return np.array([self.formula(*values) for values in _assignments(self.atoms.shape[1]) > 0], float)


class GroundNetwork(NamedTuple):
    atoms: int
    groundings: Sequence[Groundings]


class Prior(NamedTuple):
    """A Gaussian belief about a weight before any label is seen."""

    mean: float
    std: float


class Marginals(NamedTuple):
    log_odds: FloatArray
    """The log-odds that each atom is true."""
    true_groundings: FloatArray
    """The expected number for each rule."""
    log_partition: float


def probability(log_odds: FloatArray) -> FloatArray:
    return np.exp(-_softplus(-log_odds))


def infer(network: GroundNetwork, weights: FloatArray, known: FloatArray | None = None) -> Marginals:
    """Marginals by belief propagation: exact where the groundings form no loop, and the Bethe estimate otherwise.

    `known` gives each atom 1 (true), -1 (false) or 0 (to be inferred).
    """
    return _FactorGraph(network, len(weights)).infer(weights, np.zeros(network.atoms) if known is None else known)


def learn(network: GroundNetwork, known: FloatArray, priors: Iterable[Prior]) -> FloatArray:
    """The most probable weights given the known atoms, with the others summed out, under a Gaussian prior."""
    from scipy.optimize import minimize

    prior_mean, prior_std = np.array(list(priors)).T
    network, known = _connected_to_known(network, known)
    graph, nothing = _FactorGraph(network, len(prior_mean)), np.zeros(network.atoms)

    def loss(offsets: FloatArray) -> tuple[float, FloatArray]:
        weights = prior_mean + prior_std * offsets
        free, given = graph.infer(weights, nothing), graph.infer(weights, known)
        gradient = prior_std * (free.true_groundings - given.true_groundings) + offsets
        return free.log_partition - given.log_partition + float(offsets @ offsets) / 2, gradient

    best = minimize(loss, np.zeros(len(prior_mean)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    return prior_mean + prior_std * best.x


def side_by_side(networks: Sequence[GroundNetwork]) -> GroundNetwork:
    """One network of independent stories, whose groundings list the same formulas in the same order."""
    starts = np.cumsum([0, *(network.atoms for network in networks)])
    merged = [
        Groundings(
            same[0].formula,
            np.concatenate([part.atoms + start for part, start in zip(same, starts, strict=False)]),
            np.concatenate([part.rule for part in same]),
            np.concatenate([part.count for part in same]),
        )
        for same in zip(*(network.groundings for network in networks), strict=True)
    ]
    return GroundNetwork(int(starts[-1]), merged)


def _connected_to_known(network: GroundNetwork, known: FloatArray) -> tuple[GroundNetwork, FloatArray]:
    """Drop the atoms that no chain of groundings ties to a known one: they cancel out of the likelihood."""
    from scipy.sparse.csgraph import connected_components

    first = np.concatenate([np.repeat(part.atoms[:, 0], part.atoms.shape[1]) for part in network.groundings])
    other = np.concatenate([part.atoms.ravel() for part in network.groundings])
    ties = csr_array((np.ones(len(first)), (first, other)), shape=(network.atoms,) * 2)
    component = connected_components(ties, directed=False)[1]
    kept = np.isin(component, component[known != 0])
    renumbered = np.cumsum(kept) - 1
    parts = []
    for part in network.groundings:
        rows = kept[part.atoms[:, 0]]
        parts.append(replace(part, atoms=renumbered[part.atoms[rows]], rule=part.rule[rows], count=part.count[rows]))
    return GroundNetwork(int(kept.sum()), parts), known[kept]


class _FactorGraph:
    """A ground network laid out for many runs of inference with different weights."""

    def __init__(self, network: GroundNetwork, rules: int) -> None:
        # A formula of one atom only shifts that atom's log-odds, by a sum that is linear in the weights.
        self.shifts = csr_array((network.atoms, rules))
        self.always_true = np.zeros(rules)
        # Formulas over the same atoms make one factor. Apart they would form a loop.
        self.factors: dict[tuple[int, bytes], list[Groundings]] = defaultdict(list)
        for part in network.groundings:
            if part.atoms.shape[1] == 1:
                if_false, if_true = part.truth()
                places = part.atoms[:, 0], part.rule
                self.shifts += csr_array((part.count * (if_true - if_false), places), shape=self.shifts.shape)
                self.always_true += if_false * np.bincount(part.rule, part.count, rules)
            elif len(part.atoms):
                self.factors[part.atoms.shape[1], part.atoms.tobytes()].append(part)

    def infer(self, weights: FloatArray, known: FloatArray) -> Marginals:
        log_odds = CERTAIN * known + self.shifts @ weights
        factors = [_Factors(parts, weights) for parts in self.factors.values()]
        for round_number in range(MAX_ROUNDS):
            # Short chains settle at once. What is still moving later is a loop, which may swing unless it is damped.
            step = 1.0 if round_number < 4 else 0.5
            if max((group.send(log_odds, step) for group in factors), default=0.0) < TOLERANCE:
                break
        true_groundings = self.always_true + probability(log_odds) @ self.shifts
        log_partition = self.always_true @ weights + _softplus(log_odds).sum() - CERTAIN * np.sum(known > 0)
        for group in factors:
            true_groundings += group.true_groundings(len(weights))
            log_partition += group.log_partition()
        return Marginals(log_odds, true_groundings, float(log_partition))


class _Factors:
    """Factors of one shape, a column each, and their messages to their atoms as log-odds."""

    def __init__(self, parts: Sequence[Groundings], weights: FloatArray) -> None:
        self.parts = parts
        self.atoms = np.ascontiguousarray(parts[0].atoms.T)
        self.assignments = _assignments(len(self.atoms))
        self.log_potentials = sum(np.outer(part.truth(), weights[part.rule] * part.count) for part in parts)
        self.messages = np.zeros(self.atoms.shape)

    def send(self, log_odds: FloatArray, step: float) -> float:
        """Move the messages `step` of the way to their new values, update `log_odds`, and give the largest move."""
        self.heard = np.clip(log_odds[self.atoms] - self.messages, -2 * CERTAIN, 2 * CERTAIN)
        log_beliefs = self.log_potentials + self.assignments @ self.heard
        self.log_scale = log_beliefs.max(axis=0)
        self.beliefs = np.exp(np.maximum(log_beliefs - self.log_scale, -600))
        true, false = self.assignments.T @ self.beliefs, (1 - self.assignments.T) @ self.beliefs
        change = step * (np.log(true / false) - self.heard - self.messages)
        self.messages += change
        log_odds += np.bincount(self.atoms.ravel(), change.ravel(), len(log_odds))
        return float(np.abs(change).max())

    def true_groundings(self, rules: int) -> FloatArray:
        chances = self.beliefs / self.beliefs.sum(axis=0)
        return np.sum([np.bincount(part.rule, part.count * (part.truth() @ chances), rules) for part in self.parts], 0)

    def log_partition(self) -> float:
        """These factors' terms of the Bethe estimate."""
        own = np.log(self.beliefs.sum(axis=0)) + self.log_scale
        return float(own.sum() - _softplus(self.heard + self.messages).sum())


def _assignments(arguments: int) -> FloatArray:
    return np.array(list(itertools.product((0.0, 1.0), repeat=arguments)))


def _softplus(values: FloatArray) -> FloatArray:
    """log(1 + exp(x)), several times faster than `np.logaddexp`."""
    return np.maximum(values, 0) + np.log1p(np.exp(-np.abs(values)))
