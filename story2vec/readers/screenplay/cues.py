"""Which of the lines that look like names are cues. Each script's regular speakers show how it lays a cue out."""

import re

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers.names import plain_name
from story2vec.readers.screenplay.lines import LOWER, SENTENCE_END, Lines, after, before, typical
from story2vec.readers.screenplay.pages import Story
from story2vec.readers.screenplay.shapes import (
    HEADING,
    MIXED_NAME,
    NAME,
    ODD_NAME,
    OPENING_BRACKET,
    SLUG,
    TRANSITION,
)

REGULAR = 3
"""A name that heads this many passages is a regular."""
NEARBY_LINES = 8
NEARBY_CUES = 6
VOICE = re.compile(r"V\.? ?[O0]\b|O\.? ?[SC]\b|CONT|VOICE|OFF|OVER", re.IGNORECASE)


def find_cues(story: Story) -> BoolArray:
    lines, shapes = story.lines, story.shapes
    has_speech = after((shapes != HEADING) & (shapes != SLUG) & (shapes != TRANSITION), False)
    rows = np.flatnonzero((shapes >= NAME) & has_speech)
    cues = np.zeros(len(lines), dtype=bool)
    if len(rows):
        cues[rows[_evidence(story, rows) > 0]] = True
    # Under a cue, a line in capitals is a shout.
    return cues & ~before(cues & ~before(cues))


def _evidence(story: Story, rows: IntArray) -> IntArray:
    """Points for and against each row as a cue."""
    lines, shape = story.lines, story.shapes[rows]
    texts = lines.pick(rows)
    numbers: dict[str, int] = {}
    name_number = {text: numbers.setdefault(plain_name(text).upper(), len(numbers)) for text in dict.fromkeys(texts)}
    name = np.fromiter(map(name_number.__getitem__, texts), dtype=int)

    indent, below = lines.indent[rows], rows + 1
    gap_below = np.where(story.new_page[below], 0, lines.gap[below])
    opens_block = (lines.gap[rows] > 0) | (indent > before(lines.indent)[rows] + 3)
    usual_shape = _usual_shape(shape, name, opens_block)
    plain = (shape == NAME) | (shape == usual_shape)
    uses = np.bincount(name, weights=plain & (opens_block | (opens_block.mean() < 0.5)))[name]
    regular = plain & (uses >= REGULAR)
    if regular.sum() < 0.3 * plain.sum() or not regular.any():
        regular = plain if plain.any() else ~plain

    def usually(fact: BoolArray) -> BoolArray:
        return _share_nearby(fact, regular) > 0.6

    margin = _margin(lines)[rows]
    set_in = indent >= margin + 4
    speech_set_in = lines.indent[below] >= margin + 3
    over_speech = indent >= lines.indent[below] + 3
    bracket_below = lines.first[below] == OPENING_BRACKET
    tight = gap_below == 0
    extended = (lines.last[rows] == ord(")")) & plain
    runs_on = LOWER[lines.first[below]] & ~bracket_below
    interrupts = ~opens_block & ~SENTENCE_END[before(lines.last)[rows]]

    cue_below = after(regular & (uses >= REGULAR)) & (after(rows) == below)
    indents_tell = usually(set_in)
    action_margin = typical(lines.indent[story.shapes == HEADING])
    speech_indents_tell = typical(lines.indent[below][regular]) >= action_margin + 4
    speech_at_margin = speech_indents_tell & ~speech_set_in & (abs(lines.indent[below] - action_margin) <= 1)
    laid_out = indents_tell & set_in & (over_speech | bracket_below) & speech_indents_tell & ~speech_at_margin
    return (
        np.select([plain, shape == ODD_NAME], [2, -2], -3)
        + np.select([uses >= 8, uses >= REGULAR], [3, 2], 0)
        + 2 * laid_out
        + extended
        + (bracket_below & tight)
        + 2 * (~plain & laid_out & tight & opens_block & (shape == ODD_NAME) & extended)
        - 5 * (indents_tell & ~set_in & ~speech_set_in)
        - 3 * (speech_at_margin & set_in)
        - 4 * (usually(tight) & ~tight)
        - 4 * (usually(opens_block) & ~opens_block & ~over_speech)
        - 2 * (interrupts & ~over_speech)
        - 2 * (runs_on & ~laid_out)
        - 6 * (cue_below & ((uses < after(uses)) | ~after(~opens_block)))
        - 2 * (~plain & ~set_in)
        - 2 * ((shape == MIXED_NAME) & plain & (uses < 2) & ~laid_out & (lines.last[rows] != ord(":")))
    )


def _usual_shape(shape: IntArray, name: IntArray, opens_block: BoolArray) -> int:
    """How the script writes its cues, if not only in plain capitals: as "Mara", or as "MARA."."""
    regular = opens_block & (np.bincount(name)[name] >= REGULAR)
    counts = np.bincount(shape[regular if regular.any() else opens_block], minlength=MIXED_NAME + 1)
    return int(counts.argmax()) if counts.any() else NAME


def _margin(lines: Lines) -> IntArray:
    """The least indentation around each line. Margins drift from page to page in scanned scripts."""
    margin = lines.indent.copy()
    for step in (1, 2, 4):
        wider = margin.copy()
        np.minimum(wider[step:], margin[:-step], out=wider[step:])
        np.minimum(wider[:-step], margin[step:], out=wider[:-step])
        margin = wider
    return margin


def _share_nearby(fact: BoolArray, regular: BoolArray) -> np.ndarray:
    """For each candidate, the share of the regular cues around it of which the fact holds."""
    totals = np.concatenate([[0], np.cumsum(fact[regular])])
    position = np.cumsum(regular)
    low, high = np.maximum(position - NEARBY_CUES, 0), np.minimum(position + NEARBY_CUES, len(totals) - 1)
    return (totals[high] - totals[low]) / np.maximum(high - low, 1)
