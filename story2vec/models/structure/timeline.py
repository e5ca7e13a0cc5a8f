"""A character network as the tables that describe its characters, ties and scenes."""

from dataclasses import dataclass

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.errors import Story2VecError, UnsupportedStoryError
from story2vec.networks.network import CharacterNetwork


@dataclass(frozen=True, eq=False)
class Part:
    """How much of the talk each member (a character, or a tie) has in each scene. Rows are sorted by member, then scene."""

    member: IntArray
    scene: IntArray
    talk: FloatArray

    @classmethod
    def of(cls, member: IntArray, scene: IntArray, talk: FloatArray) -> "Part":
        scenes = scene.max() + 1
        cells, cell = np.unique(member * scenes + scene, return_inverse=True)
        return cls(cells // scenes, cells % scenes, np.bincount(cell, talk))

    def by_member(self, values: FloatArray | None = None) -> FloatArray:
        return np.bincount(self.member, values).astype(float)

    def by_scene(self, values: FloatArray | None = None) -> FloatArray:
        return np.bincount(self.scene, values).astype(float)

    def first(self) -> FloatArray:
        """1 in each member's first row, else 0."""
        return (np.diff(self.member, prepend=-1) > 0).astype(float)

    def last(self) -> FloatArray:
        return np.roll(self.first(), -1)


class Timeline:
    """The characters who interact and the scenes in which they do, renumbered without gaps."""

    def __init__(self, network: CharacterNetwork) -> None:
        weight = np.asarray(network.weight, float)
        if not np.all(np.isfinite(weight) & (weight >= 0)):
            raise Story2VecError("a network's weights must be finite and not negative.")
        rows = (weight > 0) & (network.source != network.target)
        if not rows.any():
            raise UnsupportedStoryError("no two characters talk to each other, so it has no structure.")
        weight = weight[rows]
        self.scenes, scene = np.unique(network.scene[rows], return_inverse=True)
        self.characters, ends = np.unique([network.source[rows], network.target[rows]], return_inverse=True)
        ends = np.sort(ends.reshape(2, -1), axis=0)
        pairs, tie = np.unique(ends[0] * len(self.characters) + ends[1], return_inverse=True)
        self.ends = np.stack(np.divmod(pairs, len(self.characters)))
        self.total = weight.sum()
        self.ties = Part.of(tie, scene, weight / self.total)
        self.cast = Part.of(ends.ravel(), np.tile(scene, 2), np.tile(weight, 2) / (2 * self.total))
        self.length = self.ties.by_scene(self.ties.talk)
        self.share = self.cast.by_member(self.cast.talk)
        self.time = np.cumsum(self.length) - self.length / 2
