"""Lotker's decision matrices: how each character rates each set of anchors."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import shortest_path

from story2vec.arrays import BoolArray, FloatArray

Anchors = Sequence[Sequence[int]]

TIE = 1e-9
"""Ratings whose ratio is this close to 1 are equal; the same path lengths summed in another order can differ."""


def metric_space(frequencies: FloatArray) -> FloatArray:
    """Shortest paths where an edge is 1/frequency long. Characters that nothing connects are infinitely far apart."""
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


def favourites(appeal: FloatArray) -> BoolArray:
    """Mark each row's greatest values: several in a tie, and none where no party has any appeal."""
    return (appeal >= appeal.max(axis=1, keepdims=True) * (1 - TIE)) & (appeal > 0)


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
            needed = np.sort(best_other / appeal[:, party])  # the factor above which each character comes over
        open_to_offers = needed[np.isfinite(needed) & (needed > 0)]
        if not len(open_to_offers):
            continue
        steps = np.concatenate([open_to_offers[:1] / 4, open_to_offers, open_to_offers[-1:] * 4])
        borders = np.sqrt(steps[:-1] * steps[1:])[steps[1:] > steps[:-1] * (1 + 4 * TIE)]
        excess = np.abs(np.searchsorted(needed, borders) - len(appeal) / parties)
        factors[party] = borders[np.lexsort((np.abs(np.log(borders / factors[party])), excess))[0]]
    return factors


def _lengths(frequencies: FloatArray) -> FloatArray:
    """SciPy reads a zero as no edge."""
    return np.divide(1, frequencies, out=np.zeros(frequencies.shape), where=frequencies > 0)
