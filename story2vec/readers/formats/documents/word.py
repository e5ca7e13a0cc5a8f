"""Word's docx."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.text.parfmt import ParagraphFormat

from story2vec.files.archives import open_archive
from story2vec.readers.formats.documents import Paragraph, read_paragraphs, table_paragraphs
from story2vec.script import Script

SETTINGS = ("left_indent", "first_line_indent", "alignment", "space_before", "space_after")
NOT_IN_THE_TEXT = tuple(map(qn, ["w:del", "w:moveFrom", "w:txbxContent", "w:rt"]))
"""Tracked changes are read as if accepted. `Paragraph.text` of python-docx would leave the insertions out."""
MAX_STYLE_DEPTH = 20


def read(path: Path) -> Script:
    with open_archive(path, "a Word document") as archive:
        paragraphs = _paragraphs_of(docx.Document(archive.fp))
    return read_paragraphs(paragraphs, path.stem)


def _paragraphs_of(document: Any) -> list[Paragraph]:
    @cache
    def style_of(id: str | None) -> tuple[str, dict[str, Any]]:
        style = document.styles.get_by_id(id, WD_STYLE_TYPE.PARAGRAPH)
        name = "" if style is None else style.name or ""
        settings: dict[str, Any] = {}
        for _ in range(MAX_STYLE_DEPTH):
            if style is None:
                break
            settings = _stated(style.paragraph_format, *SETTINGS) | _stated(style.font, "all_caps") | settings
            style = style.base_style
        return name, settings

    def paragraphs_in(parent: Any) -> Iterator[Paragraph]:
        for element in parent:
            if element.tag == qn("w:p"):
                name, settings = style_of(element.style)
                yield _paragraph(element, name, settings | _stated(ParagraphFormat(element), *SETTINGS))
            elif element.tag == qn("w:tbl"):
                rows = [_outermost(row, "w:tc") for row in _outermost(element, "w:tr")]
                yield from table_paragraphs([[list(paragraphs_in(cell)) for cell in row] for row in rows])
            else:
                yield from paragraphs_in(element)

    return list(paragraphs_in(document.element.body))


def _outermost(parent: Any, tag: str) -> Iterator[Any]:
    """A table's rows or a row's cells, which may stand in wrappers such as content controls."""
    for child in parent:
        yield from [child] if child.tag == qn(tag) else _outermost(child, tag)


def _stated(source: object, *names: str) -> dict[str, Any]:
    settings = {}
    for name in names:
        try:
            value = getattr(source, name)
        except ValueError:  # Other programs write values, such as an alignment of "start", that python-docx refuses.
            continue
        if value is not None:
            settings[name] = value
    return settings


def _paragraph(element: Any, style: str, settings: dict[str, Any]) -> Paragraph:
    def points(name: str) -> float:
        return settings[name].pt if name in settings else 0.0

    pieces = []
    for run in element.iter(qn("w:r")):
        marks = {} if run.rPr is None else {mark.tag: mark.get(qn("w:val")) not in ("0", "false") for mark in run.rPr}
        if not marks.get(qn("w:vanish")) and next(run.iterancestors(*NOT_IN_THE_TEXT), None) is None:
            pieces.append(run.text.upper() if marks.get(qn("w:caps"), settings.get("all_caps")) else run.text)
    indent = points("left_indent") + points("first_line_indent")
    centred = settings.get("alignment") == WD_ALIGN_PARAGRAPH.CENTER
    return Paragraph("".join(pieces), style, indent, centred, points("space_before"), points("space_after"))
