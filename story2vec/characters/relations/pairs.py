"""The ordered pairs of characters that get a score."""

from collections.abc import Iterable

import numpy as np

from story2vec.arrays import IntArray
from story2vec.errors import UnsupportedStoryError
from story2vec.networks import extract_network
from story2vec.networks.turns import Turns
from story2vec.script import Script

MAX_PAIRS = 100_000
"""Over ten times as many as ten seasons of a sitcom have."""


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


def neighbouring_lines(script: Script, pairs: Pairs) -> tuple[IntArray, IntArray, IntArray]:
    """(scene, speech, pair) for each speech and each different character who speaks just before or just after it."""
    turns = Turns.of(script)
    first, second = turns.successive()
    line, neighbour = np.concatenate([first, second]), np.concatenate([second, first])
    pair = pairs.rows[turns.speaker[line], turns.speaker[neighbour]]
    scene, speech, pair = np.unique(np.stack([turns.scene[line], turns.turn[line], pair]), axis=1)
    return scene, speech, pair
