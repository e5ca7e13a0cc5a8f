"""The pages of the MIT Shakespeare, which give every cue and every line an anchor."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from lxml import etree

from story2vec.files.text import read_text
from story2vec.readers.drafting import MAX_HEADING_LENGTH, Draft, one_line, split_asides
from story2vec.script import Scene, Script

HEADING, CUE, VERSE, DIRECTION = range(4)
Part = tuple[int, str]
MAX_VERSE_LENGTH = 200

# The edition was converted from plain text by a program, whose slips these patterns undo.
FIRST_HALF_OF_CUE = re.compile(r"(?!EPILOGUE|SONG|OF )[A-Z ]{3,20}|Ghosts?|[A-Z][a-z]{1,20}'s")
HEADING_AS_TEXT = re.compile(r"(?:SCENE|Scene) [IVX]{1,5}:?")
VERSE_AS_CUE = re.compile(r".* [a-z]+ I")
CUE_IN_VERSE = re.compile(r"[A-Z][\w'-]{2,20}(?: '?[A-Z][\w'-]{2,20}){0,2}(?::|, +& C)?")
LONE_ENTRANCE = re.compile(r"Enter ([A-Z]{3,20})\b[^A-Z]*")
TITLE_AS_VERSE = re.compile(r"(?:EPILOGUE|SONG|SPOKEN BY [A-Z]{1,20})\.?")


def read(path: str | os.PathLike[str]) -> Script:
    """Every cue is one speech, as the edition counts them, also where several stand over the same words.

    Cues that differ in more than letter case are different characters: Ford is not Mistress Ford.
    """
    root, id = etree.fromstring(read_text(path).encode(), etree.HTMLParser(encoding="utf-8")), Path(path).stem
    if root is None:
        return Script(id, id, ())
    title = one_line(root.findtext(".//title") or "").removesuffix(": Entire Play")
    return Script(id, title or id, _scenes(_repaired(list(_parts(root)))))


def _scenes(parts: Iterator[Part]) -> tuple[Scene, ...]:
    spellings: dict[str, str] = {}
    draft, act, heading = Draft(), "", None
    waiting_cues: list[str] = []
    on_stage_alone = None
    for kind, text in parts:
        if kind == HEADING:
            act, heading = (text, text) if text.startswith("ACT ") else (act, ", ".join(filter(None, (act, text))))
            on_stage_alone = "Prologue" if text == "PROLOGUE" else None
            continue
        if heading is not None:
            draft.start_scene(heading)
            heading = None
        if kind == CUE:
            waiting_cues.append(spellings.setdefault(text.casefold().replace(" ", ""), text))
        elif kind == VERSE and (waiting_cues or draft.has_speech or on_stage_alone):
            if on_stage_alone and not (waiting_cues or draft.has_speech):
                waiting_cues.append(on_stage_alone)
            for cue in waiting_cues[:-1]:
                draft.start_speech(cue)
                draft.add_words(" ".join(words for aside, words in split_asides(text[:MAX_VERSE_LENGTH]) if not aside))
            if waiting_cues:
                draft.start_speech(waiting_cues[-1])
                waiting_cues.clear()
            draft.add_dialogue(text)
        else:
            draft.add_direction(text)
            if entrance := LONE_ENTRANCE.fullmatch(text):
                on_stage_alone = entrance[1]
    return draft.scenes()


def _parts(root: etree._Element) -> Iterator[Part]:
    for element in root.iter("h3", "a", "i"):
        text, anchor = "".join(map(str, element.itertext())).strip(), element.get("name")
        if element.tag == "h3":
            yield HEADING, "" if text == "None" else one_line(text)[:MAX_HEADING_LENGTH]
        elif element.tag == "i":
            yield DIRECTION, text
        elif anchor and text:
            yield (CUE, one_line(text).rstrip(":") or text) if anchor.startswith("speech") else (VERSE, text)


def _repaired(parts: list[Part]) -> Iterator[Part]:
    first_half = ""
    for (kind, text), (next_kind, _) in pairwise([*parts, (HEADING, "")]):
        label, tab, words = text.partition("\t")
        if HEADING_AS_TEXT.fullmatch(text):
            yield HEADING, text.upper().rstrip(":")
        elif kind == VERSE and next_kind == CUE and FIRST_HALF_OF_CUE.fullmatch(text):
            first_half = f"{text} "
        elif kind == VERSE and tab and CUE_IN_VERSE.fullmatch(label):
            yield CUE, label.removesuffix(":").partition(",")[0]
            yield VERSE, words
        elif kind == CUE and not VERSE_AS_CUE.fullmatch(text):
            yield CUE, first_half + text
            first_half = ""
        else:
            yield DIRECTION if TITLE_AS_VERSE.fullmatch(text) else VERSE if kind == CUE else kind, text
