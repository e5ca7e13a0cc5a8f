"""Collect scenes, speeches and directions in the order in which a reader meets them."""

import re
from dataclasses import dataclass, field, replace

from story2vec.script import Direction, Scene, Script, Speech

BRACKET = re.compile(r"([()\[\]{}（）])")
MAX_HEADING_LENGTH = 200
"""Where a heading is repeated for each scene or row under it, it is cut to this length."""


def split_asides(text: str) -> list[tuple[bool, str]]:
    """The text in order as (is it in brackets, words). Brackets may nest; one that never closes is plain text."""
    pieces = BRACKET.split(text)
    if len(pieces) == 1:
        return [(False, text)] if text.strip() else []
    openings: list[int] = []
    spans: list[tuple[int, int]] = []
    for position in range(1, len(pieces), 2):
        if pieces[position] in "([{（":
            openings.append(position)
        elif openings:
            start = openings.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, position))
    parts, done = [], 0
    for start, end in spans:
        parts += [(False, "".join(pieces[done:start])), (True, "".join(pieces[start + 1 : end]))]
        done = end + 1
    parts.append((False, "".join(pieces[done:])))
    return [(aside, words) for aside, words in parts if words.strip()]


def one_line(text: str) -> str:
    return " ".join(text.split())


def count_speeches(script: Script) -> int:
    return sum(len(scene.speeches) for scene in script.scenes)


def without_line_numbers(script: Script) -> Script:
    """Drop the line numbers of a script whose text was converted, so that its lines are not the file's."""
    scenes = (
        scene._replace(line=None, speeches=tuple(speech._replace(line=None) for speech in scene.speeches))
        for scene in script.scenes
    )
    return replace(script, scenes=tuple(scenes))


@dataclass
class _Turn:
    speakers: tuple[str, ...]
    line: int | None
    words: list[str] = field(default_factory=list)


@dataclass
class _Scene:
    heading: str
    line: int | None
    turns: list[_Turn] = field(default_factory=list)
    directions: list[Direction] = field(default_factory=list)


class Draft:
    """Scenes under construction. What comes before the first heading is a scene only if someone speaks in it."""

    def __init__(self) -> None:
        self._scenes = [_Scene("", None)]
        self._awaits_words = False

    @property
    def has_speech(self) -> bool:
        """Whether the open scene has a speech to add words to."""
        return bool(self._scenes[-1].turns)

    def start_scene(self, heading: str, line: int | None = None) -> None:
        self._scenes.append(_Scene(one_line(heading), line))
        self._awaits_words = False

    def start_speech(self, *speakers: str, line: int | None = None) -> None:
        self._scenes[-1].turns.append(_Turn(speakers, line))
        self._awaits_words = True

    def add_words(self, words: str) -> None:
        """Continue the last speech."""
        if words := one_line(words):
            self._scenes[-1].turns[-1].words.append(words)
            self._awaits_words = False

    def add_direction(self, text: str) -> None:
        """A direction stands before a speech that has no words yet, and after one that has."""
        scene = self._scenes[-1]
        if text := one_line(text):
            scene.directions.append(Direction(text, len(scene.turns) - self._awaits_words))

    def add_dialogue(self, text: str) -> None:
        """Continue the last speech. What stands in brackets becomes directions."""
        for aside, words in split_asides(text):
            (self.add_direction if aside else self.add_words)(words)
        self.end_speech()

    def end_speech(self) -> None:
        """Put the directions that follow after the last speech, even if it is silent."""
        self._awaits_words = False

    def scenes(self) -> tuple[Scene, ...]:
        drafts = self._scenes if self._scenes[0].turns else self._scenes[1:]
        return tuple(
            Scene(
                scene.heading,
                tuple(Speech(t.speakers[0], " ".join(t.words), t.line, t.speakers[1:]) for t in scene.turns),
                scene.line,
                tuple(scene.directions),
            )
            for scene in drafts
        )
