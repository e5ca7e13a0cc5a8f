"""The WebVTT comments that tell a guess from a speaker that the user gave.

    NOTE guessed speaker: Mara (confidence 0.42)

    00:01.000 --> 00:04.000
    <v Mara>Is it shut?

While the tag agrees with the note, it is a guess. Once it differs, it is a correction.
A checksum at the end shows whether the file has been edited since it was written.
"""

import html
import os
import re
import zlib
from bisect import bisect
from collections import defaultdict
from typing import NamedTuple

from story2vec.files.text import read_text
from story2vec.readers.cast.names import name_words
from story2vec.readers.drafting import one_line
from story2vec.readers.guessed_speakers import CAVEAT_START
from story2vec.readers.subtitles.cues import Cue

GUESS_NOTE = re.compile(
    r"NOTE (?:guessed|corrected) speaker(?: (\d{1,4}))?(?:: (.*) \(confidence (\d(?:\.\d++)?)?[\d.]*+\))?"
)
HEADER = "WEBVTT - speakers guessed by story2vec"
STRIPPED = "the comments that said which have been removed. If you have checked them all, cut its first line to WEBVTT."
CHECKSUM = "NOTE checksum of the labelling:"
BLOCK_START = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


class Notes(NamedTuple):
    """What the comments of a WebVTT file say."""

    guesses: dict[tuple[int, int], str]
    """The guessed name for each (cue, turn). An empty one marks a correction from an earlier run."""
    other_blocks: dict[int, list[str]]
    """The file's own comments, styles and regions, by the cue that they stand before."""
    confidences: dict[tuple[int, int], float]
    are_stripped: bool
    """Whether the header tells of guesses but our comments are all gone, as after some editors."""

    def is_guess(self, place: tuple[int, int], speaker: str) -> bool:
        """Whether the speaker at a (cue, turn) is still the one that was guessed."""
        return place in self.guesses and name_words(self.guesses[place]) == name_words(speaker)


def read_notes(path: str | os.PathLike[str], cues: list[Cue]) -> Notes:
    """The comments in the file from which the cues were read."""
    text = read_text(path)
    are_stripped = text.startswith(HEADER) and CHECKSUM not in text and not GUESS_NOTE.search(text)
    notes = Notes({}, defaultdict(list), {}, are_stripped)
    timings = [cue.line or 0 for cue in cues]
    block: list[str] = []
    for number, row in enumerate([*text.split("\n"), ""], 1):
        if row.strip():
            block.append(row)
            continue
        cue = bisect(timings, number - len(block))
        if block and BLOCK_START.match(block[0]) and not block[0].startswith(CHECKSUM):
            for note in filter(None, (GUESS_NOTE.match(one_line(row)) for row in block)):
                place = (cue, int(note[1] or 1) - 1)
                notes.guesses[place], notes.confidences[place] = html.unescape(note[2] or ""), float(note[3] or 0)
            if not GUESS_NOTE.match(one_line(block[0])) and not any("-->" in row for row in block):
                notes.other_blocks[cue].append("\n".join(block))
        block = []
    return notes


def guess_notes(path: str | os.PathLike[str], cues: list[Cue]) -> list[str]:
    """A sentence for `Script.notes` if any speakers are guesses that nobody has corrected or confirmed."""
    notes = read_notes(path, cues)
    if notes.are_stripped:
        return [f"{CAVEAT_START} for some lines, and {STRIPPED}"]
    named = {
        (n, place): turn.speaker for n, cue in enumerate(cues) for place, turn in enumerate(cue.turns) if turn.speaker
    }
    guessed = [notes.confidences[place] for place, name in named.items() if notes.is_guess(place, name)]
    if not guessed:
        return []
    return [
        f"{CAVEAT_START} for {len(guessed):,} of {len(named):,} lines, "
        f"and by their confidence about {sum(guessed) / len(guessed):.0%} of those are right."
    ]


def guess_note(turn: int, speaker: str, confidence: float) -> str:
    """The comment for a guess at the speaker of a cue's turn, which counts from 0."""
    return f"NOTE guessed {_which(turn)}: {html.escape(speaker, quote=False)} (confidence {confidence:.2f})"


def correction_note(turn: int) -> str:
    """The comment for a turn whose guessed speaker the user has changed."""
    return f"NOTE corrected {_which(turn)}"


def with_checksum(webvtt: str) -> str:
    """The text with a last comment that holds its checksum."""
    return f"{webvtt}\n{CHECKSUM} {zlib.crc32(webvtt.encode()):08x}\n"


def is_unedited(webvtt: str) -> bool:
    """Whether the text ends with its own checksum."""
    return with_checksum(webvtt.rpartition(f"\n{CHECKSUM}")[0]) == webvtt


def _which(turn: int) -> str:
    return f"speaker {turn + 1}" if turn else "speaker"
