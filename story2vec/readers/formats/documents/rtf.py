"""Rich Text Format."""

import re
from collections.abc import Iterator
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from story2vec.errors import FileError
from story2vec.files.json import valid_text
from story2vec.files.text import read_bytes
from story2vec.readers.formats.documents import Paragraph, read_paragraphs
from story2vec.script import Script

CONTROL = re.compile(r"\\\\|\\(pard|q[clrj]|li|fi|sb|sa|s|cell|fldinst)(-?\d{1,9})?(?![a-z]) ?")
REPLACEMENTS = {"cell": r"\tab ", "fldinst": r"\fldinst "}
"""The space keeps striprtf from adding a link's address to the text."""
MARKER = re.compile("\ue000([a-z]+)(-?\\d*)\ue001")
STYLE = re.compile(r"\{\\s(\d{1,9})(?:\s*+\\[a-z]++-?\d*+|\s*+\{[^{}]*+\})*+ ?([^{};\\]{1,60});\s*+\}")
TWIPS_PER_POINT = 20


def read(path: Path) -> Script:
    # Bytes outside ASCII become escapes, which striprtf reads in the code page that the file states.
    markup = read_bytes(path).decode("ascii", "backslashreplace").strip("\0 \t\r\n")
    markup = re.sub(r"\\\\|\\x(?=[89a-f][0-9a-f])", lambda found: found[0].replace("x", "'"), markup)
    if r"{\rtf" not in markup[:20] or not markup.endswith("}"):
        raise FileError(path, "it is cut off or not RTF. Save it again as RTF or docx.")
    try:
        text = rtf_to_text(CONTROL.sub(_marked, markup), errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise FileError(path, f"its RTF is broken ({error}). Save it again as RTF or docx.") from error
    styles = {int(number): name.strip() for number, name in STYLE.findall(markup)}
    return read_paragraphs(list(_paragraphs(valid_text(text).replace("\r", "\n"), styles)), path.stem)


def _marked(control: re.Match[str]) -> str:
    """striprtf drops all layout, so a paragraph's settings pass through it as text between private characters."""
    if not control[1]:
        return control[0]
    return REPLACEMENTS.get(control[1], f"\ue000{control[1]}{control[2] or ''}\ue001")


def _paragraphs(text: str, styles: dict[int, str]) -> Iterator[Paragraph]:
    settings: dict[str, int] = {}
    for line in text.split("\n"):
        for name, value in MARKER.findall(line):
            if name == "pard":
                settings = {}
            elif name.startswith("q"):
                settings["centred"] = name == "qc"
            else:
                settings[name] = int(value or 0)
        left, first, before, after = (settings.get(name, 0) / TWIPS_PER_POINT for name in ("li", "fi", "sb", "sa"))
        style, centred = styles.get(settings.get("s", 0), ""), bool(settings.get("centred"))
        yield Paragraph(MARKER.sub("", line).rstrip(), style, left + first, centred, before, after)
