"""Subtitles as lines, each of one voice, and what is known of who speaks them."""

import html
import os
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from story2vec.errors import FileError
from story2vec.readers.cast.names import plain_name
from story2vec.readers.drafting import one_line, split_asides
from story2vec.readers.subtitles.cues import VOICE, Cue, Turn, read_cues
from story2vec.readers.subtitles.guesses import STRIPPED, Notes, read_notes

Source = Literal["given", "corrected", "script", "guessed"]

SAID = re.compile(r"[?!？！…]|\.\.\.|\b(?:I|(?i:we|you|me|my|your|\w+n['’]t))\b|^\s*+\S++(?: \S++){2,}+(?<=\.)")
"""Brackets also hold whispers, thoughts and translations. A sound's description has none of these signs of speech."""
SONG_TITLE = re.compile(r"[\"“].{1,100}[\"”]\s*+(?=\w)")


class Line(NamedTuple):
    """What one voice says within a cue."""

    start: float
    end: float
    text: str
    speaker: str | None
    source: Source | None
    confidence: float
    cue: int
    """Its cue's place in the file, from 0."""
    turn: int
    """Its place in that cue, from 0."""

    @property
    def is_known(self) -> bool:
        """Whether the user named its speaker."""
        return self.source in ("given", "corrected")


class Subtitles(NamedTuple):
    cues: list[Cue]
    notes: Notes
    lines: list[Line]
    """They are in order of time. A sound such as [thunder] is no line, and an earlier run's guess is no speaker."""

    def is_tagged(self, line: Line) -> bool:
        """Whether the user gave its speaker in a voice tag, rather than in the text or as a correction."""
        return line.source == "given" and bool(VOICE.search(self.cues[line.cue].payload))


def read_subtitles(path: str | os.PathLike[str]) -> Subtitles:
    """The cues of an SRT or WebVTT file, and their lines with the speakers that the user gave."""
    cues = read_cues(path)
    notes = read_notes(path, cues)
    if notes.are_stripped:
        raise FileError(path, f"some of its speakers are guesses, and {STRIPPED}")
    lines = [line for number, cue in enumerate(cues) for line in _lines(cue, number, notes)]
    # A text such as [speech] stands for speech where no cue has words, or where the user has labelled that text.
    if any(spoken_words(line.text) for line in lines):
        labelled = {line.text for line in lines if line.speaker}
        lines = [line for line in lines if spoken_words(line.text) or line.text in labelled]
    return Subtitles(cues, notes, sorted(lines, key=lambda line: cues[line.cue].start))


def spoken_words(text: str) -> str:
    """The text without what stands in brackets, as a script has it, unless the speech itself stands in them."""
    parts = split_asides(text)
    plain = " ".join(words.strip() for aside, words in parts if not aside).strip(" ♪♫#")
    return plain or " ".join(
        words.strip() for aside, words in parts if aside and SAID.search(SONG_TITLE.sub("", words))
    )


def _lines(cue: Cue, number: int, notes: Notes) -> Iterator[Line]:
    """The voices of a cue share its time by the length of what they say."""
    turns = cue.turns or (Turn(one_line(html.unescape("".join(VOICE.findall(cue.payload)[:1]))), ""),)
    start, seconds_per_letter = cue.start, (cue.end - cue.start) / (sum(len(turn.text) for turn in turns) or 1)
    for place, turn in enumerate(turns):
        end = round(start + seconds_per_letter * (len(turn.text) or 1), 3)
        line = Line(start, end, turn.text, None, None, 0.0, number, place)
        start = end
        if not turn.speaker or notes.is_guess((number, place), turn.speaker):
            yield line
        else:
            source: Source = "corrected" if (number, place) in notes.guesses else "given"
            speaker = turn.speaker if VOICE.search(cue.payload) else plain_name(turn.speaker) or turn.speaker
            yield line._replace(speaker=speaker, source=source, confidence=1.0)
