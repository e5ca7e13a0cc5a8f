"""Tell speech from directions in the paragraphs of a printed play."""

import re
from itertools import pairwise

from story2vec.readers.drafting import Draft
from story2vec.readers.play.cast_list import WORD
from story2vec.readers.play.cues import ENTRANCE, JOINT, STAGE_WORDS, Habits
from story2vec.readers.play.headings import Part
from story2vec.readers.play.openings import LINKS, Mark, Opening
from story2vec.readers.play.sections import SPOKEN_PARTS, Block, Section
from story2vec.script import Scene

FOOTNOTE = re.compile(r"\[(?:Footnote|Illustration|Sidenote|Pg|\d+\] )|f?\(\d+\) |\{\d+\} |<\d+> |[-=*_~. ]{3,}$")
NOTE_MARK = re.compile(r"\[\d+\]")
NOT_WORDS = re.compile(rf"[_*=]|{NOTE_MARK.pattern}")
CUE_MARK = re.compile(r"\s*(?:\.(?! ?\.)|:)?\s*(?:--|—)?")
IN_SQUARE_BRACKETS = r"\[([^\[\]]*+)\]|\{([^{}]*+)\}|\[([^\[\n]*+)"
ASIDES = {False: re.compile(IN_SQUARE_BRACKETS), True: re.compile(rf"\(([^()]*+)\)|{IN_SQUARE_BRACKETS}")}
"""The key says whether round brackets hold directions too. Printers leave the bracket of `[Exit.` open."""
COMMA_DIRECTION = re.compile(r".*?(?:[.:](?<!\bM\.)(?<!\bMrs\.)(?<!\bMr\.)[_=*]?(?=\s|--|—)|$)", re.DOTALL)
END_OF_ITALICS = re.compile(r"[^_.]++_(?=\s[\"“‘']?(?:[A-Z][a-z'’]|[IOA]\W))")
"""As in `MARA_, rising_ Open it.`"""


def build_scenes(sections: list[Section], lines: list[str], habits: Habits, names: dict[str, str]) -> tuple[Scene, ...]:
    """The scenes of the spoken sections. `names` has the speaker for each cue's key."""
    builder = _SceneBuilder(habits, names, lines, sections)
    for section in sections:
        builder.add_section(section)
    return builder.draft.scenes()


def _has_round_directions(lines: list[str]) -> bool:
    """Where directions have square brackets, round ones are the speakers' own."""
    text = "\n".join(lines)
    return 2 * text.count("(") >= text.count("[") - len(NOTE_MARK.findall(text))


def _brackets_all_directions(sections: list[Section]) -> bool:
    """Whether most paragraphs that have no cue are marked as directions, so that the unmarked ones are speech."""
    loose = [
        block
        for section in sections
        for above, block in pairwise(section.blocks)
        if not block.cue and not (above.cue and not _has_words(above.text))
    ]
    return 3 * sum(_is_marked_direction(block.text) for block in loose) >= len(loose)


def _has_words(text: str) -> bool:
    return text[:1].isalnum() or any(map(str.isalnum, ASIDES[True].sub("", text)))


def _is_marked_direction(text: str) -> bool:
    is_italic = text.startswith("_") and text.rstrip(".").endswith("_")
    is_open = text.startswith("[") and "]" not in text
    return is_italic or is_open or bool(ENTRANCE.match(text)) or not _has_words(text)


class _SceneBuilder:
    """Turns blocks into speeches and directions."""

    def __init__(self, habits: Habits, names: dict[str, str], lines: list[str], sections: list[Section]) -> None:
        self.habits = habits
        self.names = names
        self.asides = ASIDES[_has_round_directions(lines)]
        self.marks_directions = _brackets_all_directions(sections)
        self.name_words = {word for name in (*names, *names.values()) for word in WORD.findall(name.casefold())}
        self.draft = Draft()
        self.act = ""
        self.waiting: list[str] = []
        """The directions of an act, which belong to its first scene."""
        self.heading: tuple[str, int] | None = None

    def add_section(self, section: Section) -> None:
        if section.part is Part.ACT:
            self.act = re.split(r"(?<=\w{3})\W+(?=Sc|SC|Esc|ESC)|(?<=[\dIVX])\W", section.heading)[0].rstrip(".:")
            self.heading = section.heading, section.row + 1
        elif section.part is Part.SETTING and self.heading:
            self.waiting.append(section.heading)
        elif section.part is not Part.MATTER:
            self.heading = ", ".join(filter(None, (self.act, section.heading))), section.row + 1
        turns: list[list[Block]] = [[]]
        for block in section.blocks:
            if block.cue:
                turns.append([block])
            elif not FOOTNOTE.match(block.text):
                turns[-1].append(block)
        for block in turns[0]:
            self._add_direction(block.text)
        for number, turn in enumerate(turns[1:]):
            self._add_turn(turn, is_first=not number and len(turns[0]) < 3 and section.part in SPOKEN_PARTS)

    def _add_turn(self, blocks: list[Block], is_first: bool) -> None:
        """A cue's block and those up to the next cue. `is_first` says that it stands just under a heading."""
        first, *further = blocks
        assert first.cue
        aside, text = self._after_cue(first.cue, first.text)
        awaits_words = not _has_words(text)
        is_rare = first.cue.key not in self.habits.regulars
        # A regular speaker's words may be all in italics, as a song or a letter is.
        is_silent = awaits_words and all(is_rare and _is_marked_direction(block.text) for block in further)
        is_action = (
            bool(aside)
            and not self.habits.is_above
            and ((aside.count("_") % 2 and aside[-1] != "_") or text.lstrip()[:1] == "_")
        )
        is_caption = is_first and (
            is_silent
            or self._lists_those_present(text)
            or (is_rare and awaits_words and not self.habits.is_above)
            or (is_rare and bool(JOINT.search(first.cue.key)) and self._lists_those_present(first.cue.name))
        )
        if is_caption or is_action or (is_silent and (is_rare or not text.strip())):
            for text in (f"{first.cue.name} {first.text}", *(block.text for block in further)):
                self._add_direction(text)
            return
        self._start_speech(first.cue, first.row + 1)
        self._add_direction(aside)
        self._add_dialogue(text)
        for text in (block.text for block in further):
            is_sung = awaits_words and text == further[-1].text and _has_words(text) and not text.startswith("[")
            if is_sung or (not _is_marked_direction(text) and (awaits_words or self._continues_speech(text))):
                self._add_dialogue(text)
                awaits_words = False
            else:
                self._add_direction(text)

    def _after_cue(self, cue: Opening, text: str) -> tuple[str, str]:
        """Split what follows a cue into its direction, as in `MARA, rising.`, and its speech."""
        if cue.mark is not Mark.COMMA:
            return "", text
        found = END_OF_ITALICS.match(text) or COMMA_DIRECTION.match(text)
        end = found.end() if found else 0
        if self.habits.mark is Mark.LINE_END and "\n" in text[:end]:
            end = text.index("\n")
        return text[:end], text[end:]

    def _lists_those_present(self, text: str) -> bool:
        """Whether `Mara. Odell. A Porter.` under a heading goes on with names, and so is no speech."""
        words = WORD.findall(ASIDES[True].sub("", text).casefold())
        is_exclaimed = "!" in text or "?" in text
        names = sum(word in self.name_words or word in LINKS for word in words)
        return not is_exclaimed and 0 < len(words) <= 1.5 * names

    def _continues_speech(self, text: str) -> bool:
        """Whether a paragraph with no cue and no brackets is more of the speech above, and not a direction."""
        words = WORD.findall(self.asides.sub("", text))
        capitals = filter(str.isupper, words)
        names_in_capitals = any(len(word) > 2 and word.casefold() in self.name_words for word in capitals)
        is_song_title = bool(words) and words[0].isupper() and words[0].casefold() in STAGE_WORDS
        if names_in_capitals or is_song_title or text.isupper():
            return False
        lines = text.split("\n")
        is_verse = len(lines) > 1 and not any(line[0].islower() for line in lines)
        return self.marks_directions or is_verse or "?" in text or "!" in text or "I" in words

    def _start_speech(self, cue: Opening, line: int) -> None:
        if self.heading:
            self.draft.start_scene(*self.heading)
            self.heading = None
        for text in self.waiting:
            self.draft.add_direction(text)
        self.waiting.clear()
        parts = JOINT.split(cue.key)
        is_joint = all(part in self.names for part in parts)
        speakers = dict.fromkeys(self.names[key] for key in (parts if is_joint else [cue.key]))
        self.draft.start_speech(*speakers, line=line)

    def _add_direction(self, text: str) -> None:
        text = NOT_WORDS.sub("", text).strip("[]() \n")
        (self.waiting.append if self.heading else self.draft.add_direction)(text)

    def _add_dialogue(self, text: str) -> None:
        text, done, has_begun = NOT_WORDS.sub("", text), 0, False
        for aside in [*self.asides.finditer(text), None]:
            words = text[done : aside.start() if aside else None]
            # The cue's own mark may follow its direction, as in `MARA (aside).`
            words = CUE_MARK.sub("", words, count=1) if done or not has_begun else words
            has_begun |= bool(words.strip())
            self.draft.add_words(words)
            if aside:
                self.draft.add_direction(aside[aside.lastindex or 0])
                done = aside.end()
        if has_begun:
            self.draft.end_speech()
