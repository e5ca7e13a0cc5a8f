"""Which characters and scenes of other stories play the same part, judged by who talks to whom.

Scene n is `script.scenes[n - 1]`. A score is a cosine, which is 1 for the same part.
"""

import heapq
from collections.abc import Callable, Iterator, Mapping
from typing import Generic, NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.errors import Story2VecError
from story2vec.index.similarity import check_count
from story2vec.index.story_index import StoryIndex
from story2vec.models.structure.parts import Label, Parts, character_vectors, scene_vectors
from story2vec.models.structure.timeline import select
from story2vec.networks.network import CharacterNetwork
from story2vec.readers.cast import find_character

Networks = Mapping[str, CharacterNetwork]
"""By story id."""
PartsOf = Callable[[CharacterNetwork], Parts[Label]]


class CharacterMatch(NamedTuple):
    character: str
    counterpart: str
    score: float


class SceneMatch(NamedTuple):
    scene: int
    counterpart: int
    score: float


class Counterpart(NamedTuple, Generic[Label]):
    part: Label
    story: str
    counterpart: Label
    score: float


def match_characters(network: CharacterNetwork, other: CharacterNetwork, k: int = 8) -> list[CharacterMatch]:
    """Give each of the `k` busiest characters a counterpart of their own, for the highest total score."""
    return [CharacterMatch(*match) for match in _assign(character_vectors(network), character_vectors(other), k)]


def match_scenes(network: CharacterNetwork, other: CharacterNetwork, k: int = 8) -> list[SceneMatch]:
    """The same for the `k` scenes with the most talk, listed in the story's order."""
    return sorted(SceneMatch(*match) for match in _assign(scene_vectors(network), scene_vectors(other), k))


def similar_characters(
    network: CharacterNetwork, name: str | None, others: Networks, k: int = 8
) -> list[Counterpart[str]]:
    """The `k` characters of the other stories most like the one named, as people type it, or for None the busiest."""
    names, vectors = character_vectors(network)
    name = names[0] if name is None else find_character(network.characters, name)
    if name not in names:
        raise Story2VecError(f"{name} talks with nobody, and so has no part to match. The busiest is {names[0]}.")
    return _nearest(name, vectors[names.index(name)], character_vectors, others, k)


def similar_scenes(
    network: CharacterNetwork, scene: int | None, others: Networks, k: int = 8
) -> list[Counterpart[int]]:
    """The `k` scenes of the other stories most like the one numbered, or for None the one with the most talk."""
    scenes, vectors = scene_vectors(network)
    scene = scenes[0] if scene is None else scene
    if scene not in scenes:
        nearest = min(scenes, key=lambda other: abs(other - scene))
        raise Story2VecError(f"there is no scene {scene} in which two characters talk. The nearest is {nearest}.")
    return _nearest(scene, vectors[scenes.index(scene)], scene_vectors, others, k)


def networks_of(index: StoryIndex, but: int | None = None) -> Networks:
    """The networks of a model's stories, except the one in row `but`."""
    return {id: index.at(row).network for row, id in enumerate(index.ids) if row != but}


def stacked(parts_of: PartsOf[Label], networks: Networks) -> tuple[list[str], FloatArray]:
    """The `character_vectors` or `scene_vectors` of many stories in one table, with ids such as "Aliens/RIPLEY"."""
    parts = {story: parts_of(network) for story, network in networks.items()}
    ids = [f"{story}/{label}" for story, (labels, _) in parts.items() for label in labels]
    return ids, np.concatenate([vectors for _, vectors in parts.values()], dtype=np.float32)


def scene_cast(network: CharacterNetwork, scene: int) -> list[str]:
    """Who takes part in a scene, the busiest first. A saved model holds no headings to tell a scene by."""
    return character_vectors(select(network, network.scene == scene - 1)).labels


def _assign(ours: Parts[Label], theirs: Parts[Label], k: int) -> Iterator[tuple[Label, Label, float]]:
    from scipy.optimize import linear_sum_assignment

    check_count(k)
    scores = ours.vectors[: min(k, len(theirs.labels))] @ theirs.vectors.T
    for row, column in zip(*linear_sum_assignment(scores, maximize=True), strict=True):
        yield ours.labels[row], theirs.labels[column], float(scores[row, column])


def _nearest(
    part: Label, vector: FloatArray, parts_of: PartsOf[Label], others: Networks, k: int
) -> list[Counterpart[Label]]:
    check_count(k)
    found: list[Counterpart[Label]] = []
    for story, network in others.items():
        labels, vectors = parts_of(network)
        scores = vectors @ vector
        best = np.argsort(-scores, kind="stable")[:k]
        found += [Counterpart(part, story, labels[row], float(scores[row])) for row in best]
    return heapq.nlargest(k, found, key=lambda counterpart: counterpart.score)
