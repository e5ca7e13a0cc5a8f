"""Vectors of characters and scenes. They need no training, so any two stories' can be compared by cosine."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

from story2vec.arrays import FloatArray, unit_rows
from story2vec.models.structure.timeline import Timeline
from story2vec.models.structure.traits import Traits, character_traits, scene_traits
from story2vec.networks.network import CharacterNetwork

FREQUENCIES = np.pi * np.array([1, 2])

Label = TypeVar("Label", str, int)


class Parts(NamedTuple, Generic[Label]):
    """A story's characters or scenes, those with the most talk first."""

    labels: list[Label]
    vectors: FloatArray
    """A unit row for each label."""


def character_vectors(network: CharacterNetwork) -> Parts[str]:
    """40 numbers for each character who interacts, labelled by name.

    Args:
        network: The story's network.

    Returns:
        The names and their unit vectors, those with the most talk first.
    """
    line = Timeline(network.require_interactions())
    return _parts([network.characters[number] for number in line.characters], character_traits(line), line.share)


def scene_vectors(network: CharacterNetwork) -> Parts[int]:
    """48 numbers for each scene in which characters interact, labelled by its number in the script, from 1.

    Args:
        network: The story's network.

    Returns:
        The scenes' numbers and their unit vectors, those with the most talk first.
    """
    line = Timeline(network.require_interactions())
    return _parts((line.scenes + 1).tolist(), scene_traits(line), line.length)


def _parts(labels: list[Label], traits: Traits, talk: FloatArray) -> Parts[Label]:
    """Traits become angles, so that two parts' cosine is the mean of cos(frequency × their difference in a trait)."""
    order = np.argsort(-talk.round(12), kind="stable")
    angles = np.hstack([np.outer(values[order], FREQUENCIES) for values in traits.values()])
    return Parts([labels[row] for row in order], unit_rows(np.hstack([np.cos(angles), np.sin(angles)])))
