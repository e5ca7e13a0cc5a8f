"""Which characters and scenes of other stories play the same part.

Casts are matched by the character encoder's vectors, with calibrated scores and no weak matches. Scenes, and the
characters of bare networks, are matched by who talks to whom, and their score is a cosine. Scene n is
`script.scenes[n - 1]`.
"""

import heapq
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.encoder.calibration import MIN_MATCH_SCORE
from story2vec.encoder.cast import Cast
from story2vec.errors import Story2VecError
from story2vec.index.similarity import check_count
from story2vec.index.story_index import StoryIndex
from story2vec.models.structure.parts import Label, Parts, character_vectors, scene_vectors
from story2vec.networks.network import CharacterNetwork, select
from story2vec.readers.cast import find_character

Networks = Mapping[str, CharacterNetwork]
"""Networks by story id."""
PartsOf = Callable[[Any], Parts[Label]]
Scored = Mapping[str, tuple[list[Label], FloatArray]]
"""For each story id, the labels of its characters or scenes, and their scores."""


class CharacterMatch(NamedTuple):
    """A character of one story, their counterpart in another, and how alike they are, up to 1."""

    character: str
    counterpart: str
    score: float


class SceneMatch(NamedTuple):
    """The numbers of a scene and of its counterpart in another story, and their cosine."""

    scene: int
    counterpart: int
    score: float


class Counterpart(NamedTuple, Generic[Label]):
    """One of our characters or scenes, the id of another story, the counterpart in it, and their score."""

    part: Label
    story: str
    counterpart: Label
    score: float


def match_characters(
    network: Cast | CharacterNetwork, other: Cast | CharacterNetwork, k: int = 8
) -> list[CharacterMatch]:
    """Give each of the `k` busiest characters a counterpart of their own, for the greatest total similarity.

    Args:
        network: A cast from `find_parts`, or a network.
        other: Another of the same kind.
        k: How many characters to match.

    Returns:
        The pairs, the busiest first. Of two casts, a character whose match is weak is left out.
    """
    _check_kinds([network, other])
    ours, theirs = character_parts(network), character_parts(other)
    scores = network.match_scores(other) if isinstance(network, Cast) and isinstance(other, Cast) else None
    matches = [CharacterMatch(*match) for match in _assign(ours, theirs, k, scores)]
    return [match for match in matches if scores is None or match.score >= MIN_MATCH_SCORE]


def match_scenes(network: CharacterNetwork, other: CharacterNetwork, k: int = 8) -> list[SceneMatch]:
    """Give each of the `k` scenes with the most talk a counterpart of its own, for the greatest total similarity.

    Args:
        network: One story's network.
        other: Another's.
        k: How many scenes to match.

    Returns:
        The pairs of scene numbers, from 1, in the first story's order.
    """
    return sorted(SceneMatch(*match) for match in _assign(scene_vectors(network), scene_vectors(other), k))


def similar_characters(
    network: Cast | CharacterNetwork, name: str | None, others: Mapping[str, Cast] | Networks, k: int = 8
) -> list[Counterpart[str]]:
    """The characters of other stories who are most like one of ours.

    Args:
        network: A cast from `find_parts`, or a network.
        name: The character, as people type the name, or None for the busiest.
        others: Those to search by story id, of the same kind, as `casts_of` or `networks_of` gives them.
        k: How many to find.

    Returns:
        The best first. Among casts, weak matches are left out.
    """
    _check_kinds([network, *others.values()])
    names, vectors = character_parts(network)
    everyone = names if isinstance(network, Cast) else network.characters
    name = names[0] if name is None else find_character(everyone, name)
    if name not in names:
        raise Story2VecError(f"{name} talks with nobody, and so has no part to match. The busiest is {names[0]}.")
    row = names.index(name)
    if isinstance(network, Cast):
        scored = {id: (c.names, network.match_scores(c)[row]) for id, c in others.items() if isinstance(c, Cast)}
        return [match for match in _nearest(name, scored, k) if match.score >= MIN_MATCH_SCORE]
    return _nearest(name, _cosines(vectors[row], character_parts, others), k)


def similar_scenes(
    network: CharacterNetwork, scene: int | None, others: Networks, k: int = 8
) -> list[Counterpart[int]]:
    """The scenes of other stories that are most like one of ours.

    Args:
        network: The story's network.
        scene: The scene's number from 1, or None for the one with the most talk.
        others: The networks to search by story id, as `networks_of` gives them.
        k: How many to find.

    Returns:
        The best first.
    """
    scenes, vectors = scene_vectors(network)
    scene = scenes[0] if scene is None else scene
    if scene not in scenes:
        nearest = min(scenes, key=lambda other: abs(other - scene))
        raise Story2VecError(f"there is no scene {scene} in which two characters talk. The nearest is {nearest}.")
    return _nearest(scene, _cosines(vectors[scenes.index(scene)], scene_vectors, others), k)


def networks_of(index: StoryIndex, but: int | None = None) -> Networks:
    """The networks of a model's stories.

    Args:
        index: The model.
        but: The row of a story to leave out.

    Returns:
        The networks by id.
    """
    return {id: index.network_at(row) for row, id in enumerate(index.ids) if row != but}


def casts_of(index: StoryIndex, but: int | None = None) -> dict[str, Cast]:
    """The casts of a model's stories.

    Args:
        index: The model.
        but: The row of a story to leave out.

    Returns:
        The casts by id, of those stories that have one.
    """
    return {id: cast for row, id in enumerate(index.ids) if row != but and (cast := index.cast_at(row))}


def character_parts(story: Cast | CharacterNetwork) -> Parts[str]:
    """The names and unit vectors of a cast's characters, or of a network's."""
    return Parts(story.names, story.vectors) if isinstance(story, Cast) else character_vectors(story)


def stacked(parts_of: PartsOf[Label], networks: Mapping[str, Any]) -> tuple[list[str], FloatArray]:
    """The `character_vectors` or `scene_vectors` of many stories in one table, with ids such as "Aliens/RIPLEY"."""
    parts = {story: parts_of(network) for story, network in networks.items()}
    ids = [f"{story}/{label}" for story, (labels, _) in parts.items() for label in labels]
    return ids, np.concatenate([vectors for _, vectors in parts.values()], dtype=np.float32)


def scene_cast(network: CharacterNetwork, scene: int) -> list[str]:
    """Who takes part in a scene, the busiest first. A saved model holds no headings to tell a scene by."""
    return character_vectors(select(network, network.scene == scene - 1)).labels


def _assign(
    ours: Parts[Label], theirs: Parts[Label], k: int, scores: FloatArray | None = None
) -> Iterator[tuple[Label, Label, float]]:
    """Pair our first `k` with theirs for the greatest total cosine. Without `scores`, that is the score too."""
    from scipy.optimize import linear_sum_assignment

    check_count(k)
    cosines = ours.vectors[: min(k, len(theirs.labels))] @ theirs.vectors.T
    for row, column in zip(*linear_sum_assignment(cosines, maximize=True), strict=True):
        yield ours.labels[row], theirs.labels[column], float((cosines if scores is None else scores)[row, column])


def _check_kinds(stories: list[Any]) -> None:
    if len({story.codes.shape[1] if isinstance(story, Cast) else None for story in stories}) > 1:
        raise Story2VecError("match networks with networks, and casts with casts from the same encoder.")


def _cosines(vector: FloatArray, parts_of: PartsOf[Label], others: Mapping[str, Any]) -> Scored[Label]:
    parts = {story: parts_of(other) for story, other in others.items()}
    return {story: (labels, vectors @ vector) for story, (labels, vectors) in parts.items()}


def _nearest(part: Label, scored: Scored[Label], k: int) -> list[Counterpart[Label]]:
    check_count(k)
    found: list[Counterpart[Label]] = []
    for story, (labels, scores) in scored.items():
        best = np.argsort(-scores, kind="stable")[:k]
        found += [Counterpart(part, story, labels[row], float(scores[row])) for row in best]
    return heapq.nlargest(k, found, key=lambda counterpart: counterpart.score)
