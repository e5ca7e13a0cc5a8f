"""One way of reading a plain text, which may be a screenplay, a play or a transcript."""

import re
from enum import Enum, auto
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from story2vec.readers.drafting import count_speeches
from story2vec.readers.screenplay.lines import Lines
from story2vec.script import Script

if TYPE_CHECKING:
    from story2vec.readers.play.printed import PrintedPlay

LINES_PER_CUE = 20
"""A screenplay has about five. With more than this, its speakers may be marked in some other way."""
SLUGLINE = re.compile(r"\b(?:INT|EXT)(?:ERIOR)?\b|\b(?:DAY|NIGHT)\b")


class Kind(Enum):
    """How a text was read."""

    SCREENPLAY = auto()
    TRANSCRIPT = auto()
    PLAY = auto()
    UNKNOWN = auto()
    """It was read as a screenplay, though it has no sluglines."""


class Reading(NamedTuple):
    """A script with its cues as they are written, and the text and lines that it was read from."""

    script: Script
    kind: Kind
    text: str
    lines: Lines
    play: "PrintedPlay | None" = None
    """The text's name-like lines and cast list, unless a quick count showed that none was left unread."""


def has_more_colons_than(cues: int, lines: Lines) -> bool:
    """Whether speeches may be written as `Name: words`. It is a quick test, which nearly every screenplay fails."""
    return lines.words.count(":") + lines.words.count("：") > cues


def has_sluglines(script: Script) -> bool:
    needed = min(10, len(script.scenes) // 3) + 1
    sluglines = (scene for scene in script.scenes if SLUGLINE.search(scene.heading))
    return len(list(islice(sluglines, needed))) == needed


def is_plainly_a_film(script: Script, lines: Lines) -> bool:
    """Whether it has many speeches, and sluglines or centred cues, so that other readings are not worth their time."""
    speeches = count_speeches(script)
    sample = [speech.speaker for speech in islice(script.speeches(), 200)]
    if speeches <= 2 + len(lines) / LINES_PER_CUE or len(set(sample)) > 0.7 * len(sample):
        return False
    if has_sluglines(script):
        return True
    rows = np.searchsorted(lines.number, [speech.line or 0 for speech in script.speeches()]).clip(max=len(lines) - 2)
    below = lines.indent[rows + 1]
    return bool(np.mean((below > 0) & (lines.indent[rows] >= below + 5)) > 0.5)
