"""Which character, or scene, of one story plays the part of one in another."""

from typing import NamedTuple

from story2vec.models.structure.parts import character_vectors
from story2vec.networks.network import CharacterNetwork


class CharacterMatch(NamedTuple):
    character: str
    counterpart: str
    score: float
    """The cosine of their vectors: 1 for the same part."""


def match_characters(network: CharacterNetwork, other: CharacterNetwork, k: int = 8) -> list[CharacterMatch]:
    """Give each of the `k` busiest characters a counterpart of their own, so that the scores' sum is highest."""
    from scipy.optimize import linear_sum_assignment

    ours, theirs = character_vectors(network), character_vectors(other)
    scores = ours.vectors[: min(k, len(theirs.names))] @ theirs.vectors.T
    rows, columns = linear_sum_assignment(scores, maximize=True)
    return [
        CharacterMatch(ours.names[a], theirs.names[b], float(scores[a, b])) for a, b in zip(rows, columns, strict=True)
    ]
