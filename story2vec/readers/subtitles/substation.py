"""ASS and SSA subtitles, whose Name field is the speaker."""

import html
import os
import re
import warnings

import pysubs2

from story2vec.errors import FileError
from story2vec.readers.subtitles.captions import Caption

FIELDS = re.compile(r"Format:\s*(?:Layer|Marked)\s*,(?:[^,]*,){3}\s*(?:Name|Actor)\s*,(?:[^,]*,){4}\s*Text\s*", re.I)
SIGN_STYLE = re.compile(
    r"(?<![a-z])(?:signs?|(?:ep|episode|show)?titles?|credits?|typeset\w*|ts|op|ed|opening|ending|kara(?:oke)?|romaji"
    r"|kanji|lyrics?|songs?|notes?|staff|logo|warning)(?![a-z])",
    re.IGNORECASE,
)
SIGN_NAME = re.compile(r"(?:signs?|(?:on.?screen ?)?text|on.?screen|(?:ep|episode)? ?title|caption)[\W\d]*", re.I)
PLACED = re.compile(r"\\(?:pos|move)\(")
"""A typesetter puts a sign where it stands in the picture."""


def substation_captions(path: str | os.PathLike[str], lines: list[str]) -> list[Caption]:
    """The spoken events among the lines of the file at `path`, each with its Name as a voice tag."""
    captions: dict[tuple[int, int, str], Caption] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("Format:") and "Start" in line and not FIELDS.fullmatch(line.rstrip(",")):
            raise FileError(path, f"line {number}: its events do not have the usual ten fields. Save it with Aegisub.")
        if line.startswith("Dialogue:") and not _is_sign(event := _event(path, number, line)):
            voice = f"<v {html.escape(event.name.strip())}>" if event.name.strip() else ""
            payload = voice + html.escape(event.plaintext, quote=False)
            # Outlines and shadows are drawn by repeating an event on several layers.
            caption = Caption(event.start / 1000, event.end / 1000, number, "", "", payload)
            captions.setdefault((event.start, event.end, payload), caption)
    if not captions:
        raise FileError(path, "it has no `Dialogue:` lines other than signs, songs and credits.")
    return list(captions.values())


def _event(path: str | os.PathLike[str], number: int, line: str) -> pysubs2.SSAEvent:
    """Events are parsed one by one, so that they keep their lines and a faulty style does not stop the file."""
    problem = FileError(path, f"line {number}: {line[:50]!r} lacks fields or has faulty times. Correct that line.")
    if line.count(",") < 9:
        raise problem
    try:
        with warnings.catch_warnings(action="ignore"):  # about layers and margins, which are not read
            return pysubs2.SSAFile.from_string(line, format_="ass")[0]
    except ValueError as error:
        raise problem from error


def _is_sign(event: pysubs2.SSAEvent) -> bool:
    name = event.name.strip()
    # ED is the song at the ending, and Ed is a man with a style of his own.
    style = re.sub(r"(?i)\bed\b", "", event.style) if name.startswith("Ed") else event.style
    if SIGN_STYLE.search(style) or SIGN_NAME.fullmatch(name) or event.effect == "fx":
        return True
    return (not name and bool(PLACED.search(event.text))) or (r"\p" in event.text and event.is_drawing)
