"""Altered copies of a network, which show how a story can change and remain itself."""

from dataclasses import replace

import numpy as np

from story2vec.networks.network import CharacterNetwork


def cut_scenes(network: CharacterNetwork, share: float, random: np.random.Generator) -> CharacterNetwork:
    """Leave out a share of the scenes with talk, rounded down."""
    scenes = np.unique(network.scene)
    kept = ~np.isin(network.scene, random.choice(scenes, int(share * len(scenes)), replace=False))
    return replace(
        network,
        scene=network.scene[kept],
        source=network.source[kept],
        target=network.target[kept],
        weight=network.weight[kept],
    )
