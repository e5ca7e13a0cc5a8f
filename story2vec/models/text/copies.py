"""Scripts that are drafts, editions, excerpts or copies of one another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from story2vec.arrays import FloatArray, IntArray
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
BLOCK_STORIES = 256


class Overlaps(NamedTuple):
    """Ordered pairs of stories that share shingles.

    Attributes:
        a, b: The rows of the two stories.
        shared: How many shingles they share.
        exclusive: The same count, but a shingle that n other stories have counts as 1/n.
    """

    a: IntArray
    b: IntArray
    shared: FloatArray
    exclusive: FloatArray


@memoized
def copy_groups(stories: Sequence[Story]) -> IntArray:
    """A number for each story, which near-copies share."""
    sketches = [story.features[WORDS]["shingles"] for story in stories]
    sizes, ranges = np.array([[len(sketch), sampled_range(sketch)] for sketch in sketches], float).T
    links = np.hstack([_links(overlaps, sizes, ranges) for overlaps in _overlaps(sketches)])
    graph = coo_array((np.ones(links.shape[1]), links), shape=(len(stories), len(stories)))
    return connected_components(graph, directed=False)[1]


def near_copies(stories: Sequence[Story]) -> list[list[str]]:
    """The ids of each group of stories that are near-copies."""
    groups = copy_groups(stories)
    repeated = np.flatnonzero(np.bincount(groups) > 1)
    return [[stories[row].id for row in np.flatnonzero(groups == group).tolist()] for group in repeated]


def _links(overlaps: Overlaps, sizes: FloatArray, ranges: FloatArray) -> IntArray:
    """(2, links) the pairs that are copies, given the size and the range of hashes of every story's sketch."""
    a, b, shared, exclusive = overlaps
    # A long script's sketch covers a narrower range of hashes, and two sketches are compared where both are complete.
    size_a, size_b = (sizes[side] * np.minimum(ranges[a], ranges[b]) / ranges[side] for side in (a, b))
    lengths = np.sqrt(size_a * size_b)
    linked = shared >= np.maximum(MIN_OVERLAP * lengths, np.minimum(lengths, MIN_SHARED))

    # A story has one source at most, or a short one made of stock phrases would join all the others together.
    borrowed = exclusive / np.maximum(size_a, 1) * (shared >= MIN_SHARED)
    sources = np.flatnonzero(borrowed >= MIN_BORROWED)
    sources = sources[np.lexsort([b[sources], -borrowed[sources]])]
    linked[sources[np.unique(a[sources], return_index=True)[1]]] = True
    return np.stack([a[linked], b[linked]])


def _overlaps(sketches: Sequence[IntArray]) -> Iterator[Overlaps]:
    """The overlaps, for a block of stories at a time, since most pairs in a corpus share some stock phrase."""
    uses = np.concatenate([sketch.astype(np.int64) << 32 | row for row, sketch in enumerate(sketches)])
    uses.sort()  # by shingle, and then by story
    shingles = uses.astype("<i8", copy=False).view("<u4")[1::2]
    is_repeat = np.concatenate([[False], shingles[1:] == shingles[:-1], [False]])
    uses = uses[(is_repeat[:-1] | is_repeat[1:])[: len(uses)]]  # Most shingles are in one story alone.
    sharers = np.unique_counts(uses >> 32).counts
    kept = sharers <= MAX_COPIES
    rows, sharers = uses.astype(np.int32)[np.repeat(kept, sharers)], sharers[kept]  # The low half is the story.
    starts = np.append(0, np.cumsum(sharers)).astype(np.int32)
    stories_of = csr_array((np.ones(len(rows), np.complex64), rows, starts), shape=(len(sharers), len(sketches)))
    shingles_of = stories_of.T.tocsr()
    # One product gives both counts, as its real and its imaginary part.
    shingles_of.data.imag = (1 / (sharers - 1)).astype(np.float32)[shingles_of.indices]
    for start in range(0, len(sketches), BLOCK_STORIES):
        pairs = (shingles_of[start : start + BLOCK_STORIES] @ stories_of).tocoo()
        apart = pairs.row + start != pairs.col
        yield Overlaps(pairs.row[apart] + start, pairs.col[apart], pairs.data.real[apart], pairs.data.imag[apart])
