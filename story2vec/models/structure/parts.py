"""Vectors of characters and scenes. They need no training, so any two stories' can be compared by cosine."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray, unit_rows
from story2vec.models.structure.timeline import Timeline
from story2vec.models.structure.traits import Traits, character_traits, scene_traits
from story2vec.networks.network import CharacterNetwork

FREQUENCIES = np.pi * np.array([1, 2, 3])


class CharacterVectors(NamedTuple):
    names: tuple[str, ...]
    vectors: FloatArray
    """Unit rows, (characters, dimensions)."""


class SceneVectors(NamedTuple):
    scenes: IntArray
    """Indices into `Script.scenes`."""
    vectors: FloatArray
    """Unit rows, (scenes, dimensions)."""


def character_vectors(network: CharacterNetwork) -> CharacterVectors:
    """A vector for each character who interacts, the busiest first."""
    line = Timeline(network)
    order = np.argsort(-line.share, kind="stable")
    names = tuple(network.characters[character] for character in line.characters[order])
    return CharacterVectors(names, _encode(character_traits(line))[order])


def scene_vectors(network: CharacterNetwork) -> SceneVectors:
    """A vector for each scene in which characters interact, in the story's order."""
    line = Timeline(network)
    return SceneVectors(line.scenes, _encode(scene_traits(line)))


def _encode(traits: Traits) -> FloatArray:
    """Turn traits into angles, so that a cosine is the mean over traits and frequencies of cos(f * difference)."""
    angles = np.column_stack([np.outer(values, FREQUENCIES) for values in traits.values()])
    return unit_rows(np.hstack([np.cos(angles), np.sin(angles)]))
