"""The character network of a story, scene by scene."""

from dataclasses import dataclass

import numpy as np

from story2vec.arrays import FloatArray, IntArray


@dataclass(frozen=True, eq=False, repr=False)
class CharacterNetwork:
    """Who speaks to whom in each scene, as parallel arrays sorted by scene.

    A row holds what one scene adds to one directed edge; the paper's network of scene l is the sum
    of the rows up to l. Characters are numbered in order of appearance, never by name, and there
    are no loops. An undirected method lists each edge both ways.
    """

    characters: tuple[str, ...]
    scene: IntArray
    source: IntArray
    target: IntArray
    weight: FloatArray

    def matrix(self, until_scene: int | None = None) -> FloatArray:
        """The cumulative weights, (characters, characters), up to and including a scene."""
        rows = slice(None if until_scene is None else int(np.searchsorted(self.scene, until_scene, side="right")))
        weights = np.zeros((len(self.characters),) * 2)
        np.add.at(weights, (self.source[rows], self.target[rows]), self.weight[rows])
        return weights

    def __repr__(self) -> str:
        return f"<CharacterNetwork: {len(self.characters)} characters in {len(np.unique(self.scene))} scenes>"
