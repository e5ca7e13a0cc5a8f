"""Which of the lines that look like names are cues. Each script's regular speakers show how it lays a cue out."""

import re
from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers.cast.names import plain_name
from story2vec.readers.screenplay.false_cues import false_cues
from story2vec.readers.screenplay.lines import (
    DIGITS,
    LOWER,
    SENTENCE_END,
    Lines,
    after,
    before,
    characters,
    latest,
    typical,
)
from story2vec.readers.screenplay.pages import Body
from story2vec.readers.screenplay.shapes import (
    HEADING,
    MIXED_NAME,
    NAME,
    NUMBERED,
    ODD_NAME,
    SLUG,
    TRANSITION,
    among,
    without_margins,
)
from story2vec.readers.screenplay.vocabulary import BYLINE

REGULAR, FREQUENT = 3, 8
"""From this many speeches on, a name counts as regular, and as frequent."""
NEARBY_CUES = 6
NARROWEST_SPEECH = 33
SHOUT_END = characters("!?")
TITLE_PAGE_LINES = 15
VOICE_EXTENSION = re.compile(r"[({\[] ?(?:V\.? ?[O0]\b|[O0]\.? ?[SC]\b|CONT|VOI|OFF)", re.IGNORECASE)


class Candidates(NamedTuple):
    """The lines that look like names, with a value for each in every array.

    Attributes:
        rows: Its place among all the lines.
        name: A number that the lines of one name share.
        plain: Whether it is written as this script writes its cues.
        regular: Whether it is plain and its name recurs. These lines show the script's habits.
        opens_block: Whether a blank line or a deeper indent sets it off from the line above.
        extended: Whether it has an extension that only cues have, such as (V.O.).
    """

    rows: IntArray
    name: IntArray
    plain: BoolArray
    regular: BoolArray
    opens_block: BoolArray
    extended: BoolArray


def find_cues(body: Body) -> BoolArray:
    shapes = body.shapes
    spoken_cut = (body.lines.gap == 0) & (body.lines.indent < before(body.lines.indent))  # a director's "Cut."
    has_speech = after((shapes != HEADING) & (shapes != SLUG) & ((shapes != TRANSITION) | spoken_cut), False)
    rows = np.flatnonzero(
        among(shapes, NAME, ODD_NAME, MIXED_NAME, NUMBERED) & has_speech & ~SHOUT_END[body.lines.last]
    )
    cues = np.zeros(len(shapes), dtype=bool)
    if len(rows):
        candidates = _candidates(body, rows)
        layout = _layout_points(body, candidates)
        cues[rows] = layout + _name_points(body, candidates, layout) > 0
        cues &= ~_starts_a_sentence(body.lines, cues)
    # Right under a cue, a line that looks like one is what is said.
    return cues & ((np.arange(len(cues)) - latest(cues & ~before(cues))) % 2 == 0)


def _starts_a_sentence(lines: Lines, cues: BoolArray) -> BoolArray:
    """The apparent cues that are the first words of the action below them, which no indent sets them off from."""
    suspects = cues & after(LOWER[lines.first]) & (lines.indent <= after(lines.indent))
    if suspects.any():
        rows = np.flatnonzero(cues)
        texts = lines.typed(rows)
        action = false_cues(list(zip(texts, lines.typed(rows + 1), strict=True)))
        suspects[rows] &= np.array([text in action for text in texts])
    return suspects


def _candidates(body: Body, rows: IntArray) -> Candidates:
    lines, shape = body.lines, body.shapes[rows]
    texts, text_at = lines.distinct(rows)
    numbers: dict[str, int] = {}
    name = np.array([numbers.setdefault(plain_name(without_margins(t)).upper(), len(numbers)) for t in texts])[text_at]
    opens_block = (lines.gap[rows] > 0) | (lines.indent[rows] > before(lines.indent)[rows] + 3)
    recurs = np.bincount(name)[name] >= REGULAR
    # A script may write its cues as "Mara" or "MARA:" throughout.
    usual_shape = np.bincount(shape, weights=(1 + 3 * recurs) * (1 + 10 * opens_block) * (shape != NUMBERED)).argmax()
    colon = lines.last[rows] == ord(":")
    plain = (shape == NAME) | (shape == usual_shape) | colon & (colon.mean() > 0.5)
    regular = plain & recurs
    regular = regular if regular.sum() >= 0.3 * plain.sum() else _most_like_cues(lines, rows, plain)
    extended = np.array([bool(VOICE_EXTENSION.search(text)) for text in texts])[text_at]
    return Candidates(rows, name, plain, regular, opens_block, extended)


def _most_like_cues(lines: Lines, rows: IntArray, plain: BoolArray) -> BoolArray:
    """Where few names recur, shots may outnumber cues. Only a cue stands in from its speech, or right above it."""
    for fact in (lines.indent[rows] >= lines.indent[rows + 1] + 3, lines.gap[rows + 1] == 0):
        if np.count_nonzero(plain & fact) >= np.count_nonzero(plain) / 4:
            return plain & fact
    return plain


def _layout_points(body: Body, candidates: Candidates) -> IntArray:
    """Points for standing where this script's cues stand, and against for each habit of the script that is broken."""
    lines, (rows, name, _, regular, opens_block, _) = body.lines, candidates
    below = rows + 1

    def usually(fact: BoolArray) -> BoolArray:
        return _share_nearby(fact, regular) > 0.6

    indent, indent_below, margin = lines.indent[rows], lines.indent[below], _margin(lines)[rows]
    set_in, speech_set_in = indent >= margin + 4, indent_below >= margin + 3
    over_speech = indent >= indent_below + 3
    bracket_below = lines.first[below] == ord("(")
    tight = (lines.gap[below] == 0) | body.new_page[below]

    action_indent = typical(lines.indent[body.shapes == HEADING])
    speech_indent = typical(indent_below[regular & ~bracket_below])
    indented = speech_indent >= action_indent + 4
    over_action = indented & ~speech_set_in & (abs(indent_below - action_indent) <= 1)
    laid_out = (
        indented & set_in & (opens_block | over_speech) & ~over_action & (over_speech | bracket_below) & usually(set_in)
    )
    centred_below = indented & (indent_below > speech_indent + 8) & ~bracket_below & (body.shapes[below] > 0)
    # Where the indent does not tell speech from action, a line too long for speech does.
    speech_width = max(typical(lines.width[below][regular], 0.95), NARROWEST_SPEECH)
    wraps = len(rows) > 20 and LOWER[lines.last[below][regular]].sum() > 0.1 * regular.sum()
    too_wide = ~laid_out & (lines.width[below] > speech_width + 4) & wraps
    mid_sentence = LOWER[before(lines.last)[rows]] & ~body.new_page[rows] & (before(lines.width)[rows] > 25)
    uses = np.bincount(name)[name]
    cue_below = (
        after(regular) & (after(rows) == below) & ((uses < after(uses)) | after(opens_block) | (name == after(name)))
    )
    cue_below &= (lines.last[rows] != ord(":")) | (lines.last[below] == ord(":"))
    return (
        2 * laid_out
        + (bracket_below & tight)
        - (5 - (tight & opens_block) if indented else 1) * (usually(set_in) & ~set_in & ~speech_set_in)
        - 4 * (usually(tight) & ~tight & ~bracket_below)
        - 4 * (usually(opens_block) & ~opens_block & ~over_speech)
        - (3 - 2 * tight) * (over_action & set_in)
        - 4 * (centred_below & (uses < REGULAR))
        - 2 * too_wide
        - 2 * (mid_sentence & ~laid_out & usually(SENTENCE_END[before(lines.last)[rows]]))
        - 2 * (LOWER[lines.first[below]] & ~laid_out)
        - 8 * (cue_below & ~over_speech)
    )


def _name_points(body: Body, candidates: Candidates, layout: IntArray) -> IntArray:
    """Points for looking like a name, and for a name that mostly stands where cues do."""
    rows, name, plain, _, opens_block, extended = candidates
    shape, last = body.shapes[rows], body.lines.last[rows]
    fits = layout >= -1
    # Among cues in capitals, a name in small letters counts only where it is laid out as one. A dated header is none.
    laid_out = opens_block & (layout >= 2) & ~DIGITS[last]
    fitting = np.bincount(name, weights=fits & (plain | (shape != MIXED_NAME) | laid_out))[name]
    uses = np.where(fitting >= 0.5 * np.bincount(name)[name], fitting, 0)
    has_plain_use = np.bincount(name, weights=fits & plain)[name] > 0
    before_scenes = rows < np.argmax(body.shapes == HEADING)
    loose = body.lines.gap[rows + 1] > 0
    on_title_page = before_scenes & (loose | (rows < TITLE_PAGE_LINES) & (len(rows) > 100))
    on_title_page[0] |= bool(BYLINE.match(body.lines.typed(rows[:1] + 1)[0]))
    return (
        np.where(plain, 2, np.where(has_plain_use, np.where((shape == MIXED_NAME) & opens_block & ~loose, 1, -1), -2))
        + 2 * (uses >= REGULAR)
        + (uses >= FREQUENT)
        + 3 * extended
        - (shape == MIXED_NAME) * (uses < 2) * (last != ord(":")) * (len(rows) > 20) * 2
        - 4 * (on_title_page & (uses < 2))
    )


def _margin(lines: Lines) -> IntArray:
    """The least indentation within seven lines of each. Margins drift from page to page in scanned scripts."""
    margin = lines.indent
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
