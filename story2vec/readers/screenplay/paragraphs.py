"""Join labelled lines into scenes."""

import re

import numpy as np

from story2vec.arrays import BoolArray, text_of
from story2vec.readers.cast.names import plain_name
from story2vec.readers.elements import CUE, DIALOGUE, HEADING, build_scenes
from story2vec.readers.screenplay.line_kinds import Labelled
from story2vec.readers.screenplay.lines import Lines, after, before, latest, slices
from story2vec.readers.screenplay.shapes import MAX_LENGTH, without_margins
from story2vec.readers.screenplay.vocabulary import SCENE_NUMBER
from story2vec.script import Scene

CONTINUED = re.compile(r"\bCONT(?:INUED|['’]?D)\b")


def join_scenes(labelled: Labelled) -> tuple[Scene, ...]:
    kept = ~(_repeated_cues(labelled) | _repeated_headings(labelled))
    lines, kinds = labelled.body.lines.keep(kept), labelled.kinds[kept]
    starts = (kinds != before(kinds, -1)) | labelled.breaks[kept] & (kinds != DIALOGUE)
    rows = np.flatnonzero(starts)
    texts = _paragraphs(lines, starts)
    kinds = kinds[rows]
    # A number in the margin is set off by a run of spaces, which the paragraphs no longer have.
    spread = np.flatnonzero(((kinds == CUE) | (kinds == HEADING)) & (lines.span > lines.width + 1)[rows])
    for at, typed, width in zip(
        spread.tolist(), lines.typed(rows[spread]), lines.width[rows[spread]].tolist(), strict=True
    ):
        texts[at] = " ".join(without_margins(typed).split()) + texts[at][width:]
    for at in np.flatnonzero(kinds == HEADING).tolist():
        if number := SCENE_NUMBER.match(texts[at], 0, MAX_LENGTH):
            texts[at] = texts[at][number.end() :].removesuffix(" " + number[0].strip())
    return build_scenes(kinds, texts, lines.number[rows])


def _paragraphs(lines: Lines, starts: BoolArray) -> list[str]:
    """The text from each start to the next."""
    ends = lines.start + lines.width + 1
    codes = lines.codes.copy()
    codes[ends[after(starts, True)] - 1] = ord("\n")
    # Page marks have left holes between some lines.
    after_hole = lines.start != before(ends, -1)
    runs = lines.start[after_hole]
    return "".join(slices(text_of(codes), runs, ends[after(after_hole, True)] - runs)).split("\n")[:-1]


def _repeated_cues(labelled: Labelled) -> BoolArray:
    """The cues that only carry a speech over the end of a page."""
    body, kinds = labelled.body, labelled.kinds
    cues = kinds == CUE
    repeated = cues & body.new_page & (before(kinds) == DIALOGUE)
    rows = np.flatnonzero(repeated)
    pairs = zip(body.lines.typed(before(latest(cues))[rows]), body.lines.typed(rows), strict=True)
    repeated[rows] = [
        (more or "CONT" in cue.upper()) and plain_name(cue).upper() == plain_name(earlier).upper()
        for more, (earlier, cue) in zip(body.follows_more[rows].tolist(), pairs, strict=True)
    ]
    return repeated


def _repeated_headings(labelled: Labelled) -> BoolArray:
    """The headings that only carry a scene over the end of a page: the one before, with CONTINUED."""
    body, headings = labelled.body, labelled.kinds == HEADING
    repeated = headings & body.new_page
    rows = np.flatnonzero(repeated)
    pairs = zip(body.lines.typed(before(latest(headings))[rows]), body.lines.typed(rows), strict=True)
    repeated[rows] = [bool(CONTINUED.search(heading)) and _place(heading) == _place(above) for above, heading in pairs]
    return repeated & (np.cumsum(headings) > 1)


def _place(heading: str) -> str:
    return "".join(filter(str.isalpha, CONTINUED.sub("", heading)))
