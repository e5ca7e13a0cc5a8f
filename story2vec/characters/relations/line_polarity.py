"""The published Markov logic rules, from the polarity of words to that of lines to who likes whom.

Word(t, +w) ∧ Wpol(+w, p) ⇒ Lpol(t, p)
Line(t, speaker, listener) ∧ Lpol(t, "P") ⇒ Likes(speaker, listener)
Line(t, speaker, listener) ∧ Lpol(t, "N") ⇒ ¬Likes(speaker, listener)

A line t is one speech as heard by one neighbouring speaker. Its atom is true for "P" and false for "N".
"""

import numpy as np

from story2vec.arrays import Arrays, FloatArray
from story2vec.characters.relations.lexicon import Lexicon, afinn
from story2vec.characters.relations.markov_logic import Groundings, GroundNetwork, Prior, infer, probability
from story2vec.characters.relations.pairs import SentimentLines

RULES = {
    "likes": Prior(0.0, 0.5),
    "line is positive": Prior(0.0, 0.5),
    "positive line": Prior(0.2, 0.2),
    "negative line": Prior(0.2, 0.2),
    "any word": Prior(1.0, 0.5),
}
"""The first two are the unit clauses that set each predicate's base rate."""
LIKES, LINE_IS_POSITIVE, POSITIVE_LINE, NEGATIVE_LINE, ANY_WORD = range(len(RULES))
EACH_WORD = Prior(0.0, 0.5)
"""A word's weight is that of any word plus its own, so one that training never met still counts."""


class LinePolarity(SentimentLines):
    """One script's observed predicates."""

    @staticmethod
    def rules(lexicon: Lexicon | None) -> dict[str, Prior]:
        return RULES | {f"word {word}": EACH_WORD for word in sorted(lexicon or afinn())}

    def ground(self, scenes: FloatArray) -> GroundNetwork:
        """The first atoms are Likes of each pair, and the others Lpol of each line."""
        likes = np.arange(len(self.pairs))
        lines = len(likes) + np.arange(len(self.pair))
        words = self.words.tocoo()
        line, word = words.coords
        # Making "N" true is making "P" false, so a negative word is the same formula with the opposite sign.
        said = words.data * self.polarity[word]
        counts = scenes[self.scene]
        return GroundNetwork(
            len(likes) + len(lines),
            [
                Groundings.of(lambda likes: likes, [likes], LIKES),
                Groundings.of(lambda positive: positive, [lines], LINE_IS_POSITIVE),
                Groundings.of(lambda positive: positive, [lines[line]], ANY_WORD, said),
                Groundings.of(lambda positive: positive, [lines[line]], len(RULES) + word, said),
                Groundings.of(lambda positive, likes: not positive or likes, [lines, self.pair], POSITIVE_LINE, counts),
                Groundings.of(lambda positive, likes: positive or not likes, [lines, self.pair], NEGATIVE_LINE, counts),
            ],
        )

    def scores(self, weights: FloatArray, scenes: FloatArray) -> tuple[FloatArray, Arrays]:
        """The probability of Likes, and how many of the pair's lines are expected to be positive and negative."""
        likes, positive = np.split(probability(infer(self.ground(scenes), weights).log_odds), [len(self.pairs)])
        lines = {"positive lines": positive, "negative lines": 1 - positive}
        return likes, {name: np.bincount(self.pair, scenes[self.scene] * p, len(likes)) for name, p in lines.items()}
