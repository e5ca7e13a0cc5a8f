"""PDF with a text layer. Each page is typed out again as plain text, and read as that."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from statistics import median, mode
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from story2vec.errors import FileError
from story2vec.files.text import read_bytes
from story2vec.readers.drafting import without_line_numbers
from story2vec.readers.formats.plain_text import parse_text
from story2vec.readers.losses import PAGES_WITHOUT_TEXT
from story2vec.script import Script

MAX_PAGES = 2000
MAX_COLUMN = 200
WORD = re.compile(r"[^\s\x02]+\x02?")
PRINTED = {2: "-"} | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
"""PDFium reports a hyphen at the end of a line as the code 2, and half a surrogate pair is no letter."""
MIN_LETTERS = 20
"""A page with fewer holds at most a page number or a stamp."""
PDFIUM_LOCK = threading.Lock()
"""PDFium must not run in two threads at once, even on different files."""


class Word(NamedTuple):
    """A word and its place, in points. `baseline` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    height: float


def read(path: Path) -> Script:
    try:
        with PDFIUM_LOCK, pdfium.PdfDocument(read_bytes(path)) as document:
            if len(document) > MAX_PAGES:
                raise FileError(path, f"it has more pages than the limit of {MAX_PAGES}. Split it into parts.")
            pages = [list(_words(page)) for page in document]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise FileError(path, "it is encrypted. Open it with its password and save a copy without one.") from error
        raise FileError(path, "it is cut off or damaged, or is no PDF. Download or export it again.") from error

    empty = sum(sum(len(word.text) for word in page) < MIN_LETTERS for page in pages)
    if empty == len(pages):
        images = "its page is an image" if empty == 1 else f"its {empty} pages are images"
        raise FileError(path, f"{images} with no text. Run OCR on it first, for example with ocrmypdf.")
    script = without_line_numbers(parse_text(_typed_out(_without_stamps(pages)), path.stem))
    if empty > 1 + len(pages) // 20:
        return replace(script, notes=(*script.notes, f"{empty} of its {len(pages)} {PAGES_WITHOUT_TEXT}."))
    return script


def _words(page: pdfium.PdfPage) -> Iterator[Word]:
    """The words that run the way most of the page does. A slanted watermark does not."""
    layer = page.get_textpage()
    handle, box = layer.raw, raw.FS_RECTF()
    letters = [chr(min(raw.FPDFText_GetUnicode(handle, n), 0x10FFFF)) for n in range(layer.count_chars())]
    text = "".join(letters)
    spans = [
        (found.span(), round(raw.FPDFText_GetCharAngle(handle, found.start()), 1)) for found in WORD.finditer(text)
    ]
    upright = mode([angle for _, angle in spans] or [0])
    cos, sin = math.cos(upright), math.sin(upright)
    x, y = ctypes.c_double(), ctypes.c_double()

    def origin(index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        return x.value * cos - y.value * sin, -x.value * sin - y.value * cos

    for (start, end), angle in spans:
        if abs(math.remainder(angle - upright, math.tau)) < 0.4:
            (left, baseline), (last, _) = origin(start), origin(end - 1)
            raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
            width, height = abs(box.right - box.left), abs(box.top - box.bottom)
            width, height = (height, width) if abs(sin) > 0.7 else (width, height)
            yield Word(text[start:end].translate(PRINTED), left, last + width, baseline, height)
    page.close()


def _without_stamps(pages: list[list[Word]]) -> list[list[Word]]:
    """The pages without an upright watermark: words of their own size that stand only in a fixed place or two."""
    height = median(word.height for page in pages for word in page)
    odd = Counter(word for page in pages for word in set(page) if abs(word.height - height) > 0.2 * height)
    places = Counter(word.text for word in odd)  # A speaker's name in large type has many.
    stamps = {word for word, count in odd.items() if count > max(2, len(pages) / 2) and places[word.text] <= 2}
    return [[word for word in page if word not in stamps] for page in pages] if stamps else pages


def _typed_out(pages: list[list[Word]]) -> str:
    """The pages as monospaced text, with spaces for indents and empty lines for gaps."""
    words = [word for page in pages for word in page]
    pitch = max(median((word.right - word.left) / len(word.text) for word in words), 0.1)
    margin = min(word.left for word in words)
    paged_rows = [_rows(page) for page in pages if page]
    steps = sorted(b[0].baseline - a[0].baseline for rows in paged_rows for a, b in pairwise(rows))
    leading = max(min(steps[len(steps) // 10] if steps else math.inf, 2.4 * pitch), pitch)
    lines = []
    for rows in paged_rows:
        for above, row in pairwise([rows[0], *rows]):
            lines += [""] * min(round((row[0].baseline - above[0].baseline) / leading) - 1, 3)
            lines.append(_typed_row(row, margin, pitch))
        lines += ["", "1.", ""]  # The screenplay reader knows a page break by its number.
    return "\n".join(lines)


def _rows(page: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for word in sorted(page, key=attrgetter("baseline")):
        if rows and word.baseline - rows[-1][0].baseline <= 0.35 * min(word.height, rows[-1][0].height):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def _typed_row(row: list[Word], margin: float, pitch: float) -> str:
    line, previous = "", None
    for word in row:
        if previous and word.text == previous.text and word.left - previous.left < pitch / 2:
            continue  # Bold type was made by printing the word twice.
        if previous and word.left - previous.right < 2.5 * pitch:
            line += " " * (word.left - previous.right > pitch / 5 or word.left < previous.right - pitch)
        else:
            line = (line and line + "   ").ljust(min(round((word.left - margin) / pitch), MAX_COLUMN))
        line, previous = line + word.text, word
    return line
