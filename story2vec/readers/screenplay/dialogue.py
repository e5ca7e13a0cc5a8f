"""How far each speech runs below its cue."""

import numpy as np

from story2vec.arrays import BoolArray
from story2vec.readers.screenplay.lines import LOWER, SENTENCE_END, UPPER, Lines, before, latest, typical
from story2vec.readers.screenplay.pages import Story
from story2vec.readers.screenplay.shapes import OPENING_BRACKET, SHOT

MAX_BRACKET_LINES = 4


def paragraph_breaks(lines: Lines) -> BoolArray:
    """The lines with more blank lines above than there are within a sentence, which in double spacing is not none."""
    mid_sentence = LOWER[lines.first] & before(LOWER[lines.last])
    spacing = typical(lines.gap[mid_sentence], 0.3)
    return (lines.gap > spacing) & ~(mid_sentence & (lines.gap <= 1) & (lines.indent == before(lines.indent)))


def find_dialogue(story: Story, cues: BoolArray, stops: BoolArray, breaks: BoolArray) -> BoolArray:
    """The lines of speech, parentheticals included. No speech runs through a stop, such as a heading."""
    lines = story.lines
    rows = np.arange(len(lines))
    aside = _parentheticals(lines, cues | stops)
    speaker = latest(cues)
    # A speech's first words set its margin.
    words_so_far = np.cumsum(~aside & ~cues)
    opening = (words_so_far - words_so_far[speaker] == 1) & ~aside & ~cues & cues[speaker]
    started = (words_so_far - words_so_far[speaker] >= 1) & ~opening
    shift = lines.indent - lines.indent[latest(opening)]

    speech_indent = typical(lines.indent[opening])
    prose = breaks & ~cues & ~opening & ~aside & ~before(cues) & (lines.width > 30)
    inset = speech_indent - typical(lines.indent[prose], 0.3) if prose.any() else speech_indent - lines.indent.min()
    new_sentence = before(SENTENCE_END[lines.last]) & ~LOWER[lines.first]

    if inset >= 3:
        outdented = (shift <= -max(3, inset // 2)) & (lines.indent < speech_indent - 1) & ~aside
        aligned = (abs(shift) <= 1) & (lines.indent > speech_indent - inset + 2) & (story.shapes != SHOT)
        ends = outdented & (new_sentence | breaks) | breaks & ~aligned & ~(aside & (shift > 0))
    else:
        ends = breaks & ~(before(aside) & ~before(breaks)) | _outgrows_speech(lines, opening) & new_sentence
    ends = ends & started | stops
    return cues[speaker] & (latest(ends) <= speaker) & (rows > speaker)


def _parentheticals(lines: Lines, stops: BoolArray) -> BoolArray:
    """The lines from one that opens with a bracket to one that closes with it."""
    opens, closes = lines.first == OPENING_BRACKET, lines.last == ord(")")
    aside = opens & closes
    for row in np.flatnonzero(opens & ~closes).tolist():
        for end, text in enumerate(lines.texts[row : row + MAX_BRACKET_LINES], row):
            if ")" in text or stops[end]:
                aside[row : end + 1] = closes[end] and not stops[end]
                break
    return aside


def _outgrows_speech(lines: Lines, opening: BoolArray) -> BoolArray:
    """Where no indent or blank line marks the return to action, its longer lines do."""
    wrapped = opening & LOWER[lines.last]
    if wrapped.sum() < 10:
        return np.zeros(len(lines), dtype=bool)
    return (lines.width > typical(lines.width[wrapped], 0.9) + 6) & UPPER[lines.first]
