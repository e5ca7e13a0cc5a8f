"""Decision matrices, Lotker's two and ours: how each character rates each set of anchors."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import shortest_path

from story2vec.arrays import BoolArray, FloatArray

Anchors = Sequence[Sequence[int]]

TIE_TOLERANCE = 1e-9
"""Ratings whose ratio is this close to 1 are equal; the same path lengths summed in another order can differ."""
DAMPING = 0.97
"""The share of an allegiance that passes from one character to the next."""


def metric_space(frequencies: FloatArray) -> FloatArray:
    """The distances between characters, where an edge is 1/frequency long.

    Args:
        frequencies: (characters, characters), as `frequency_graph` gives them.

    Returns:
        (characters, characters) the shortest paths, which are infinite where nothing connects two.
    """
    return shortest_path(_lengths(frequencies))


def distances_to(frequencies: FloatArray, anchors: Anchors) -> FloatArray:
    """The Voronoi decision matrix, (characters, parties): the distance to each party's nearest anchor."""
    backwards = _lengths(frequencies).T
    return np.column_stack([shortest_path(backwards, indices=list(party)).min(axis=0) for party in anchors])


def votes_for(frequencies: FloatArray, anchors: Anchors) -> FloatArray:
    """The voting decision matrix, (characters, parties): the chance that a walk reaches each party's anchors first.

    The walk follows an edge in proportion to its frequency. One that can reach no anchor votes for nobody.
    """
    votes = np.zeros((len(frequencies), len(anchors)))
    for column, party in enumerate(anchors):
        votes[list(party), column] = 1
    is_anchor = votes.any(axis=1)
    voters = np.isfinite(distances_to(frequencies, anchors)).any(axis=1) & ~is_anchor
    steps = frequencies[voters] / frequencies[voters].sum(axis=1, keepdims=True)
    votes[voters] = np.linalg.solve(np.eye(voters.sum()) - steps[:, voters], steps[:, is_anchor] @ votes[is_anchor])
    return np.where(votes > 1e-14, votes, 0)


def leanings_to(frequencies: FloatArray, liking: FloatArray, anchors: Anchors) -> FloatArray:
    """The allegiance decision matrix, (characters, parties): from -1, against a party, to 1, for it.

    Each party's anchors spread one unit over a signed graph, as in Zhou and others' label spreading. It passes to a
    friend as it is and to an enemy with its sign turned. A row's sizes add up to 1, or to 0 where nothing arrives.

    Args:
        frequencies: How much each two talk.
        liking: How each feels about each other, from -1 to 1.
        anchors: Each party's, by number.
    """
    weights = (liking + liking.T) * np.sqrt(1 + (frequencies + frequencies.T) / 2)
    scale = np.sqrt(np.abs(weights).sum(axis=1)).clip(min=TIE_TOLERANCE)
    seeds = np.zeros((len(weights), len(anchors)))
    for column, party in enumerate(anchors):
        seeds[list(party), column] = 1 / len(party)
    spread = np.linalg.solve(np.eye(len(weights)) - DAMPING * weights / np.outer(scale, scale), seeds)
    spread = np.where(seeds.any(axis=1, keepdims=True), seeds, spread)
    return spread / np.abs(spread).sum(axis=1, keepdims=True).clip(min=1e-300)


def favourites(appeal: FloatArray) -> BoolArray:
    """Mark each row's greatest values: several in a tie, and none where no party has any appeal."""
    return (appeal >= appeal.max(axis=1, keepdims=True) * (1 - TIE_TOLERANCE)) & (appeal > 0)


def balancing_factors(appeal: FloatArray) -> FloatArray:
    """A factor for each party's appeal that makes the parties as even as their ties allow.

    With two parties the border moves to the median of the ratio of their appeals. With k parties, each in turn
    moves its border to the quantile that leaves it a k-th of the characters. Anchors never change sides.
    """
    appeal = appeal[appeal.max(axis=1) > 0]
    parties = appeal.shape[1]
    factors = np.ones(parties)
    for party in list(range(parties)) * 20:
        best_other = np.delete(appeal * factors, party, axis=1).max(axis=1)
        with np.errstate(divide="ignore"):
            needed = np.sort(best_other / appeal[:, party])  # Above this factor, each comes over.
        open_to_offers = needed[np.isfinite(needed) & (needed > 0)]
        if not len(open_to_offers):
            continue
        steps = np.concatenate([open_to_offers[:1] / 4, open_to_offers, open_to_offers[-1:] * 4])
        borders = np.sqrt(steps[:-1] * steps[1:])[steps[1:] > steps[:-1] * (1 + 4 * TIE_TOLERANCE)]
        excess = np.abs(np.searchsorted(needed, borders) - len(appeal) / parties)
        factors[party] = borders[np.lexsort((np.abs(np.log(borders / factors[party])), excess))[0]]
    return factors


def _lengths(frequencies: FloatArray) -> FloatArray:
    """The edges' lengths, with zero where there is no edge, as SciPy wants them."""
    return np.divide(1, frequencies, out=np.zeros(frequencies.shape), where=frequencies > 0)
