"""Extraction methods that read the dialogue."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from story2vec.errors import Story2VecError
from story2vec.networks.extractors.hearing import MIN_WEIGHT, candidates, expected_network
from story2vec.networks.mentions import Utterance, resolve_mentions
from story2vec.networks.network import CharacterNetwork
from story2vec.networks.turns import Turns
from story2vec.progress import log
from story2vec.script import Script


def vocatives(script: Script, min_weight: float = MIN_WEIGHT) -> CharacterNetwork:
    """As `listeners`, but a line that calls people by name goes to them alone, even if they are silent."""
    turns, utterances = Turns.of(script), resolve_mentions(script)
    numbers = {name: number for number, name in enumerate(turns.characters)}
    calls = [(line, numbers[name]) for line, turn in enumerate(turns.turn) for name in utterances[turn].called]
    line, called = np.array(calls, dtype=int).reshape(-1, 2).T
    heard = candidates(turns)
    calling = np.unique(line)
    others = heard.lines - np.searchsorted(calling, heard.line + heard.lines) + np.searchsorted(calling, heard.line)
    expected = np.append(others * heard.chances(), np.ones(len(calls)))
    return expected_network(turns, np.append(heard.line, line), np.append(heard.listener, called), expected, min_weight)


def nlp(
    script: Script,
    direct_speech: float = 1.0,
    direct_reference: float = 1.0,
    indirect_reference: float = 1.0,
    third_party_reference: float = 1.0,
) -> CharacterNetwork:
    """The four signals of Deleris and others, each adding its weight to the edge from A to B.

    A speaks to B; A says "you" or a name to B; A speaks of B; someone else speaks of A and then B.
    Speech counts once a speech, and each reference once a sentence.
    """
    weights = np.array([direct_speech, direct_reference, indirect_reference, third_party_reference], dtype=float)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise Story2VecError(f"the weights of the four signals must be 0 or more, not {weights.tolist()}.")
    characters, utterances = Turns.of(script).characters, resolve_mentions(script)
    if len(utterances) >= 20 and np.mean([any(m.kind == "second" for m in u.mentions) for u in utterances]) < 0.01:
        log.warning("%s has next to no English pronouns, so its references come from names alone.", script.id)
    numbers = {name: number for number, name in enumerate(characters)}
    rows = [(u.scene, numbers[a], numbers[b], signal) for u in utterances for a, b, signal in _signals(u)]
    scene, source, target, signal = np.array(rows, dtype=int).reshape(-1, 4).T
    return CharacterNetwork.from_interactions(characters, scene, source, target, weights[signal])


def _signals(utterance: Utterance) -> Iterator[tuple[str, str, int]]:
    """Each signal in a speech: its source, its target, and its place among the four of `nlp`."""
    speakers = utterance.speech.speakers
    yield from ((speaker, addressee, 0) for speaker in speakers for addressee in utterance.addressees)
    for _, sentence in groupby(utterance.mentions, key=lambda mention: mention.sentence):
        others = [(m.character, m.kind) for m in sentence if m.character and m.character not in speakers]
        references = dict.fromkeys((name, 1 if kind in ("second", "vocative") else 2) for name, kind in others)
        yield from ((speaker, name, signal) for speaker in speakers for name, signal in references)
        spoken_of = dict.fromkeys(name for name, kind in others if kind != "vocative")
        yield from ((one, other, 3) for one, other in pairwise(spoken_of))
