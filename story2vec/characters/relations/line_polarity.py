"""The published Markov logic rules, from the polarity of words to that of lines to who likes whom.

Word(t, +w) ∧ Wpol(+w, p) ⇒ Lpol(t, p)
Line(t, speaker, listener) ∧ Lpol(t, "P") ⇒ Likes(speaker, listener)
Line(t, speaker, listener) ∧ Lpol(t, "N") ⇒ ¬Likes(speaker, listener)

A line t is one speech as heard by one neighbouring speaker. Its atom is true for "P" and false for "N".
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from story2vec.arrays import Arrays, FloatArray, logistic
from story2vec.characters.relations.lexicon import Lexicon, afinn
from story2vec.characters.relations.markov_logic import GroundNetwork, Prior, infer
from story2vec.characters.relations.pairs import SentimentLines

RULES = {
    "likes": Prior(0.0, 0.5),
    "positive line": Prior(0.2, 0.2),
    "negative line": Prior(0.2, 0.2),
    "line is positive": Prior(0.0, 0.5),
    "any word": Prior(1.0, 0.5),
}
"""`likes` and `line is positive` are the unit clauses that set each predicate's base rate."""
LINE_IS_POSITIVE, ANY_WORD = 3, 4
EACH_WORD = Prior(0.0, 0.5)
"""A word's weight is that of any word plus its own, so one that training never met still counts."""


class LinePolarity(SentimentLines):
    """One script's observed predicates."""

    @staticmethod
    def rules(lexicon: Lexicon | None) -> dict[str, Prior]:
        return RULES | {f"word {word}": EACH_WORD for word in sorted(lexicon or afinn())}

    @cached_property
    def network(self) -> GroundNetwork:
        """The whole story's network, in which every line counts once."""
        # Making "N" true is making "P" false, so a negative word is the same formula with the opposite sign.
        said = self.words * self.polarity
        shared = np.zeros((len(self.pair), len(RULES)))
        shared[:, LINE_IS_POSITIVE], shared[:, ANY_WORD] = 1, said.sum(axis=1)
        positive = hstack([csr_array(shared), said], "csr")
        likes = csr_array(np.ones((len(self.pairs), 1)))
        likes.resize(len(self.pairs), positive.shape[1])
        return GroundNetwork(likes, positive, self.pair, np.ones(len(self.pair)))

    def scores(self, weights: FloatArray, scenes: FloatArray) -> tuple[FloatArray, Arrays]:
        """The probability of Likes, and how many of the pair's lines are expected to be positive and negative."""
        log_odds, if_likes, if_not = infer(self.network._replace(strength=scenes[self.scene]), weights)
        likes = logistic(log_odds)
        positive = if_not + likes[self.pair] * (if_likes - if_not)
        lines = {"positive lines": positive, "negative lines": 1 - positive}
        return likes, {name: np.bincount(self.pair, scenes[self.scene] * p, len(likes)) for name, p in lines.items()}
