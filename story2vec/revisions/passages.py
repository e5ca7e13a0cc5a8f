"""A scene as the words by which two drafts are compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from typing import NamedTuple

from story2vec.models.statistics import words_spoken
from story2vec.script import Scene, Script
from story2vec.unspaced import UNSPACED

MARKS = "".join(sign for sign in map(chr, range(0x300, 0x2000)) if unicodedata.category(sign)[0] == "M")
PUNCTUATION = re.compile(rf"[^\w{MARKS}]+|_")
"""Matches all but letters, digits, and marks such as accents, Indic vowels and Thai tones."""
APOSTROPHE = re.compile(r"['’](?:s\b)?")
"""Takes a possessive s with it, so that a name is the same word however it is used."""
CUE = "@"
"""Marks a speaker's name among a scene's words, so that giving a line to someone else is a change."""
NAME = "@@"
"""Stands in the text for the name of a character who was renamed, before their new `name_key`."""


class Passage(NamedTuple):
    """A scene's words."""

    heading: list[str]
    body: list[str]
    """The action, cues and dialogue in their order."""

    @property
    def words(self) -> list[str]:
        return self.heading + self.body


def words_of(text: str) -> list[str]:
    """Words and numbers, without the case and punctuation in which formats differ."""
    if not text.isascii():
        text = UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
    return PUNCTUATION.sub(" ", APOSTROPHE.sub("", text.casefold())).split()


def name_words(name: str) -> list[str]:
    """The words of a name, without its article."""
    return words_of(name.casefold().removeprefix("the "))


def name_key(name: str) -> str:
    """A key that is the same for every way to type a name."""
    return "".join(name_words(name)) or name


def words_said(script: Script) -> Counter[str]:
    """How many words each character speaks, whatever the format."""
    return words_spoken(script, lambda text: len(words_of(text)))


def passage_of(scene: Scene) -> Passage:
    pieces = [(direction.position, 0, words_of(direction.text)) for direction in scene.directions]
    for position, speech in enumerate(scene.speeches):
        pieces.append((position, 1, [CUE + name_key(name) for name in speech.speakers] + words_of(speech.text)))
    pieces.sort(key=lambda piece: piece[:2])
    return Passage(words_of(scene.heading), list(chain.from_iterable(words for *_, words in pieces)))


def owners_of_words(names: Iterable[str], new_names: Mapping[str, str]) -> dict[str, set[str]]:
    """For each word of these names, the new `name_key`s of the characters who have it."""
    owners: dict[str, set[str]] = {}
    for name in names:
        for word in name_words(name):
            owners.setdefault(word, set()).add(new_names.get(key := name_key(name), key))
    return owners


def renamed(passage: Passage, new_names: Mapping[str, str], owners: Mapping[str, set[str]]) -> Passage:
    """The passage with new cues, given as `name_key`s, and with one word for each run of a renamed character's."""
    cues = {CUE + old: CUE + new for old, new in new_names.items()}

    def replaced(words: list[str]) -> Iterator[str]:
        for is_name, run in groupby(words, owners.__contains__):
            if is_name:
                each = [owners[word] for word in run]
                yield NAME + " ".join(sorted(set.intersection(*each) or set.union(*each)))
            else:
                yield from (cues.get(word, word) for word in run)

    return Passage(list(replaced(passage.heading)), list(replaced(passage.body)))
