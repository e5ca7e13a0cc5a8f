"""The per-script stage: a fixed-length profile of a character network."""

from typing import Any

import numpy as np

from story2vec.arrays import Arrays, FloatArray
from story2vec.models.structure.timeline import Timeline
from story2vec.networks.network import CharacterNetwork
from story2vec.script import Script


def structure_profile(story: Script | CharacterNetwork, **extraction: Any) -> Arrays:
    """Raises `UnsupportedStoryError` where nobody interacts."""
    if isinstance(story, Script):
        from story2vec.networks import extract_network

        story = extract_network(story, **extraction)
    line = Timeline(story)
    ties = line.ties.by_member(line.ties.talk)
    sizes = np.log([line.total, len(line.scenes), len(line.characters), len(ties)])
    company = np.bincount(np.minimum(line.cast.by_scene(), 7).astype(int), line.length, 8)[2:]
    return {"profile": np.concatenate([sizes, _top(line.share), _top(ties), _top(line.length), np.sqrt(company)])}


def _top(shares: FloatArray) -> FloatArray:
    return np.sqrt(np.sort(np.pad(shares, (0, 16)))[::-1][[0, 1, 2, 3, 5, 7, 11, 15]])
