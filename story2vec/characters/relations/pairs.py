"""The ordered pairs of characters that get a score, and the lines that they exchange."""

from collections.abc import Iterable

import numpy as np

from story2vec.characters.relations.lexicon import Lexicon, lexicon_for, word_counts
from story2vec.errors import UnsupportedStoryError
from story2vec.networks import extract_network
from story2vec.networks.turns import Turns
from story2vec.script import Script

MAX_PAIRS = 100_000
"""This is over ten times as many as ten seasons of a sitcom have."""


class Pairs:
    """Every two characters who speak in one scene, both ways, and any further (source, target) pairs."""

    def __init__(self, script: Script, further: Iterable[tuple[str, str]] = ()) -> None:
        together = extract_network(script, "cooccurrence")
        self.characters = together.characters
        self.numbers = {name: number for number, name in enumerate(self.characters)}
        shared_scenes = together.matrix().astype(int)
        scored = shared_scenes > 0
        for source, target in further:
            scored[self.numbers[source], self.numbers[target]] |= source != target
        self.source, self.target = np.nonzero(scored)
        if not len(self):
            raise UnsupportedStoryError(f"no two characters of {script.id} speak in one scene, so it has no relations.")
        if len(self) > MAX_PAIRS:
            raise UnsupportedStoryError(
                f"{script.id} has {len(self):,} pairs of characters, and the limit is {MAX_PAIRS:,}. "
                "Check that the scene breaks were read, or split the script."
            )
        self.shared_scenes = shared_scenes[self.source, self.target]
        self.rows = np.full(scored.shape, -1)
        """(characters, characters): the position of each pair, or -1."""
        self.rows[self.source, self.target] = np.arange(len(self))

    def __len__(self) -> int:
        return len(self.source)

    def row(self, source: str, target: str) -> int:
        return int(self.rows[self.numbers[source], self.numbers[target]])


class SentimentLines:
    """The sentiment words of each line, which is one speech as heard by whoever speaks just before or after it.

    Attributes:
        scene, pair: Each line's scene, and its row in `pairs`.
        words: (lines, lexicon) counts, with the lexicon's words in sorted order.
        polarity: 1 or -1 for each of those words.
    """

    def __init__(self, script: Script, lexicon: Lexicon | None) -> None:
        lexicon = lexicon_for(script, lexicon)
        self.pairs = Pairs(script)
        turns = Turns.of(script)
        first, second = turns.successive()
        line, neighbour = np.concatenate([first, second]), np.concatenate([second, first])
        pair = self.pairs.rows[turns.speaker[line], turns.speaker[neighbour]]
        self.scene, speech, self.pair = np.unique(np.stack([turns.scene[line], turns.turn[line], pair]), axis=1)
        vocabulary = sorted(lexicon)
        self.words = word_counts(script, vocabulary)[speech]
        self.polarity = np.sign([lexicon[word] for word in vocabulary])
