"""Where each story lies on the map."""

import zlib
from collections.abc import Mapping

import numpy as np

from story2vec.arrays import Arrays, FloatArray, IntArray, unit_rows

MIN_MAPPED_SHARE = 0.8
"""A stored map is used while it holds this share of the stories. With more newcomers, a new one is drawn."""
MAX_FINELY_MAPPED = 500
"""With more stories, coarser forces and fewer steps keep as many neighbours together in half the time."""
NEIGHBOURS = 10
SPACING = 0.6
"""Neighbouring dots lie about this far apart, divided by the square root of the number of stories."""


def pack_map(vectors: FloatArray) -> Arrays:
    """A map for a model to carry. Places go by vector, so they stay right when stories are removed or replaced."""
    return {"map/keys": _keys(vectors), "map/places": map_places(vectors).astype(np.float32)}


def places_of(vectors: FloatArray, arrays: Mapping[str, np.ndarray], held: int) -> FloatArray:
    """(stories, 2) on the model's own map if it has one, or else on a new one. The first `held` are the model's."""
    if "map/keys" not in arrays:
        return map_places(vectors)
    stored = dict(zip(arrays["map/keys"].tolist(), arrays["map/places"], strict=True))
    keys = _keys(vectors[:held]).tolist()
    mapped = [row for row, key in enumerate(keys) if key in stored]
    if len(mapped) < MIN_MAPPED_SHARE * len(vectors):
        return map_places(vectors)
    places, directions = np.zeros((len(vectors), 2)), unit_rows(vectors)
    places[mapped] = [stored[keys[row]] for row in mapped]
    new = np.setdiff1d(np.arange(len(vectors)), mapped)
    for row, cosines in zip(new, directions[new] @ directions[mapped].T, strict=True):
        places[row] = _place_among(cosines, places[mapped], angle=row)
    return places


def _place_among(cosines: FloatArray, places: FloatArray, angle: float) -> FloatArray:
    """Place a new story by mean shift over its nearest, since their plain mean may fall between two groups."""
    nearest = np.argsort(-cosines, kind="stable")[:NEIGHBOURS]
    weights, points = 1 / np.arange(1, len(nearest) + 1), places[nearest]
    spacing = SPACING / np.sqrt(len(places))

    def kernel(place: FloatArray) -> FloatArray:
        return weights / (1 + np.square((points - place) / (4 * spacing)).sum(axis=1))

    place = max(points, key=lambda point: kernel(point).sum())
    for _ in range(5):
        place = np.average(points, axis=0, weights=kernel(place))
    return place + spacing * np.array([np.cos(angle), np.sin(angle)])  # A copy must not hide its original.


def map_places(vectors: FloatArray) -> FloatArray:
    """(stories, 2), within -1 and 1: t-SNE by cosine, or a ring for too few stories to have neighbourhoods."""
    count = len(vectors)
    if count < 4:
        angles = 2 * np.pi * np.arange(count) / count
        return np.column_stack([np.cos(angles), np.sin(angles)]) * (count > 1)
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    # The noise separates identical stories, on which t-SNE would divide by zero.
    points = unit_rows(vectors) + np.random.default_rng(0).normal(0, 1e-4, vectors.shape)
    # The default steps are too long for a few dozen stories, and throw some far from their neighbours.
    steps = {"early_exaggeration": 2, "learning_rate": count / 6, "max_iter": 600}
    if count > MAX_FINELY_MAPPED:
        steps |= {"max_iter": 400, "angle": 0.8}
    with threadpool_limits(1):  # Threads sum in varying order, and one model must give one map.
        places = TSNE(perplexity=min(30, count / 3), random_state=0, **steps).fit_transform(points)
    places = places.astype(np.float64) - places.mean(axis=0)
    return places / np.abs(places).max()


def _keys(vectors: FloatArray) -> IntArray:
    return np.array([zlib.crc32(row.tobytes()) for row in vectors.astype(np.float32)], np.int64)
