"""Text with no markup: a screenplay, a play or a transcript, whichever it turns out to be."""

from dataclasses import replace
from pathlib import Path

from story2vec.errors import FileError
from story2vec.files.text import read_text
from story2vec.readers.checking import find_fault
from story2vec.readers.detection import looks_like_fountain
from story2vec.readers.drafting import count_speeches, without_line_numbers
from story2vec.readers.formats.line_ends import with_line_ends
from story2vec.readers.formats.prose import is_prose
from story2vec.readers.play.ebook import unwrap
from story2vec.readers.reading import Kind, Reading, has_more_colons_than, is_plainly_a_film
from story2vec.readers.scene_inference import with_enough_scenes
from story2vec.readers.screenplay import read_lines
from story2vec.readers.screenplay.lines import split_lines
from story2vec.readers.screenplay.website import without_site
from story2vec.script import Script

MAX_PARAGRAPH_LENGTH = 20_000
"""A longer line has lost its line ends."""


def read(path: Path) -> Script:
    text = read_text(path)
    if (repaired := with_line_ends(text)) is not text:
        return without_line_numbers(parse_text(repaired, path.stem))
    script = parse_text(text, path.stem)
    if looks_like_fountain(text) and not unwrap(text).is_ebook:
        from story2vec.readers.formats.fountain import parse_fountain

        fountain = parse_fountain(text, path.stem)
        if 2 * count_speeches(fountain) >= count_speeches(script):
            return fountain
    is_unread = script.fault or not count_speeches(script)
    if is_unread and (longest := max(map(len, text.split("\n")))) > max(MAX_PARAGRAPH_LENGTH, len(text) / 2):
        raise FileError(
            path,
            f"{longest:,} of its characters stand on one line, which hides any cues. Find a copy with line ends.",
        )
    return script


def parse_text(text: str, id: str) -> Script:
    """Read a text as whichever kind of script fits it best, leaving its cues as written.

    Prose gives no scenes. A reading that fails the check against the text has a `fault`.
    """
    text, title = without_site(text)
    book = unwrap(text)
    lines = split_lines(book.text)
    screenplay = read_lines(lines, id)
    reading = Reading(screenplay, Kind.SCREENPLAY, book.text, lines)
    if (
        book.is_ebook
        or has_more_colons_than(count_speeches(screenplay), lines)
        or not is_plainly_a_film(screenplay, lines)
    ):
        from story2vec.readers.rival_readings import best_reading  # Its patterns are slow to compile.

        reading = best_reading(reading, book.is_ebook)
    script, kind, _, lines, _ = reading
    if is_prose(script, len(lines), len(lines.words), labelled=kind in (Kind.TRANSCRIPT, Kind.PLAY)):
        return Script(id, id, ())
    # What a play calls its acts stays as it is, however long.
    script = script if kind is Kind.PLAY and len(script.scenes) > 2 else with_enough_scenes(script)
    return replace(script, title=title or book.title or screenplay.title, author=book.author, fault=find_fault(reading))
