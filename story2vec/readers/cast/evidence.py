"""What a script shows about its names: who speaks with whom and when, and what the text calls them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from operator import attrgetter

from story2vec.readers.cast.names import Name, name_words, plain_name
from story2vec.script import Scene, Script

WORD_BEFORE = re.compile(r"\b([A-Z][A-Za-z]+) $")
WORD_AFTER = re.compile(r" ([A-Z][A-Za-z]+)\b")
MAX_WORD_LENGTH = 16
MAX_TEXT = 500_000
"""Evidence about names comes from this many characters, which hold any one film."""


class Evidence:
    """A script's distinct cues, and the facts about them, each gathered only when it is needed."""

    def __init__(self, script: Script) -> None:
        self.scenes = script.scenes
        self.speeches = list(script.speeches())
        self.in_turn = list(map(attrgetter("speaker"), self.speeches))
        self.counts = Counter(self.in_turn)
        self.counts.update(chain.from_iterable(filter(None, map(attrgetter("co_speakers"), self.speeches))))
        self.plain = {cue: plain_name(cue) or cue for cue in self.counts}
        self._partners_of: dict[Name, Counter[Name]] = {}

    def exchanges(self, one: Name, other: Name) -> int:
        """How often either name speaks right after the other in a scene."""
        return self._partners(one)[other]

    def scenes_of(self, name: Name) -> list[int]:
        """The positions of the scenes in which the name speaks, in order."""
        return list(dict.fromkeys(map(self._scene_at.__getitem__, self._turns[name])))

    def shared_company(self, one: Name, other: Name) -> float:
        """The cosine, from 0 to 1, between the counts of those who speak next to each name.

        Partners are counted by the words of their names, since they may have short and full names too.
        """
        first, second = (
            Counter(chain.from_iterable(p for p in self._partners(name).elements() if p not in (one, other)))
            for name in (one, other)
        )
        lengths = math.hypot(*first.values()) * math.hypot(*second.values())
        return sum(count * second[word] for word, count in first.items()) / lengths if lengths else 0.0

    def first_mention(self, word: str) -> tuple[str, str]:
        """The capitalised words on either side of a word where the action first has it, in capitals or empty."""
        for spelling in (word, word.title()):
            if (start := self._action.find(spelling)) >= 0:
                return _neighbours(self._action, start, spelling)
        return "", ""

    def action_around(self, name: Name) -> str:
        """The action of the scenes in which the name speaks."""
        return _action_of(map(self.scenes.__getitem__, self.scenes_of(name)))

    def says(self, words: str) -> bool:
        """Whether dialogue or action has these words, in this letter case."""
        end = 0
        while (start := self._text.find(f" {words}", end)) >= 0:
            end = start + len(words) + 1
            if not (self._text[end : end + 1].isalpha() or self._text.startswith(("'t", "’t"), end)):
                return True
        return False

    def neighbours(self, word: str) -> tuple[Counter[str], Counter[str]]:
        """The capitalised words that dialogue and action put before a word, and those after it, in capitals."""
        found = [
            _neighbours(self._text, use.start(), spelling)
            for spelling in (word.title(), word)
            for use in re.finditer(rf"{re.escape(spelling)}(?<= {re.escape(spelling)})\b", self._text)
        ]
        return Counter(before for before, _ in found if before), Counter(after for _, after in found if after)

    def _partners(self, name: Name) -> Counter[Name]:
        if name not in self._partners_of:
            scene_at = self._scene_at
            beside = (n for at in self._turns[name] for n in (at - 1, at + 1) if scene_at[n] == scene_at[at])
            self._partners_of[name] = Counter(map(self._names.__getitem__, beside))
        return self._partners_of[name]

    @cached_property
    def _names(self) -> list[Name]:
        names = {cue: name_words(name) for cue, name in self.plain.items()}
        return list(map(names.__getitem__, self.in_turn))

    @cached_property
    def _turns(self) -> dict[Name, list[int]]:
        turns = defaultdict(list)
        for position, name in enumerate(self._names):
            turns[name].append(position)
        return turns

    @cached_property
    def _scene_at(self) -> list[int]:
        """Each speech's scene. An extra entry stands for no scene, before the first speech and after the last."""
        return [*chain.from_iterable([at] * len(scene.speeches) for at, scene in enumerate(self.scenes)), -1]

    @cached_property
    def _action(self) -> str:
        return _action_of(self.scenes)

    @cached_property
    def _text(self) -> str:
        return " | ".join(chain([""], map(attrgetter("text"), self.speeches), [self._action]))[:MAX_TEXT]


def _action_of(scenes: Iterable[Scene]) -> str:
    # The bar keeps the end of one paragraph and the start of the next from reading as a name.
    return " | ".join(map(attrgetter("text"), chain.from_iterable(map(attrgetter("directions"), scenes))))[:MAX_TEXT]


def _neighbours(text: str, start: int, word: str) -> tuple[str, str]:
    """A neighbour counts only if it is in the word's own letter case, as the parts of one name are."""
    found = WORD_BEFORE.search(text, max(start - MAX_WORD_LENGTH, 0), start), WORD_AFTER.match(text, start + len(word))
    before, after = (match[1].upper() if match and match[1].isupper() == word.isupper() else "" for match in found)
    return before, after
