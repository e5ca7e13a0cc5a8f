"""Networks from named interactions, and from other networks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from story2vec.networks.network import CharacterNetwork


class Interaction(NamedTuple):
    """One named edge. Without a `scene`, it is a step of its own."""

    source: str
    target: str
    weight: float = 1.0
    directed: bool = False
    scene: int | None = None


def network_of(interactions: Iterable[Interaction], cast: Iterable[str] = ()) -> CharacterNetwork:
    """Number the characters in order of appearance, after any in `cast`, and add the interactions up."""
    rows = [row if row.scene is not None else row._replace(scene=step) for step, row in enumerate(interactions)]
    rows.sort(key=lambda row: row.scene or 0)
    directed = any(row.directed for row in rows)
    names = dict.fromkeys([*cast, *(name for row in rows for name in row[:2])])
    numbers = {name: number for number, name in enumerate(names)}
    rows += [row._replace(source=row.target, target=row.source) for row in rows if not row.directed]
    places = [(row.scene, numbers[row.source], numbers[row.target]) for row in rows]
    scene, source, target = np.array(places, dtype=int).reshape(-1, 3).T
    weight = np.array([row.weight for row in rows])
    return replace(CharacterNetwork.from_interactions(tuple(names), scene, source, target, weight), directed=directed)


def concatenate(networks: Sequence[CharacterNetwork], names: Mapping[str, str] | None = None) -> CharacterNetwork:
    """One story after another. Characters are the same if their names are, after the changes in `names`."""
    numbers: dict[str, int] = {}
    speeches: Counter[str] = Counter()
    columns, scenes = [], 0
    for network in networks:
        cast = [(names or {}).get(name, name) for name in network.characters]
        number = np.array([numbers.setdefault(name, len(numbers)) for name in cast], dtype=int)
        columns.append((network.scene + scenes, number[network.source], number[network.target], network.weight))
        scenes += network.scene.max(initial=-1) + 1
        for name, count in network.speeches.items():
            speeches[(names or {}).get(name, name)] += count
    joined = CharacterNetwork.from_interactions(tuple(numbers), *map(np.concatenate, zip(*columns, strict=True)))
    caveat = " ".join(dict.fromkeys(network.caveat for network in networks if network.caveat))
    return replace(joined, directed=any(network.directed for network in networks), caveat=caveat, speeches=speeches)


def squeeze(network: CharacterNetwork, scenes: int) -> CharacterNetwork:
    """Merge successive scenes evenly, where there are more than `scenes`."""
    scene = network.scene * scenes // max(scenes, network.scene.max(initial=0) + 1)
    merged = CharacterNetwork.from_interactions(
        network.characters, scene, network.source, network.target, network.weight
    )
    return replace(merged, directed=network.directed, caveat=network.caveat)
