"""Choose between the readings of a plain text as a screenplay, as a transcript and as a printed play."""

import re
from collections import Counter
from itertools import islice

import numpy as np

from story2vec.readers.cast.names import plain_name
from story2vec.readers.drafting import count_speeches
from story2vec.readers.play.headings import divides_a_play
from story2vec.readers.play.openings import Mark
from story2vec.readers.play.printed import PrintedPlay
from story2vec.readers.reading import Kind, Reading, has_more_colons_than, has_sluglines, is_plainly_a_film
from story2vec.readers.screenplay import read_lines
from story2vec.readers.screenplay.lines import Lines, split_lines
from story2vec.readers.screenplay.vocabulary import SHOT_WORDS
from story2vec.readers.transcript import parse_transcript
from story2vec.readers.transcript.cue_numbers import with_numbers_as_names, without_cue_numbers
from story2vec.readers.transcript.other_layouts import with_colons
from story2vec.readers.transcript.speaker_labels import split_label
from story2vec.script import Script

LINES_PER_LABEL = 8
MIN_CLEAR_SPEECHES = 100
OPENING = re.compile(r"\n[^\w(\[\n]*+_?([^\W_a-z][\w'’]*+(?:\.? [\w'’#]++){0,3}?)(?: ?[^\w\s,!?'’]|_|\t|  | ?$)", re.M)
"""A quick and generous match for a name at the start of a line."""
CLEAR_LEAD = 1.25
"""A reading that is the less likely one must find this many times the speeches."""


def best_reading(screenplay: Reading, is_ebook: bool) -> Reading:
    """The reading that fits a text best, given its reading as a screenplay."""
    reading = _screenplay_or_transcript(screenplay)
    script, kind, text, lines, _ = reading
    has_few_labels = kind is Kind.TRANSCRIPT and count_speeches(script) < len(lines) / LINES_PER_LABEL
    if not (is_ebook or has_few_labels) and is_plainly_a_film(script, lines):
        return reading
    if is_ebook or _may_have_other_cues(script, text, len(lines)):
        if (plain := with_numbers_as_names(without_cue_numbers(text))) is not text:
            lines = split_lines(plain)
            reading = _screenplay_or_transcript(Reading(read_lines(lines, script.id), Kind.SCREENPLAY, plain, lines))
        reading = _or_as_a_play(reading, is_ebook)
        if not is_ebook:
            reading = _or_without_colons(reading, text)
    is_unknown = reading.kind is Kind.SCREENPLAY and not has_sluglines(reading.script)
    return reading._replace(kind=Kind.UNKNOWN) if is_unknown else reading


def _screenplay_or_transcript(screenplay: Reading) -> Reading:
    speeches = count_speeches(screenplay.script)
    if has_more_colons_than(speeches, screenplay.lines) and _has_more_labels_than(speeches, screenplay.lines):
        transcript = parse_transcript(screenplay.text, screenplay.script.id)
        if count_speeches(transcript) > speeches:
            return screenplay._replace(script=transcript, kind=Kind.TRANSCRIPT)
    return screenplay


def _or_as_a_play(rival: Reading, is_ebook: bool) -> Reading:
    """The reading as a printed play if that finds enough speeches, or else the one so far."""
    play, script = PrintedPlay(rival.text), rival.script
    is_screenplay = rival.kind is Kind.SCREENPLAY and has_sluglines(script)
    if is_ebook and rival.kind is Kind.SCREENPLAY and not is_screenplay:
        script = Script(script.id, script.id, ())  # Its chapter titles and stanza numbers would pass for cues.
    found = count_speeches(script) if is_screenplay else _regular_speeches(script)
    to_beat = found * _handicap(play, script, is_ebook)
    # Counting the regular cues is quick, and a reading adds few to them.
    if 1.2 * play.regulars.total() > to_beat and _regular_speeches(printed := play.read(script.id)) > to_beat:
        return rival._replace(script=printed, kind=Kind.PLAY, play=play)
    return rival._replace(script=script, play=play)


def _or_without_colons(rival: Reading, text: str) -> Reading:
    """The reading as a transcript that marks its speakers in some other way, if that is clearly better."""
    if count_speeches(rival.script) <= 2 + len(rival.lines) / 5 and (labelled := with_colons(text)):
        transcript = parse_transcript(labelled, rival.script.id)
        if _regular_speeches(transcript) > _regular_speeches(rival.script) * CLEAR_LEAD:
            return rival._replace(script=transcript, kind=Kind.TRANSCRIPT)
    return rival


def _may_have_other_cues(script: Script, text: str, lines: int) -> bool:
    """Whether it is worth studying as a play: it has acts, few speeches, or more recurring openings than speeches."""
    speeches = _regular_speeches(script)
    if speeches < max(MIN_CLEAR_SPEECHES, lines / LINES_PER_LABEL):
        return True
    uses = Counter(OPENING.findall(text))
    recurring = sum(count for count in uses.values() if count > 4)
    return recurring > 1.05 * speeches or any(map(divides_a_play, uses))


def _regular_speeches(script: Script) -> int:
    """Those by speakers who come back, since a wrong reading finds many names once."""
    uses: Counter[str] = Counter()
    for cue, count in Counter(speech.speaker for speech in script.speeches()).items():
        uses[plain_name(cue).casefold()] += count
    return sum(count for count in uses.values() if count > 1)


def _handicap(play: PrintedPlay, rival: Script, is_ebook: bool) -> float:
    """How many times its rival's speeches the reading as a play must find.

    It knows a book's front matter and directions best, and the others know indentation and transcribers' habits.
    """
    if is_ebook or not play.habits:
        return 0.7
    has_slugs = not play.has_acts and sum(bool(scene.line) for scene in rival.scenes) > 20 + 2 * len(play.parts)
    if has_slugs or has_sluglines(rival):
        return 2
    is_staged = play.is_divided or bool(play.cast_rows)
    is_printed = play.has_acts and bool(play.cast_rows)
    if play.habits.mark is Mark.COLON and False in play.habits.places:
        is_likely = is_staged and bool(rival.notes)  # a note says that its scenes were inferred
    else:
        is_likely = is_staged or play.habits.mark is not Mark.LINE_END
    return 0.8 if is_printed else 0.98 if is_likely else CLEAR_LEAD


def _has_more_labels_than(cues: int, lines: Lines) -> bool:
    """Whether more lines than this have the form `Name: words`."""
    labels = filter(None, map(split_label, lines.typed(np.arange(len(lines)))))
    speakers = (name for name, words in labels if len(words) > 1 and name not in SHOT_WORDS)
    return next(islice(speakers, cues, None), None) is not None
