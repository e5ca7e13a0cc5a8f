"""A script as arrays of who speaks when, with no words: all that most extraction methods read."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from story2vec.arrays import IntArray, renumbered
from story2vec.errors import UnsupportedStoryError
from story2vec.networks.network import refuse_huge_cast
from story2vec.script import Script, Speech

MAX_PAIRS = 4_000_000
"""As many pairs as one scene of 2,000 speakers makes."""


class Parts(NamedTuple):
    """One row for each character in each scene in which they speak, sorted by scene."""

    scene: IntArray
    character: IntArray
    lines: IntArray
    of_line: IntArray
    """The part that each row of `Turns` belongs to."""


@dataclass(frozen=True, eq=False)
class Turns:
    """One row, or line, for each speaker of each speech. The speakers of a joint cue share a `turn`.

    Attributes:
        characters: The names, in order of appearance.
        scene: (lines,) each line's scene, from 0.
        turn: (lines,) the number of its speech in the script.
        speaker: (lines,) who speaks it.
    """

    characters: tuple[str, ...]
    scene: IntArray
    turn: IntArray
    speaker: IntArray

    @classmethod
    def of(cls, script: Script) -> Self:
        """Number a script's speakers and speeches.

        Args:
            script: Any script.

        Returns:
            Its lines.
        """
        speeches = list(script.speeches())
        names, turn = [speech.speaker for speech in speeches], np.arange(len(speeches))
        joint = [(number, speech) for number, speech in enumerate(speeches) if speech.co_speakers]
        if joint:
            names, lines = _with_co_speakers(names, joint)
            turn = turn.repeat(lines)
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
        refuse_huge_cast(len(numbers))
        scene = np.arange(len(script.scenes)).repeat([len(scene.speeches) for scene in script.scenes])
        return cls(tuple(numbers), scene[turn], turn, np.fromiter(map(numbers.get, names), np.int64, len(names)))

    @cached_property
    def parts(self) -> Parts:
        cast = max(len(self.characters), 1)
        keys, of_line = renumbered(self.scene * cast + self.speaker)
        return Parts(keys // cast, keys % cast, np.bincount(of_line), of_line)

    def successive(self) -> tuple[IntArray, IntArray]:
        """Pairs of lines by different speakers, the second in the turn after the first, in one scene.

        Returns:
            The rows of the first lines, and those of the replies.
        """
        first, second = matching(self.turn + 1, self.turn)
        keep = (self.scene[first] == self.scene[second]) & (self.speaker[first] != self.speaker[second])
        return first[keep], second[keep]

    def together(self) -> tuple[IntArray, IntArray]:
        """Ordered pairs of different parts in one scene.

        Returns:
            The rows in `parts` of the first of each pair, and those of the second.
        """
        first, second = matching(self.parts.scene, self.parts.scene)
        return first[first != second], second[first != second]


def _with_co_speakers(names: list[str], joint: list[tuple[int, Speech]]) -> tuple[list[str], IntArray]:
    """The speaker of every line and each speech's number of lines, from the first speakers and the joint speeches."""
    everyone: list[str] = []
    lines, done = np.ones(len(names), np.intp), 0
    for number, speech in joint:
        cue = dict.fromkeys(speech.speakers)
        everyone += [*names[done:number], *cue]
        lines[number], done = len(cue), number + 1
    return everyone + names[done:], lines


def matching(keys: IntArray, sorted_keys: IntArray) -> tuple[IntArray, IntArray]:
    """Every (i, j) with `keys[i] == sorted_keys[j]`, in order. Keys are small and not negative."""
    sizes = np.bincount(sorted_keys, minlength=keys.max(initial=0) + 1)
    return spans((sizes.cumsum() - sizes)[keys], sizes[keys])


def spans(starts: IntArray, counts: IntArray) -> tuple[IntArray, IntArray]:
    """Every (i, j) with j among the `counts[i]` numbers from `starts[i]`, in order."""
    if counts.sum() > MAX_PAIRS:
        raise UnsupportedStoryError(
            f"its scenes hold {counts.sum():,} pairs of speakers, and the limit is {MAX_PAIRS:,}. "
            "Check that the scene breaks were read, or split the script."
        )
    first = np.repeat(np.arange(len(starts)), counts)
    return first, np.arange(len(first)) + (starts + counts - counts.cumsum())[first]
