"""Tell a file's format by its suffix or, where that says little or lies, by its content."""

import re
from pathlib import Path

from story2vec.errors import FileError
from story2vec.files.text import read_bytes

FORMATS = {
    "formats.plain_text": ".txt .text .md",
    "formats.fountain": ".fountain .spmd",
    "formats.fdx": ".fdx",
    "formats.osf": ".osf .fadein",
    "formats.celtx": ".celtx",
    "formats.trelby": ".trelby",
    "formats.pdf": ".pdf",
    "formats.documents.word": ".docx",
    "formats.documents.odt": ".odt",
    "formats.documents.rtf": ".rtf",
    "play.tei": ".xml .tei",
    "formats.html": ".html .htm .xhtml",
    "formats.table": ".csv .tsv .xlsx",
    "formats.json_turns": ".json .jsonl .ndjson",
    "subtitles": ".srt .vtt .ass .ssa",
}
SUFFIXES = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes.split()}
WORD_PROCESSORS = (".doc", ".pages", ".fdr", ".highland", ".mmsw", ".scriv", ".wdz", ".kitsp", ".starc")
"""The suffixes of writing programs whose files cannot be read."""
NAMES_IN_FIELDS = ("formats.table", "formats.table.cornell", "formats.json_turns")
"""In these formats a program wrote the names, so two that differ in a letter are two speakers."""

ZIP = b"PK\x03\x04"
HEAD_BYTES = 4096
PROLOGUE = rb"\s*(?:<\?[^>]*>\s*|<!--[^>]*-->\s*|<!DOCTYPE (?!html)[^>]*>\s*)*"
SIGNATURES = {
    "formats.pdf": rb"\s*%PDF-",
    "formats.fdx": PROLOGUE + rb"<FinalDraft",
    "formats.osf": PROLOGUE + rb"<document[^>]*Open Screenplay Format",
    "formats.trelby": rb"#Version \d+\s*[\r\n][#.>+&|]",
    "formats.documents.rtf": rb"\s*\{\\rtf",
    "formats.documents.odt": ZIP + rb"(?s:.{0,30})mimetypeapplication/vnd.oasis.opendocument.text",
    "formats.documents.word": ZIP + rb"(?s:.*?)word/(?:_rels/)?document",
    "formats.table.cornell": rb'\s*"?L\d+(?:\t| \+\+\+\$\+\+\+ )u\d+\s',
    "play.tei": PROLOGUE + rb"<(?:\w+:)?TEI\b",
    "play.mit_shakespeare": rb"\s*<(?s:.*?)(?:>Shakespeare homepage<|<a name=.?speech\d)",
    "formats.html": PROLOGUE + rb"<(?:!DOCTYPE )?html",
    "subtitles": rb"WEBVTT|\s*\[Script Info\]|\s*(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ +-->",
    "formats.json_turns": rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
}
TABLE_HEADER = re.compile(
    rb'(?=.*\b(?:speaker|character)\b)(?:[\w "]++(?:[,;\t][\w "]++)++|"[\w.]++"(?: "[\w.]++")++ *)[\r\n]', re.IGNORECASE
)
TITLE_PAGE = re.compile(r"(?:\w[\w ]{0,30}:.*\n(?:[ \t]+\S.*\n)*+){0,12}title:", re.IGNORECASE)
FOUNTAIN_MARK = re.compile(r"\n\n(?:@\w[^\n]{0,40}\n\S|\.[A-Z]{2}[^\na-z]{0,80}\n\n|/\*|\[\[|[^\na-z]{1,40}\^\n\S)")


def format_of(path: Path) -> str:
    """The name of the module that reads the file."""
    suffix = path.suffix.lower()
    head = _head(path)
    name = next((name for name, signature in SIGNATURES.items() if re.match(signature, head, re.IGNORECASE)), None)
    if name is None and suffix in WORD_PROCESSORS:
        raise FileError(path, "it is in a writing program's own format. Export it as docx, PDF, FDX or plain text.")
    name = name or SUFFIXES.get(suffix, "formats.plain_text")
    if name == "formats.json_turns" and path.is_file() and _is_own_json(path):
        return "formats.parse_json"
    return "formats.table" if name == "formats.plain_text" and TABLE_HEADER.match(head) else name


def _is_own_json(path: Path) -> bool:
    """Whether it has scenes with speeches, as `story2vec parse --json` writes them."""
    content = read_bytes(path).replace(b"\0", b"")
    return 0 <= content.find(b'"scenes"') < content.rfind(b'"speeches"')


def looks_like_fountain(text: str) -> bool:
    """Whether text at the left margin has a title page or markup that only Fountain uses."""
    sample = text[:20_000]
    if sample.count("\n   ") + sample.count("\n\t") > sample.count("\n") / 5:
        return False
    return TITLE_PAGE.match(sample) is not None or FOUNTAIN_MARK.search(sample) is not None


def _head(path: Path) -> bytes:
    """The first bytes, with no byte order mark and with UTF-16's zeros taken out."""
    if not path.is_file():
        return b""  # its reader will say what it is
    try:
        with path.open("rb") as file:
            return file.read(HEAD_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    except OSError:
        return b""
