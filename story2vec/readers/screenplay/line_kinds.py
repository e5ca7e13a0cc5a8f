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
from story2vec.readers.screenplay.pages import Body, without_page_marks

SPEECHES_PER_SCENE = 40
"""With more than this, a script must be marking its scenes in some other way than INT. and EXT."""
SHORT_SCENE, FEW_SCENES = 10, 10
"""A script with many scenes of so few speeches marks them all in full, and its bare slugs are moves within them."""


class Labelled(NamedTuple):
    body: Body
    kinds: IntArray
    breaks: BoolArray
    """The lines that start a paragraph."""


def label_lines(lines: Lines) -> Labelled:
    shapes = shaped.shapes_of(lines)
    if (in_turn := unstack_columns(lines, shapes)) is not lines:
        lines, shapes = in_turn, shaped.shapes_of(in_turn)
    body = without_page_marks(lines, shapes)
    if not len(body.lines):
        return Labelled(body, body.shapes, body.new_page)
    breaks = paragraph_breaks(body.lines)
    cues = find_cues(body)
    headings = _find_headings(body, cues, breaks)
    transitions = (body.shapes == shaped.TRANSITION) & (breaks | (body.lines.indent != before(body.lines.indent)))
    transitions &= ~before(cues)
    dialogue = find_dialogue(body, cues, headings | transitions, breaks)

    kinds = np.full(len(body.lines), elements.ACTION)
    kinds[dialogue] = elements.DIALOGUE
    kinds[transitions] = elements.TRANSITION
    kinds[cues] = elements.CUE
    kinds[headings] = elements.HEADING
    wrapped = _wrapped_headings(body, headings) & ~cues
    kinds[wrapped] = elements.HEADING
    return Labelled(body, kinds, breaks & ~wrapped | headings)


def _find_headings(body: Body, cues: BoolArray, breaks: BoolArray) -> BoolArray:
    shapes = body.shapes
    free = breaks & ~before(cues) & ~cues
    headings = (shapes == shaped.HEADING) | (shapes == shaped.SLUG) & free
    acts = shapes == shaped.ACT
    if np.count_nonzero(acts) > 1 and not headings.any():  # with no scenes, the acts are the scenes
        return acts
    in_capitals = shaped.among(shapes, shaped.CAPITALS, shaped.SHOT, shaped.NAME, shaped.ODD_NAME)
    for others in (shapes == shaped.NUMBERED, in_capitals & before(shapes == shaped.TRANSITION), in_capitals):
        if np.count_nonzero(cues) > SPEECHES_PER_SCENE * (np.count_nonzero(headings) + 1):
            headings |= others & free & (body.lines.last != ord("!"))
    if np.count_nonzero(headings) < max(FEW_SCENES, np.count_nonzero(cues) / SHORT_SCENE):
        headings |= _bare_slugs(body, (in_capitals | (shapes == shaped.NUMBERED)) & free & ~headings, headings)
    return headings & ~(before(headings) & (shapes != shaped.HEADING) & ~(breaks & (shapes == shaped.SLUG)))


def _bare_slugs(body: Body, possible: BoolArray, headings: BoolArray) -> BoolArray:
    """The headings that are only a place, if the script has many. A few among full headings only move the camera."""
    rows = np.flatnonzero(possible & (body.lines.last != ord("!")))
    slugs = np.zeros_like(possible)
    slugs[rows] = list(map(shaped.names_a_place, body.lines.typed(rows)))
    return slugs & (np.count_nonzero(slugs) >= max(2, np.count_nonzero(headings) / 3))


def _wrapped_headings(body: Body, headings: BoolArray) -> BoolArray:
    """The second line of a heading that was too long for one."""
    lines = body.lines
    rows = np.flatnonzero(before(headings & (lines.width + lines.indent > 45)) & (lines.gap == 0))
    wrapped = np.zeros(len(lines), dtype=bool)
    wrapped[rows] = [text.isupper() for text in lines.typed(rows)]
    return wrapped
