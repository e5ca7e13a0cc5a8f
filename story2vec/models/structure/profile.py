"""The per-script stage: a story's profile, pooled from the traits of its characters, ties and scenes."""

import numpy as np

from story2vec.arrays import Arrays, FloatArray
from story2vec.models.structure.drafts import drafts
from story2vec.models.structure.timeline import Runs, Timeline
from story2vec.models.structure.traits import Traits, character_traits, scene_traits, tie_traits
from story2vec.networks import CharacterNetwork

ENDING = 0.1
"""The stretch of the story over which a scene's weight in the ending falls by a factor of e."""
EXIT_SCALES = np.array([0.01, 0.03, 0.1, 0.3])
"""Such stretches for counting who is still there."""
MAX_ROWS_TOGETHER = 50_000
"""The drafts of a larger network are profiled one at a time, to save memory."""


def structure_profiles(network: CharacterNetwork, seed: int | None) -> Arrays:
    """The `profile` of a story, and those of some `drafts` of it.

    Raises `UnsupportedStoryError` where nobody interacts.
    """
    network = network.require_interactions()
    versions = [network, *drafts(network, seed)]
    rows = profiles(*versions) if len(network.weight) <= MAX_ROWS_TOGETHER else np.vstack(list(map(profiles, versions)))
    return {"profile": rows[0], "drafts": rows[1:]}


def profiles(*networks: CharacterNetwork) -> FloatArray:
    """(networks, 89). Parts weigh as the root of their talk: bit parts count, but cannot outvote leads."""
    line = Timeline(*networks)
    scenes, scene_weights = scene_traits(line), np.sqrt(line.length)
    numbers = [
        _size(line),
        *_pool(character_traits(line), np.sqrt(line.share), line.character_runs),
        *_pool(tie_traits(line), np.sqrt(line.strength), line.tie_runs),
        *_pool(scenes, scene_weights, line.scene_runs),
        _pool(scenes, scene_weights * np.exp(line.time / ENDING), line.scene_runs)[0],
        _gathering(line, scenes["gathering"]),
        _survivors(line),
    ]
    return np.ascontiguousarray(np.concatenate(numbers).T)


def _pool(traits: Traits, weights: FloatArray, runs: Runs) -> tuple[FloatArray, FloatArray]:
    """Each trait's weighted mean and standard deviation, (traits, stories)."""
    values, total = np.array(list(traits.values())), runs.sum(weights)
    mean = runs.sum(values * weights) / total
    return mean, np.sqrt(runs.sum((values - mean.repeat(runs.sizes, axis=1)) ** 2 * weights) / total)


def _size(line: Timeline) -> FloatArray:
    """The logarithms of four counts, of density and of talk a head, scaled to about a trait's range."""
    counts = [line.total, line.scene_runs.sizes, line.character_runs.sizes, line.tie_runs.sizes]
    talk, scenes, cast, ties = np.log(counts) / 10
    return np.array([talk, scenes, cast, ties, ties - 2 * cast, talk - cast])


def _gathering(line: Timeline, gathering: FloatArray) -> FloatArray:
    """The most of the cast that one scene brings together, by heads and by talk, and when."""
    runs = line.scene_runs
    by_heads, by_talk = runs.max(line.cast.by_scene()) / line.character_runs.sizes, runs.max(gathering)
    fullest = 1.0 * (gathering >= (by_talk * (1 - 1e-5) - 1e-8)[runs.story])
    return np.array([by_heads, by_talk, runs.sum(line.time * fullest) / runs.sum(fullest)])


def _survivors(line: Timeline) -> FloatArray:
    """How much of the cast, by heads and by talk, is still there close to the end."""
    remaining = 1 - line.cast.by_member(line.cast.last * (line.time + line.length / 2)[line.cast.scene])
    present, runs = np.exp(-remaining / EXIT_SCALES[:, None]), line.character_runs
    return np.concatenate([runs.sum(present) / runs.sizes, runs.sum(present * line.share)])
