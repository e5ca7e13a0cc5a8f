"""Final Draft's FDX."""

from pathlib import Path

from lxml import etree

from story2vec.errors import FileError
from story2vec.files.xml import local_name, read_xml
from story2vec.readers.formats.styled import stated_title, styled_scenes
from story2vec.script import Script


def read(path: Path) -> Script:
    root = read_xml(path)
    if root.tag != "FinalDraft":
        kind = local_name(root)
        raise FileError(path, f"it is XML of another kind (<{kind}>), not a Final Draft script. Save it again as FDX.")
    paragraphs = root.xpath("Content/Paragraph | Content/Paragraph/DualDialogue/Paragraph")
    title = stated_title(map(_text, root.xpath("TitlePage/Content/Paragraph[@Alignment='Center']")))
    return Script(path.stem, title or path.stem, styled_scenes((p.get("Type", ""), _text(p)) for p in paragraphs))


def _text(paragraph: etree._Element) -> str:
    return "".join(run.text or "" for run in paragraph.iterchildren("Text"))
