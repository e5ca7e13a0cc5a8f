"""The per-script stages of a corpus's table: who says how much, and to whom."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from story2vec.arrays import Arrays
from story2vec.encoder.gender import gender_log_odds
from story2vec.encoder.reading import MAIN_CHARACTERS, Reading
from story2vec.english import COMMON_WORDS, is_english
from story2vec.errors import UnsupportedStoryError
from story2vec.index.storage import pack_json, unpack_json
from story2vec.models.statistics import count_parts, words_spoken
from story2vec.models.text.words import count_words, tally
from story2vec.networks import CharacterNetwork, extract_network
from story2vec.readers.drafting import count_speeches
from story2vec.script import Script

SAMPLED_SPEECHES = 80
STATED_ODDS = {"female": -math.inf, "male": math.inf}


class Talk(NamedTuple):
    """What a table needs of one script, apart from its vocabulary."""

    network: CharacterNetwork
    counts: dict[str, int]
    words: dict[str, int]
    """How many words each character speaks."""
    gender_odds: dict[str, float]
    notes: list[str]
    min_log_odds: float = 0
    """With less evidence than this a gender is unknown."""


def talk_features(script: Script | CharacterNetwork, **extraction: Any) -> Arrays:
    """A `Talk` as arrays. Even a monologue has one."""
    if not isinstance(script, Script):
        raise UnsupportedStoryError("it is a bare network, and a table needs its script.")
    network, said = extract_network(script, **extraction), words_spoken(script)
    counts = {name: int(count) for name, count in count_parts(script, said).items()}
    odds, min_log_odds = gender_odds(script)
    facts = [network.characters, counts, said, odds, script.notes, min_log_odds]
    return {"edges": np.array([network.source, network.target], np.int16), "facts": pack_json(facts)}


def unpack_talk(features: Arrays) -> Talk:
    """The `Talk` in these arrays. Its network has lost its scenes and weights, which the table does not use."""
    cast, *facts = unpack_json(features["facts"])
    source, target = features["edges"].astype(np.int64)
    return Talk(CharacterNetwork.from_interactions(tuple(cast), np.zeros_like(source), source, target), *facts)


def english_words(script: Script) -> Arrays:
    """`count_words` for a model that reads only English, which would be wasted on other scripts."""
    return count_words(script if reads_as_english(script) else Script(script.id, script.title, ()))


def reads_as_english(script: Script) -> bool:
    """Whether a sample of speeches from all through the script is in English."""
    step = max(count_speeches(script) // SAMPLED_SPEECHES, 1)
    words = tally(speech.text[:120].lower() for speech in islice(script.speeches(), 0, None, step))
    return bool(is_english(sum(words[word] for word in COMMON_WORDS), words.total()))


def gender_odds(script: Script) -> tuple[dict[str, float], float]:
    """The log-odds of being male, which are infinite where the file states it, and the least that give an answer."""
    stated = {name: STATED_ODDS[sex] for name, sex in script.sexes}
    if stated.keys() >= set(list(script.cast())[:MAIN_CHARACTERS]) or not reads_as_english(script):
        return stated, 0
    reading = Reading(script)
    odds = gender_log_odds(reading)
    return dict(zip(reading.names, odds.overall.tolist(), strict=True)) | stated, odds.min_log_odds


def _gender_of(odds: float) -> str | None:
    """There is none for 0, or for NaN, which comes of episodes that state opposite genders."""
    return "male" if odds > 0 else "female" if odds < 0 else None


def pooled_odds(talks: Sequence[Talk]) -> dict[str, float]:
    """The evidence of each character's gender, added up over episodes, without those who still have too little."""
    odds: dict[str, float] = defaultdict(float)
    for talk in talks:
        for name, own in talk.gender_odds.items():
            odds[name] += own
    least = max(talk.min_log_odds for talk in talks)
    return {name: own for name, own in odds.items() if abs(own) >= least}


def gender_shares(said: Mapping[str, int], odds: Mapping[str, float]) -> dict[str, Any]:
    """How the words and the cast divide by gender. All is None if no gender is known, since 0 would be a claim."""
    groups: dict[str, list[int]] = {"female": [], "male": [], "unknown_gender": []}
    for name, words in said.items():
        groups[_gender_of(odds.get(name, 0)) or "unknown_gender"].append(words)
    figures: dict[str, Any] = {f"{name}_share": sum(own) / max(sum(said.values()), 1) for name, own in groups.items()}
    figures |= {f"{gender}_characters": len(groups[gender]) for gender in STATED_ODDS}
    bases = {"stated" if math.isinf(odds[name]) else "inferred" for name in said if _gender_of(odds.get(name, 0))}
    figures["gender_basis"] = " and ".join(sorted(bases, reverse=True))
    return figures if bases else dict.fromkeys(figures)
