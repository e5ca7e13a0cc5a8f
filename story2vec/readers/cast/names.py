"""What a cue says about who speaks, judged from the cue alone."""

import re
import unicodedata
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


Name = tuple[str, ...]
"""The words of a name, as `name_words` gives them."""

MAX_CUE_LENGTH = 200
"""Longer text is no name, and is kept from the patterns below."""

BRACKETED = re.compile(r"[(\[{（][^()\[\]{}）]*[)\]}）]?")
EXTENSION = re.compile(
    r"""[ ,/-]+(?:
        V[./]?\ ?[O0]\b | [O0][./]\ ?[SC]\b | O[SC] | CON['’`]?T(?:['’`.\ -]?D|INUED|INUING)?
        | VOICE[\ -]?OVER | OFF[\ -]?(?:SCREEN|CAMERA|STAGE) | PRE-?LAP | \d\d?:\d\d(?::\d\d)?
    )[.)\ ]*$""",
    re.IGNORECASE | re.VERBOSE,
)
MARGINS = ' \t*^:;,_|\\/•·~=+"“”)]}-–—'
ABBREVIATED_END = re.compile(r"(?:\.\s?\w|\b(?:\w|[JS]R|DR|MRS?))\.$", re.IGNORECASE)
STAGE_LABELS = word_set(
    "INT EXT FX SFX TITLE TITLES CARD INSERT INTERCUT CLOSEUP CUT SHOT CAPTION SUBTITLE PAUSE LYRICS"
)
JOINERS = re.compile(r" ?[,/&+] ?(?:and )?| and ", re.IGNORECASE)


@lru_cache(maxsize=4096)
def plain_name(cue: str) -> str:
    """The cue without extensions such as (V.O.), revision marks or stray punctuation. Its letter case stays."""
    if cue.isalpha() or len(cue) > MAX_CUE_LENGTH:
        return cue
    name = " ".join(BRACKETED.sub(" ", cue).replace("’", "'").split()).strip(MARGINS)
    if name.isalpha():  # most cues with an extension
        return name
    while extension := EXTENSION.search(name):
        name = name[: extension.start()]
    name = name.strip(MARGINS).removesuffix(" '")
    if "(" in cue:
        name = name.removesuffix("'S")  # MARA'S (V.O.)
    if name.endswith(".") and not ABBREVIATED_END.search(name):
        name = name.rstrip(". ")
    return name


@lru_cache(maxsize=4096)
def tag_of(cue: str) -> str:
    """What a cue has in brackets other than an extension, as in `GUARD (2) (V.O.)`, or an empty string."""
    if "(" not in cue or len(cue) > MAX_CUE_LENGTH:
        return ""
    texts = (" ".join(text.strip("()[]{}").split()) for text in BRACKETED.findall(cue))
    return next((text for text in texts if not EXTENSION.search(f" {text}")), "")


def alias_key(cue: str) -> Name:
    """The words by which an alias file names a cue: those of its name, and any tag."""
    return name_words(plain_name(cue)) + (name_words(f"({tag})") if (tag := tag_of(cue)) else ())


@lru_cache(maxsize=4096)
def name_words(name: str) -> Name:
    """The words of a name in capitals and without punctuation: what two spellings of it share."""
    if name.isascii() and name.isalpha():  # most names
        return (name.upper(),)
    capitals = unicodedata.normalize("NFKC", name).upper()
    return tuple(re.findall(r"(?:[^\s.,#_-]|(?<=\d)[.-](?=\d))+", capitals)) or (capitals,)


def split_joint(name: str) -> list[str]:
    """The parts of "Ross and Rachel" or "ROSS/RACHEL". One part if the name has no such joint."""
    return [part for part in map(str.strip, JOINERS.split(name[:MAX_CUE_LENGTH])) if part]


def is_stage_label(name: str) -> bool:
    """Whether what stands where a speaker could is a label such as SFX or TITLE CARD."""
    words = name_words(name)
    return words[0] in STAGE_LABELS and all(word in STAGE_LABELS or word.isdigit() for word in words)
