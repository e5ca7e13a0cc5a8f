"""Stories as rows of word counts over a vocabulary."""

import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.lookup import Lookup
from story2vec.models.memo import memoized
from story2vec.models.text.words import WORDS

MIN_WORDS = 5
FEW_ROWS = 5


class WordIds(NamedTuple):
    """All the words of some stories, numbered once so that each vocabulary is matched to them by indexing."""

    keys: IntArray
    """(words,) sorted. A word's id is its place here."""
    document_counts: IntArray
    """(words,) how many of the stories use each."""
    by_story: list[IntArray]
    """The ids of each story's words, in the order of its own keys."""


@memoized
def word_ids(stories: Sequence[Story]) -> WordIds:
    by_story = [story.features[WORDS]["keys"] for story in stories]
    keys, document_counts = np.unique(np.concatenate([np.zeros(0, np.uint64), *by_story]), return_counts=True)
    return WordIds(keys, document_counts, list(map(Lookup(keys), by_story)))


class Row(NamedTuple):
    places: IntArray
    """The places of the story's words in the vocabulary."""
    counts: FloatArray
    coverage: float
    """The share of the story's distinct words that the vocabulary has, or 0 if they are too few to judge it by."""

    def only(self, is_wanted: BoolArray) -> "Row":
        """The row without the words of the vocabulary that are not wanted."""
        (kept,) = is_wanted.take(self.places).nonzero()
        return Row(self.places[kept], self.counts[kept], self.coverage)

    def tfidf(self, weights: FloatArray) -> FloatArray:
        """log(1 + count) times each word's weight, scaled to length 1."""
        return unit_rows(np.log1p(self.counts) * weights.take(self.places))


def rows_of(stories: Sequence[Story], keys: IntArray) -> list[Row]:
    """Each story's row over the words that have these keys."""
    words = word_ids(stories)
    place_of = Lookup(keys)(words.keys)
    rows = []
    for story, ids in zip(stories, words.by_story, strict=True):
        places = place_of.take(ids)
        (found,) = (places >= 0).nonzero()
        counts = story.features[WORDS]["counts"].take(found).astype(np.float32)
        rows.append(Row(places.take(found), counts, len(found) / len(ids) if len(found) >= MIN_WORDS else 0))
    return rows


def products(rows: Sequence[Row], values_of: Callable[[Row], FloatArray], table: np.ndarray) -> FloatArray:
    """(rows, columns): the product of each row's values with a table that has a row for every word."""
    if len(rows) > FEW_ROWS and table.dtype == np.float16:
        table = table.astype(np.float32)  # This conversion is slow, so it is not repeated for each row.
    # Each row is multiplied alone, so that a story's vector does not depend on the others, even in its rounding.
    return np.array(
        [
            values_of(row).astype(np.float32) @ table.take(row.places, axis=0).astype(np.float32, copy=False)
            for row in rows
        ]
    )


def words_checksum(story: Story) -> int:
    """A checksum of the words that a story uses, by which a fitted view recognises it."""
    return zlib.crc32(story.features[WORDS]["keys"].tobytes())
