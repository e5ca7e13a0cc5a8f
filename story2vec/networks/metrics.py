"""The network metrics of Edwards and others, for one network or a whole stack at once.

Each takes symmetric weights, (..., characters, characters), as `undirected` gives. A character
without edges is not part of the network: they do not count towards its size, and they score 0.
"""

import math

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.compiling import compiled
from story2vec.networks.network import CharacterNetwork
from story2vec.networks.paths import path_centralities

DECIMALS = 10
"""Characters in like positions must tie, whatever order their sums were taken in."""


def undirected(network: CharacterNetwork, until_scene: int | None = None) -> FloatArray:
    """Symmetric weights: the interactions of each pair, in either direction.

    Args:
        network: Any network.
        until_scene: The last scene to count, from 0. The default is the story's last.

    Returns:
        (characters, characters).
    """
    weights = network.matrix(until_scene)
    return weights + weights.T if network.directed else weights


def global_metrics(weights: FloatArray) -> dict[str, FloatArray]:
    """Size, total weight, density and clustering (closed triples over connected triples), each (...)."""
    neighbours, closed = _triples(weights)
    size = np.count_nonzero(neighbours, axis=-1).astype(float)
    return {
        "size": size,
        "total_weight": weights.sum(axis=(-2, -1)) / 2,
        "density": _ratio(neighbours.sum(axis=-1), size * (size - 1)),
        "clustering": _ratio(closed.sum(axis=-1), (neighbours * (neighbours - 1)).sum(axis=-1)),
    }


def character_metrics(weights: FloatArray) -> dict[str, FloatArray]:
    """Weighted degree, betweenness, eigenvector, closeness and local clustering.

    Geodesics ignore weights. Betweenness counts each pair of other characters once. Closeness is
    the size over the sum of distances; where the network is in pieces, it is scaled as Wasserman and Faust do.

    Args:
        weights: Symmetric weights, (..., characters, characters), as `undirected` gives.

    Returns:
        Each metric by name, (..., characters).
    """
    neighbours, closed = _triples(weights)
    bounds, one, other, strength = _edges(weights)
    closeness, betweenness, eigenvector = np.zeros((3, *neighbours.shape))
    _geodesic_metrics(bounds, one, other, _by_network(closeness), _by_network(betweenness))
    _power_iteration(bounds, one, other, strength, _by_network(eigenvector))
    size = np.count_nonzero(neighbours, axis=-1, keepdims=True)
    metrics = {
        "degree": weights.sum(axis=-1),
        "betweenness": betweenness,
        "eigenvector": eigenvector,
        "closeness": _ratio(closeness * (weights.shape[-1] - 1) * size, (size - 1.0) ** 2),
        "local_clustering": _ratio(closed, neighbours * (neighbours - 1)),
    }
    return {name: values.round(DECIMALS) for name, values in metrics.items()}


def eigenvector_centrality(weights: FloatArray) -> FloatArray:
    """The leading eigenvector of the weights, of length 1. Pieces that tie for the lead share it."""
    vectors = np.zeros(weights.shape[:-1])
    _power_iteration(*_edges(weights), _by_network(vectors))
    return vectors


STATISTICS = (
    *("log_size", "log_total_weight", "density", "clustering"),
    *(
        f"{metric}_{summary}"
        for metric in ("degree", "betweenness", "eigenvector", "closeness", "local_clustering")
        for summary in ("mean", "sd", "max")
        # These three are fixed by the size, or nearly always 1.
        if (metric, summary) not in {("degree", "mean"), ("eigenvector", "sd"), ("local_clustering", "max")}
    ),
)


def network_statistics(network: CharacterNetwork) -> FloatArray:
    """A story's final network as the numbers that `STATISTICS` names; all 0 if it has no edges.

    Degree is a share of the total and betweenness a share of the pairs, so casts of any size compare.
    """
    weights = undirected(network)
    if not weights.any():
        return np.zeros(len(STATISTICS))
    overall, each = global_metrics(weights), character_metrics(weights)
    size, present = overall["size"], each["degree"] > 0
    each["degree"] /= overall["total_weight"]
    each["betweenness"] /= np.maximum((size - 1) * (size - 2) / 2, 1)
    numbers = overall | {"log_size": np.log(size), "log_total_weight": np.log1p(overall["total_weight"])}
    table = np.array(list(each.values()))[:, present]
    for summary, values in {"mean": table.mean(axis=1), "sd": table.std(axis=1), "max": table.max(axis=1)}.items():
        numbers |= {f"{metric}_{summary}": value for metric, value in zip(each, values, strict=True)}
    return np.array([numbers[name] for name in STATISTICS])


def _by_network(values: FloatArray) -> FloatArray:
    """A view of (..., characters) as (networks, characters)."""
    return values.reshape(math.prod(values.shape[:-1]), values.shape[-1])


def _ratio(part: FloatArray, whole: FloatArray) -> FloatArray:
    return part / np.maximum(whole, 1)


def _triples(weights: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Each character's number of neighbours, and of ordered pairs of neighbours who are linked."""
    links = (weights > 0).astype(np.float32)
    return links.sum(axis=-1, dtype=float), (links @ links * links).sum(axis=-1, dtype=float)


def _edges(weights: FloatArray) -> tuple[IntArray, IntArray, IntArray, FloatArray]:
    """Each linked pair once: where each network's pairs start and end, their two characters, and their weights."""
    size = weights.shape[-1]
    cells = np.flatnonzero((weights > 0) & np.tri(size, k=-1, dtype=bool))
    bounds = np.searchsorted(cells, np.arange(math.prod(weights.shape[:-2]) + 1) * size**2)
    return bounds, cells // size % size, cells % size, weights.take(cells).astype(float)


@compiled()
def _geodesic_metrics(
    bounds: IntArray, one: IntArray, other: IntArray, closeness: FloatArray, betweenness: FloatArray
) -> None:
    """Fill each network's row of the last two arrays."""
    networks, size = closeness.shape
    for network in range(networks):
        edges = slice(bounds[network], bounds[network + 1])
        own = path_centralities(size, one[edges], other[edges])
        for node in range(size):
            closeness[network, node], betweenness[network, node] = own[0][node], own[1][node]


@compiled()
def _power_iteration(
    bounds: IntArray, one: IntArray, other: IntArray, strength: FloatArray, vectors: FloatArray
) -> None:
    """Fill each network's row of `vectors`, which start as zeros."""
    image = np.zeros(vectors.shape[1])
    for network in range(len(vectors)):
        vector, edges = vectors[network], range(bounds[network], bounds[network + 1])
        shift = 0.0  # Without it, the vector of a bipartite network would swing for ever.
        for edge in edges:
            vector[one[edge]] = vector[other[edge]] = 1.0
            shift = max(shift, strength[edge] / 2)
        for _ in range(100_000 if shift else 0):
            for node in range(len(vector)):
                image[node] = shift * vector[node]
            for edge in edges:
                a, b = np.uint64(one[edge]), np.uint64(other[edge])
                image[a] += strength[edge] * vector[b]
                image[b] += strength[edge] * vector[a]
            squares, change = 0.0, 0.0
            for value in image:
                squares += value * value
            scale = 1 / np.sqrt(squares)
            for node in range(len(vector)):
                change = max(change, abs(image[node] * scale - vector[node]))
                vector[node] = image[node] * scale
            if change < 1e-13:
                break
