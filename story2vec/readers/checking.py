"""Check what was read from a text against the text itself, so that speech is never lost in silence."""

import re
from collections import Counter

from story2vec.readers.cast.names import plain_name
from story2vec.readers.lost_cues import MIN_LOST_CUES, lost_cues_message
from story2vec.readers.reading import Kind, Reading
from story2vec.script import Speech

MAX_LOST_SHARE = 0.15
"""A reading is refused if its lost cues pass this share of the speeches that were read."""
MAX_LOST_SHARE_IN_PLAY = 0.05
"""This applies between a play's first and last speeches, where no preface or costume list can pass for lost cues."""
MAX_LOST_SHARE_IN_SCREENPLAY = 0.5
"""A screenplay's shots and page breaks repeat names that start no speech."""
MIN_DIALOGUE_SHARE = 0.15
MIN_LEFT_OVER = 20_000
"""A text is refused for having little dialogue only if this many characters are not speech."""
MAX_SPEECH_LENGTH = 5000
"""Hamlet's longest speech has about 2,500 characters."""
USUAL_TEXT_PER_SPEECH = 300
"""A screenplay with fewer characters of text for each speech has lost too few cues to be worth a search."""


def find_fault(reading: Reading) -> str:
    """Why a reading cannot be trusted, or an empty string."""
    script, kind, text, lines, play = reading
    speeches, letters = list(script.speeches()), len(lines.words)
    if not speeches or (play is None and kind is Kind.SCREENPLAY and letters < USUAL_TEXT_PER_SPEECH * len(speeches)):
        return ""
    max_share = MAX_LOST_SHARE_IN_SCREENPLAY if kind is Kind.SCREENPLAY else MAX_LOST_SHARE
    inner_share = MAX_LOST_SHARE_IN_PLAY if kind is Kind.PLAY else max_share
    if play is None:
        return _buried_cues(speeches, text, max_share) or _left_over(speeches, letters, kind)
    from story2vec.readers.play import faults

    return (
        faults.several_plays(speeches, play)
        or faults.unread_names(speeches, play, max_share, inner_share)
        or faults.unread_lines(speeches, play, max_share)
        or _buried_cues(speeches, text, inner_share)
        or _left_over(speeches, letters, kind)
        or faults.unlisted_cast(speeches, play)
    )


def _buried_cues(speeches: list[Speech], text: str, max_share: float) -> str:
    """The leads' names set as cues in the middle of a line, as where line ends were lost."""
    leads = Counter(plain_name(speech.speaker) for speech in speeches).most_common(6)
    names = "|".join(
        rf"{re.escape(name)}(?:[.:] +| \(|  +)" if name.isupper() else rf"{re.escape(name)}: +" for name, _ in leads
    )
    buried = re.findall(rf"[.!?](?<!\b\w\.)(?i:(?<![MD][RS]\.)(?<!MRS\.)) {{1,9}}((?:{names})[A-Z(].{{0,40}})", text)
    if len(buried) < max(MIN_LOST_CUES, max_share * sum(count for _, count in leads)):
        return ""
    return lost_cues_message(len(buried), len(speeches), "cues stand in the middle of a line", buried[len(buried) // 2])


def _left_over(speeches: list[Speech], letters: int, kind: Kind) -> str:
    """Text that went into a few huge speeches, or into none.

    A screenplay may be nearly wordless, and people who are recorded may talk for very long.
    """
    spoken = sum(len(speech.text) for speech in speeches)
    overlong = [speech for speech in speeches if len(speech.text) > MAX_SPEECH_LENGTH]
    if kind is not Kind.TRANSCRIPT and len(speeches) > 4 and sum(len(speech.text) for speech in overlong) > spoken / 2:
        speech = max(overlong, key=lambda speech: len(speech.text))
        return (
            f"most of it was read as a few huge speeches, one of {speech.text.count(' ') + 1:,} words by "
            f"{speech.speaker}, so it is prose or its speakers are not marked. Put each name above its speech."
        )
    is_sparse = letters - spoken > MIN_LEFT_OVER and spoken < MIN_DIALOGUE_SHARE * letters
    if is_sparse and len(speeches) > 2 and kind is not Kind.SCREENPLAY:
        return (
            f"only {spoken / letters:.0%} of its text was read as speech, so it is mostly prose or its speakers are "
            "not marked. Keep only the script, with each name above its speech."
        )
    return ""
