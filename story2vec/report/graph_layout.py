"""Where a picture's characters stand."""

import networkx as nx
import numpy as np

from story2vec.arrays import FloatArray

MAX_ROUNDS, CLEARING_ROUNDS = 400, 40
MAX_HEAVY_LINES = 20
GAP = 1.5
"""Two characters' boxes stay this many points apart."""


def layout(weights: FloatArray) -> FloatArray:
    """Kamada-Kawai places, (characters, 2). Long paths count less, and busy characters keep apart to open the core."""
    if not len(weights):
        return np.zeros((0, 2))
    room = np.sqrt(degree_shares(weights))
    lengths = (weights > 0) * (1 + 1.5 * np.minimum.outer(room, room))
    distances = nx.floyd_warshall_numpy(nx.from_numpy_array(lengths))
    apart = np.isinf(distances)
    distances[apart] = 1 + np.median(distances[~apart])  # Loose pieces lie just outside the rest.
    wanted = {node: dict(enumerate(row**0.6)) for node, row in enumerate(distances)}
    return np.array(list(nx.kamada_kawai_layout(nx.empty_graph(len(weights)), wanted).values()))


def degree_shares(weights: FloatArray) -> FloatArray:
    """Each weighted degree as a share of the largest."""
    return weights.sum(axis=1) / weights.sum(axis=1).max(initial=1e-9)


def fitted(
    places: FloatArray, weights: FloatArray, circles: FloatArray, boxes: FloatArray, frame: FloatArray
) -> FloatArray | None:
    """Stretch places over a frame, and push the boxes apart until none overlaps another or the frame's edge.

    Args:
        places: (characters, 2) in any units.
        weights: Symmetric. Circles keep off the heavy lines of others where they can.
        circles: The diameter of each character's circle, which stands at the top of their box.
        boxes: (characters, 2) the width and height that each needs.
        frame: The width and height to fill.

    Returns:
        The circles' centres, or None if they do not fit.
    """
    if (boxes > frame).any():
        return None
    centred = places - places.mean(axis=0)
    if frame[0] > frame[1] and len(places) > 1:  # The layout's long axis goes across.
        axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
        centred = (centred @ axes).round(6)
    spans = np.ptp(centred, axis=0)
    shares = np.where(spans > 1e-3, (centred - centred.min(axis=0)) / np.maximum(spans, 1e-3), 0.5)
    # The places move halfway to even spacing, so that a few outliers cannot squeeze the rest.
    ranks = shares.argsort(axis=0, kind="stable").argsort(axis=0) / max(len(places) - 1, 1)
    shares = np.where(spans > 1e-3, (shares + ranks) / 2, shares) if len(places) > 8 else 0.1 + 0.8 * shares
    low, high = boxes / 2, frame - boxes / 2
    centres, needed = low + shares * (high - low), (boxes[:, None] + boxes) / 2 + GAP
    order = np.sign(np.subtract.outer(np.arange(len(places)), np.arange(len(places))))[..., None]
    lifts = np.outer((boxes[:, 1] - circles) / 2, (0, 1))
    for round_number in range(MAX_ROUNDS):
        if is_clearing := round_number < CLEARING_ROUNDS:
            centres = centres + _off_heavy_lines(centres + lifts, circles, weights)
        offsets = centres[:, None] - centres + 1e-6 * order
        overlaps = (needed - np.abs(offsets)).clip(0) * np.abs(order)
        if not is_clearing and not overlaps.all(axis=2).any():
            return centres + lifts
        is_shorter_way = overlaps.argmin(axis=2)[..., None] == np.arange(2)
        pushes = (overlaps / 2 + 0.3) * np.sign(offsets) * is_shorter_way * overlaps.all(axis=2, keepdims=True)
        centres = (centres + pushes.sum(axis=1)).clip(low, high)
    return None


def _off_heavy_lines(centres: FloatArray, circles: FloatArray, weights: FloatArray) -> FloatArray:
    """A step for each circle, away from the heavy lines that cross it, since those would seem to be its own."""
    one, other = np.nonzero(np.triu(weights))
    heavy = np.argsort(-weights[one, other], kind="stable")[:MAX_HEAVY_LINES]
    starts, lines = centres[one[heavy]], centres[other[heavy]] - centres[one[heavy]]
    lengths = np.maximum(np.linalg.norm(lines, axis=1), 1e-6)
    directions = lines / lengths[:, None]
    normals, offsets = directions[:, ::-1] * (1, -1), centres[:, None] - starts
    along, aside = (offsets * directions).sum(axis=2), (offsets * normals).sum(axis=2)
    depths = (circles[:, None] / 2 + 8 - np.abs(aside)).clip(0) * ((along > 1) & (along < lengths - 1))
    return np.copysign(depths / 3, aside) @ normals
