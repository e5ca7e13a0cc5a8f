"""OpenDocument text, as LibreOffice saves it. The library for it, odfpy, is under the GPL in part."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from story2vec.files.archives import open_archive
from story2vec.files.xml import local_name, read_xml
from story2vec.readers.formats.documents import PAGE_COLUMNS, Paragraph, read_paragraphs, table_paragraphs
from story2vec.script import Script

LENGTH = re.compile(r"(-?\d*\.?\d+)(in|cm|mm|pt|pc)")
POINTS = {"in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "pt": 1.0, "pc": 12.0}
NOT_IN_THE_TEXT = ("note", "annotation", "tracked-changes", "frame", "ruby-text", "table-of-content")
SPACES = re.compile(r"[ \t\n]+")

Styles = dict[str, dict[str, str]]


def read(path: Path) -> Script:
    with open_archive(path, "an OpenDocument text") as archive:
        parts = [name for name in ("styles.xml", "content.xml") if name in archive.namelist()]
        roots = [read_xml(path, archive.read(name)) for name in parts]
        paragraphs = list(_paragraphs_in(roots[-1].find("{*}body/{*}text"), _styles(roots)))
    return read_paragraphs(paragraphs, path.stem)


def _styles(roots: list[etree._Element]) -> Styles:
    """Each style's settings with those that it inherits. An automatic style goes by its parent's name."""
    own: Styles = {}
    for style in (style for root in roots for style in root.iter("{*}style")):
        settings = {name: value for part in [style, *style] for name, value in _attributes(part).items()}
        if local_name(style.getparent()) != "automatic-styles":
            settings.setdefault("display-name", settings["name"])
        own[settings["name"]] = settings
    styles = {}
    for name, settings in own.items():
        seen = {name}
        parent = settings.get("parent-style-name")
        while parent in own and parent not in seen:
            seen.add(parent)
            settings, parent = own[parent] | settings, own[parent].get("parent-style-name")
        styles[name] = settings
    return styles


def _paragraphs_in(parent: etree._Element, styles: Styles) -> Iterator[Paragraph]:
    for element in parent:
        if local_name(element) in ("p", "h"):
            style = styles.get(_attributes(element).get("style-name", ""), {})
            left, first, before, after = (
                _points(style.get(name, "")) for name in ("margin-left", "text-indent", "margin-top", "margin-bottom")
            )
            centred = style.get("text-align") == "center"
            yield Paragraph(_text(element, styles), style.get("display-name", ""), left + first, centred, before, after)
        elif local_name(element) == "table":
            rows = (row for row in element.iter("{*}table-row") if next(row.iterancestors("{*}table")) is element)
            yield from table_paragraphs([[list(_paragraphs_in(cell, styles)) for cell in row] for row in rows])
        elif local_name(element) not in NOT_IN_THE_TEXT:
            yield from _paragraphs_in(element, styles)


def _text(element: etree._Element, styles: Styles) -> str:
    name, attributes = local_name(element), _attributes(element)
    if name == "s":
        return " " * min(int(attributes.get("c", 1)), PAGE_COLUMNS)
    if name in ("tab", "line-break", *NOT_IN_THE_TEXT):
        return {"tab": "\t", "line-break": "\n"}.get(name, "")
    text = SPACES.sub(" ", element.text or "")
    text += "".join(_text(child, styles) + SPACES.sub(" ", child.tail or "") for child in element)
    in_capitals = styles.get(attributes.get("style-name", ""), {}).get("text-transform") == "uppercase"
    return text.upper() if in_capitals else text


def _points(length: str) -> float:
    found = LENGTH.fullmatch(length)
    return float(found[1]) * POINTS[found[2]] if found else 0.0


def _attributes(element: etree._Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}
