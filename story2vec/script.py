"""The one immutable model that every format becomes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import NamedTuple


class Speech(NamedTuple):
    """One turn of one character, without its parentheticals.

    Attributes:
        speaker: The character's name.
        text: The words, on one line.
        line: The 1-based line of the cue, where the format has lines.
        co_speakers: The further speakers of a joint cue such as "Ross and Rachel".
    """

    speaker: str
    text: str
    line: int | None = None
    co_speakers: tuple[str, ...] = ()

    @property
    def speakers(self) -> tuple[str, ...]:
        return (self.speaker, *self.co_speakers)


class Direction(NamedTuple):
    """Action or a stage direction.

    Attributes:
        text: Its words, without brackets.
        position: How many of the scene's speeches come before it.
    """

    text: str
    position: int


class Scene(NamedTuple):
    """What stands between two headings.

    Attributes:
        heading: As written, or empty where there is none.
        speeches: In order. There may be none.
        line: The 1-based line of the heading, where the format has lines.
        directions: Its action and stage directions, in order.
    """

    heading: str
    speeches: tuple[Speech, ...]
    line: int | None = None
    directions: tuple[Direction, ...] = ()

    def speakers(self) -> tuple[str, ...]:
        """List who speaks.

        Returns:
            Each name once, in the order of their first speeches.
        """
        return tuple(dict.fromkeys(name for speech in self.speeches for name in speech.speakers))


@dataclass(frozen=True, repr=False)
class Script:
    """A story as scenes of speeches, with every cue resolved to a character.

    Attributes:
        id: The file's name without its suffix, and the episode where a file holds several.
        title: The title that the file gives, or one made from the id.
        scenes: In order.
        merged_names: (cue as written, character) for each cue that was merged into another name.
        notes: What the reader inferred or doubts, a sentence each.
        author: As the file itself gives it. Semicolons separate several authors.
        year: As the file itself gives it.
        genres: As the file itself gives them.
        sexes: (character, "female" or "male") for each character whose sex the file states.
        is_printed_play: Whether it was read from a book's text, whose `ALL` is often a crowd.
        fault: Why a reader distrusts its own reading. `read_script` raises this, and returns no such script.
    """

    id: str
    title: str
    scenes: tuple[Scene, ...]
    merged_names: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    author: str = ""
    year: int | None = None
    genres: tuple[str, ...] = ()
    sexes: tuple[tuple[str, str], ...] = ()
    is_printed_play: bool = False
    fault: str = ""

    def speeches(self) -> Iterator[Speech]:
        """Go through the whole story.

        Returns:
            The speeches of every scene, in order.
        """
        return iter(self._speeches)

    def cast(self) -> dict[str, int]:
        """Count who speaks. A joint speech counts for each of its speakers.

        Returns:
            Each character's number of speeches, most first.
        """
        return dict(self._cast)

    @cached_property
    def _speeches(self) -> list[Speech]:
        return list(chain.from_iterable(map(attrgetter("speeches"), self.scenes)))

    @cached_property
    def _cast(self) -> list[tuple[str, int]]:
        has_joint_speeches = any(map(attrgetter("co_speakers"), self._speeches))
        if has_joint_speeches:
            return Counter(
                [name for speaker, _, _, others in self._speeches for name in (speaker, *others)]
            ).most_common()
        return Counter(map(attrgetter("speaker"), self._speeches)).most_common()

    def __repr__(self) -> str:
        return f"<Script {self.id!r}: {len(self.scenes)} scenes, {len(self.cast())} characters>"
