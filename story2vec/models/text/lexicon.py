"""The words that a model may keep of a story, and the compact form in which it keeps them."""

import zlib
from functools import cached_property
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.models.text.words import word_keys

MAX_KEPT = 2000
"""A feature has about 3,000 shared words. Those left out are the commonest of the words that it uses once."""
MAX_TERMS = 200
MIN_TERM_IDF = 0.5


class Bag(NamedTuple):
    """Single words with no order, as places in a `Lexicon`."""

    places: IntArray
    """The words' places, in ascending order."""
    levels: IntArray
    """Each word's count, as the nearest power of two."""

    @classmethod
    def of(cls, places: IntArray, counts: FloatArray) -> "Bag":
        """What is kept of a story that uses the words at some places so many times each."""
        # Sorting a count and a place as one number is far quicker than sorting by two.
        kept = np.sort(counts.astype(np.int64) << 32 | places)[-MAX_KEPT:]
        kept = np.sort(kept << 32 | kept >> 32)
        return cls((kept >> 32).astype(np.int32), np.rint(np.log2(kept & 0xFFFFFFFF)).astype(np.uint8))

    @property
    def counts(self) -> FloatArray:
        return np.exp2(self.levels, dtype=np.float32)

    def packed(self) -> np.ndarray:
        """About a byte a word: each byte of the gaps between places is compressed apart, and then the levels."""
        gaps = np.diff(self.places, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4)
        packer = zlib.compressobj(wbits=-15, strategy=zlib.Z_RLE)
        planes = [*gaps.T, self.levels.astype(np.uint8)]
        blocks = [packer.compress(plane.tobytes()) + packer.flush(zlib.Z_BLOCK) for plane in planes]
        return np.frombuffer(b"".join(blocks) + packer.flush(), np.uint8)

    @classmethod
    def unpacked(cls, piece: np.ndarray) -> "Bag":
        planes = np.frombuffer(zlib.decompress(piece.tobytes(), wbits=-15), np.uint8).reshape(5, -1)
        return cls(planes[:4].T.copy().view("<u4").ravel().cumsum(dtype=np.int32), planes[4])


class Lexicon:
    """The words that several of a corpus's scripts use, the most widely used first.

    Args:
        spellings: The words of a content view in UTF-8, between spaces. One that may not be kept is empty.
        idf: The inverse document frequency of each.
        rare_spellings, rare_idf: The same for words that are too rare to be a reason for a match.
    """

    ARRAYS = ("spellings_", "idf_", "rare_spellings_", "rare_idf_")
    """The names under which a content view saves the four arguments."""

    def __init__(
        self, spellings: np.ndarray, idf: FloatArray, rare_spellings: np.ndarray, rare_idf: FloatArray
    ) -> None:
        words = np.array(spellings.tobytes().decode().split(" ") + rare_spellings.tobytes().decode().split(), object)
        common, idf = len(idf), np.concatenate([idf, rare_idf])
        order = np.argsort(idf, kind="stable")
        order = order[words[order] != ""]
        self.words, self.idf = words[order], idf[order]
        self._term_weights = self.idf * ((order < common) & (self.idf > MIN_TERM_IDF))

    @cached_property
    def place_of(self) -> dict[str, int]:
        return dict(zip(self.words.tolist(), range(len(self.words)), strict=True))

    @cached_property
    def keys(self) -> IntArray:
        return word_keys(self.words.tolist())

    def typical(self, bag: Bag) -> list[str]:
        """A story's most typical words by TF-IDF, best first."""
        values = np.log1p(bag.counts) * self._term_weights[bag.places]
        best = np.argsort(-values, kind="stable")[: min(MAX_TERMS, np.count_nonzero(values))]
        return self.words[bag.places[best]].tolist()
