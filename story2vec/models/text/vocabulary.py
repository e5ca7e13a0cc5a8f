"""The words that a corpus shares, and its stories as weighted counts of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import FloatArray, IntArray
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.models.text.copies import copy_groups
from story2vec.models.text.languages import mostly_english
from story2vec.models.text.noise import is_noise
from story2vec.models.text.rows import MIN_WORDS, Row, WordIds, word_ids
from story2vec.models.text.words import WORDS, locate

NAME_SHARE = 0.2
"""A word is a name everywhere once it is only a name in this share of the scripts that hold it."""
MIN_COVERAGE = 0.2
"""A story with less than this share of the corpus's median coverage is in another language."""
NOISE_CHECK_FACTOR = 2
"""More words than are wanted are checked for noise, since a rare spelling can show a common one to be regional."""


class Vocabulary(NamedTuple):
    """Words in the order of their keys."""

    keys: IntArray
    words: list[str]
    document_counts: IntArray
    """How many scripts use each. Near-copies count as one."""
    scripts: int
    noise: IntArray
    """The keys of the widely used words that were left out as noise."""

    @property
    def idf(self) -> FloatArray:
        return np.log((self.scripts + 1) / self.document_counts).astype(np.float32)


def shared_words(stories: Sequence[Story], size: int, known_noise: IntArray | None = None) -> Vocabulary:
    """The most widely used words, without names and noise. A word of only one script, or of its drafts, is never one.

    `known_noise` holds the keys of words that a larger corpus showed to be noise. Raises `UnsupportedCorpusError` if
    too few words are left.
    """
    numbered, groups = word_ids(stories), copy_groups(stories)
    keys, document_counts, by_story = numbered.keys, numbered.document_counts.copy(), numbered.by_story
    for group in np.flatnonzero(np.bincount(groups) > 1):
        ids, drafts = np.unique(
            np.concatenate([by_story[n] for n in np.flatnonzero(groups == group)]), return_counts=True
        )
        document_counts[ids] -= drafts - 1
    places, found = locate(np.concatenate([story.features[WORDS]["names"] for story in stories]), keys)
    name_counts = np.bincount(places[found], minlength=len(keys))
    usable = np.flatnonzero((document_counts > 1) & (name_counts < NAME_SHARE * (document_counts + name_counts)))
    if known_noise is not None:
        usable = usable[~np.isin(keys[usable], known_noise)]
    if len(usable) < MIN_WORDS:
        raise UnsupportedCorpusError("the stories share too few words." if len(keys) else "the stories have no words.")

    likely = np.sort(usable[np.argsort(-document_counts[usable], kind="stable")[: NOISE_CHECK_FACTOR * size]])
    keys, document_counts, words = keys[likely], document_counts[likely], _spellings(likely, stories, numbered)
    counts = np.zeros(len(numbered.keys))
    for story, ids in zip(stories, by_story, strict=True):
        np.add.at(counts, ids, story.features[WORDS]["counts"].astype(float))
    clean = np.flatnonzero(~is_noise(words, counts[likely], mostly_english(stories)))
    chosen = np.sort(clean[np.argsort(-document_counts[clean], kind="stable")[:size]])
    words = [words[place] for place in chosen]
    return Vocabulary(keys[chosen], words, document_counts[chosen], groups.max() + 1, np.delete(keys, clean))


def min_coverage(rows: Sequence[Row]) -> float:
    """The coverage that a story needs to be read, by the standard of a corpus."""
    if not (coverages := [row.coverage for row in rows if row.coverage]):
        raise UnsupportedCorpusError("the stories share too few words.")
    return MIN_COVERAGE * float(np.median(coverages))


def tfidf_matrix(rows: Sequence[Row], weights: FloatArray) -> csr_array:
    """(stories, words)."""
    starts = np.cumsum([0, *(len(row.places) for row in rows)], dtype=np.int32)
    values = np.concatenate([row.tfidf(weights) for row in rows], dtype=np.float32)
    return csr_array(
        (values, np.concatenate([row.places for row in rows], dtype=np.int32), starts), (len(rows), len(weights))
    )


def _spellings(wanted: IntArray, stories: Sequence[Story], numbered: WordIds) -> list[str]:
    """The words that have these ids, each from the first story that uses it."""
    keys, _, by_story = numbered
    words, is_missing = np.empty(len(keys), object), np.zeros(len(keys), bool)
    is_missing[wanted] = True
    for story, ids in zip(stories, by_story, strict=True):
        if (new := np.flatnonzero(is_missing.take(ids))).size:
            spellings = story.features[WORDS]["spellings"].tobytes()
            edges = np.flatnonzero(np.frombuffer(b" " + spellings + b" ", np.uint8) == ord(" "))
            spans = zip(edges[new].tolist(), (edges[new + 1] - 1).tolist(), strict=True)
            words[ids[new]] = [spellings[start:end].decode() for start, end in spans]
            is_missing[ids[new]] = False
    return words[wanted].tolist()
