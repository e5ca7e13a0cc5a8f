"""Character networks as two sparse tables: the talk of each character, and of each tie, in each scene."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from story2vec.arrays import FloatArray, IntArray, renumbered
from story2vec.networks.network import COLUMNS, CharacterNetwork


@dataclass(frozen=True, eq=False)
class Appearances:
    """A row for each scene in which a member (a character, or a tie) takes part, sorted by member and then scene."""

    member: IntArray
    scene: IntArray
    talk: FloatArray
    """The row's share of the whole story."""

    def by_member(self, values: FloatArray | None = None) -> FloatArray:
        """For each member, the sum of a value over their rows, or else the number of their rows."""
        return np.bincount(self.member, values).astype(float, copy=False)

    def by_scene(self, values: FloatArray | None = None) -> FloatArray:
        """The same for each scene."""
        return np.bincount(self.scene, values).astype(float, copy=False)

    @cached_property
    def first(self) -> FloatArray:
        """1 in each member's first row, and 0 in the others."""
        return np.concatenate([[1.0], self.member[1:] != self.member[:-1]])

    @cached_property
    def last(self) -> FloatArray:
        """1 in each member's last row, and 0 in the others."""
        return np.concatenate([self.first[1:], [1.0]])


class Runs:
    """Which story each character, tie or scene belongs to. Those of one story stand together, and it has some."""

    def __init__(self, story: IntArray) -> None:
        self.story, self.sizes = story, np.bincount(story)
        self.starts = self.sizes.cumsum() - self.sizes

    def sum(self, values: FloatArray) -> FloatArray:
        """Each story's sum along the last axis."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def max(self, values: FloatArray) -> FloatArray:
        """Each story's maximum."""
        return np.maximum.reduceat(values, self.starts)

    def distinct_pairs(self, first: IntArray, item: IntArray) -> tuple[IntArray, IntArray]:
        """The sorted distinct pairs of a number and an item of its story, (2, pairs), and each given pair's place."""
        within_story = np.arange(len(self.story)) - self.starts[self.story]
        keys, places = renumbered(first * self.sizes.max() + within_story[item])
        pairs = np.empty((2, len(keys)), np.intp)
        pairs[0][places], pairs[1][places] = first, item
        return pairs, places


class Timeline:
    """The characters who interact and the scenes in which they do, renumbered without gaps.

    Talk is the network's weight, and a tie is a pair of characters, whichever of them speaks. Several networks are
    numbered one after another, since NumPy takes little longer over seven films than over one. Each must have passed
    `require_interactions`.
    """

    def __init__(self, *networks: CharacterNetwork) -> None:
        scene, source, target, weight = (np.concatenate([getattr(n, name) for n in networks]) for name in COLUMNS)
        story = np.repeat(np.arange(len(networks)), [len(network.weight) for network in networks])
        self.scenes, self.scene_runs, scene = _renumbered_by_story(scene, story)
        self.characters, self.character_runs, ends = _renumbered_by_story(np.array([source, target]), story)
        self.ends, tie = self.character_runs.distinct_pairs(np.minimum(*ends), np.maximum(*ends))
        """Each tie's two characters, (2, ties)."""
        self.tie_runs = Runs(self.character_runs.story[self.ends[0]])

        self.total = np.bincount(story, weight)
        """Each story's talk."""
        (member, scene), row = self.scene_runs.distinct_pairs(tie, scene)
        talk = np.bincount(row, weight) / self.total[self.tie_runs.story[member]]
        self.ties = ties = Appearances(member, scene, talk)
        (member, scene), row = self.scene_runs.distinct_pairs(self.ends[:, member].ravel(), np.tile(scene, 2))
        self.cast = Appearances(member, scene, np.bincount(row, np.tile(talk, 2)) / 2)

        # A story's talk is shared out among its characters, its ties and its scenes. Each adds up to 1.
        self.share = self.cast.by_member(self.cast.talk)
        self.strength = ties.by_member(ties.talk)
        self.length = ties.by_scene(ties.talk)

        self.time = np.cumsum(self.length) - self.scene_runs.story - self.length / 2
        """The middle of each scene, on a clock that runs from 0 to 1 while people talk."""
        self.prominence = np.sqrt(self.share / self.character_runs.max(self.share)[self.character_runs.story])
        """The root of each character's talk as a share of the lead's."""


def _renumbered_by_story(numbers: IntArray, story: IntArray) -> tuple[IntArray, Runs, IntArray]:
    """Each story's distinct numbers in order, the stories of those, and each given number's place among them."""
    width = int(numbers.max()) + 1
    keys, places = renumbered((story * width + numbers).ravel())
    return keys % width, Runs(keys // width), places.reshape(numbers.shape)
