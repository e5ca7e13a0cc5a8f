"""Plays in TEI, as DraCor publishes them."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path

from lxml.etree import _Element as Element

from story2vec.errors import FileError
from story2vec.files.xml import local_name, read_xml
from story2vec.readers.drafting import MAX_HEADING_LENGTH, Draft, one_line
from story2vec.readers.play import plain_xml, tei_header
from story2vec.readers.scene_inference import with_inferred_scenes
from story2vec.script import Script

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
DIVISIONS = frozenset({"div", *(f"div{depth}" for depth in range(8)), "prologue", "epilogue"})
INSETS = frozenset({"song", "letter", "poem", "aria"})
"""Divisions that stand inside a scene without ending it."""
UNSPOKEN = frozenset({"speaker", "note", "head", "figure", "fw", "del", "label", "castList", "gap"})
DIRECTIONS = frozenset({"stage", "kinesic", "incident", "vocal", "sound", "camera", "view", "caption", "tech"})
ALTERNATIVES = frozenset({"choice", "app", "rdgGrp"})
SUPERSEDED = frozenset({"sic", "orig", "abbr", "rdg", "rdgGrp", "note"})
"""The readings of a `choice` or an `app` that give way to another. Among equals, the first is read."""
BLOCKS = frozenset({"p", "l", "lg", "ab", "lb", "pb", "cb", "item"})
NAME_PARTS = frozenset({"forename", "surname", "nameLink", "genName", "addName"})
SEXES = {"f": "female", "female": "female", "m": "male", "male": "male"}
SEX_CODES = {"1": "male", "2": "female"}
"""ISO 5218, as older TEI has it on `person`. On `role` the same digits are too often a template's default."""
WORD = re.compile(r"[^\W\d_]+(?:['’][Ss]\b)?")
UNNAMED = "Unnamed"


def read(path: str | os.PathLike[str]) -> Script:
    """Read every `sp` as one speech, by the characters that its `who` points to."""
    root = read_xml(path)
    if local_name(root) not in ("TEI", "TEI.2"):
        if plain_xml.has_speeches(root) and local_name(root) != "teiCorpus":
            return plain_xml.read_elements(root, Path(path).stem)
        raise FileError(
            path, f"it is XML of another kind (<{local_name(root)}>). Give one play in TEI, or an FDX file."
        )
    if root.find(".//{*}sp") is None:
        raise FileError(path, "it is TEI without speeches (<sp>), so it is not a play.")
    play = _Play(_Cast(root))
    for text in root.iterfind("{*}text"):
        play.read_division(text, ())
    play.place_directions()
    id = Path(path).stem
    script = Script(
        id,
        tei_header.title(root) or id,
        play.draft.scenes(),
        author=tei_header.author(root),
        year=tei_header.year(root),
        genres=tei_header.genres(root),
        sexes=play.cast.sexes(),
    )
    return with_inferred_scenes(script)


class _Play:
    """The walk through the text. A scene is a division that holds speeches itself, or is typed as a scene."""

    def __init__(self, cast: "_Cast") -> None:
        self.cast = cast
        self.draft = Draft()
        self.scene_is_open = False
        self.waiting_directions: list[str] = []

    def read_division(self, division: Element, headings: tuple[str, ...], is_inset: bool = False) -> None:
        for child in _chosen(division):
            tag = local_name(child)
            if tag == "sp":
                self.open_scene(headings)
                self.read_speech(child)
            elif tag in DIRECTIONS:
                (self.draft.add_direction if self.scene_is_open else self.waiting_directions.append)(_text(child))
            elif tag in UNSPOKEN or (tag in ("front", "back") and child.find(".//{*}sp") is None):
                continue
            elif tag in DIVISIONS and child.get("type") not in INSETS and not is_inset:
                within = (*headings, _heading(child)[:MAX_HEADING_LENGTH])
                self.scene_is_open = False
                self.read_division(child, within)
                if child.get("type") == "scene" and child.find(".//{*}sp") is None:
                    self.open_scene(within)
                self.scene_is_open = False
            else:
                self.read_division(child, headings, is_inset or (tag == "floatingText" and self.scene_is_open))

    def open_scene(self, headings: tuple[str, ...]) -> None:
        """A direction that an act starts with belongs to its first scene."""
        if not self.scene_is_open:
            self.draft.start_scene(", ".join(headings))
            self.scene_is_open = True
            self.place_directions()

    def place_directions(self) -> None:
        for text in self.waiting_directions:
            self.draft.add_direction(text)
        self.waiting_directions.clear()

    def read_speech(self, speech: Element) -> None:
        self.draft.start_speech(*self.cast.speakers(speech))
        words: list[str] = []
        for piece in _pieces(speech, []):
            if isinstance(piece, str):
                words.append(piece)
                continue
            self.draft.add_words("".join(words))
            words.clear()
            if local_name(piece) == "sp":
                self.read_speech(piece)
            else:
                self.draft.add_direction(_text(piece))
        self.draft.add_words("".join(words))
        self.draft.end_speech()


class _Cast:
    """Who the `who` of each speech points to."""

    def __init__(self, root: Element) -> None:
        entries = root.iter("{*}person", "{*}personGrp", "{*}castItem", "{*}role")
        self.entries = {id: entry for entry in entries if (id := entry.get(XML_ID) or entry.get("id"))}
        self.labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.written_alone = {speech.get("who", "").strip() for speech in root.iter("{*}sp")}
        for speech in root.iter("{*}sp"):
            who = self.who(speech)
            for id in who:
                self.labels[id][_label(speech) if len(who) == 1 else ""] += 1
        self.names = self._names()

    def speakers(self, speech: Element) -> list[str]:
        return [self.names[id] for id in self.who(speech)] or [_label(speech) or UNNAMED]

    def who(self, speech: Element) -> list[str]:
        """Spaces separate pointers, but some editions write a name, or names with commas between them."""
        who = speech.get("who", "")
        if "#" in who:
            return list(dict.fromkeys(who.replace("#", " ").split()))
        ids = []
        for name in filter(None, map(str.strip, re.split("[,;/]", who))):
            parts = name.split()
            are_ids = name not in self.entries and all(p in self.entries or p in self.written_alone for p in parts)
            ids += parts if are_ids else [name]
        return list(dict.fromkeys(ids))

    def sexes(self) -> tuple[tuple[str, str], ...]:
        stated = []
        for id, name in self.names.items():
            if (entry := self.entries.get(id)) is not None:
                value = (entry.get("sex") or entry.get("gender") or _value_of(entry.find("{*}sex"))).strip().lower()
                if sex := SEXES.get(value) or (SEX_CODES.get(value) if local_name(entry) == "person" else None):
                    stated.append((name, sex))
        return tuple(stated)

    def _names(self) -> dict[str, str]:
        """A name of its own for each id that speaks.

        It is the name in the cast list. Where that is missing, shared, a list of extras or the id again, it is the
        label that the speeches most often carry. Namesakes that remain are numbered.
        """
        listed = {
            id: _text(next(entry.iter("{*}persName", "{*}name", "{*}role"), None)).rstrip(", ")
            for id, entry in self.entries.items()
        }
        ids_of_name = Counter(listed.get(id) for id in self.labels)
        names = {}
        for id, counts in self.labels.items():
            name = listed.get(id, "")
            if not name or (name == id and "_" in id) or ids_of_name[name] > 1 or name.count(",") > 2:
                name = next((label for label, _ in counts.most_common() if label), name or id)
            names[id] = name
        namesakes: defaultdict[str, list[str]] = defaultdict(list)
        for id, name in names.items():
            namesakes[name.casefold()].append(id)
        for ids in namesakes.values():
            names.update({id: f"{names[id]} #{number}" for number, id in enumerate(ids, 1) if len(ids) > 1})
        return names


def _value_of(element: Element | None) -> str:
    return "" if element is None else _text(element) or element.get("value", "")


def _label(speech: Element) -> str:
    speaker = next(speech.iterchildren("{*}speaker"), None)
    pieces = [] if speaker is None else _pieces(speaker, [])
    label = one_line("".join(p if isinstance(p, str) else " " for p in pieces)).rstrip(".:, ") or _text(speaker)
    return WORD.sub(lambda word: word[0].capitalize(), label) if label.isupper() else label


def _heading(division: Element) -> str:
    head = _text(next(division.iterchildren("{*}head"), None)).rstrip(".")
    return head or f"{division.get('type', local_name(division))} {division.get('n', '')}".strip().capitalize()


def _chosen(element: Element) -> list[Element]:
    """The element's children, or of alternative readings the one that is read."""
    if local_name(element) not in ALTERNATIVES:
        return list(element)
    return sorted(element, key=lambda child: local_name(child) in SUPERSEDED and child.find("{*}lem") is None)[:1]


def _pieces(element: Element, pieces: list[str | Element]) -> list[str | Element]:
    """Add the element's words in order, leaving directions and inner speeches as elements."""
    pieces.append(element.text or "")
    if local_name(element) in ALTERNATIVES and len(element):
        return _pieces(_chosen(element)[0], pieces)
    for child in element:
        tag = local_name(child)
        if tag in DIRECTIONS or tag == "sp":
            pieces.append(child)
        elif tag in BLOCKS and child.get("break") != "no":
            pieces.append(" ")
            _pieces(child, pieces).append(" ")
        elif tag in ("lb", "pb", "cb") and isinstance(pieces[-1], str):
            pieces[-1] = pieces[-1].rstrip()  # The word goes on in the next line.
            pieces.append((child.tail or "").lstrip())
            continue
        elif tag not in UNSPOKEN:
            if tag in NAME_PARTS and child.getprevious() is not None and not pieces[-1]:
                pieces.append(" ")
            _pieces(child, pieces)
        pieces.append(child.tail or "")
    return pieces


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return one_line("".join(p if isinstance(p, str) else f" {_text(p)} " for p in _pieces(element, [])))
