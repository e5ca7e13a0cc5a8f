"""What a line looks like on its own, before its neighbours have a say."""

import re
from functools import lru_cache

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers.cast.names import plain_name, word_set
from story2vec.readers.screenplay import vocabulary as known
from story2vec.readers.screenplay.lines import DIGITS, LOWER, UPPER, Lines, before, characters

PROSE = 0
CAPITALS = 1  # THE WHOLE WALL COMES DOWN IN A CLOUD OF DUST
SHOT = 2  # ANGLE ON THE GATE
NUMBERED = 3  # 12 THE HALL
SLUG = 4  # THE HALL - DAY
HEADING = 5  # INT. HALL
TRANSITION = 6  # CUT TO:
PAGE = 7  # 12.
CONTINUED = 8  # (CONTINUED)
MORE = 9  # (MORE)
NAME = 10  # MARA (V.O.)
ODD_NAME = 11  # MARA!
MIXED_NAME = 12  # Mara
ACT = 13  # ACT II

MAX_LENGTH = 200
"""Patterns see no more of a line than this."""
MAX_NAME_WORDS = 5
MAX_SLUG_WORDS = 8

ORDINAL = re.compile(r"\d+(?i:ST|ND|RD|TH) |\d+[ -]YEAR|911 ")
NAME_END = ~characters('.,!?-"')
NO_FIRST_NAME = known.DOUBTFUL_FIRST | known.SHOT_WORDS
NO_FIRST_PLACE = known.DOUBTFUL_FIRST - {"INSIDE", "OUTSIDE", "IN", "AT", "BACK"}
NOT_IN_A_PLACE = (known.SHOT_WORDS | known.SENTENCE_WORDS | {"CAMERA"}) - {"LATER", "MOMENTS", "CONTINUOUS"}
FOREIGN_TIME_ENDS = {time[-3:] for time in known.FOREIGN_TIMES}
"""Only a line with one of these endings is tried against the slow patterns for foreign headings."""
ABBREVIATED_TITLES = word_set("MR MRS MS DR PROF REV CAPT LT SGT COL GEN MAJ CPL PVT DET")
"""DR. DAY is a name, and DRIVE. DAY is a slug."""
LETTERS = re.compile(r"[^\W\d][\w'’]*")
N_OR_X, T_OR_SLASHED = characters("nNxX/"), characters("tTEI")  # the second and third of Int, EXT or I/E
CLOSING = characters(")]}:")
PARTICLE_START = characters("vdab")  # von TRAPP, de la CRUZ, al-RASHID
SHORT_MARK_START = characters("CDF(")  # "Cut to.", "(more)"


def among(shapes: IntArray, *wanted: int) -> BoolArray:
    """Which lines have one of the wanted shapes. `np.isin` would take ten times as long."""
    return (sum(1 << shape for shape in wanted) >> shapes & 1).astype(bool)


def shapes_of(lines: Lines) -> IntArray:
    """The shape of every line. Most are plainly prose, and only the others are looked at."""
    shapes = np.full(len(lines), PROSE)
    rows = np.flatnonzero(_stands_out(lines))
    texts, numbers = lines.distinct(rows)
    shapes[rows] = np.frombuffer(bytes(map(shape, texts)), np.uint8)[numbers]
    return shapes


def _stands_out(lines: Lines) -> BoolArray:
    """The lines that may be more than prose, judged by their first and last letters and their place."""
    first, second, third, last = lines.first, lines.letter(1), lines.letter(2), lines.last
    small_start = LOWER[first] | LOWER[second] | LOWER[third] | LOWER[lines.letter(3)]
    small_end = LOWER[last] | LOWER[lines.letter(np.maximum(lines.width - 3, 0))]
    above = np.minimum(before(lines.indent), before(before(lines.indent)) + 4)  # a page number may stand between
    set_off = (lines.gap > 0) | (lines.indent > above) | (np.count_nonzero(lines.gap) < len(lines) / 8)
    name_sized = (lines.width <= 30) & NAME_END[last] & set_off
    int_or_ext = N_OR_X[second] & T_OR_SLASHED[third] | ~UPPER[first] & N_OR_X[third] & ~small_start
    return (
        (~small_start | UPPER[first] & UPPER[third]) & (~small_end | (lines.width <= 20))
        | UPPER[first] & (name_sized | CLOSING[last])
        | int_or_ext & (set_off | ~small_start | (lines.letter(3) == ord(".")))
        | DIGITS[first]
        | PARTICLE_START[first] & LOWER[second] & set_off & (lines.width <= 40) & (UPPER[last] | CLOSING[last])
        | (first == ord("S")) & ((second == ord("c")) | (second == ord("C")))  # Scene 2
        | SHORT_MARK_START[first] & (lines.width <= 12) & (set_off | (lines.width == len("(more)")))
    )


@lru_cache(maxsize=8192)
def shape(line: str) -> int:
    if line.startswith(("INT. ", "EXT. ")):  # These are a quarter of the lines that the cache has not seen.
        return HEADING
    line = line[:MAX_LENGTH]
    if line[0] == "(":
        return _shape_in_brackets(line)
    if known.OPENS_WITH_PLACE.match(line) or (line[0] in "AS" and known.SCENE_OF_A_PLAY.match(line)):
        return HEADING
    if line[0] in "Aa" and known.ACT.fullmatch(line):
        return ACT
    number = known.SCENE_NUMBER.match(line)
    if number and known.OPENS_WITH_PLACE.match(line, number.end()):
        return HEADING
    if known.PAGE_NUMBER.fullmatch(line):
        return PAGE
    if known.CONTINUATION.fullmatch(line):
        return CONTINUED
    rest = line[number.end() :] if number and not ORDINAL.match(line) else line
    capitals = rest.rstrip(".) 0123456789").upper()
    if capitals[-3:] in FOREIGN_TIME_ENDS and _is_foreign_heading(rest, capitals, numbered=rest is not line):
        return HEADING
    head = rest.partition("(")[0].partition("[")[0]
    if head.isupper() or (len(head) < 40 and known.SMALL_LETTERS_OF_NAMES.sub("", head).isupper()):
        return _shape_in_capitals(without_margins(rest), numbered=rest is not line)
    return _shape_in_mixed_case(line, head)


def _shape_in_brackets(line: str) -> int:
    if line.startswith(("(CONT'D) ", "(CONT’D) ")):  # Some PDF converters put this before the name.
        return NAME if line[9:].isupper() and len(line) < 30 else PROSE
    if line[1:-1].isdigit():
        return PAGE
    if known.MORE_MARK.fullmatch(line):
        return MORE
    return CONTINUED if "ONTINUED" in line and known.CONTINUATION.fullmatch(line) else PROSE


def without_margins(line: str) -> str:
    """The line without the scene numbers that stand far out to either side."""
    return known.MARGIN_NUMBERS.sub("", line[:MAX_LENGTH]) + line[MAX_LENGTH:] if "   " in line else line


def names_a_place(line: str) -> bool:
    """Whether a line in capitals is a bare slug such as HOTEL LOBBY or ROOM 12, and no shot or sentence."""
    line = without_margins(line)[:MAX_LENGTH]
    parts = [words for part in known.SLUG_PARTS.split(line) if (words := LETTERS.findall(part))]
    if not parts or sum(map(len, parts)) > MAX_SLUG_WORDS or parts[0][0] in NO_FIRST_PLACE:
        return False
    is_shot_or_sentence = any(word in NOT_IN_A_PLACE for words in parts for word in words)
    return not is_shot_or_sentence and any(words[-1] in known.LOCATIONS for words in parts)


def _is_foreign_heading(line: str, capitals: str, numbered: bool) -> bool:
    """Whether a line is a heading such as IMKEREI - INNEN/TAG.

    One in small letters also needs a scene number. A numbered one in capitals needs only the time of day.
    """
    in_capitals = line.replace("ß", "").isupper()
    if known.FOREIGN_HEADING.search(capitals):
        return numbered or in_capitals
    return numbered and in_capitals and bool(known.FOREIGN_SLUG.search(capitals))


def _shape_in_capitals(line: str, numbered: bool) -> int:
    if ("INT" in line or "EXT" in line) and known.HOLDS_PLACE.search(line.partition("(")[0]):
        return HEADING
    name = plain_name(line)
    words = name.replace(":", " ").replace(". ", " ").replace(".", "").split()
    if not words:
        return PROSE
    if not known.CUT_WORDS.isdisjoint(words) and known.CUT.fullmatch(line):
        return TRANSITION
    if words == ["MORE"] and known.MORE_MARK.fullmatch(line):
        return MORE
    if len(words) > 1 + (words[0] in ABBREVIATED_TITLES) and known.ENDS_WITH_TIME.search(line):
        return SLUG
    opens_as_shot = len(words) > 1 and known.DOUBTFUL_FIRST.issuperset(words[:2])  # CLOSE ON
    is_place = name in known.SLUG_WORDS or (words[0] == "THE" and words[-1] in known.DOUBTFUL_LAST)
    if opens_as_shot or is_place or not known.SHOT_WORDS.isdisjoint(words):
        return SHOT
    if numbered:
        return NUMBERED
    is_sentence = len(words) > MAX_NAME_WORDS + 2 or (len(words) > 1 and not known.SENTENCE_WORDS.isdisjoint(words))
    if is_sentence or line == f"{name})":  # the end of a parenthetical
        return CAPITALS
    doubtful = words[0] in known.DOUBTFUL_FIRST or words[-1] in known.DOUBTFUL_LAST or len(words) > MAX_NAME_WORDS
    punctuated = (
        line.endswith((".", ",", "-", '"', ":"))
        and not name.endswith(".")
        and not line.endswith(("O.", "S.", "C."), len(name))  # V.O., O.S., O.C.
    )
    return ODD_NAME if doubtful or punctuated or not known.NAME_LIKE.fullmatch(name) else NAME


def _shape_in_mixed_case(line: str, head: str) -> int:
    if len(line) < 20 and known.MIXED_CUT.fullmatch(line):
        return TRANSITION
    words = head.split()
    if not 0 < len(words) <= 4 or words[-1][0].islower() or line.endswith((".", "!", "?", ",")):
        return PROSE
    is_name = not head[0].islower() and known.NAME_LIKE.fullmatch(plain_name(line))
    return MIXED_NAME if is_name and words[0].upper() not in NO_FIRST_NAME else PROSE
