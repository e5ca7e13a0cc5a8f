"""Transcripts with a speech a line or a paragraph: `Mara: We leave at six.`"""

import re
from collections import Counter
from itertools import pairwise

from story2vec.readers.drafting import Draft, split_asides
from story2vec.readers.scene_inference import inference_note, with_inferred_scenes
from story2vec.readers.screenplay.vocabulary import ACT
from story2vec.readers.transcript.lines import Kind, Line, classify_lines
from story2vec.readers.transcript.speaker_labels import is_capitalised
from story2vec.script import Script

CUT = re.compile(r"[\[(\s-]*+(?:cuts?|dissolve|fade) (?:back )?to\b", re.IGNORECASE)
PLACE_WORD = re.compile(r"(?:back )?(?:at|in|inside|outside|chez) (?:the |an? )?(?-i:[A-Z])|(?:at|outside) the ", re.I)
ROOM = re.compile(r"[A-Z][\w' ]{1,30} (?:room|office|quarters|bay|house|apartment|kitchen|street|car)")
NOT_A_PLACE = re.compile(
    r"\w*(?:s|ing)|applause|laughter|pause|beat|silence|music|inaudible|crosstalk"
    r"|(?:(?:re-?)?enter|exit|exeunt)\b.*|.* (?:enters|exits)\W*",
    re.IGNORECASE,
)


def parse_transcript(text: str, id: str) -> Script:
    """Read a transcript's text, leaving its labels as they are written, with spaces for underscores."""
    lines = classify_lines(text)
    _mark_places(lines)
    evidence, breaks = _breaks(lines)
    draft, count = Draft(), 0
    last_kind: Kind | None = None
    for line, below in pairwise([*lines, Line(0, 0, "")]):
        if line.kind is below.kind is Kind.HEADING and ACT.fullmatch(line.text.strip("#*=-: ")):
            continue  # An act that its scenes divide is no scene itself.
        if line.number in breaks and (draft.has_speech or not count):
            count += 1
            draft.start_scene(f"Scene {count}")
        if line.kind is Kind.HEADING:
            draft.start_scene(_unwrapped(line.text).strip("#*=- "), line.number)
        elif line.kind is Kind.SPEECH:
            draft.start_speech(line.speaker, line=line.number)
            draft.add_dialogue(line.words)
        elif line.kind is Kind.RULE or (line.kind is Kind.PLAIN and last_kind is None):
            continue  # What stands above the script is credits and notes.
        elif line.kind is Kind.PLAIN and last_kind is Kind.SPEECH and draft.has_speech:
            draft.add_dialogue(line.text)
            continue
        else:
            draft.add_direction(_unwrapped(line.text))
        last_kind = line.kind
    scenes = draft.scenes()
    notes = (inference_note(len(scenes), evidence),) if breaks else ()
    return with_inferred_scenes(Script(id, id, scenes, notes=notes))


def _mark_places(lines: list[Line]) -> None:
    """Take `[Engine Room]` and `(at Mara's)` as headings, where they are the transcript's way to mark scenes."""
    places = [line for line in lines if line.kind is Kind.DIRECTION and _is_place(line.text)]
    if len(places) >= max(2, 3 * sum(line.kind is Kind.HEADING for line in lines)):
        for line in places:
            line.kind = Kind.HEADING


def _is_place(direction: str) -> bool:
    words = _unwrapped(direction)
    if direction[0] not in "[(" or words == direction or words.isupper() or NOT_A_PLACE.fullmatch(words):
        return False
    return bool(PLACE_WORD.match(words) or ROOM.fullmatch(words)) or (words[:1].isupper() and is_capitalised(words))


def _breaks(lines: list[Line]) -> tuple[str, set[int]]:
    """In a transcript without headings, the lines at which its layout starts a scene, and what showed them."""
    speeches = [line for line in lines if line.kind is Kind.SPEECH]
    if len(speeches) < 2 or any(line.kind is Kind.HEADING for line in lines):
        return "", set()
    gaps = Counter(line.gap for line in speeches[1:])
    usual_gap = min(gaps, key=lambda gap: (-gaps[gap], gap))
    inner = [line for line in lines if speeches[0].number < line.number <= speeches[-1].number]
    for evidence, starts in (
        ("its rules and cuts", {line.number for line in inner if line.kind is Kind.RULE or CUT.match(line.text)}),
        ("its empty lines", _after_wide_gaps(inner, usual_gap)),
    ):
        if 0 < len(starts) <= len(speeches) / 2:
            return evidence, {lines[0].number, *starts}
    return "", set()


def _after_wide_gaps(lines: list[Line], usual_gap: int) -> set[int]:
    """The first line after a wide gap between each two speeches, so that directions open the next scene."""
    starts, found = set(), False
    for line in lines:
        if line.gap > usual_gap and line.kind is not Kind.PLAIN and not found:
            starts.add(line.number)
            found = True
        found = found and line.kind is not Kind.SPEECH
    return starts


def _unwrapped(text: str) -> str:
    """The text without any brackets around the whole of it."""
    parts = split_asides(text)
    return parts[0][1].strip() if len(parts) == 1 and parts[0][0] else text.lstrip("[")
