"""A character network as two sparse tables: the talk of each character, and of each tie, in each scene."""

from dataclasses import dataclass, replace

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.errors import Story2VecError
from story2vec.networks.network import CharacterNetwork


@dataclass(frozen=True, eq=False)
class Appearances:
    """A row for each scene in which a member (a character, or a tie) takes part, sorted by member and then scene."""

    member: IntArray
    scene: IntArray
    talk: FloatArray
    """The row's share of the whole story."""

    @classmethod
    def of(cls, member: IntArray, scene: IntArray, weight: FloatArray) -> "Appearances":
        scenes = scene.max() + 1
        cells, cell = np.unique(member * scenes + scene, return_inverse=True)
        return cls(cells // scenes, cells % scenes, np.bincount(cell, weight) / weight.sum())

    def by_member(self, values: FloatArray | None = None) -> FloatArray:
        """Add up a value a row, or count the rows."""
        return np.bincount(self.member, values).astype(float)

    def by_scene(self, values: FloatArray | None = None) -> FloatArray:
        return np.bincount(self.scene, values).astype(float)

    def first(self) -> FloatArray:
        """1 in each member's first row, and 0 in the others."""
        return (np.diff(self.member, prepend=-1) > 0).astype(float)

    def last(self) -> FloatArray:
        return np.roll(self.first(), -1)


class Timeline:
    """The characters who interact and the scenes in which they do, renumbered without gaps.

    Talk is the network's weight, and a tie is a pair of characters, whichever of them speaks.
    """

    def __init__(self, network: CharacterNetwork) -> None:
        network = checked(network)
        self.scenes, scene = np.unique(network.scene, return_inverse=True)
        self.characters, character = np.unique(np.concatenate([network.source, network.target]), return_inverse=True)
        one, other = np.sort(character.reshape(2, -1), axis=0)
        pairs, tie = np.unique(one * len(self.characters) + other, return_inverse=True)

        self.ends = np.stack(np.divmod(pairs, len(self.characters)))
        """Each tie's two characters, (2, ties)."""
        self.total = float(network.weight.sum())
        self.cast = Appearances.of(character, np.tile(scene, 2), np.tile(network.weight, 2))
        self.ties = Appearances.of(tie, scene, network.weight)

        # The story's talk, shared out in three ways that each add up to 1.
        self.share = self.cast.by_member(self.cast.talk)
        self.strength = self.ties.by_member(self.ties.talk)
        self.length = self.ties.by_scene(self.ties.talk)

        self.time = np.cumsum(self.length) - self.length / 2
        """The middle of each scene, on a clock that runs from 0 to 1 while people talk."""


def checked(network: CharacterNetwork) -> CharacterNetwork:
    """Without the loops and empty edges that a network built elsewhere may have. Some edge must remain."""
    if not np.all(np.isfinite(network.weight) & (network.weight >= 0)):
        raise Story2VecError("a network's weights count interactions, so they must be finite and not negative.")
    return select(network, (network.weight > 0) & (network.source != network.target)).require_interactions()


def select(network: CharacterNetwork, rows: BoolArray) -> CharacterNetwork:
    return replace(network, **{name: getattr(network, name)[rows] for name in ("scene", "source", "target", "weight")})
