"""Which scenes of two drafts are the same scenes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, compress, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.networks.turns import spans
from story2vec.revisions.passages import Passage

HEADING_WEIGHT = 0.15
"""The heading's weight in the similarity of two scenes."""
CONTEXT_WEIGHT = 0.1
"""What a pair gains, on each side, where the nearest paired scenes are a pair too."""
THRESHOLDS = (0.8, 0.6, 0.45, 0.33)
"""Sure pairs are made first, and give context to the less sure. No pair scores less than the last."""
MIN_MARGIN = 0.03
"""A pair with a rival this close waits until the scenes around it have been paired."""
MIN_CONTAINED, MIN_PHRASES = 0.6, 2
"""A scene is part of another if this share of its three-word phrases, and this many, are found there."""
MIN_ECHOES, MIN_ECHO_SHARE, ECHO_WEIGHT = 4, 0.015, 0.25
"""Two scenes echo where they share so many four-word phrases that no other scene has. This is what remains of a scene
that was written afresh around a few of its lines, and it adds that weight to their similarity."""
MIN_REVISION_SIMILARITY = 0.3
"""If the median pair of scenes is less similar than this, the second draft was written afresh."""
MIN_ANCHORED_SHARE = 0.1
"""With fewer of the scenes paired, the drafts may be different scripts, and their order says nothing."""
LOOSE_QUANTILE = 0.98
"""In a draft written afresh, two scenes in the same place are a pair if they are more alike than this share of all."""


class Link(NamedTuple):
    """The indices of a scene in each draft. One side has several where a scene was split or merged."""

    a: list[int]
    b: list[int]


class Alignment(NamedTuple):
    """The scenes that both drafts have."""

    links: list[Link]
    """They are in the order of the second draft."""
    is_afresh: bool
    """Whether even the linked scenes share little wording, so that many others will have been missed."""


def align(a: Sequence[Passage], b: Sequence[Passage]) -> Alignment:
    """Link the scenes that both drafts have, wherever they stand."""
    echoes, similarities = _echoes(a, b), _similarities(a, b)
    partners = _pair(similarities + ECHO_WEIGHT * echoes)
    links = [Link([i], [j]) for i, j in enumerate(partners.tolist()) if j >= 0]
    is_afresh = bool(links) and median(similarities[i, j] for (i,), (j,) in links) < MIN_REVISION_SIMILARITY
    _attach_pieces(links, a, b, echoes)
    _attach_pieces([Link(link.b, link.a) for link in links], b, a, echoes.T)  # These share their lists with `links`.
    if is_afresh and len(links) >= MIN_ANCHORED_SHARE * min(len(a), len(b)):
        links += list(_loose_links(links, a, b))
    return Alignment(sorted(links, key=lambda link: link.b), bool(is_afresh))


def in_order(places: Sequence[int], sizes: Sequence[int]) -> BoolArray:
    """The longest increasing subsequence, and of equals the one of greatest size. The rest is what moved."""
    place, weights = np.array(places), 1 + np.array(sizes) / (sum(sizes) + 1)
    best, previous = np.zeros(len(places)), np.full(len(places), -1)
    for n in range(len(places)):
        earlier = best[:n] * (place[:n] < place[n])
        if earlier.any():
            previous[n] = earlier.argmax()
        best[n] = weights[n] + earlier.max(initial=0)
    kept, n = np.zeros(len(places), bool), int(best.argmax()) if places else -1
    while n >= 0:
        kept[n], n = True, previous[n]
    return kept


def _similarities(a: Sequence[Passage], b: Sequence[Passage]) -> FloatArray:
    """The similarity of each scene of a to each of b, by the words and word pairs of their headings and bodies."""
    headings, bodies = (
        _cosines([chain(words, pairwise(words)) for words in part], len(a)) for part in zip(*a, *b, strict=True)
    )
    both_empty = np.outer([not scene.body for scene in a], [not scene.body for scene in b])
    return HEADING_WEIGHT * headings + (1 - HEADING_WEIGHT) * np.where(both_empty, headings**2, bodies)


def _cosines(documents: Sequence[Iterable[Hashable]], split: int) -> FloatArray:
    """The cosines of the documents before `split` with those after it, each as a set of terms weighted by idf."""
    numbers: dict[Hashable, int] = {}
    rows = [[numbers.setdefault(term, len(numbers)) for term in dict.fromkeys(terms)] for terms in documents]
    columns, sizes = np.fromiter(chain.from_iterable(rows), np.int64), [len(row) for row in rows]
    row = np.repeat(np.arange(len(rows)), sizes)
    # A term that is in one scene of each draft is as rare as a shared term can be.
    idf = np.log1p(len(rows) / np.maximum(np.bincount(columns), 2))[columns]
    weights = (idf / np.sqrt(np.bincount(row, idf**2))[row]).astype(np.float32)
    # An inverted index of the later documents does a sparse product's work, in less time than SciPy takes to load.
    bounds, cosines = np.cumsum([0, *sizes]), np.zeros((split, len(rows) - split), np.float32)
    postings = bounds[split] + np.argsort(columns[bounds[split] :], kind="stable")
    counts = np.bincount(columns[postings], minlength=len(numbers))
    starts = counts.cumsum() - counts
    for document, (first, last) in enumerate(pairwise(bounds[: split + 1])):
        own, found = spans(starts[columns[first:last]], counts[columns[first:last]])
        products = weights[first + own] * weights[postings[found]]
        cosines[document] = np.bincount(row[postings[found]] - split, products, cosines.shape[1])
    return cosines


def _echoes(a: Sequence[Passage], b: Sequence[Passage]) -> BoolArray:
    """Which pairs of scenes echo each other, as (scenes of a, scenes of b)."""
    places_a, places_b = _unique_phrases(a), _unique_phrases(b)
    counts = Counter((scene, places_b[phrase]) for phrase, scene in places_a.items() if phrase in places_b)
    echoes = np.zeros((len(a), len(b)), bool)
    for (i, j), count in counts.items():
        echoes[i, j] = count >= max(MIN_ECHOES, MIN_ECHO_SHARE * min(len(a[i].body), len(b[j].body)))
    return echoes


def _unique_phrases(scenes: Sequence[Passage]) -> dict[tuple[str, ...], int]:
    """The scene of each four-word phrase that only one scene has."""
    places: dict[tuple[str, ...], int] = {}
    repeated = set()
    for number, scene in enumerate(scenes):
        own = dict.fromkeys(_phrases(scene.body, 4), number)
        repeated |= own.keys() & places.keys()
        places |= own
    return {phrase: scene for phrase, scene in places.items() if phrase not in repeated}


def _pair(similarities: FloatArray) -> IntArray:
    """The partner in b of each scene of a, or -1. Scenes are paired when each is the other's best."""
    partners = np.full(len(similarities), -1)
    for threshold in THRESHOLDS:
        while len(found := _best_pairs(similarities, partners, threshold)):
            partners[found[:, 0]] = found[:, 1]
    return partners


def _best_pairs(similarities: FloatArray, partners: IntArray, threshold: float) -> IntArray:
    """The next pairs to make, (pairs, 2): those without a close rival, or if there are none, the rest."""
    rows, columns = np.flatnonzero(partners < 0), np.setdiff1d(np.arange(similarities.shape[1]), partners)
    if not len(rows) or not len(columns):
        return np.zeros((0, 2), int)
    scores = similarities[np.ix_(rows, columns)] + _context(partners, rows, columns, similarities.shape[1])
    column = scores.argmax(axis=1)
    best = scores.max(axis=1)
    chosen = (scores.argmax(axis=0)[column] == np.arange(len(rows))) & (best >= threshold)
    rivals = (scores > best[:, None] - MIN_MARGIN).sum(axis=1)
    rivals += (scores > scores.max(axis=0) - MIN_MARGIN).sum(axis=0)[column]
    if (sure := chosen & (rivals == 2)).any():
        chosen = sure
    return np.column_stack([rows[chosen], columns[column[chosen]]])


def _context(partners: IntArray, rows: IntArray, columns: IntArray, scenes_of_b: int) -> FloatArray:
    """What each unpaired (row, column) gains from following, or leading to, the same paired scene in both drafts."""
    paired = np.flatnonzero(partners >= 0)
    anchors_a = np.concatenate([[-1], paired, [len(partners)]])  # The starts are a pair, and so are the ends.
    opposite = np.concatenate([[-1], partners[paired], [scenes_of_b]])
    anchors_b = np.sort(opposite)
    next_a, next_b = np.searchsorted(anchors_a, rows), np.searchsorted(anchors_b, columns)
    gain = np.zeros((len(rows), len(columns)), np.float32)
    for near_a, near_b in ((next_a - 1, next_b - 1), (next_a, next_b)):
        shift = np.abs(np.subtract.outer(rows - anchors_a[near_a], columns - anchors_b[near_b]))
        gain += np.equal.outer(opposite[near_a], anchors_b[near_b]) * (0.6 + 0.4 / (1 + shift))
    return CONTEXT_WEIGHT * gain


def _attach_pieces(links: Sequence[Link], a: Sequence[Passage], b: Sequence[Passage], echoes: BoolArray) -> None:
    """Add to each link the unlinked scenes beside it in `a` whose words have gone into its scene in `b`."""
    taken = {scene for link in links for scene in link.a}
    for link in links:
        if len(link.b) > 1 or {link.a[0] - 1, link.a[-1] + 1} <= taken:
            continue
        spare = _phrases(b[link.b[0]].words) - _phrases(a[link.a[0]].words)
        for step in (1, -1):
            scene = link.a[-1 if step > 0 else 0] + step
            while 0 <= scene < len(a) and scene not in taken:
                if not echoes[scene, link.b[0]] and not _is_within(a[scene], spare):
                    break
                spare -= _phrases(a[scene].words)
                taken.add(scene)
                link.a.insert(len(link.a) if step > 0 else 0, scene)
                scene += step


def _loose_links(links: Sequence[Link], a: Sequence[Passage], b: Sequence[Passage]) -> Iterator[Link]:
    """Pair the scenes between the same two links by their single words. Each new pair divides its gap in two."""
    scores = _cosines([scene.words for scene in (*a, *b)], len(a))
    floor = np.quantile(scores, LOOSE_QUANTILE)
    for link in links:
        scores[link.a], scores[:, link.b] = 0, 0
    anchors = compress(links, in_order([link.b[0] for link in links], [1] * len(links)))
    corners = [(-1, -1), *((link.a[0], link.b[0]) for link in anchors), scores.shape]
    gaps = list(pairwise(corners))
    while gaps:
        start, end = gaps.pop()
        block = scores[start[0] + 1 : end[0], start[1] + 1 : end[1]]
        if block.max(initial=0) > floor:
            i, j = (np.argwhere(block == block.max())[0] + start + 1).tolist()
            yield Link([i], [j])
            gaps += [(start, (i, j)), ((i, j), end)]


def _is_within(passage: Passage, phrases: Counter[tuple[str, ...]]) -> bool:
    """Whether the phrases cover a passage. Its heading may be missing, as after a merge, or be read as action."""
    return any(
        (own & phrases).total() >= max(MIN_CONTAINED * own.total(), MIN_PHRASES)
        for own in map(_phrases, (passage.body, passage.words))
    )


def _phrases(words: Sequence[str], length: int = 3) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(length)), strict=False))
