"""Which characters and scenes of other stories play the same part, judged by who talks to whom.

A scene is its index in `Script.scenes`. A score is a cosine: 1 for the same part, about 0 for nothing in common.
"""

import heapq
from collections.abc import Callable, Iterator, Mapping
from typing import Generic, NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.errors import Story2VecError
from story2vec.models.structure.parts import Label, Parts, character_vectors, scene_vectors
from story2vec.networks.network import CharacterNetwork
from story2vec.readers.cast import find_character

Networks = Mapping[str, CharacterNetwork]
"""By story id."""


class CharacterMatch(NamedTuple):
    character: str
    counterpart: str
    score: float


class SceneMatch(NamedTuple):
    scene: int
    counterpart: int
    score: float


class Counterpart(NamedTuple, Generic[Label]):
    story: str
    part: Label
    score: float


def match_characters(network: CharacterNetwork, other: CharacterNetwork, k: int = 8) -> list[CharacterMatch]:
    """Give each of the `k` busiest characters a counterpart of their own, for the highest total score."""
    return [CharacterMatch(*match) for match in _assign(character_vectors(network), character_vectors(other), k)]


def match_scenes(network: CharacterNetwork, other: CharacterNetwork, k: int = 8) -> list[SceneMatch]:
    """The same for the `k` scenes with the most talk, listed in the story's order."""
    return sorted(SceneMatch(*match) for match in _assign(scene_vectors(network), scene_vectors(other), k))


def similar_characters(network: CharacterNetwork, name: str, others: Networks, k: int = 8) -> list[Counterpart[str]]:
    """The `k` characters of the other stories who are most like one, whose name is as people type it."""
    names, vectors = character_vectors(network)
    name = find_character(network.characters, name)
    if name not in names:
        raise Story2VecError(f"{name} talks with nobody, and so has no part to match. The busiest is {names[0]}.")
    return _nearest(vectors[names.index(name)], character_vectors, others, k)


def similar_scenes(network: CharacterNetwork, scene: int, others: Networks, k: int = 8) -> list[Counterpart[int]]:
    """The `k` scenes of the other stories that are most like one."""
    scenes, vectors = scene_vectors(network)
    if scene not in scenes:
        nearest = min(scenes, key=lambda other: abs(other - scene))
        raise Story2VecError(
            f"the story has no such scene in which two characters talk. The nearest is scene {nearest + 1} "
            f"(index {nearest} in Python)."
        )
    return _nearest(vectors[scenes.index(scene)], scene_vectors, others, k)


def _assign(ours: Parts[Label], theirs: Parts[Label], k: int) -> Iterator[tuple[Label, Label, float]]:
    from scipy.optimize import linear_sum_assignment

    _check_count(k)
    scores = ours.vectors[: min(k, len(theirs.labels))] @ theirs.vectors.T
    for row, column in zip(*linear_sum_assignment(scores, maximize=True), strict=True):
        yield ours.labels[row], theirs.labels[column], float(scores[row, column])


def _nearest(
    vector: FloatArray, parts_of: Callable[[CharacterNetwork], Parts[Label]], others: Networks, k: int
) -> list[Counterpart[Label]]:
    _check_count(k)
    found: list[Counterpart[Label]] = []
    for story, network in others.items():
        labels, vectors = parts_of(network)
        scores = vectors @ vector
        found += [Counterpart(story, labels[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:k]]
    return heapq.nlargest(k, found, key=lambda counterpart: counterpart.score)


def _check_count(k: int) -> None:
    if k < 1:
        raise Story2VecError(f"k must be 1 or more, not {k}.")
