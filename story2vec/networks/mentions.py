"""Whom each name and each English singular pronoun in the dialogue refers to."""

import re
from bisect import bisect
from collections import Counter, deque
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

import numpy as np

from story2vec.networks.hearing import candidates
from story2vec.networks.names import FEMALE_WORDS, MALE_WORDS, WORD, NameFinder, NameUse
from story2vec.networks.turns import Turns
from story2vec.script import Scene, Script, Speech

Kind = Literal["first", "second", "third", "name", "vocative"]

PRONOUN = re.compile(
    r"\b(?:(?P<first>i|me|my|mine|myself)"
    r"|(?P<second>(?:you|ya)(?! (?:guys|two|all|both|people)\b)|yours?|yourself|thou|thee|thy|thine|thyself)"
    r"|(?P<male>he|him|his|himself)|(?P<female>she|hers?|herself))\b",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!?…]")
GENDERS = {"male": 1, "female": -1}
MEMORY = 8
"""How many of the people last named or heard a pronoun may reach back to."""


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
    """Those whom it calls by name."""
    addressees: tuple[str, ...]
    """Those called, or else its likeliest listener. Empty in a soliloquy."""
    mentions: list[Mention]


def resolve_mentions(script: Script) -> list[Utterance]:
    """Every speech, with whom it addresses and whom it mentions.

    "I" is the speaker. "You" is whoever was last called by name in the speech, or else the likeliest
    listener. "He" and "she" are the person last spoken of who fits, or else someone standing by.
    """
    finder = NameFinder(script)
    names = {speech.text: finder.find(speech.text) for speech in script.speeches()}
    genders = _genders(script, finder, names)
    likeliest = _likeliest_listeners(script)
    utterances = []
    for number, scene in enumerate(script.scenes):
        present = _present(scene)
        spoken_of: deque[str | None] = deque(maxlen=MEMORY)
        heard: deque[str] = deque(maxlen=MEMORY)
        for speech in scene.speeches:
            speakers = (speech.speaker, *speech.co_speakers)
            uses = [(use, _choose(use, present, speakers)) for use in names[speech.text]]
            called = _called(uses, speakers)
            listener = next(likeliest)
            addressees = called or ((listener,) if listener else ())
            you = addressees[0] if addressees else None
            ends = [end.end() for end in SENTENCE_END.finditer(speech.text)]
            mentions = []
            found = [
                *((use.start, (use, who)) for use, who in uses),
                *((p.start(), p) for p in PRONOUN.finditer(speech.text)),
            ]
            for start, item in sorted(found, key=lambda pair: pair[0]):
                kind: Kind
                if isinstance(item, tuple):
                    (_, end, _, vocative), who = item
                    kind = "vocative" if vocative else "name"
                    if vocative and who in called:
                        you = who
                    else:
                        spoken_of.appendleft(who)
                elif item.lastgroup in GENDERS:
                    people = [who for who in (*spoken_of, *heard) if who not in (*speakers, you)]
                    end, kind, who = item.end(), "third", _antecedent(people, GENDERS[item.lastgroup], genders)
                    spoken_of.appendleft(who)
                elif item.lastgroup == "first":
                    end, kind, who = item.end(), "first", speech.speaker
                else:
                    end, kind, who = item.end(), "second", you
                mentions.append(Mention(start, end, bisect(ends, start), kind, who))
            heard.appendleft(speech.speaker)
            utterances.append(Utterance(number, speech, called, addressees, mentions))
    return utterances


def _present(scene: Scene) -> set[str]:
    return {name for speech in scene.speeches for name in (speech.speaker, *speech.co_speakers)}


def _choose(use: NameUse, present: Collection[str], speakers: Collection[str]) -> str | None:
    """Of those who share a name, a call goes to one who is present, and people seldom name themselves."""
    return min(use.characters, key=lambda who: (who in speakers, use.vocative and who not in present), default=None)


def _called(uses: list[tuple[NameUse, str | None]], speakers: Collection[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(who for use, who in uses if use.vocative and who and who not in speakers))


def _antecedent(people: list[str | None], gender: int, genders: Counter[str]) -> str | None:
    return next((who for who in people if who is None or genders[who] * gender >= 0), None)


def _likeliest_listeners(script: Script) -> Iterator[str | None]:
    """One for each speech."""
    turns = Turns.of(script)
    heard = candidates(turns)
    best: list[str | None] = [None] * len(turns.turn)
    for row in np.argsort(heard.chances(), kind="stable").tolist():
        line, lines = heard.line[row], heard.lines[row]
        best[line : line + lines] = [turns.characters[heard.listener[row]]] * lines
    return (best[line] for line in np.unique(turns.turn, return_index=True)[1])


def _genders(script: Script, finder: NameFinder, names: dict[str, list[NameUse]]) -> Counter[str]:
    """Above 0 for he and below for she: from titles in the name, and the pronoun that first follows it in the text."""
    votes: Counter[str] = Counter()
    for character in script.cast():
        words = set(WORD.findall(character.casefold()))
        votes[character] = 1000 * (bool(words & MALE_WORDS) - bool(words & FEMALE_WORDS))
    directions = {line.text: finder.find(line.text) for scene in script.scenes for line in scene.directions}
    for text, uses in (names | directions).items():
        for use, limit in zip(uses, [*(later.start for later in uses[1:]), len(text)], strict=False):
            if use.characters and not use.vocative:
                groups = (pronoun.lastgroup for pronoun in PRONOUN.finditer(text, use.end, limit))
                votes[use.characters[0]] += next((GENDERS[group] for group in groups if group in GENDERS), 0)
    return votes
