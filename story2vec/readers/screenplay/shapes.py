"""What a line looks like on its own, before its neighbours have a say. The word lists are model-written."""

import re
from functools import lru_cache

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.readers.names import plain_name, word_set
from story2vec.readers.screenplay.lines import LOWER, UPPER, Lines, characters

PROSE, CAPITALS, SHOT, NUMBERED, SLUG, HEADING, TRANSITION, PAGE, CONTINUED, MORE, NAME, ODD_NAME, MIXED_NAME = range(
    13
)
"""NUMBERED: "12 THE HALL". SLUG: "THE HALL - DAY". HEADING: "INT. HALL". ODD_NAME: "MARA!". MIXED_NAME: "Mara"."""

MAX_LENGTH = 200
"""Patterns see no more of a line than this."""

NUMBER = r"[A-Z]{0,2}-?\d{1,4}(?:[.-]\d{1,3})?[ -]?[A-Za-z]{0,2}\d?"
SCENE_NUMBER = re.compile(rf"(?:(?:SC(?:ENE)?|SEQ)\.? ?)?#?{NUMBER}(?:[.,:)]+\s*|\s+|(?=INT|EXT))(?:- )?(?=\S)")
PLACE = r"(?:INT|EXT)(?:ERIOR|ERNAL)?|I/E|E/I|INNEN|AUSSEN|ИНТ|НАТ|ЭКСТ"
OPENS_WITH_PLACE = re.compile(
    rf"\W{{0,3}}(?:(?:{PLACE})(?![\w'’])|(?i:INT|EXT)[.:/]|(?:Int|Ext)(?:erior)? ?[-–—.:,]|[Il1]NT\.|(?:EST|EX[I1])\. )"
)
HOLDS_PLACE = re.compile(r"\b(?:INT|EXT)(?:[./:]| -|$|ERIOR(?:[.:]| [-–]| DAY| NIGHT))")
TIME_OF_DAY = re.compile(
    r"[-–—.,/] ?\(?(?:THE |THAT |SAME |NEXT |LATE |EARLY |MOMENTS )*"
    r"(?:DAY|NIGHT|MORNING|AFTERNOON|EVENING|DAWN|DUSK|SUNSET|SUNRISE|CONTINUOUS|LATER)\b[^A-Z]*(?:\(.*)?$"
)
PAGE_NUMBER = re.compile(rf"[-(\[ ]*(?i:page |pg?\.? ?)?{NUMBER}[-.,)\] ]*(?:\s{NUMBER}\.?)?")
CONTINUATION = re.compile(
    rf"(?:{NUMBER}\.?\s+|\S\s+)?\(? ?(?:CONTINUED|[Cc]ontinued(?=[:)])|CONT['’.]?D?(?=[:)])|OMIT(?:TED)?|DELETED)\b"
    r"[^A-Za-z]*(?:[A-Z]{1,2}\d*\.?)?"
)
MORE_MARK = re.compile(r"\( ?more ?\)|-+ ?MORE ?-+", re.IGNORECASE)
CUT = re.compile(
    r"\(?(?:\w+ ){0,2}(?:(?:CUTS?|DISSOLVES?|FADES?|WIPES?|IRIS)(?: BACK| AWAY)? (?:TO|IN|OUT|UP|FROM|THROUGH)\b.{0,20}"
    r"|(?:CUT|DISSOLVE|FADE|FADEOUT|BLACKOUT|WIPE|TRANSITION)\W*|TO:|TO BLACK\W*)|THE END\W*"
)
MIXED_CUT = re.compile(r"(?:Cut|Dissolve|Fade)(?: back)?(?: (?:to|in|out|up)(?: black)?)?[.:]*", re.IGNORECASE)

SHOT_WORDS = word_set("""
    ANGLE ANGLES SHOT SHOTS POV P.O.V CLOSEUP CLOSE-UP CLOSE CLOSER CU C.U ECU E.C.U MCU INSERT INTERCUT INTERCUTTING
    MONTAGE FLASHBACK FLASHBACKS SEQUENCE SUPER SUPERIMPOSE SUPERIMPOSED TITLE TITLES SUBTITLE SUBTITLES CAPTION
    CREDITS LATER CONTINUOUS WIDER WIDE REVERSE VIEW ZOOM PAN PANNING TRACKING DOLLY ESTABLISHING RESUME SCENE FRAME
    MOMENTS MEANWHILE SUDDENLY SILENCE BEAT PAUSE SFX FX VFX DRAFT REVISED REVISION REVISIONS REV SCREENPLAY CONTINUED
    OMITTED BLACKNESS FLASH REVEAL FAVORING FEATURING MED CUT DISSOLVE FADE SERIES EXTREME NOTE
""")
"""Words of the camera and the cutting room, which no name holds."""
SHOT_OPENERS = word_set("""
    ON IN AT TO INTO INSIDE OUTSIDE BACK FROM WITH THROUGH ACROSS BEHIND UNDER OVER UP DOWN OUT AND BUT AS THEN WE HE
    SHE THEY IT IT'S IS OF FOR BY END ACT HIS HER THEIR THIS THAT THERE WHAT YOU I'M NO OH NEAR PULL PUSH
""")
NAME_LIKE = re.compile(r"[#\"'“]?[^\W_][\w .,'’`#&/\"“”+°-]*")
PARTICLES = re.compile(
    r"\b(?:Ma?c|De|Di|Du|La|Le|Van|Von|Mrs?|Ms|Dr|Jr|Sr|de|van|von|and)(?![a-z])|(?<=\d)(?:st|nd|rd|th)|'s\b"
)
MAX_NAME_WORDS = 5

NAME_END = ~characters('.,!?-"')
OPENING_BRACKET = ord("(")


def shapes_of(lines: Lines) -> IntArray:
    """The shape of every line. Most are plainly prose, and only the others are looked at."""
    shapes = np.full(len(lines), PROSE)
    rows = np.flatnonzero(_stands_out(lines))
    shapes[rows] = list(map(shape, lines.pick(rows)))
    return shapes


def _stands_out(lines: Lines) -> BoolArray:
    first, second, third, last = lines.first, lines.letter(1), lines.letter(2), lines.last
    opens_in_capitals = ~(LOWER[first] | LOWER[second] | LOWER[third] | LOWER[lines.letter(3)])
    short = (lines.width <= 24) & NAME_END[last] | (last == ord(")")) | (last == ord(":"))
    mixed_place = (first == ord("I")) & (second == ord("n")) | (first == ord("E")) & (second == ord("x"))
    return (
        opens_in_capitals
        | UPPER[first] & (short | UPPER[third] | mixed_place & (third == ord("t")))
        | characters("0123456789")[first]
        | characters("(CDF")[first] & (lines.width <= 12)
    )


@lru_cache(maxsize=4096)
def shape(line: str) -> int:
    line = line[:MAX_LENGTH]
    if line[0] == "(":
        if MORE_MARK.fullmatch(line):
            return MORE
        return CONTINUED if CONTINUATION.fullmatch(line) and "ONTINUED" in line else PROSE
    if OPENS_WITH_PLACE.match(line):
        return HEADING
    if len(line) < 100 and PAGE_NUMBER.fullmatch(line):
        return PAGE
    if CONTINUATION.fullmatch(line):
        return CONTINUED
    number = SCENE_NUMBER.match(line)
    rest = line[number.end() :] if number else line
    if number and OPENS_WITH_PLACE.match(rest):
        return HEADING
    head = rest.partition("(")[0]
    if not (head.isupper() or PARTICLES.sub("", head).isupper()):
        return _mixed_shape(line)
    if HOLDS_PLACE.search(head):
        return HEADING
    if CUT.fullmatch(rest):
        return TRANSITION
    if MORE_MARK.fullmatch(line):
        return MORE
    name = plain_name(rest)
    words = name.replace(":", " ").replace(". ", " ").split()
    if not words:
        return PROSE
    if TIME_OF_DAY.search(rest):
        return SLUG
    if not SHOT_WORDS.isdisjoint(words):
        return SHOT
    if number and not re.match(r"\d+(?i:ST|ND|RD|TH) |\d \w", line):
        return NUMBERED
    if words[0] in SHOT_OPENERS or len(words) > MAX_NAME_WORDS or not NAME_LIKE.fullmatch(name):
        return ODD_NAME if len(words) <= MAX_NAME_WORDS + 2 else CAPITALS
    return (
        ODD_NAME
        if rest.endswith((".", ",", "-", '"')) and not name.endswith(".") and len(rest) < len(name) + 4
        else NAME
    )


def _mixed_shape(line: str) -> int:
    if MIXED_CUT.fullmatch(line):
        return TRANSITION
    if line.endswith((".", "!", "?", ",")):
        return PROSE
    name = plain_name(line)
    words = name.split()
    is_name = 0 < len(words) <= 4 and not (name[0].islower() or words[-1][0].islower()) and NAME_LIKE.fullmatch(name)
    return MIXED_NAME if is_name and words[0].upper() not in SHOT_OPENERS else PROSE
