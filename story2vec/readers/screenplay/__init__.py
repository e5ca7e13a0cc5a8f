"""Screenplays as plain text, in any layout."""

import numpy as np

from story2vec.readers.screenplay.line_kinds import label_lines
from story2vec.readers.screenplay.lines import Lines
from story2vec.readers.screenplay.paragraphs import join_scenes
from story2vec.readers.screenplay.vocabulary import BY_AUTHOR, BYLINE
from story2vec.script import Script


def read_lines(lines: Lines, id: str) -> Script:
    """Read lines as a screenplay, leaving its cues as they are written."""
    return Script(id, _title_above_byline(lines) or id, join_scenes(label_lines(lines)))


def _title_above_byline(lines: Lines) -> str | None:
    top = lines.typed(np.arange(min(len(lines), 2)))
    has_byline = len(top) == 2 and (BYLINE.match(top[1]) or BY_AUTHOR.match(top[1]))
    is_title = has_byline and top[0].count(" ") < len(top[0]) / 3  # not L E T T E R S
    return top[0].strip('"“”') if is_title and "©" not in top[0] else None
