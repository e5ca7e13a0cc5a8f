"""Screenplays as plain text."""

import re
from pathlib import Path

from story2vec.script import Direction, Scene, Script, Speech

HEADING = re.compile(r"(\d+\w?\.?\s+)?(INT|EXT|I/E)(ERIOR)?\b")
CUE = re.compile(r"(?!CUT|FADE|CONTINUED|DISSOLVE)[A-Z][A-Z0-9 .'#-]{1,28}(\(.*\))?$")


def read(path: Path) -> Script:
    return parse_screenplay(path.read_bytes().decode(errors="replace").replace("\r", ""), path.stem)


def parse_screenplay(text: str, id: str) -> Script:
    lines = text.split("\n")
    scenes: list = [("", [], None, [])]
    at = 0
    while at < len(lines):
        line = lines[at].strip()
        at += 1
        _, speeches, _, directions = scenes[-1]
        if HEADING.match(line):
            scenes.append((line, [], at, []))
        elif CUE.match(line) and at < len(lines) and lines[at].strip():
            start = at
            while at < len(lines) and lines[at].strip():
                at += 1
            speeches.append(Speech(line, " ".join(" ".join(lines[start:at]).split()), start))
        elif line and "\xa0\xa0" not in line:
            directions.append(Direction(line, len(speeches)))
    return Script(id, id.replace("-", " "), tuple(Scene(h, tuple(s), n, tuple(d)) for h, s, n, d in scenes if h or s))
