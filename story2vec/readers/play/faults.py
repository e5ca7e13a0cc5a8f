"""Signs that a text was misread, from what was found in studying it as a printed play."""

import re
from collections import Counter

from story2vec.readers.cast.names import is_stage_label, plain_name
from story2vec.readers.lost_cues import MIN_LOST_CUES, lost_cues_message
from story2vec.readers.play.cues import REPLIES, SHOTS, STAGE_WORDS, is_name
from story2vec.readers.play.openings import Case, Mark
from story2vec.readers.play.printed import PrintedPlay
from story2vec.readers.screenplay.vocabulary import SHOT_WORDS
from story2vec.script import Speech

UNKNOWN_CUE = re.compile(
    r"[A-ZÀ-Þ]\w++ ?[\^|<>@%§†\\]|"
    r"""[^\W\d].{1,25}$|[^\w(\["“'‘«]{1,4}+[A-ZÀ-Þ]\w++(?: [A-ZÀ-Þ]\w++)?+(?:$| ?[^\w\s,.!?'’])"""
)
NO_NAMES = frozenset({"MUSIC", "SOUND", "FX", "SFX", *SHOT_WORDS, *map(str.upper, STAGE_WORDS | REPLIES | SHOTS)})
MIN_LISTED_SHARE = 0.25
"""At least this share of a play's speeches are by those whom its cast list names."""


def unread_names(speeches: list[Speech], play: PrintedPlay, max_share: float, inner_share: float) -> str:
    """Lines that open with a recurring name and a mark, and started no speech.

    `max_share` is the limit for the whole text, and `inner_share` for the part that has speeches.
    """
    read = {speech.line for speech in speeches}
    speakers = {plain_name(speech.speaker).casefold().replace(".", "") for speech in speeches}
    unread = [
        (row, opening)
        for row, opening in play.openings.items()
        if row + 1 not in read
        and opening.mark in (Mark.STOP, Mark.COLON, Mark.DASH, Mark.GAP, Mark.LINE_END)
        and opening.case is not Case.SENTENCE
        and (opening.case is Case.CAPITALS or opening.is_emphasised or (opening.rest and not play.lines[row - 1]))
        and is_name(opening)
        and not opening.rest[:1].islower()
        and NO_NAMES.isdisjoint(re.findall(r"\w+", opening.name.upper())[:1])
        and not is_stage_label(opening.name)
        and play.words[opening.key] < 5
        and not play.is_editorial(row)
    ]
    uses = Counter(opening.key for _, opening in unread)
    lost = [row for row, opening in unread if opening.rest and (uses[opening.key] >= 5 or opening.key in speakers)]
    # A name alone on its line is also how a screenplay writes a shot.
    lost += [
        row for row, opening in unread if not opening.rest and uses[opening.key] >= 5 and opening.key not in speakers
    ]
    first, last = speeches[0].line or 0, speeches[-1].line or 0
    # Those who are on stage are listed just under a heading.
    inner = [row for row in lost if first < row < last and play.parts.keys().isdisjoint(range(row - 4, row))]
    if len(inner) >= max(MIN_LOST_CUES, inner_share * len(speeches)):
        lost = inner
    elif len(lost) < max(MIN_LOST_CUES, max_share * len(speeches)):
        return ""
    return lost_cues_message(
        len(lost),
        len(speeches),
        "lines open like cues",
        play.lines[max(lost, key=lambda row: min(len(play.lines[row]), 30))],
    )


def unread_lines(speeches: list[Speech], play: PrintedPlay, max_share: float) -> str:
    """Short lines and framed words that keep coming back, as cues in a style that no reader knows would."""
    read = {speech.line for speech in speeches}
    found = (UNKNOWN_CUE.match(line) for row, line in enumerate(play.lines) if row + 1 not in read)
    uses = Counter(name[0] for name in found if name)
    recurring = [
        (name, count)
        for name, count in uses.most_common(30)
        if count >= MIN_LOST_CUES and NO_NAMES.isdisjoint(re.findall(r"\w+", name.upper()))
    ]
    lost = sum(count for _, count in recurring)
    if len(recurring) < 2 or lost < max_share * len(speeches):
        return ""
    return lost_cues_message(lost, len(speeches), "lines open like cues", recurring[0][0])


def unlisted_cast(speeches: list[Speech], play: PrintedPlay) -> str:
    cast = Counter(plain_name(speech.speaker) for speech in speeches)
    if len(play.cast_list.entries) < 4 or len(speeches) < MIN_LOST_CUES or not play.has_acts:
        return ""
    unlisted = {name: count for name, count in cast.most_common(100) if not play.cast_list.mentions(name)}
    if sum(unlisted.values()) <= (1 - MIN_LISTED_SHARE) * len(speeches):
        return ""
    listed = ", ".join(" ".join(entry) for entry in play.cast_list.entries[:3])
    return (
        f"the speakers that were read ({', '.join(list(unlisted)[:3])}) are not those of its cast list ({listed}). "
        "Check how its cues are written, or take out a list that belongs to another play."
    )


def several_plays(speeches: list[Speech], play: PrintedPlay) -> str:
    """Cast lists between which different people speak."""
    casts: list[Counter[str]] = [Counter() for _ in range(len(play.cast_rows) + 1)]
    for speech in speeches:
        casts[sum(row < (speech.line or 0) for row in play.cast_rows)][speech.speaker] += 1
    heard: set[str] = set()
    plays = 0
    for cast in casts:
        plays += cast.total() >= MIN_LOST_CUES and sum(cast[name] for name in heard) < cast.total() / 5
        heard.update(cast)
    return f"it holds {plays} plays, each with a cast of its own. Save each as a file by itself." if plays > 1 else ""
