"""Join labelled lines into scenes."""

import re

import numpy as np

from story2vec.arrays import BoolArray
from story2vec.readers.elements import CUE, DIALOGUE, HEADING, SPACES, build_scenes
from story2vec.readers.names import plain_name
from story2vec.readers.screenplay.labels import Labelled
from story2vec.readers.screenplay.lines import before, latest
from story2vec.readers.screenplay.shapes import MAX_LENGTH, NUMBER, SCENE_NUMBER
from story2vec.script import Scene

RIGHT_NUMBER = re.compile(rf"   {NUMBER}\.?$")


def join_scenes(labelled: Labelled) -> tuple[Scene, ...]:
    lines, kinds = labelled.story.lines, labelled.kinds
    repeated = _repeated_cues(labelled)
    starts = (kinds != before(kinds, -1)) | labelled.breaks & (kinds != DIALOGUE) | (kinds == CUE)
    rows = np.flatnonzero(starts)
    begins = lines.start[rows]
    ends = np.append(begins[1:] - 1, len(lines.joined))
    texts = list(map(lines.joined.__getitem__, map(slice, begins.tolist(), ends.tolist())))
    kinds = kinds[rows]

    for row in np.flatnonzero(kinds == HEADING).tolist():
        texts[row] = _without_numbers(texts[row])
    for row in np.flatnonzero(repeated[rows])[::-1].tolist():
        texts[row - 1] += " " + texts[row + 1]
        kinds[row : row + 2] = -1
    texts = [SPACES.sub(" ", text) if "  " in text else text for text in texts]
    return build_scenes(kinds, texts, lines.number[rows].tolist())


def _repeated_cues(labelled: Labelled) -> BoolArray:
    """The cues that only carry a speech over the end of a page."""
    story, kinds = labelled.story, labelled.kinds
    cues = kinds == CUE
    previous = before(latest(cues))
    repeated = cues & story.new_page & (before(kinds) == DIALOGUE)
    for row in np.flatnonzero(repeated).tolist():
        cue, earlier = story.lines.texts[row], story.lines.texts[previous[row]]
        continues = story.follows_more[row] or "CONT" in cue.upper()
        repeated[row] = continues and plain_name(cue).upper() == plain_name(earlier).upper()
    return repeated


def _without_numbers(heading: str) -> str:
    if number := SCENE_NUMBER.match(heading[:MAX_LENGTH]):
        heading = heading[number.end() :].removesuffix(" " + number[0].strip())
    return RIGHT_NUMBER.sub("", heading).strip() if "   " in heading else heading.strip()
