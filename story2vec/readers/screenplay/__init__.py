"""Screenplays as plain text, in any layout."""

from pathlib import Path

from story2vec.files.text import read_text
from story2vec.readers.screenplay.labels import label_lines
from story2vec.readers.screenplay.lines import split_lines
from story2vec.readers.screenplay.paragraphs import join_scenes
from story2vec.readers.screenplay.website import without_site
from story2vec.script import Script


def read(path: Path) -> Script:
    return parse_screenplay(read_text(path), path.stem)


def parse_screenplay(text: str, id: str) -> Script:
    """Read a screenplay's text, leaving its cues as they are written."""
    text, title = without_site(text)
    lines = split_lines(text)
    return Script(id, title or id, join_scenes(label_lines(lines)) if len(lines) else ())
