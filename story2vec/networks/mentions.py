"""Whom each name and each English singular pronoun in the dialogue refers to."""

import re
from bisect import bisect
from collections import Counter, deque
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

import numpy as np

from story2vec.networks.extractors.hearing import candidates
from story2vec.networks.names import FEMALE_WORDS, MALE_WORDS, WORD, NameFinder, NameUse
from story2vec.networks.turns import Turns
from story2vec.script import Scene, Script, Speech

Kind = Literal["first", "second", "third", "name", "vocative"]

PRONOUN = re.compile(
    r"\b(?:(?P<first>i|me|my|mine|myself)"
    r"|(?P<second>(?:you|ya)(?! (?:guys|two|all|both|people)\b)|yours?|yourself|thou|thee|thy|thine|thyself"
    r"|(?:(?<=, )|^)(?:honey|sweetie|sweetheart|darling|dear|buddy|pal|dude|sir|ma'am|madam|my lord)(?=[,.!?]|$))"
    r"|(?P<male>he|him|his|himself)|(?P<female>she|hers?|herself))\b",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!?…]")
GENDERS = {"male": 1, "female": -1}
MEMORY = 8
"""How many of the people last named or heard a pronoun may reach back to."""


class Outsider(NamedTuple):
    name: str


Person = str | Outsider


class Mention(NamedTuple):
    start: int
    end: int
    sentence: int
    kind: Kind
    character: str | None
    """None for someone outside the cast, or where nobody fits."""


class Utterance(NamedTuple):
    scene: int
    speech: Speech
    called: tuple[str, ...]
    """The characters whom it calls by name."""
    addressees: tuple[str, ...]
    """Those called, or else its likeliest listener. Empty in a soliloquy."""
    mentions: list[Mention]


def resolve_mentions(script: Script) -> list[Utterance]:
    """Every speech, with whom it addresses and whom it mentions.

    "I" is the speaker. "You" is whoever was last called by name in the speech, or else the likeliest
    listener. "He" and "she" are the person last spoken of who fits, or else someone standing by.

    Args:
        script: A script in English.

    Returns:
        An utterance for each speech, in order.
    """
    finder = NameFinder(script)
    names = {speech.text: finder.find(speech.text) for speech in script.speeches()}
    genders, likeliest = _genders(script, finder, names), _likeliest_listeners(script)
    utterances = []
    for number, scene in enumerate(script.scenes):
        talk = _Conversation(number, scene, genders)
        utterances += [talk.follow(speech, names[speech.text], next(likeliest)) for speech in scene.speeches]
    return utterances


class _Conversation:
    """Who is present in a scene, and who has lately been heard or spoken of."""

    def __init__(self, number: int, scene: Scene, genders: Counter[Person]) -> None:
        self.number, self.genders = number, genders
        self.present = set(scene.speakers())
        self.spoken_of: deque[Person] = deque(maxlen=MEMORY)
        self.heard: deque[Person] = deque(maxlen=MEMORY)

    def follow(self, speech: Speech, uses: list[NameUse], listener: str | None) -> Utterance:
        speakers = speech.speakers
        named = {use.start: (use, self._bearer(use, speakers)) for use in uses}
        called = {who: None for use, who in named.values() if use.vocative and who and who not in speakers}
        addressees = tuple(called) or ((listener,) if listener else ())
        you = addressees[0] if addressees else None
        pronouns = {pronoun.start(): pronoun for pronoun in PRONOUN.finditer(speech.text)}
        sentence_ends = [end.end() for end in SENTENCE_END.finditer(speech.text)]
        mentions = []
        for start in sorted({*named, *pronouns}):
            kind: Kind
            if start in named:
                use, who = named[start]
                end, kind = use.end, "vocative" if use.vocative else "name"
                if use.vocative and who in called:
                    you = who
                else:
                    self.spoken_of.appendleft(who or Outsider(speech.text[start:end]))
            else:
                end, group = pronouns[start].end(), pronouns[start].lastgroup
                if group in GENDERS:
                    kind, who = "third", self._antecedent(GENDERS[group], (*speakers, you))
                else:
                    kind, who = ("first", speech.speaker) if group == "first" else ("second", you)
            mentions.append(Mention(start, end, bisect(sentence_ends, start), kind, who))
        self.heard.appendleft(speech.speaker)
        return Utterance(self.number, speech, tuple(called), addressees, mentions)

    def _bearer(self, use: NameUse, speakers: Collection[str]) -> str | None:
        """Of those who share a name, a call goes to one who is present, and people seldom name themselves."""
        return min(
            use.characters, key=lambda who: (who in speakers, use.vocative and who not in self.present), default=None
        )

    def _antecedent(self, gender: int, talking: Collection[str | None]) -> str | None:
        for person in (*self.spoken_of, *self.heard):
            # An unknown name may be a place, so it needs a sign of its gender. The cast need only have none against.
            if person not in talking and self.genders[person] * gender >= isinstance(person, Outsider):
                self.spoken_of.appendleft(person)
                return None if isinstance(person, Outsider) else person
        return None


def _likeliest_listeners(script: Script) -> Iterator[str | None]:
    """The likeliest listener of each speech in turn, or None in a soliloquy."""
    turns = Turns.of(script)
    heard = candidates(turns)
    best: list[str | None] = [None] * len(turns.turn)
    for row in np.argsort(heard.chances(), kind="stable").tolist():
        line, lines = heard.line[row], heard.lines[row]
        best[line : line + lines] = [turns.characters[heard.listener[row]]] * lines
    return (best[line] for line in np.unique(turns.turn, return_index=True)[1])


def _genders(script: Script, finder: NameFinder, names: dict[str, list[NameUse]]) -> Counter[Person]:
    """Above 0 for he and below for she: from titles in the name, and the pronoun that first follows it in the text."""
    votes: Counter[Person] = Counter()
    for character in script.cast():
        words = set(WORD.findall(character.casefold()))
        votes[character] = 1000 * (bool(words & MALE_WORDS) - bool(words & FEMALE_WORDS))
    directions = {line.text: finder.find(line.text) for scene in script.scenes for line in scene.directions}
    for text, uses in (names | directions).items():
        for use, limit in zip(uses, [*(later.start for later in uses[1:]), len(text)], strict=False):
            if not use.vocative:
                groups = (pronoun.lastgroup for pronoun in PRONOUN.finditer(text, use.end, limit))
                person = use.characters[0] if use.characters else Outsider(text[use.start : use.end])
                votes[person] += next((GENDERS[group] for group in groups if group in GENDERS), 0)
    return votes
