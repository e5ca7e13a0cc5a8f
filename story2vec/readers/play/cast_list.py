"""A play's own list of its characters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache
from string import capwords

from story2vec.readers.cast.identity import COMMON_WORDS
from story2vec.readers.play.openings import HONORIFICS

WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
COLUMN = re.compile(r"\s{3,}|\t")
DESCRIPTION = re.compile(r"[,;:(\[—–]|--|\.\.| _")
MAX_LINES = 200
MIN_MENTIONS_RATIO = 8


class CastList:
    """The names in the lines under a heading such as `Dramatis Personae`."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.entries: list[list[str]] = []
        """The words of each name."""
        self.words: set[str] = set()
        """Every word, case-folded. Descriptions count, since a cue may be `King` for `Basilio, King of Poland`."""
        for line in list(lines)[:MAX_LINES]:
            self.words.update(WORD.findall(line.casefold()))
            for number, column in enumerate(COLUMN.split(line)):
                name = WORD.findall(DESCRIPTION.split(column, maxsplit=1)[0])
                is_actor = number > 0 and name[:1] and name[0].casefold() in (*HONORIFICS, "miss")
                if name and len(name) < 7 and not name[0][0].islower() and not is_actor:
                    self.entries.append(name)

    def __contains__(self, key: object) -> bool:
        """Whether each word of a case-folded name is, or begins, a word of one entry."""
        return isinstance(key, str) and any(_spelt_out(WORD.findall(key), entry) for entry in self.entries)

    def mentions(self, name: str) -> bool:
        """Whether any word of the name begins a word of the list."""
        parts = [part for part in WORD.findall(name.casefold()) if len(part) > 1]
        return any(_folded(word).startswith(_folded(part)) for part in parts for word in self.words)

    def all_in_full(self, cues: Iterable[str], mentions: Counter[str]) -> dict[str, str]:
        """Spell out each cue, the longest first: once `Corn.` is Cornwall, `Cor.` must be Cordelia."""
        names: dict[str, str] = {}
        for cue in sorted(cues, key=len, reverse=True):
            taken = {name.casefold() for short, name in names.items() if name != short}
            names[cue] = self.in_full(cue, mentions, taken)
        return names

    def in_full(self, cue: str, mentions: Counter[str], taken: Container[str] = ()) -> str:
        """Spell out `D. DIE` as `DON DIEGO`, if the list allows one reading only, or one that no other cue has `taken`.

        `mentions` counts the words outside the cues. A name that is used there is no abbreviation.
        """
        parts = WORD.findall(cue.casefold())
        last = parts[-1] if parts else ""
        is_whole = not self.words.isdisjoint((last, f"{last}s")) or last.upper() in COMMON_WORDS
        if not parts or is_whole or mentions[last.title()] > 5 or len(last) < 2:
            return cue
        # `Mrs.` may be listed as Mistress.
        if len(parts) == 2 and parts[0] in HONORIFICS and cue.casefold() not in self:
            title, _, surname = cue.rpartition(" ")
            return f"{title} {self.in_full(surname, mentions, taken)}" if title else cue
        readings = {
            " ".join(found).casefold(): " ".join(found) for entry in self.entries if (found := _spelt_out(parts, entry))
        }
        free = {key: name for key, name in readings.items() if key not in taken and mentions[name.title()] > 5}
        readings = free or readings
        # Of `Cléante` and `Clerk`, a busy `CLE.` is the one whom the play keeps naming.
        named = {name: sum(map(mentions.__getitem__, _spellings(name.split()[-1]))) for name in readings.values()}
        name, *others = sorted(named, key=named.__getitem__, reverse=True) or [cue]
        if not named or (others and named[name] < MIN_MENTIONS_RATIO * named[others[0]]):
            return cue
        name = re.sub(r"(?i)\b(mrs?|dr|mme|mlle|st)\b", r"\1.", name)
        return name.upper() if cue.isupper() else capwords(name) if name.isupper() else name


def _spelt_out(parts: list[str], entry: list[str]) -> list[str]:
    """The entry's words that the parts begin, in order, or none."""
    words = iter(entry)
    found = [next((word for word in words if _folded(word).startswith(_folded(part))), "") for part in parts]
    return found if all(found) else []


def _spellings(word: str) -> set[str]:
    return {word.title(), word.upper()}


@lru_cache(maxsize=4096)
def _folded(word: str) -> str:
    """The word in small letters and without accents, which capitals often drop."""
    return "".join(c for c in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(c))
