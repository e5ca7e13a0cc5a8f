"""Where a script's text names its characters, and whether it calls to them or talks about them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from story2vec.readers.cast.names import word_set
from story2vec.script import Script

WORD = re.compile(r"[^\W\d_]+")
WHOLE_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{2,})?")

# Model-written lists.
MALE_WORDS = word_set("""
    mr mister sir lord king prince duke father dad uncle brother son husband man boy guy gentleman herr
""")
FEMALE_WORDS = word_set("""
    mrs ms miss madam madame mistress lady queen princess duchess mother mom aunt sister daughter wife woman girl
    waitress grandmother frau
""")
TITLES = MALE_WORDS | FEMALE_WORDS | word_set("dr doctor professor captain officer agent detective saint st")
NOT_NAMES = word_set("the a an of and de von van jr sr first second third all both voice")

OPENERS = r"hey|hi|hello|oh?|okay|ok|well|look|listen|bye|sorry|thanks|thank you|please|yes|yeah|no|come on|good|dear"
BEFORE_CALL = re.compile(rf"(?:^|[,.!?;:…—–-]|\b(?:{OPENERS}))[\s\"“]*$", re.IGNORECASE)
AFTER_CALL = re.compile(r"\s*(?:$|[,.!?;:…—–]|-(?!\w))")
SENTENCE_START = re.compile(r"(?:^|[.!?…—:/\n-])[\s\"“'‘(]*$")
NAME_GAP = re.compile(r"\s+|['’-]|['’]s\s+")
PET_ENDING = re.compile(r"(?:ie|y|s)$")
CONTEXT = 16
"""How many letters to look back for an opener. The limit keeps the search linear."""


class NameUse(NamedTuple):
    start: int
    end: int
    characters: tuple[str, ...]
    """Everyone who goes by the name, most speeches first. Empty for a name outside the cast."""
    vocative: bool
    """Whether the name is set off as a call, as in "Ann, wait" or "thanks Ann"."""


class NameFinder:
    """Finds full names, single names and short forms ("Rach" for Rachel Green) in one script's text."""

    def __init__(self, script: Script) -> None:
        text = "\n".join(speech.text for speech in script.speeches())
        # A word that the script also writes in lower case, such as Will or Guard, may be no name.
        self.common = {word for word in set(WHOLE_WORD.findall(text)) if word.islower()}
        self.forms: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self.short_forms: dict[str, list[str]] = defaultdict(list)
        for character in script.cast():
            for form in dict.fromkeys(self._forms(character)):
                self.forms[form].append(character)
                if len(form) == 1 and form[0] not in self.common:
                    for length in range(3, min(len(form[0]), 8) + 1):
                        self.short_forms[form[0][:length]].append(character)

    def find(self, text: str) -> list[NameUse]:
        """The names in a speech or a direction, in order."""
        words = list(WORD.finditer(text))
        uses, position = [], 0
        while position < len(words):
            length, characters = self._longest_name(text, words[position : position + 4])
            if length:
                start, end = words[position].start(), words[position + length - 1].end()
                context = max(start - CONTEXT, 0)
                vocative = bool(BEFORE_CALL.search(text, context, start) and AFTER_CALL.match(text, end))
                plain_word = length == 1 and text[start:end].casefold() in self.common
                capital_tells = not (SENTENCE_START.search(text, context, start) or text[start:end].isupper())
                # A name of the cast needs one sign that it is no plain word, and an unknown name needs two.
                if (vocative or capital_tells or not plain_word) if characters else (capital_tells and not plain_word):
                    uses.append(NameUse(start, end, tuple(characters), vocative))
            position += length or 1
        return uses

    def _forms(self, character: str) -> Iterator[tuple[str, ...]]:
        words = tuple(word for word in WORD.findall(character.casefold()) if word != "s")
        names = [word for word in words if word not in TITLES and word not in NOT_NAMES and len(word) > 1]
        if not names:  # "Man" or "The Queen" is far likelier to be a word than a name.
            return
        yield words
        if not re.search(r"['’]s\b", character, re.IGNORECASE):  # "Ann's boss" is not called Ann
            yield from ((name,) for name in names if len(names) == 1 or not self.common.issuperset(names))

    def _longest_name(self, text: str, words: list[re.Match[str]]) -> tuple[int, list[str]]:
        """How many of the words make a name, and whose it is."""
        if not words[0][0][0].isupper() or len(words[0][0]) == 1:
            return 0, []
        keys = [words[0][0].casefold()]
        for last, word in pairwise(words):
            gap = text[last.end() : word.start()]
            if not NAME_GAP.fullmatch(gap.lstrip(".") if keys[-1] in TITLES else gap):
                break
            keys.append(word[0].casefold())
        for length in range(len(keys), 0, -1):
            if characters := self.forms.get(tuple(keys[:length])):
                return length, characters
        if keys[0] in TITLES and keys[1:] and words[1][0][0].isupper():
            return 2, self.forms.get((keys[1],), [])
        if keys[0] in self.common:
            return 1, []
        return 1, self.short_forms.get(keys[0]) or self.short_forms.get(PET_ENDING.sub("", keys[0]), [])
