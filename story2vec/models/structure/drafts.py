"""Altered copies of a network, in the ways that drafts and editions of one story differ."""

from dataclasses import replace

import numpy as np

from story2vec.arrays import renumbered
from story2vec.networks.network import CharacterNetwork, select

CUT = 0.2


def drafts(network: CharacterNetwork, seed: int | None) -> list[CharacterNetwork]:
    """Two copies with scenes cut, and four with a character split."""
    # Each story gets a stream of its own, or all would be altered at the same points.
    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[len(network.weight)]))
    return [alter(network, random) for alter in [cut_scenes] * 2 + [split_character] * 4]


def cut_scenes(network: CharacterNetwork, random: "np.random.Generator") -> CharacterNetwork:
    """Leave out a fifth of the scenes, rounded down."""
    scenes, scene = renumbered(network.scene)
    is_kept = np.ones(len(scenes), bool)
    is_kept[random.choice(len(scenes), int(CUT * len(scenes)), replace=False)] = False
    return select(network, is_kept[scene])


def split_character(network: CharacterNetwork, random: "np.random.Generator") -> CharacterNetwork:
    """Someone goes by another name after some scene, as Gloucester does once he is King Richard."""
    talk_so_far = network.weight.cumsum(dtype=float)
    row = talk_so_far.searchsorted(random.random() * talk_so_far[-1], side="right")  # `choice` is slow to call.
    old, new, later = network.source[row], len(network.characters), network.scene > network.scene[row]
    source, target = (np.where(later & (end == old), new, end) for end in (network.source, network.target))
    return replace(network, characters=(*network.characters, ""), source=source, target=target)
