"""Sentiment by random indexing, as in the study of The Simpsons."""

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import Arrays, FloatArray
from story2vec.characters.relations.lexicon import Lexicon
from story2vec.characters.relations.markov_logic import Prior
from story2vec.characters.relations.pairs import SentimentLines
from story2vec.script import Script

DIMENSIONS = 2**18
"""One word's cosine with all positive words is about 0.03, and chance overlaps add about 1/sqrt(DIMENSIONS)."""
NONZEROS = 8


class RandomIndexing(SentimentLines):
    """What each character says next to each other, as a sum of the random vectors of its sentiment words."""

    def __init__(self, script: Script, lexicon: Lexicon | None) -> None:
        super().__init__(script, lexicon)
        self.indices = random_indices(len(self.polarity))
        poles = {"positive": (self.polarity > 0) @ self.indices, "negative": (self.polarity < 0) @ self.indices}
        self.poles = {name: pole / np.linalg.norm(pole) for name, pole in poles.items()}

    @staticmethod
    def rules(lexicon: Lexicon | None) -> dict[str, Prior]:
        """There is nothing to learn."""
        return {}

    def scores(self, weights: FloatArray, scenes: FloatArray) -> tuple[FloatArray, Arrays]:
        """The cosine with the positive words minus that with the negative words; 0 where no listed word was said."""
        lines = np.arange(len(self.pair))
        lines_of_pairs = csr_array((scenes[self.scene], (self.pair, lines)), shape=(len(self.pairs), len(lines)))
        vectors = lines_of_pairs @ self.words @ self.indices
        lengths = np.sqrt((vectors * vectors).sum(axis=1))
        cosines = {name: vectors @ pole / np.where(lengths > 0, lengths, 1) for name, pole in self.poles.items()}
        return cosines["positive"] - cosines["negative"], cosines


def random_indices(words: int) -> csr_array:
    """(words, DIMENSIONS): a few +1 and -1 in each row, the same in every run."""
    random = np.random.default_rng(0)
    signs = random.choice([-1.0, 1.0], words * NONZEROS)
    places = np.repeat(np.arange(words), NONZEROS), random.integers(DIMENSIONS, size=words * NONZEROS)
    return csr_array((signs, places), shape=(words, DIMENSIONS))
