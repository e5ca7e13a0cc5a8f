"""Word processors' documents: by their styles if these name a screenplay's elements, or else as laid out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from story2vec.files.tables import column_key, name_columns
from story2vec.readers.drafting import count_speeches, without_line_numbers
from story2vec.readers.formats.plain_text import parse_text
from story2vec.readers.formats.styled import element_of, stated_title, styled_scenes
from story2vec.readers.formats.table.columns import OPTIONAL, REQUIRED
from story2vec.readers.scene_inference import with_enough_scenes
from story2vec.script import Script

POINTS_PER_COLUMN = 7.2
"""The width of a letter of 12-point Courier."""
PAGE_COLUMNS = 60
MAX_CUE_WORDS = 5
SLUG = re.compile(r"\s*(?:\d+\W+)?(?:INT|EXT)\b\.?[ /-]+\w", re.IGNORECASE)
STAMP = re.compile(r"[\W\d]+")
"""A cell with a time or a row's number."""
SPEAKER_HEADERS = ("speaker", "character", "name")
COLUMNS = {
    "speaker": ["speaker name", "character name", *SPEAKER_HEADERS, "participant"],
    "text": [*REQUIRED["text"], "transcription", "talk"],
    "act": OPTIONAL["act"],
    "scene": OPTIONAL["scene"],
}
RECORDED_LABEL = re.compile(
    r"[\d:.]++ --> [\d:.]++\n(.{1,60})\n|\d\d:\d\d:\d\d ([^\W\d][^:\n?!,]{0,30}(?<![.\s]))\s*$"
    r"|\n?([^\W\d][^:\n]{0,60}?) {2,}\d+(?::\d\d){1,2}\s*?(?:\n|$)"
)
"""How Teams, Word's Transcribe and Otter head a speech, with the speaker's name and a time."""


class Paragraph(NamedTuple):
    text: str
    style: str = ""
    indent: float = 0.0
    """The indent of its first line. Lengths are in points."""
    centred: bool = False
    space_before: float = 0.0
    space_after: float = 0.0


Cells = Sequence[Sequence[Paragraph]]


def read_paragraphs(paragraphs: Sequence[Paragraph], id: str) -> Script:
    """Read a document's paragraphs as the script with this id. It has no line numbers."""
    script = without_line_numbers(parse_text(_laid_out(_with_plain_labels(paragraphs)), id))
    styled = Script(id, script.title, styled_scenes(_styles(paragraphs)))
    # Writers who start from a template may soon stop using its styles.
    if count_speeches(styled) > 0.9 * count_speeches(script):
        script = with_enough_scenes(styled)
    title = next((p.text.strip() for p in paragraphs if p.style.casefold() == "title" and p.text.strip()), "")
    return replace(script, title=stated_title([title]) or script.title)


def table_paragraphs(rows: Sequence[Cells]) -> Iterator[Paragraph]:
    """A table as a transcript's lines, by the columns that its header names, or else row by row."""
    grid = [[" ".join(p.text.strip() for p in cell if p.text.strip()) for cell in row] for row in rows]
    stamps = Counter(n for texts in grid for n, text in enumerate(texts) if text and STAMP.fullmatch(text))
    columns: list[str] = []
    place = ("", "")
    for row, texts in zip(rows, grid, strict=True):
        # `Line` heads the words in one table, and their numbers in another.
        names = [
            "" if 2 * stamps[n] >= len(rows) and column_key(text) == "line" else text for n, text in enumerate(texts)
        ]
        if {"speaker", "text"} <= set(header := name_columns(names, COLUMNS)):
            columns = header
        elif len(texts) != len(columns):
            yield from _row_paragraphs(row)
        else:
            cells = dict(zip(columns, texts, strict=True))
            if (here := (cells.get("act") or place[0], cells.get("scene") or place[1])) != place:
                place = here
                yield Paragraph(f"[Scene: {', '.join(filter(None, place))}]")
            if name := cells["speaker"].rstrip(":"):
                yield Paragraph(f"{name}: {cells['text']}")
            elif cells["text"]:
                yield Paragraph(cells["text"])


def _row_paragraphs(cells: Cells) -> list[Paragraph]:
    """A row of a speaker and words becomes `Name: words`. Other rows, such as dual dialogue, go cell by cell."""
    filled = [texts for cell in cells if (texts := [p.text.strip() for p in cell if p.text.strip()])]
    filled = [texts for texts in filled[:-1] if not STAMP.fullmatch(" ".join(texts))] + filled[-1:]
    if len(filled) > 1 and len(filled[0]) == 1 and len((name := filled[0][0]).split()) <= MAX_CUE_WORDS:
        words = " ".join(text for texts in filled[1:] for text in texts)
        is_header = any(texts[0].casefold() in SPEAKER_HEADERS for texts in filled)
        return [] if is_header else [Paragraph(f"{name.rstrip(':')}: {words}")]
    return [paragraph for cell in cells for paragraph in cell]


def _with_plain_labels(paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
    """In the transcript of a recording, write `Name:` for each name with a time, where a few names keep returning."""
    labels = [RECORDED_LABEL.match(paragraph.text) for paragraph in paragraphs]
    names = [label[label.lastindex or 0] for label in labels if label]
    if len(names) < len(paragraphs) / 10 or len(set(names)) > len(names) * 2 / 3:
        return paragraphs
    return [
        Paragraph(f"{label[label.lastindex or 0]}: {paragraph.text[label.end() :]}" if label else paragraph.text)
        for paragraph, label in zip(paragraphs, labels, strict=True)
        if paragraph.text.strip()
    ]


def _styles(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[str, str]]:
    """Each style and text. A paragraph that was indented by hand like the cues or the dialogue takes their style."""
    style_at: dict[float, str] = {}
    for element in ("dialogue", "cue"):
        uses = Counter((p.indent, p.style) for p in paragraphs if element_of(p.style) == element)
        style_at |= {indent: style for (indent, style), _ in uses.most_common(1) if indent > 0}
    for text, style, indent, *_ in paragraphs:
        if element_of(style) == "action":
            style = "Scene Heading" if SLUG.match(text) else style_at.get(indent, style)
        yield "Parenthetical" if _is_parenthetical(text) and indent > 0 else style, text


def _laid_out(paragraphs: Sequence[Paragraph]) -> str:
    """The text with spaces for indents, and an empty line where paragraphs stand further apart than usual."""
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    gaps = [max(above.space_after, below.space_before) for above, below in pairwise([Paragraph(""), *paragraphs])]
    usual_gap = min(gaps[1:], default=0.0)
    breaks = len(paragraphs) - len(filled) + sum(gap > usual_gap for gap in gaps)
    # With no space to go by, paragraphs that are more than lines of type are set apart, except from their cues.
    is_solid = breaks < len(filled) / 4 and sum(len(p.text) > 90 for p in filled) > len(filled) / 20
    lines, above = [], ""
    for paragraph, gap in zip(paragraphs, gaps, strict=True):
        text = paragraph.text.replace("\xa0", " ").replace("\xad", "")
        is_apart = not (_is_cue(above) or _is_parenthetical(above) or _is_parenthetical(text))
        if above.strip() and text.strip() and (gap > usual_gap or (is_solid and is_apart)):
            lines.append("")
        for line in text.split("\n"):
            margin = (PAGE_COLUMNS - len(line)) / 2 if paragraph.centred else paragraph.indent / POINTS_PER_COLUMN
            lines.append(" " * round(min(margin, PAGE_COLUMNS)) + line)
        above = text
    return "\n".join(lines)


def _is_cue(text: str) -> bool:
    name = text.partition("(")[0]
    return name.isupper() and len(name.split()) <= MAX_CUE_WORDS and not SLUG.match(text)


def _is_parenthetical(text: str) -> bool:
    return text.lstrip().startswith("(") and text.rstrip().endswith(")") and text.count("(") == 1
