"""Label every line of a screenplay as a heading, a cue, dialogue, action or a transition."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers import elements
from story2vec.readers.screenplay import shapes as shaped
from story2vec.readers.screenplay.columns import unstack_columns
from story2vec.readers.screenplay.cues import find_cues
from story2vec.readers.screenplay.dialogue import find_dialogue, paragraph_breaks
from story2vec.readers.screenplay.lines import Lines, before
from story2vec.readers.screenplay.pages import Story, without_page_marks

SPEECHES_PER_SCENE = 40
"""With more than this, a script must be marking its scenes in some other way than INT. and EXT."""


class Labelled(NamedTuple):
    story: Story
    kinds: IntArray
    breaks: BoolArray
    """The lines that start a paragraph."""


def label_lines(lines: Lines) -> Labelled:
    shapes = shaped.shapes_of(lines)
    if (in_turn := unstack_columns(lines, shapes)) is not lines:
        lines, shapes = in_turn, shaped.shapes_of(in_turn)
    story = without_page_marks(lines, shapes)
    breaks = paragraph_breaks(story.lines)
    cues = find_cues(story)
    headings = _find_headings(story, cues, breaks)
    transitions = (story.shapes == shaped.TRANSITION) & (breaks | (story.lines.indent != before(story.lines.indent)))
    dialogue = find_dialogue(story, cues, headings | transitions, breaks)

    kinds = np.full(len(story.lines), elements.ACTION)
    kinds[dialogue] = elements.DIALOGUE
    kinds[transitions] = elements.TRANSITION
    kinds[cues] = elements.CUE
    kinds[headings] = elements.HEADING
    kinds[_wrapped_headings(story, headings, breaks) & ~cues] = elements.HEADING
    return Labelled(story, kinds, breaks | headings)


def _find_headings(story: Story, cues: BoolArray, breaks: BoolArray) -> BoolArray:
    shapes = story.shapes
    free = breaks & ~before(cues)
    headings = (shapes == shaped.HEADING) | (shapes == shaped.SLUG) & free
    for shape in (shaped.NUMBERED, shaped.SHOT):
        if cues.sum() > SPEECHES_PER_SCENE * (headings.sum() + 1):
            headings |= (shapes == shape) & free
    return headings & ~(before(headings) & ~breaks & (shapes != shaped.HEADING))


def _wrapped_headings(story: Story, headings: BoolArray, breaks: BoolArray) -> BoolArray:
    """The second line of a heading that was too long for one."""
    lines = story.lines
    rows = np.flatnonzero(before(headings & (lines.width + lines.indent > 45)) & (lines.gap == 0))
    wrapped = np.zeros(len(lines), dtype=bool)
    wrapped[rows] = [text.isupper() for text in lines.pick(rows)]
    return wrapped
