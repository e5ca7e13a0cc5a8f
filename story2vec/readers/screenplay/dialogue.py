"""How far each speech runs below its cue."""

import re

import numpy as np

from story2vec.arrays import BoolArray
from story2vec.readers.screenplay.lines import LOWER, SENTENCE_END, UPPER, Lines, after, before, latest, typical
from story2vec.readers.screenplay.pages import Body
from story2vec.readers.screenplay.shapes import PROSE, SHOT

MAX_BRACKET_LINES = 4
UNWRAPPED_WIDTH = 120
NARRATION = re.compile(r"([A-Z]\w{1,20}) (?!is |was |has |says |does |knows |wants |thinks |needs )[a-z]{2,20}s\b")
"""Matches action such as "Mara nods", and not speech such as "Mara is late"."""


def paragraph_breaks(lines: Lines) -> BoolArray:
    """The lines with more blank lines above them than the script's line spacing explains."""
    mid_sentence = LOWER[lines.first] & before(LOWER[lines.last])
    spacing = typical(lines.gap[mid_sentence], 0.3) if mid_sentence.mean() > 0.05 else 0
    return (lines.gap > spacing) & ~(mid_sentence & (lines.gap <= 1) & (lines.indent == before(lines.indent)))


def find_dialogue(body: Body, cues: BoolArray, stops: BoolArray, breaks: BoolArray) -> BoolArray:
    """The lines of speech, parentheticals included. No speech runs through a stop, such as a heading."""
    lines = body.lines
    aside = _parentheticals(lines, cues | stops)
    speaker = latest(cues)
    spoken = ~aside & ~cues
    spoken_so_far = np.cumsum(spoken, dtype=int)
    lines_spoken = spoken_so_far - spoken_so_far[speaker]
    opening = spoken & (lines_spoken == 1) & cues[speaker]
    new_sentence = before(SENTENCE_END[lines.last]) & ~LOWER[lines.first]

    speech_indent = typical(lines.indent[opening])
    prose = breaks & spoken & ~opening & (lines.width > 30)
    inset = speech_indent - (typical(lines.indent[prose], 0.3) if prose.any() else lines.indent.min())
    if inset >= 3:
        shift = lines.indent - lines.indent[latest(opening)]  # a speech's first words set its margin
        outdented = (shift <= -max(3, inset // 2)) & (lines.indent < speech_indent - 1) & ~aside
        aligned = (abs(shift) <= 1) & (lines.indent > speech_indent - inset + 2) & (body.shapes != SHOT)
        ends = outdented & (new_sentence | breaks) | breaks & ~aligned & ~(aside & (shift > 0))
    else:
        # An aside that stands apart, or a word in capitals that ends a sentence, is still part of the speech.
        held = (aside & (lines.width < 40) & ~after(cues | stops)) | before(aside & (lines.width < 40) & breaks)
        held |= (body.shapes != PROSE) & (body.shapes != SHOT) & before(LOWER[lines.last])
        possible = (
            new_sentence & spoken & (lines_spoken > 1) & ~before(aside) & (latest(breaks & ~held & ~opening) <= speaker)
        )
        ends = breaks & ~held | _turns_to_action(lines, cues, opening, possible)
    ends = ends & (lines_spoken >= 1) & ~opening | stops
    return cues[speaker] & (latest(ends) <= speaker) & ~cues


def _parentheticals(lines: Lines, stops: BoolArray) -> BoolArray:
    """The lines from one that opens with a bracket to one that closes with it."""
    opens, closes = lines.first == ord("("), lines.last == ord(")")
    if not opens.any():
        return opens
    closings = np.searchsorted(lines.start, np.flatnonzero(lines.codes == ord(")")), side="right") - 1
    closed = stops.copy()
    closed[closings] = True
    rows, opened_at = np.arange(len(lines)), latest(opens)
    closed_at = len(lines) - 1 - latest(closed[::-1])[::-1]  # the first such line at or below each
    end = closed_at[opened_at]
    return opens[opened_at] & (rows <= end) & closes[end] & ~stops[end] & (end - opened_at < MAX_BRACKET_LINES)


def _turns_to_action(lines: Lines, cues: BoolArray, opening: BoolArray, possible: BoolArray) -> BoolArray:
    """Where no indent or blank line marks the return to action, longer lines do, or the words themselves."""
    wrapped = opening & LOWER[lines.last]
    if typical(lines.width, 0.97) > UNWRAPPED_WIDTH and wrapped.sum() < 0.05 * opening.sum():
        return possible  # a line is a whole paragraph
    speech_width = typical(lines.width[wrapped], 0.9) if wrapped.sum() >= 10 else UNWRAPPED_WIDTH
    turns = possible & (lines.width > speech_width + 6)
    rows = np.flatnonzero(possible & ~turns & UPPER[lines.first] & (before(lines.width) < speech_width - 8))
    actors = {word for cue in set(lines.typed(np.flatnonzero(cues))) for word in cue.upper().split()} - {"THE", "IT"}
    subjects = map(NARRATION.match, lines.typed(rows))
    turns[rows] = [subject is not None and subject[1].upper() in actors for subject in subjects]
    return turns
