"""Tell a speaker's label, as in `Mara: Fine.`, from other words before a colon."""

import re
from functools import lru_cache

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?+(?:[.,]\d{1,3})?+"
DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4},?\s"
STAMP = rf"[\[(]?(?:{DATE})?+{CLOCK}(?:\s?[AP]M\b)?+(?:\s?-++>?\s?{CLOCK})?+[\])]?+(?:\s-)?+"
LEAD = rf"(?:{STAMP}|\d{{1,5}}[.)]\s|>>|[-–—•])\s*+"
LABEL = re.compile(
    rf"[*_]{{0,2}}+(?:{LEAD})?+"
    r"""[*_]{0,2} (?P<bracket>[\[【](?=[\w\ .'-]{1,40}+[\]】]))?
    (?P<name> [^\W_] (?: [^:：()\[\]!?<>=*（】。！？]{1,50}+
        | （[^（）]{0,80}+） | \([^()]{0,80}+\) | \[[^\[\]]{0,80}+\] | \([\w'.]{1,9}+ ){0,4}+ )
    (?(bracket)[\]】]) [*_]{0,2} (?:\ [\[(]?\d\d?:\d\d[\d:.]*+[\])])? [:：] (?!//) (?:\*\*|__)? \s*+""",
    re.VERBOSE,
)
ENTRANCE = re.compile(r"(?:Enter|Re-enter|Exit) [A-Z]|Exeunt\b")
EXTENSION = re.compile(r"[(\[（].*")
CODE = re.compile(r"[A-Za-z]+_\d+")
"""As in `SPEAKER_00`, which keeps its underscore."""
LINKING_WORDS = frozenset({"and", "&", "of", "the", "de", "del", "la", "le", "van", "von", "der", "und", "et", "y"})
MAX_WORDS = 7


def split_label(line: str) -> tuple[str, str] | None:
    """(label, the rest) where a few words and a colon start the line, after any time stamp, number or dash."""
    found = LABEL.match(line) if ":" in line or "：" in line else None
    if not found or not (label := _tidy_label(written := found["name"])):
        return None
    is_time = written[-1].isdigit() and line[found.end("name") + 1 :][:1].isdigit()  # The colon of 6:30 ends no label.
    return None if is_time else (label, line[found.end() :])


@lru_cache(maxsize=1024)
def _tidy_label(written: str) -> str:
    """The label with single spaces between its words, or "" if it has no letter or too many words."""
    label = written.strip()
    label = label if CODE.fullmatch(bare_name(label)) else " ".join(label.replace("_", " ").strip('"').split())
    name = bare_name(label)
    return label if name.count(" ") < MAX_WORDS and any(map(str.isalpha, name)) else ""


@lru_cache(maxsize=1024)
def bare_name(label: str) -> str:
    """The label without what it adds in brackets."""
    return EXTENSION.sub("", label).strip()


@lru_cache(maxsize=1024)
def is_capitalised(label: str) -> bool:
    """Whether no word starts with a small letter, apart from those such as "and" and "van"."""
    words = bare_name(label).split()
    return bool(words) and not words[0][0].islower() and all(not w[0].islower() or w in LINKING_WORDS for w in words)
