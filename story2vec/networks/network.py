"""The character network of a story, scene by scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.errors import Story2VecError, UnsupportedStoryError

MAX_CHARACTERS = 5_000
COLUMNS = ("scene", "source", "target", "weight")

Network = TypeVar("Network", bound="CharacterNetwork")


@dataclass(frozen=True, eq=False, repr=False)
class CharacterNetwork:
    """Who speaks to whom in each scene, as parallel arrays sorted by scene.

    A row holds what one scene adds to one directed edge; the paper's network of scene l is the sum
    of the rows up to l. Characters are numbered in order of appearance, never by name, and there
    are no loops. An undirected method lists each edge both ways.

    Attributes:
        characters: The names, by number.
        scene: (rows,) each row's scene, from 0.
        source: (rows,) who speaks.
        target: (rows,) who is spoken to.
        weight: (rows,) what the scene adds to that edge.
        directed: Whether the method tells speakers from listeners.
        caveat: Says how many of the speakers are guesses, if any are. Show it wherever the network is shown.
        speeches: How often each character speaks, where the network was just extracted from a script.

    Examples:
        >>> import numpy as np
        >>> from story2vec import CharacterNetwork
        >>> scene, source, target = np.array([[0, 0, 1], [0, 1, 0], [1, 0, 1]])
        >>> CharacterNetwork.from_interactions(("ANN", "BOB"), scene, source, target).matrix().tolist()
        [[0.0, 2.0], [1.0, 0.0]]
    """

    characters: tuple[str, ...]
    scene: IntArray
    source: IntArray
    target: IntArray
    weight: FloatArray
    directed: bool = True
    caveat: str = ""
    speeches: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def from_interactions(
        cls,
        characters: tuple[str, ...],
        scene: IntArray,
        source: IntArray,
        target: IntArray,
        weight: FloatArray | IntArray | BoolArray | None = None,
        *,
        directed: bool = True,
    ) -> Self:
        """Add up interactions, given in any order, by scene and edge. Loops and empty edges are left out.

        Args:
            characters: The names, by number.
            scene: (interactions,) the scene of each, from 0.
            source: (interactions,) who speaks.
            target: (interactions,) who is spoken to.
            weight: (interactions,) how much each counts. The default is 1.
            directed: If False, each interaction counts both ways.

        Returns:
            The network.
        """
        refuse_huge_cast(len(characters))
        weights = np.ones(len(scene)) if weight is None else np.asarray(weight, dtype=float)
        numbers = np.array([scene, source, target])
        if numbers.dtype.kind == "i" or not (numbers % 1).any():  # A table may hold whole numbers as floats.
            numbers = numbers.astype(np.int64, copy=False)
        _check(len(characters), numbers, weights)
        scene, source, target = numbers
        if not directed:
            scene, weights = np.tile(scene, 2), np.tile(weights, 2)
            source, target = np.concatenate([source, target]), np.concatenate([target, source])
        cast = max(len(characters), 1)
        keep = (source != target) & (weights > 0)
        keys, row = np.unique(((scene * cast + source) * cast + target)[keep], return_inverse=True)
        total = np.bincount(row, weights[keep]).astype(float)
        return cls(characters, keys // cast**2, keys // cast % cast, keys % cast, total, directed)

    def matrix(self, until_scene: int | None = None) -> FloatArray:
        """The cumulative weights.

        Args:
            until_scene: The last scene to count. The default is the story's last.

        Returns:
            (characters, characters), with a row for each speaker.
        """
        rows = slice(None if until_scene is None else int(np.searchsorted(self.scene, until_scene, side="right")))
        weights = np.zeros((len(self.characters),) * 2)
        np.add.at(weights, (self.source[rows], self.target[rows]), self.weight[rows])
        return weights

    def require_interactions(self) -> Self:
        """Check a network that may have been built elsewhere, before a vector is made of it.

        Raises `UnsupportedStoryError` if there is no edge, since any vector would then be meaningless.

        Returns:
            The network without any loops or empty edges.
        """
        _check(len(self.characters), np.array([self.scene, self.source, self.target]), self.weight)
        if (self.scene[1:] < self.scene[:-1]).any():
            raise Story2VecError("a network's rows must be in order of scene. `from_interactions` sorts them.")
        is_edge = (self.weight > 0) & (self.source != self.target)
        if not is_edge.any():
            raise UnsupportedStoryError("no two characters talk to each other, so it has no network.")
        return self if is_edge.all() else select(self, is_edge)

    def __repr__(self) -> str:
        return f"<CharacterNetwork: {len(self.characters)} characters in {len(np.unique(self.scene))} scenes>"


def select(network: Network, rows: BoolArray) -> Network:
    """The network with only these rows."""
    return replace(network, **{name: getattr(network, name)[rows] for name in COLUMNS})


def _check(cast_size: int, numbers: IntArray, weights: FloatArray) -> None:
    """`numbers` holds the rows' scenes, sources and targets, (3, rows)."""
    if not len(weights):
        return
    if not 0 <= weights.min() <= weights.max() < np.inf:
        raise Story2VecError("a network's weights count interactions, so they must be finite and not negative.")
    if numbers.dtype.kind not in "iu" or numbers.min() < 0 or numbers[1:].max() >= cast_size:
        raise Story2VecError(f"a network numbers its scenes and its {cast_size} characters with integers from 0.")


def refuse_huge_cast(size: int) -> None:
    """Raise `UnsupportedStoryError` past the limit, before any table of pairs is made."""
    if size > MAX_CHARACTERS:
        raise UnsupportedStoryError(
            f"it has {size:,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Check that the speakers were read right, or split the script."
        )
