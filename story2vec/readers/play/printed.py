"""Plays as books print them and e-books copy them, in whatever style of cue."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import pairwise

from story2vec.readers.drafting import MAX_HEADING_LENGTH
from story2vec.readers.play.cast_list import WORD, CastList
from story2vec.readers.play.cues import ENTRANCE, CueFinder, find_habits
from story2vec.readers.play.headings import Part, part_of, plain_heading
from story2vec.readers.play.openings import Opening, find_openings
from story2vec.readers.play.sections import SPOKEN_PARTS, Block, Section
from story2vec.readers.play.speeches import build_scenes
from story2vec.readers.scene_inference import MAX_MEAN_SCENE_LENGTH
from story2vec.readers.transcript.lines import HEADING as TRANSCRIPT_HEADING
from story2vec.readers.transcript.lines import SCENE_FIELD
from story2vec.script import Script

DIGIT = re.compile(r"\d")
MARGIN_NUMBER = re.compile(r"(?<=\S) {3,}+\[?\d{1,4}\]?$")
PAGE_NUMBER = re.compile(
    r"[\[{](?:[Pp]g|[Pp]age|[pS]\.) ?[\divxl]{1,5}[\]}]|^ *+(?:p\. \d{1,4}|[\[{]?\d{1,4}[\]}]?)(?=[A-Z][A-Za-z]{2})",
    re.MULTILINE,
)
LEADING_NUMBER = re.compile(r"^(?:1[3-9]|[2-9]\d|\d{3,4}) ?(?=[A-Z][a-z])")
"""This is a page number. A smaller number belongs to the name, as in `2 Citizen`."""
SMALL_NAME = re.compile(r"[^\W\d_][\w '’-]{1,30}?(?=\.|,| ?\()")
NOTE_NUMBER = re.compile(r"(?<=\S)(?: ?\[\d+\]|\(\d+\)|\{\d+\}|<\d+>)")
FRAMED = re.compile(r"^(?:[-–—]{1,2} ?(\w(?:[\w '’.]|(?<=\w)-(?=\w)){1,40}?) ?[-–—]{1,2}$|#(\w[\w '’.]{1,40})#)")
"""`- Mara -` and `#Mara#` are emphasis by other means."""
CARETS = re.compile(r"(?<!\S)\^([^^]{1,2000}+)\^")
"""E-books that use underscores for spaced letters use carets for italics."""
CURTAIN = re.compile(r"\W*(?:the )?(?:curtain|rideau|(?:der )?vorhang|tel[oó]n|sipario|printed)\b", re.IGNORECASE)
MIN_SECTION_CUES = 25
"""With fewer cues, a preface or a note is only quoting the play."""
MAX_CLOSING_BLOCKS = 4


class PrintedPlay:
    """The headings, names and habits of a text that may be a play. `read` then makes a script of it."""

    def __init__(self, text: str) -> None:
        text = CARETS.sub(r"_\1_", text) if "^" in text else text
        self._typed = PAGE_NUMBER.sub("", text).split("\n")
        self.lines = _with_capitals(list(map(_cleaned, self._typed)))
        self.words = _count_words(text)
        self._part_of_line = {line: part_of(line) for line in set(self.lines) if line and not line[0].islower()}
        rows = (row for row, line in enumerate(self.lines) if line in self._part_of_line)
        self.parts = {row: part for row in rows if (part := self._part_at(row))}
        openings = find_openings(self.lines, self.words)
        self.openings = {row: opening for row, opening in openings.items() if row not in self.parts}
        self.habits = find_habits(self.lines, self.openings, self.words)
        self.regulars = self.habits.regulars if self.habits else Counter()
        self.has_acts = Part.ACT in self.parts.values()
        self.is_divided = self.has_acts or list(self.parts.values()).count(Part.SCENE) > 1
        self.cast_rows = [row for row, part in self.parts.items() if part is Part.CAST]
        self._part_rows = list(self.parts)

    def is_editorial(self, row: int) -> bool:
        """Whether the row is under a heading such as `Notes` or `Characters`."""
        above = bisect_right(self._part_rows, row)
        return above > 0 and self.parts[self._part_rows[above - 1]] not in SPOKEN_PARTS

    @cached_property
    def cast_list(self) -> CastList:
        """The names in all cast lists. Each ends at the next heading, or where a speaker comes back."""
        rows: list[int] = []
        for start, end in pairwise([*self.parts, len(self.lines)]):
            if self.parts[start] is Part.CAST:
                named = [row for row in range(start + 1, end) if self._is_regular(self.openings.get(row))]
                keys = [self.openings[row].key for row in named[:60]]
                again = (row for n, row in enumerate(named[:50]) if keys[n : n + 10].count(keys[n]) > 2)
                rows += range(start + 1, min(next(again, end), start + 150))
        return CastList(filter(None, map(self.lines.__getitem__, rows)))

    def read(self, id: str) -> Script:
        """The play, with abbreviated cues spelt out from its cast list."""
        if not self.habits:
            return Script(id, id, ())
        indents = [len(line) - len(line.lstrip()) for line in self._typed]
        cues = CueFinder(self.lines, indents, self.openings, self.habits, self.words, self.cast_list).find()
        sections = self._spoken(self._without_places(self._sections(cues)))
        spoken = [block.cue for section in sections for block in section.blocks if block.cue]
        mentions = self.words - _count_words(" ".join(cue.name for cue in spoken))
        spellings = Counter(cue.name for cue in spoken).most_common()[::-1]
        keys = {cue.name: cue.key for cue in spoken}
        usual = {keys[name]: name for name, _ in spellings}
        if self.cast_list.entries:
            in_full = self.cast_list.all_in_full(usual.values(), mentions)
        else:  # Such prints shorten one name in several ways, so no cue rules out another's reading.
            entering = self._cast_of_entrances(sections, mentions)
            in_full = {cue: entering.in_full(cue, mentions) for cue in usual.values()}
        names = {key: in_full[name] for key, name in usual.items()}
        merged = tuple((usual[key], name) for key, name in names.items() if name != usual[key])
        scenes = build_scenes(sections, self.lines, self.habits, names)
        if len(scenes) == 1 and len(scenes[0].speeches) > MAX_MEAN_SCENE_LENGTH:
            scenes = (scenes[0]._replace(heading=""),)  # Its scenes will be inferred.
        lists = sum(row > sections[0].row for row in self.cast_rows) if sections and sections[0].row else 0
        notes = ("It has a further cast list after its start, so it may hold several plays.",) if lists else ()
        return Script(id, id, scenes, merged, notes, is_printed_play=True)

    def _cast_of_entrances(self, sections: list[Section], mentions: Counter[str]) -> CastList:
        """For a play that abbreviates its cues and lists no cast: the names in its entrances, or in capitals."""
        if 2 * sum(count for key, count in self.regulars.items() if mentions[key.title()] > 2) > self.regulars.total():
            return CastList(())
        texts = (block.text for section in sections for block in section.blocks if not block.cue)
        words = (word for text in texts for word in WORD.findall(text) if word.isupper() or ENTRANCE.match(text))
        names = {
            word.title(): uses for word in words if (uses := mentions[word.title()]) > max(2, mentions[word.lower()])
        }
        # Of `Isabell` and `Isabella`, or `Caesar` and `Caesars`, the commoner is the name.
        rarer = {min(name, name[:-1], key=names.__getitem__) for name in names if name[:-1] in names}
        return CastList(name for name in names if name not in rarer)

    def _part_at(self, row: int) -> Part | None:
        """The part that a row heads, if it stands apart as a heading does."""
        line, above = self.lines[row], self.lines[row - 1] if row else ""
        if part := self._part_of_line[line]:
            below = "".join(self.lines[row + 1 : row + 2])
            if part is Part.SCENE and line.rstrip(".").isalpha() and below.strip("=-"):
                return None  # It is a cue for someone who is called the Prologue.
            is_clear = not above or (part in (Part.ACT, Part.SCENE) and (line[:3].isupper() or len(line) < 12))
            return part if is_clear or self._part_of_line.get(above) or not above.strip("=-") else None
        is_heading = not above and line[0] != "#" and TRANSCRIPT_HEADING.match(line) and not SCENE_FIELD.match(line)
        return Part.SCENE if is_heading else None

    def _is_regular(self, opening: Opening | None) -> bool:
        return opening is not None and opening.key in self.regulars

    def _sections(self, cues: dict[int, Opening]) -> list[Section]:
        """Cut the text into sections at its headings, and those into blocks at cues, entrances and empty lines."""
        sections = [Section(Part.MATTER)]
        for row, line in enumerate(self.lines):
            blocks = sections[-1].blocks
            if row in self.parts:
                sections.append(Section(self.parts[row], plain_heading(line)[:MAX_HEADING_LENGTH], row))
            elif row in cues:
                blocks.append(Block(row, [cues[row].rest], cues[row]))
            elif line and blocks and self.lines[row - 1] and not ENTRANCE.match(line):
                blocks[-1].lines.append(line)
            elif line:
                blocks.append(Block(row, [line]))
        return sections

    def _without_places(self, sections: list[Section]) -> list[Section]:
        """Turn a cue such as `The heath.` into a direction, if it stands only between a heading and an entrance."""
        speakers = {block.cue.key for section in sections for block in section.blocks[1:] if block.cue}
        for section in sections:
            if len(section.blocks) > 1 and (cue := section.blocks[0].cue) and cue.key not in speakers:
                first, second = section.blocks[:2]
                if ENTRANCE.match(second.text.lstrip("[(")) or "Enter " in first.text:
                    section.blocks[0] = Block(first.row, [self.lines[first.row], *first.lines[1:]])
        return sections

    def _spoken(self, sections: list[Section]) -> list[Section]:
        """The sections of the play itself, without the contents, prefaces, cast list and notes."""
        acted = [block for section in sections if section.part in SPOKEN_PARTS for block in section.blocks]
        # Notes that quote the play have their cues further apart than its scenes do.
        min_density = max(1 / 8, 0.7 * sum(bool(block.cue) for block in acted) / max(len(acted), 1) * self.has_acts)
        kept: list[Section] = []
        for section in sections:
            regular = [n for n, block in enumerate(section.blocks) if self._is_regular(block.cue)]
            if section.part in SPOKEN_PARTS:
                kept.append(section)
            elif regular and len(regular) >= min(MIN_SECTION_CUES, self.regulars.total() / 4):
                blocks = section.blocks[self._first_exchange(section, regular) :]
                if len(regular) > min_density * (regular[-1] - regular[0]):
                    kept.append(Section(Part.MATTER, "", blocks[0].row, self._up_to_the_end(blocks)))
        with_speech = [
            n for n, section in enumerate(kept) if any(self._is_regular(block.cue) for block in section.blocks)
        ]
        # The actors may be listed under a list of the acts.
        while len(with_speech) > 1 and _is_a_list(kept[with_speech[0]]):
            del with_speech[0]
        if not with_speech:
            return kept if self.regulars.total() < MIN_SECTION_CUES else []
        start, end = with_speech[0], with_speech[-1] + 1
        for wider in (Part.SCENE, Part.ACT):  # Keep the headings above the first speech.
            start -= start > 0 and kept[start - 1].part is wider and kept[start].part.value > wider.value
        while end < len(kept) and any(block.cue for block in kept[end].blocks[:3]):
            end += 1
        kept[end - 1].blocks = self._up_to_the_end(kept[end - 1].blocks)
        return kept[start:end]

    def _up_to_the_end(self, blocks: list[Block]) -> list[Block]:
        """Cut off the publisher's advertisements, which follow the last speech of a main part after a break."""
        min_uses = self.regulars.total() / 100
        main = [n for n, block in enumerate(blocks) if block.cue and self.regulars[block.cue.key] > min_uses]
        main = main or [n for n, block in enumerate(blocks) if self._is_regular(block.cue)]
        last_cue = main[-1] if main else 0
        for number in range(last_cue + 1, len(blocks)):
            block = blocks[number]
            is_set_off = block.row > 3 and not any(self.lines[block.row - 4 : block.row])
            if is_set_off or CURTAIN.match(block.text) or (number - last_cue > MAX_CLOSING_BLOCKS and block.cue):
                return blocks[:number]
            last_cue = number if block.cue else last_cue
        return blocks[: last_cue + 1 + 2 * MAX_CLOSING_BLOCKS]

    def _first_exchange(self, section: Section, regular: list[int]) -> int:
        """The block at which the dialogue starts, where no heading shows it."""
        blocks = section.blocks
        if section.part is Part.CAST:
            keys = [block.cue.key for n in regular if (block := blocks[n]).cue]
            return next((n for at, n in enumerate(regular) if keys[at] in keys[at + 1 : at + 6]), regular[0])
        start = regular[0]
        while start and (cue := blocks[start - 1].cue) and cue.rest:
            start -= 1
        return start


def _count_words(text: str) -> Counter[str]:
    """Searching each distinct token once is quicker than searching the text."""
    words: Counter[str] = Counter()
    for token, count in Counter(text.split()).items():
        for word in (token,) if token.isalnum() else WORD.findall(token):
            words[word] = words.get(word, 0) + count
    return words


def _cleaned(line: str) -> str:
    """The line without its indent and the numbers of pages, lines and notes."""
    line = line.strip()
    if DIGIT.search(line):
        line = MARGIN_NUMBER.sub("", NOTE_NUMBER.sub("", LEADING_NUMBER.sub("", line)))
    return FRAMED.sub(r"=\1\2=", line) if line.startswith(("-", "–", "—", "#")) else line


def _with_capitals(lines: list[str]) -> list[str]:
    """A page that shows its cues in small capitals may type them in small letters, as `le marquis.`"""
    starts = [row for row, line in enumerate(lines) if line and not lines[row - 1]]
    names = {row: found[0] for row in starts if (found := SMALL_NAME.match(lines[row])) and found[0].islower()}
    uses = Counter(names.values())
    if sum(count for count in uses.values() if count > 2) > max(10, len(starts) / 5):
        for row, name in names.items():
            if uses[name] > 1:
                lines[row] = name.upper() + lines[row][len(name) :]
    return lines


def _is_a_list(section: Section) -> bool:
    """Whether many are named in it and hardly anyone twice."""
    keys = [block.cue.key for block in section.blocks if block.cue]
    return len(set(keys)) > max(4, 0.8 * len(keys)) and not any(mark in b.text for b in section.blocks for mark in "?!")
