"""How allies and opponents talk to each other, by word weights that were learned from films."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import FloatArray, IntArray
from story2vec.encoder.names import NOBODY
from story2vec.encoder.reading import Reading
from story2vec.encoder.words import tf_idf
from story2vec.lookup import Lookup

FEW_WORDS = 30
"""Two who exchange this many distinct words count half."""


@dataclass(frozen=True, eq=False)
class Tone:
    """A weight for each word of a vocabulary: above 0 if allies use it more than opponents do."""

    keys: IntArray
    idf: FloatArray
    weights: FloatArray

    @staticmethod
    @cache
    def shipped() -> "Tone":
        """The weights that benchmarks/relations.py learned."""
        with np.load(Path(__file__).with_name("tone.npz")) as arrays:
            return Tone(**arrays)

    @cached_property
    def vocabulary(self) -> Lookup:
        return Lookup(self.keys)

    def exchanges(self, reading: Reading) -> csr_array:
        """The TF-IDF of what a and b say to each other, without names, in row `a * reading.size + b` for a < b."""
        size, piece = reading.size, reading.tokens.piece
        spoken = np.flatnonzero((piece < reading.speeches) & ~reading.is_name)
        word = self.vocabulary(reading.tokens.key[spoken])
        a, b = np.sort([reading.speaker, reading.listener], axis=0)[:, piece[spoken]]
        kept = (word >= 0) & (a != NOBODY) & (b < size)
        cells = (a * size + b)[kept], word[kept]
        rows = csr_array((np.ones(kept.sum()), cells), (size * size, len(self.keys)))
        rows.data = tf_idf(rows, self.idf)
        return rows

    def warmth(self, reading: Reading) -> FloatArray:
        """(characters, characters). It is 0 for the script's ordinary pair, since its age and genre colour all talk."""
        exchanges = self.exchanges(reading)
        scores, counts = exchanges @ self.weights, np.diff(exchanges.indptr)
        known = counts / (counts + FEW_WORDS)
        upper = (known * (scores - scores @ known / (known.sum() + 1e-9))).reshape(reading.size, reading.size)
        return upper + upper.T
