"""Scripts that are drafts, editions, excerpts or copies of one another."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from story2vec.arrays import IntArray
from story2vec.corpus.story import Story
from story2vec.models.memo import memoized
from story2vec.models.text.shingles import sampled_range
from story2vec.models.text.words import WORDS

MIN_OVERLAP = 0.1
"""Two scripts are copies if they share this much of their shingles. Unrelated screenplays share under 0.01."""
MIN_BORROWED = 0.04
"""An excerpt or a rewrite has at least this much of its shingles from its source."""
MIN_SHARED = 3
"""Fewer sampled shingles than this may be one stock phrase."""
MAX_COPIES = 200
"""A shingle that more scripts have is a stock phrase, and comparing all those scripts would take quadratic time."""


@memoized
def copy_groups(stories: Sequence[Story]) -> IntArray:
    """A number for each story, which near-copies share."""
    sketches = [story.features[WORDS]["shingles"] for story in stories]
    sizes, ranges = np.array([[len(sketch), sampled_range(sketch)] for sketch in sketches], float).T
    a, b, shared, exclusive = _shared_shingles(sketches)
    # A long script's sketch covers a narrower range of hashes, and two sketches are compared where both are complete.
    size_a, size_b = (sizes[side] * np.minimum(ranges[a], ranges[b]) / ranges[side] for side in (a, b))
    lengths = np.sqrt(size_a * size_b)
    linked = shared >= np.maximum(MIN_OVERLAP * lengths, np.minimum(lengths, MIN_SHARED))

    # A story has one source at most, or a short one made of stock phrases would join all the others together.
    borrowed = exclusive / np.maximum(size_a, 1) * (shared >= MIN_SHARED)
    most = np.zeros(len(stories))
    np.maximum.at(most, a, borrowed)
    candidates = np.flatnonzero((borrowed >= MIN_BORROWED) & (borrowed == most[a]))
    linked[candidates[np.unique(a[candidates], return_index=True)[1]]] = True

    links = coo_array((np.ones(linked.sum()), (a[linked], b[linked])), shape=(len(stories), len(stories)))
    return connected_components(links, directed=False)[1]


def near_copies(stories: Sequence[Story]) -> list[list[str]]:
    """The ids of each group of stories that are near-copies."""
    groups = copy_groups(stories)
    repeated = np.flatnonzero(np.bincount(groups) > 1)
    return [[stories[row].id for row in np.flatnonzero(groups == group).tolist()] for group in repeated]


def _shared_shingles(sketches: Sequence[IntArray]) -> tuple[np.ndarray, ...]:
    """Each ordered pair of stories that share shingles, as two arrays of rows, and two counts for each pair.

    The first count is of the shared shingles. In the second, a shingle that n other stories have counts 1/n.
    """
    uses = np.concatenate([sketch.astype(np.int64) << 32 | row for row, sketch in enumerate(sketches)])
    uses.sort()  # by shingle, and then by story
    shingles = uses.astype("<i8", copy=False).view("<u4")[1::2]
    is_repeat = np.concatenate([[False], shingles[1:] == shingles[:-1], [False]])
    uses = uses[(is_repeat[:-1] | is_repeat[1:])[: len(uses)]]  # Most shingles are in one story alone.
    sharers = np.unique_counts(uses >> 32).counts
    kept = sharers <= MAX_COPIES
    rows, sharers = uses[np.repeat(kept, sharers)] & 0xFFFFFFFF, sharers[kept]
    columns = np.repeat(np.arange(len(sharers)), sharers)
    has = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(sketches), len(sharers)))
    split = csr_array((1 / (sharers[has.indices] - 1), has.indices, has.indptr), shape=has.shape)
    shared, exclusive = ((left @ has.T).sorted_indices().tocoo() for left in (has, split))
    apart = shared.row != shared.col
    return shared.row[apart], shared.col[apart], shared.data[apart], exclusive.data[apart]
