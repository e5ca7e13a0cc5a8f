"""What a script shows of how its characters treat each other, scene by scene."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from statistics import fmean
from typing import NamedTuple

from story2vec.characters.relations import words
from story2vec.characters.relations.lexicon import WORD, Lexicon, words_of
from story2vec.characters.relations.staging import CLAUSE_END, characters_named
from story2vec.networks.mentions import Utterance, resolve_mentions
from story2vec.networks.names import NameFinder
from story2vec.script import Script

MAX_NAME_DISTANCE = 6
"""A word this many words or fewer from a name, "he" or "she" is said of that person."""
NEGATION = re.compile(r"(?:\b(?:cannot|ne'er|neither|never|no[rt]?)|n't)\b[\w\s']*$", re.IGNORECASE)
"""A negation ends at punctuation: "No, darling" is still fond."""
NEGATION_REACH = 3
LEXICON_STRENGTH = 0.1
"""A general sentiment word is mostly about the weather, the war or the speaker, so it counts for little."""
STRENGTHS = (
    (words.PRAISE, 0.25),
    (words.AFFECTION, 0.5),
    (words.HOSTILITY, -0.5),
    (words.FOND_NAMES, 1.0),
    (words.INSULTS, -1.0),
)

ACTS = dict.fromkeys(words.TENDER_ACTS, 0.5) | dict.fromkeys(words.VIOLENT_ACTS | words.FIGHTS, -1.0)
BEFORE_OBJECT = re.compile(r"\s+(?:(?:at|with|on|upon)\s+)?", re.IGNORECASE)
OBJECT_PRONOUN = re.compile(r"(?:him|her|them)\b", re.IGNORECASE)


class Sign(NamedTuple):
    """One word or act of one character towards another."""

    scene: int
    kind: str
    """One of "address" (said to the target), "gossip" (said of them), "confide", "naming" and "deed"."""
    source: str
    target: str
    warmth: float


def find_signs(script: Script, finder: NameFinder, lexicon: Lexicon) -> Iterator[Sign]:
    """Every warm or cold word and act, in the order of the scenes."""
    scale = LEXICON_STRENGTH / fmean(map(abs, lexicon.values()))
    warmths = {word: scale * score for word, score in lexicon.items()}
    for listed, strength in STRENGTHS:
        warmths |= dict.fromkeys(listed, strength)
    for _, spoken in groupby(resolve_mentions(script), key=lambda utterance: utterance.scene):
        utterances = list(spoken)
        for utterance in utterances:
            yield from _said(utterance, warmths)
            yield from _confided(utterance)
        yield from _done(script, utterances, finder)


def _said(utterance: Utterance, warmths: Lexicon) -> Iterator[Sign]:
    """A warm or cold word is said of the nearest person mentioned, or else to the listener. Negated, it is neither."""
    speaker, text = utterance.speech.speaker, utterance.speech.text.replace("’", "'")
    said = list(WORD.finditer(text))
    starts = [word.start() for word in said]
    nearest: dict[int, tuple[int, str | None]] = {}  # For a word's position, a mention's distance and whom it is of.
    for mention in utterance.mentions:
        if mention.character in (None, speaker):
            continue
        spoken_of = None if mention.character in utterance.addressees else mention.character
        if spoken_of and mention.kind == "name":
            yield Sign(utterance.scene, "naming", speaker, spoken_of, 0)
        at = bisect_left(starts, mention.start)
        for position in range(at - MAX_NAME_DISTANCE, at + MAX_NAME_DISTANCE + 1):
            if position not in nearest or abs(position - at) < nearest[position][0]:
                nearest[position] = abs(position - at), spoken_of
    for position, word in enumerate(said):
        warmth = warmths.get(word[0].lower())
        if not warmth or NEGATION.search(text, starts[max(position - NEGATION_REACH, 0)], word.end()):
            continue
        if spoken_of := nearest.get(position, (0, None))[1]:
            yield Sign(utterance.scene, "gossip", speaker, spoken_of, warmth)
        else:
            for listener in utterance.addressees:
                yield Sign(utterance.scene, "address", speaker, listener, warmth / len(utterance.addressees))


def _confided(utterance: Utterance) -> Iterator[Sign]:
    """Allies talk about other people and what they will do together. Opponents talk about each other."""
    said = [word if word == "let's" else word.partition("'")[0] for word in words_of(utterance.speech.text)]
    outward = sum(word in words.OF_OTHERS_OR_US for word in said)
    inward = sum(word in words.OF_THE_LISTENER for word in said)
    for listener, warmth in product(utterance.addressees, filter(None, (outward, -inward))):
        yield Sign(utterance.scene, "confide", utterance.speech.speaker, listener, warmth / len(utterance.addressees))


def _done(script: Script, utterances: Sequence[Utterance], finder: NameFinder) -> Iterator[Sign]:
    """Blows and embraces in one scene's directions. Where they name nobody, they mean the two who are talking."""
    scene = utterances[0].scene
    speakers = {utterance.speech.speaker for utterance in utterances}
    for direction in script.scenes[scene].directions:
        latest = utterances[max(direction.position - 1, 0)]
        for clause in CLAUSE_END.split(direction.text):
            act = next((word for word in WORD.finditer(clause) if word[0].lower() in ACTS), None)
            if act is None:
                continue
            names = characters_named(clause, finder, speakers)
            gap = BEFORE_OBJECT.match(clause, act.end())
            victim = names.get(gap.end()) if gap else None
            mutual = act[0].lower() in words.FIGHTS or clause[: act.start()].strip().lower() == "they"
            # Without a person to take it, the word is something else: "A beat", "Close shot", "He hits the brakes".
            if victim or mutual or (gap and OBJECT_PRONOUN.match(clause, gap.end())):
                before = [name for start, name in reversed(names.items()) if start < act.start()]
                around = dict.fromkeys([*before, latest.speech.speaker, *latest.addressees])
                doer, *others = [name for name in around if name != victim] or [""]
                if doer and (victim or others):
                    yield Sign(scene, "deed", doer, victim or others[0], ACTS[act[0].lower()])
