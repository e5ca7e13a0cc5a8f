"""Transcripts with a speech a line or a paragraph: `Mara: We leave at six.`"""

import os
import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path

from story2vec.files.text import read_text
from story2vec.readers.drafting import Draft, split_asides
from story2vec.readers.labels import bare_name, is_capitalised, split_label
from story2vec.readers.scene_inference import inference_note, with_inferred_scenes
from story2vec.script import Script

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?+(?:[.,]\d{1,3})?+"
LINE_START = re.compile(rf"(?:[\[(]?{CLOCK}(?: ?-++>? ?{CLOCK})?+[\])]?+(?: -)?+|>>|[-–—•])\s*+")
NUMBER = r"(?:\d{1,4}[a-z]?|[IVXL]{1,7}|one|two|three|four|five|six|seven|eight|nine|ten)\b"
HEADING = re.compile(
    rf"""[\[(][\s*]*+ (?:scene|szene|scène|escena|setting|location|int\.|ext\.) (?!\s++(?:continues|ends))(?![a-z])
    | [*=\-\s]*+ (?: (?:scene|setting|location) \s*+ [:\-–] | (?:act|scene|szene|scène|escena) \s++ {NUMBER} [^?!]{{0,200}}+$ )
    | (?:\d{{1,4}}\.?\s++)? (?-i:INT|EXT|I/E) [./\s]
    | \#{{1,6}} \s""",
    re.IGNORECASE | re.VERBOSE,
)
RULE = re.compile(r"(?:[-=*_~] ?){3,}+")
CUT = re.compile(r"[\[(]?\s*+(?:cut|cuts|dissolve|fade) (?:back )?to\b", re.IGNORECASE)
PRODUCTION = re.compile(
    r"\W{0,3}(?:(?:opening|closing|ending|end) (?:credits|titles|sequence)|commercial(?: break)?|(?:the )?end|credits|"
    r"to be continued|fade (?:in|out)|cold open|teaser)\W{0,5}",
    re.IGNORECASE,
)
NOT_A_SPEAKER = re.compile(
    r".*\b(?:by|note|notes|to|from|thanks|aired|credits)|(?:fade|cut) (?:in|out)|(?:tele)?play|story|p\.?s\.?|https?|"
    r"time lapse|disclaimer|copyright"
)
FRONT_MATTER = re.compile(
    r"title|(?:original |air ?|broadcast )*+date|author|writers?|source|episode.*|season.*|cast|characters|"
    r"(?:guest )?star(?:s|ring)|summary|synopsis|transcript.*|participants|speakers|duration|production.*|prod\W.*"
)
SENTENCE_WORD = re.compile(r"\b(?:i|you|we|it|is|are|was|says?|said|this|that|so|but|here|there|well|okay|oh)\b")
CLOSED = tuple('.!?…)]"”。！？')


class Kind(Enum):
    HEADING = auto()
    BREAK = auto()
    DIRECTION = auto()
    SPEECH = auto()
    PLAIN = auto()


@dataclass
class Line:
    number: int
    gap: int
    """The number of empty lines above."""
    text: str
    kind: Kind = Kind.PLAIN
    speaker: str = ""
    words: str = ""


def read(path: str | os.PathLike[str]) -> Script:
    return parse_transcript(read_text(path), Path(path).stem)


def parse_transcript(text: str, id: str) -> Script:
    """Read a transcript's text, leaving its labels as they are written, with spaces for underscores."""
    lines = _lines(text)
    _mark_speeches(lines)
    lines = _joined(lines)
    evidence = "" if any(line.kind is Kind.HEADING for line in lines) else _mark_breaks(lines)
    draft, breaks, previous = Draft(), 0, None
    for line in lines:
        if line.kind is Kind.HEADING:
            draft.start_scene(_unwrapped(line.text).strip("#*=- "), line.number)
        elif line.kind is Kind.BREAK:
            if evidence and (draft.has_speech or not breaks):
                breaks += 1
                draft.start_scene(f"Scene {breaks}", line.number)
        elif line.kind is Kind.SPEECH:
            draft.start_speech(line.speaker, line=line.number)
            draft.add_dialogue(line.words)
        elif line.kind is Kind.PLAIN and previous is Kind.SPEECH:
            draft.add_dialogue(line.text)
            continue
        elif line.kind is Kind.DIRECTION or previous is not None:
            draft.add_direction(_unwrapped(line.text))
        else:
            continue  # credits and notes above the script
        previous = line.kind
    scenes = draft.scenes()
    return with_inferred_scenes(
        Script(id, id, scenes, notes=(inference_note(len(scenes), evidence),) if evidence else ())
    )


def _lines(text: str) -> list[Line]:
    """The lines with text, each with the kind that it shows by itself."""
    lines, above = [], 0
    for number, content in enumerate(map(str.strip, text.split("\n")), 1):
        if not content:
            continue
        line = Line(number, number - above - 1, content)
        start = LINE_START.match(content)
        if HEADING.match(content):
            line.kind = Kind.HEADING
        elif RULE.fullmatch(content):
            line.kind = Kind.BREAK
        elif labelled := split_label(content[start.end() :] if start else content):
            line.speaker, line.words = labelled
        elif content[0] in "[(" or PRODUCTION.fullmatch(content):
            line.kind = Kind.DIRECTION
        lines.append(line)
        above = number
    return lines


def _mark_speeches(lines: list[Line]) -> None:
    """A label is a speaker's if it recurs, or stands where a speech could start and does not read as a sentence."""
    names = {line.number: bare_name(line.speaker).casefold() for line in lines if line.speaker}
    uses = Counter(names.values())
    labelled = [line for line in lines if line.speaker]
    in_paragraphs = sum(line.gap > 0 for line in labelled) > 0.8 * len(labelled)
    one_line_each = len(labelled) > 0.9 * sum(line.kind is Kind.PLAIN for line in lines)
    has_begun = False
    for above, line in pairwise([None, *lines]):
        name = names.get(line.number)
        if not name:
            continue
        if NOT_A_SPEAKER.fullmatch(name) or (not has_begun and uses[name] == 1 and FRONT_MATTER.fullmatch(name)):
            line.kind = Kind.DIRECTION if has_begun or CUT.match(line.text) else Kind.PLAIN
            continue
        starts_block = above is None or line.gap > 0 or above.kind in (Kind.HEADING, Kind.BREAK)
        if is_capitalised(line.speaker):
            after_sentence = above is None or above.text.endswith(CLOSED) or above.kind is Kind.SPEECH
            speaks = uses[name] > 1 or starts_block or line.speaker.isupper() or (after_sentence and not in_paragraphs)
        else:
            speaks = not SENTENCE_WORD.search(name) and (uses[name] > 1 or starts_block or one_line_each)
        if speaks:
            line.kind, has_begun = Kind.SPEECH, True


def _joined(lines: list[Line]) -> list[Line]:
    """Join wrapped lines to the line they continue, and tell further paragraphs of a speech from unbracketed action."""
    cast = {bare_name(line.speaker).casefold().partition(" ")[0] for line in lines if line.kind is Kind.SPEECH}
    blocks: list[list[Line]] = []
    depth = 0
    for line in lines:
        first = blocks[-1][0] if blocks else None
        if first and not line.gap and line.kind in (Kind.PLAIN, Kind.DIRECTION):
            continues = depth > 0 or (line.kind is Kind.PLAIN and first.kind in (Kind.SPEECH, Kind.PLAIN))
        else:
            continues = bool(
                first and line.kind is Kind.PLAIN and first.speaker and not first.words and not blocks[-1][1:]
            )
        if not continues:
            blocks.append([])
            depth = 0
        blocks[-1].append(line)
        depth += sum(map(line.text.count, "[(")) - sum(map(line.text.count, "])"))
    for first, *rest in blocks:
        more = "".join(f" {line.text}" for line in rest)
        first.text, first.words = first.text + more, first.words + more
        if first.kind is Kind.PLAIN and _is_action(first.text, cast):
            first.kind = Kind.DIRECTION if first is not blocks[0][0] else Kind.PLAIN
        elif first.kind is Kind.DIRECTION and first.text[0] == "(" and not first.text.rstrip(".").endswith((")", "]")):
            first.kind = Kind.PLAIN if ")" in first.text else Kind.DIRECTION
    return [block[0] for block in blocks]


def _is_action(paragraph: str, cast: set[str]) -> bool:
    """Action starts with a character's name, as in "Mara leaves"; someone addressed has a comma after it."""
    return paragraph.partition(" ")[0].casefold() in cast or paragraph.isupper()


def _mark_breaks(lines: list[Line]) -> str:
    """In a transcript without headings, add a break wherever its layout shows one, and say what showed it."""
    speeches = [line for line in lines if line.kind is Kind.SPEECH]
    if len(speeches) < 2:
        return ""
    usual_gap = Counter(line.gap for line in speeches[1:]).most_common(1)[0][0]
    inner = [line for line in lines if speeches[0].number < line.number <= speeches[-1].number]
    for evidence, starts in (
        ("its rules and cuts", {line.number for line in inner if line.kind is Kind.BREAK or CUT.match(line.text)}),
        ("its empty lines", {line.number for line in inner if line.gap > usual_gap}),
    ):
        if 0 < len(starts) <= len(speeches) / 2:
            starts.add(speeches[0].number)
            lines[:] = [
                entry
                for line in lines
                for entry in ([Line(line.number, 0, "", Kind.BREAK), line] if line.number in starts else [line])
            ]
            return evidence
    return ""


def _unwrapped(text: str) -> str:
    """Without the brackets around the whole of it."""
    parts = split_asides(text)
    return parts[0][1] if len(parts) == 1 and parts[0][0] else text.lstrip("[")
