"""The names that lines open with, and how each is set. Whether one is a cue is for `cues` to judge."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from story2vec.readers.cast.names import word_set

WORD = re.compile(r"(?:[^\W_]|(?<=\w)(?:['’-]|\.-(?=[A-Z]\.))(?=[^\W_])|[&#]|\.(?=[ªº])){1,30}+")
BETWEEN_WORDS = re.compile(r"[_*]*+(?:\.[_*]*+ ?|,? | ?/ ?)[_*]*+")
AFTER_NAME = re.compile(
    r"""[_*=+~"]*+ (?P<stop>\ ?\.(?:(?=\ ?\.{3})|(?!\ ?\.|[A-Z]\.)))? [_*=+~]*+
    (?: (?P<colon>\ *+[:：]) | (?P<dash>\ *+(?:--++|[—–]|-\ )) | (?P<gap>\t|\ \ ) | (?P<comma>,) )?
    (?:[_*]++(?!\S))? \s*+""",
    re.VERBOSE,
)
SENTENCE_START = re.compile(r"""[A-ZÀ-Þ][a-zß-ÿ'’]|[IOA][ ,!?]|["'“‘¿¡]""")
EMPHASIS = "_*=+~"
LINKS = word_set("and & et und y e ja och of the de del della di da du des la le van von der den zu in to with")
PARTICLES = word_set("von van de")
HONORIFICS = word_set("mr mrs ms mme mlle mm st sr sra srta messrs")
"""These never stand for a speaker by themselves."""
NAME_PREFIXES = ("d'", "l'", "d’", "l’", "Mc")
MAX_WORDS = 7
MAX_SMALL_WORDS = 2
SMALL_WORD = rf"(?: (?:{'|'.join(sorted(LINKS))})\b)*+ [a-z]++\b(?!['’])"
MAY_OPEN_WITH_NAME = re.compile(rf"(?![a-z]++ (?<!von )(?<!van )(?<!de )|[A-Za-z']++(?:{SMALL_WORD}){{3}})")
"""A quick test that rules out most prose: it starts with a small word, or goes on with three of them."""


class Case(IntEnum):
    CAPITALS = auto()
    TITLE = auto()
    SENTENCE = auto()
    """As in `Second soldier`."""


class Mark(IntEnum):
    """What follows a name."""

    STOP = auto()
    COLON = auto()
    DASH = auto()
    GAP = auto()
    SPACE = auto()
    LINE_END = auto()
    ASIDE = auto()
    COMMA = auto()
    """A direction with no brackets, as in `MARA, rising.` and `MARA _rising_.`"""


class Opening(NamedTuple):
    """A possible name at the start of a line, and how it is set."""

    name: str
    case: Case
    is_emphasised: bool
    mark: Mark
    rest: str
    """What the line holds after the name and its mark."""

    @property
    def key(self) -> str:
        """What the spellings of one name share."""
        return _key(self.name)

    @property
    def last_word(self) -> str:
        """The last word of `key`."""
        return self.key.rpartition(" ")[2]

    @property
    def is_incomplete(self) -> bool:
        """Whether the name needs another word, as `Mrs.` and the `2` of `2 Citizen` do."""
        return self.last_word in HONORIFICS or self.name.isdigit()

    @property
    def stands_out(self) -> bool:
        """Whether capitals or emphasis set the name apart from ordinary text."""
        return self.case is Case.CAPITALS or self.is_emphasised

    @property
    def style(self) -> tuple[Case, bool, Mark]:
        return self.case, self.is_emphasised, self.mark


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return " ".join(name.casefold().replace(".", " ").split())


def find_openings(lines: Sequence[str], words: Counter[str]) -> dict[int, Opening]:
    """The likeliest name of each stripped line that opens with one. `words` counts the text's words as written.

    A full stop may end a name or stand inside it, as in `D. DIE.` and `Mrs. Sul. No. Never.` It stands inside where
    the same few words nearly always follow it.
    """
    names_of_line = {line: list(_possible_names(line)) for line in set(lines) if MAY_OPEN_WITH_NAME.match(line)}
    choices = {row: found for row, line in enumerate(lines) if (found := names_of_line.get(line))}
    uses = Counter(opening.key for found in choices.values() for opening in found)

    def is_continued(long: Opening) -> bool:
        return uses[long.key] > 1 and words[long.last_word] < uses[long.key] and len(long.last_word) > 1

    continued = Counter(a.key for found in choices.values() for a, b in pairwise(found) if is_continued(b))

    def goes_on(short: Opening, long: Opening) -> bool:
        """Whether the shorter name is only the start of the longer one."""
        if short.is_incomplete:
            return True
        if short.mark is Mark.COMMA:  # `ANTIPHOLUS _de Syracuse_`
            return long.case is not Case.SENTENCE and long.key.split()[len(short.key.split())] in LINKS
        if len(short.key) == 1 and uses[long.key] > max(2, 0.7 * uses[short.key]):  # `B. B.`
            return True
        if short.mark not in (Mark.STOP, Mark.SPACE) or (long.mark is Mark.SPACE and short.mark is Mark.SPACE):
            return False
        if long.name.replace("ª", "").isupper() and len(long.last_word) > 1:
            return uses[long.key] > 2 or len(short.key) < 3 or (uses[short.key] < 3 and long.mark is short.mark)
        if short.name.replace("ª", "").isupper() and short.mark is Mark.STOP and len(short.key) > 2:
            return False
        return continued[short.key] > 0.7 * uses[short.key] and long.case is not Case.SENTENCE

    chosen = {}
    for row, (opening, *longer) in choices.items():
        while longer and goes_on(opening, longer[0]):
            opening = longer.pop(0)
        if not opening.is_incomplete:
            chosen[row] = opening
    return chosen


def _possible_names(line: str) -> Iterator[Opening]:
    """Each run of the line's first words that a mark follows, shortest first."""
    position = start = len(line) - len(line.lstrip(EMPHASIS))
    small = capitals = titled = 0
    for count in range(MAX_WORDS):
        if not (word := WORD.match(line, position)):
            return
        spelling, end = word[0], word.end()
        is_link = spelling in (LINKS if count else PARTICLES)
        letters = (spelling[2:] if spelling.startswith(NAME_PREFIXES) else spelling).rstrip(".ªº")
        if letters[:1].islower() and not is_link:
            small += 1
            if not count or small > MAX_SMALL_WORDS:
                return
        elif letters.isupper():
            capitals += len(letters) > 1 or not count
        elif letters[:1].isalpha():
            titled += not is_link
        if line[end : end + 1] == " " and line[end + 1 : end + 2].islower():  # No mark follows, as after most words.
            position = end + 1
            continue
        is_capitals = capitals and (not titled or letters.isupper())
        case = Case.SENTENCE if small else Case.CAPITALS if is_capitals else Case.TITLE
        if not is_link and (opening := _opening(line, start, end, case)):
            yield opening
        if not (between := BETWEEN_WORDS.match(line, end)):
            return
        position = between.end()
        if between[0].strip("_* ") and line[position : position + 1].islower() and "." not in between[0]:
            return


def _opening(line: str, start: int, end: int, case: Case) -> Opening | None:
    """The name between two columns of the line, if a mark follows it. Only emphasis stands before `start`."""
    after = AFTER_NAME.match(line, end)
    assert after
    name, rest = line[start:end], line[after.end() :]
    # Italics that run on past the name are a direction's, as in `_He sighs. A pause._`
    if (
        start
        and line[start - 1] not in line[start : after.end()]
        and not (after["comma"] or rest.startswith(("(", "[")))
    ):
        return None
    if mark := _mark(after, rest, case is Case.CAPITALS or (start > 0 and after[0][:1] in "_*")):
        return Opening(name.replace("_", "").replace("*", ""), case, start > 0 or "_" in name, mark, rest)
    return None


def _mark(after: re.Match[str], rest: str, stands_out: bool) -> Mark | None:
    if after["colon"]:
        return Mark.COLON
    if after["stop"] and not after["comma"]:
        return Mark.STOP
    if after["dash"]:
        return Mark.DASH
    if rest.lstrip(EMPHASIS).startswith(("(", "[", "{")):
        return Mark.ASIDE
    if after["comma"]:
        return Mark.COMMA if rest[:1].islower() or rest[:1] in EMPHASIS else None
    if not rest:
        return Mark.LINE_END
    if rest[0] in EMPHASIS and rest[1:2].islower() and after[0] == " ":
        return Mark.COMMA
    if after["gap"]:
        return Mark.GAP
    return Mark.SPACE if stands_out and after[0].endswith(" ") and SENTENCE_START.match(rest) else None
