"""Exact inference and weight learning in our Markov logic networks (Richardson and Domingos, 2006).

A world gives a truth value to Likes of each pair and to Positive of each line. Its probability is proportional to
exp(sum over rules of the rule's weight times its number of true groundings). Only two rules join two unknown atoms:

    Positive(line) ⇒ Likes(its pair)        ¬Positive(line) ⇒ ¬Likes(its pair)

A line has one pair, so the network is a forest of stars, and each line can be summed out by itself.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from story2vec.arrays import FloatArray, IntArray, logistic

POSITIVE_LINE, NEGATIVE_LINE = 1, 2
"""The places of those two rules among the weights, in a network that has lines."""


class GroundNetwork(NamedTuple):
    """What is left of the rules once a script's observed predicates are filled in."""

    likes: csr_array
    """(pairs, rules) how many more groundings of each rule are true if the pair likes. A fraction is soft evidence."""
    positive: csr_array
    """(lines, rules) the same for a line being positive."""
    pair: IntArray
    """Each line's row in `likes`."""
    strength: FloatArray
    """How much each line counts."""


class Prior(NamedTuple):
    """A Gaussian belief about a weight before any label is seen."""

    mean: float
    std: float


class Marginals(NamedTuple):
    log_odds: FloatArray
    """The log-odds of Likes for each pair."""
    if_likes: FloatArray
    """The probability that each line is positive, given that its pair likes."""
    if_not: FloatArray
    """The same, given that it does not."""


def infer(network: GroundNetwork, weights: FloatArray) -> Marginals:
    """The marginals of every atom, given a weight for each rule."""
    # A negative line breaks a rule if its pair likes, and a positive line breaks one if its pair does not.
    own, negative_cost = network.positive @ weights, network.strength * weights[NEGATIVE_LINE]
    if_likes, if_not = own + negative_cost, own - network.strength * weights[POSITIVE_LINE]
    messages = _softplus(if_likes) - negative_cost - _softplus(if_not)
    log_odds = network.likes @ weights + np.bincount(network.pair, messages, network.likes.shape[0])
    return Marginals(log_odds, logistic(if_likes), logistic(if_not))


def learn(networks: Sequence[GroundNetwork], labels: Sequence[FloatArray], priors: Iterable[Prior]) -> FloatArray:
    """The most probable weights given the labels, with the lines' polarity summed out, under a Gaussian prior.

    Args:
        networks: One for each story.
        labels: For each story's pairs, 1 for likes, -1 for dislikes, and 0 for no label.
        priors: One for each rule.
    """
    from scipy.optimize import minimize

    prior_mean, prior_std = np.array(list(priors)).T
    network, signs = _labelled_part(networks, np.concatenate(labels))

    def loss(offsets: FloatArray) -> tuple[float, FloatArray]:
        log_odds, if_likes, if_not = infer(network, prior_mean + prior_std * offsets)
        errors = logistic(log_odds) - (signs > 0)
        line_errors = errors[network.pair]
        gradient = errors @ network.likes + (line_errors * (if_likes - if_not)) @ network.positive
        gradient[POSITIVE_LINE] += line_errors @ (network.strength * if_not)
        gradient[NEGATIVE_LINE] -= line_errors @ (network.strength * (1 - if_likes))
        return float(_softplus(-signs * log_odds).sum() + offsets @ offsets / 2), prior_std * gradient + offsets

    best = minimize(loss, np.zeros(len(prior_mean)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    return prior_mean + prior_std * best.x


def _labelled_part(networks: Sequence[GroundNetwork], labels: FloatArray) -> tuple[GroundNetwork, FloatArray]:
    """One network of the stories' labelled pairs and their lines, and those labels. No other atom bears on them."""
    likes, positive, pairs, counts = zip(*networks, strict=True)
    starts = np.cumsum([0, *(own.shape[0] for own in likes)])
    pair = np.concatenate([own + start for own, start in zip(pairs, starts, strict=False)])
    has_label = labels != 0
    lines, new_row = has_label[pair], np.cumsum(has_label) - 1
    likes, positive = vstack(likes, "csr")[has_label], vstack(positive, "csr")[lines]
    return GroundNetwork(likes, positive, new_row[pair[lines]], np.concatenate(counts)[lines]), labels[has_label]


def _softplus(values: FloatArray) -> FloatArray:
    """log(1 + exp(x)), several times faster than `np.logaddexp`."""
    return np.maximum(values, 0) + np.log1p(np.exp(-np.abs(values)))
