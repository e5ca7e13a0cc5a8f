"""The two characters around whom a story's main conflict is likeliest to form."""

import math
from itertools import combinations

from story2vec.characters.parties.frequency import frequency_graph
from story2vec.characters.relations import find_relations
from story2vec.characters.relations.conduct import beyond_chance
from story2vec.characters.relations.lexicon import is_english
from story2vec.characters.relations.markov_logic import probability
from story2vec.errors import UnsupportedStoryError
from story2vec.progress import log
from story2vec.script import Script

CANDIDATES = 12


def main_conflict(script: Script) -> tuple[str, str]:
    """The pair for whom the chance of mutual dislike, times the geometric mean of their speeches, is greatest."""
    cast = script.cast()
    if len(cast) < 2:
        raise UnsupportedStoryError(f"{script.id} has one speaker, and parties take two.")
    dislike = _dislike(script) if is_english(script) else _avoidance(script)

    def conflict(pair: tuple[str, str]) -> float:
        return dislike.get(pair, 0) * dislike.get(pair[::-1], 0) * math.sqrt(cast[pair[0]] * cast[pair[1]])

    return max(combinations(list(cast)[:CANDIDATES], 2), key=conflict)


def _dislike(script: Script) -> dict[tuple[str, ...], float]:
    return {(pair.source, pair.target): 1 - pair.score for pair in find_relations(script)}


def _avoidance(script: Script) -> dict[tuple[str, ...], float]:
    """Opponents meet, but less than their parts would lead one to expect. This reads no words."""
    log.warning("%s does not seem to be in English, so its conflict is judged by who avoids whom alone.", script.id)
    characters, frequencies = frequency_graph(script)
    avoidance = probability(-beyond_chance(frequencies))
    return {(characters[a], characters[b]): avoidance[a, b] for a, b in zip(*frequencies.nonzero(), strict=True)}
