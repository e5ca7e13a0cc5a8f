"""Trelby's own files: each line starts with a mark for how it ends and one for its element."""

from pathlib import Path

from story2vec.errors import FileError
from story2vec.files.text import read_text
from story2vec.readers.formats.styled import stated_title, styled_scenes
from story2vec.script import Script

LINE_ENDS = {">": " ", "+": " ", "&": "", "|": " ", ".": ""}
"""What joins a line to the next. A full stop ends the paragraph."""
ELEMENTS = {
    "\\": "Scene Heading",
    ".": "Action",
    "_": "Character",
    ":": "Dialogue",
    "(": "Parenthetical",
    "/": "Transition",
    "=": "Shot",
    "@": "Act Break",
    "%": "Note",
}


def read(path: Path) -> Script:
    paragraphs, title_page, pieces = [], [], []
    in_settings = False
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.startswith(("#Begin-", "#End-")):
            in_settings = line.startswith("#Begin-")
        elif line.startswith("#Title-String "):
            title_page.append(line.split(",", 6)[-1].replace("\\n", " "))  # Its position and font come first.
        elif not in_settings and line.strip() and not line.startswith("#"):
            if line[0] not in LINE_ENDS or line[1:2] not in ELEMENTS:
                raise FileError(path, f"line {number} does not start with Trelby's marks. Save it again in Trelby.")
            pieces += [line[2:], LINE_ENDS[line[0]]]
            if line[0] == ".":
                paragraphs.append((ELEMENTS[line[1]], "".join(pieces)))
                pieces = []
    if pieces:
        raise FileError(path, "it is cut off within a paragraph. Save it again in Trelby.")
    return Script(path.stem, stated_title(title_page) or path.stem, styled_scenes(paragraphs))
