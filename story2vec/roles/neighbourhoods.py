"""Temporal-radial neighbourhoods: what Story2Vec-F predicts a role from."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import IntArray
from story2vec.compiling import compiled
from story2vec.errors import Story2VecError, UnsupportedStoryError
from story2vec.roles.relabelling import Hashes, by_first_appearance
from story2vec.roles.social import SocialRoles

OCCURRENCES = ("first", "every")
MAX_NEIGHBOURS = 250_000_000
"""Summed over a story's neighbourhoods, which then take 1 GB. A typical film has under a thousandth of it."""


class Neighbourhoods(NamedTuple):
    """Occurrences of a story's roles, each with its neighbourhood, as numbers into `vocabulary`."""

    vocabulary: Hashes
    """The story's distinct roles, sorted."""
    degrees: IntArray
    """The degree of each role in `vocabulary`."""
    roles: IntArray
    """In order of scene."""
    starts: IntArray
    """The neighbourhood of `roles[k]` is `neighbours[starts[k] : starts[k + 1]]`."""
    neighbours: IntArray


def temporal_radial(
    social: SocialRoles, scene_window: int = 1, degree_window: int = 1, occurrences: str = "first"
) -> Neighbourhoods:
    """The temporal-radial neighbourhoods of a story's roles.

    For character i's role of degree d in scene l, that is the set of the roles of everyone whom i
    has addressed by then, in scenes l ± scene_window and at degrees d ± degree_window.

    Args:
        social: The story's roles.
        scene_window: How many scenes a neighbourhood reaches each way.
        degree_window: How many degrees it reaches each way.
        occurrences: `first` takes each role once, where the story first shows it. `every` takes the
            role of each character at each degree in each scene, as the paper does.

    Returns:
        The occurrences in order of scene, character and degree.
    """
    if occurrences not in OCCURRENCES:
        raise Story2VecError(f"occurrences must be first or every, not {occurrences!r}.")
    changed = social.roles != 0
    changed[1:] &= social.roles[1:] != social.roles[:-1]
    cells = np.flatnonzero(changed)
    hashes = social.roles.take(cells)
    firsts, numbers = by_first_appearance(hashes)
    order = np.argsort(hashes[firsts])
    ranks, table = np.empty(len(order), np.int32), np.full(changed.shape, -1, np.int32)
    ranks[order] = np.arange(len(order))
    table.ravel()[cells] = ranks[numbers]
    _carry_forward(table.ravel(), table[0].size)
    places = cells[firsts] if occurrences == "first" else np.flatnonzero(table >= 0)

    by_speaker = np.argsort(social.source, kind="stable")
    edge_starts = np.searchsorted(social.source[by_speaker], np.arange(len(social.characters) + 1))
    edges = edge_starts, by_speaker, social.target, social.edge_labels
    starts, last_seen_by = np.zeros(len(places) + 1, np.int32), np.full(len(order), -1, np.int32)
    neighbours = _gather(table, places, *edges, scene_window, degree_window, last_seen_by, starts)
    if len(neighbours) > MAX_NEIGHBOURS:
        raise UnsupportedStoryError(
            f"its neighbourhoods hold over {MAX_NEIGHBOURS:,} roles. Split it into episodes, or narrow the windows."
        )
    degrees = (cells[firsts[order]] % table.shape[2]).astype(np.int8)
    return Neighbourhoods(hashes[firsts[order]], degrees, table.take(places), starts, neighbours.copy())


@compiled()
def _carry_forward(cells: IntArray, step_size: int) -> None:
    """Give each cell of the flattened table that holds -1 the role of the step before."""
    for cell in range(step_size, len(cells)):
        cells[cell] = cells[cell - step_size] if cells[cell] < 0 else cells[cell]


@compiled(error_model="numpy")
def _gather(
    table: IntArray,
    places: IntArray,
    edge_starts: IntArray,
    by_speaker: IntArray,
    target: IntArray,
    edge_labels: IntArray,
    scene_window: int,
    degree_window: int,
    last_seen_by: IntArray,
    starts: IntArray,
) -> IntArray:
    """The neighbours of the `places` in the flattened table, end to end. It fills `starts` too."""
    steps, cast_size, degrees = table.shape
    neighbours, size = np.empty(32 * len(last_seen_by), np.int32), 0
    for example in range(len(places)):
        step, cell = divmod(places[example], cast_size * degrees)
        character, degree = divmod(cell, degrees)
        if size > MAX_NEIGHBOURS:
            break
        if size + len(last_seen_by) >= len(neighbours):
            full, neighbours = neighbours, np.empty(2 * len(neighbours), np.int32)
            for slot in range(size):
                neighbours[slot] = full[slot]
        near_steps = range(max(0, step - scene_window), min(steps, step + scene_window + 1))
        near_degrees = range(max(0, degree - degree_window), min(degrees, degree + degree_window + 1))
        for edge in by_speaker[edge_starts[character] : edge_starts[character + 1]]:
            if edge_labels[step, edge] < 0:  # This edge and the later ones are yet to come.
                break
            for near_step in near_steps:
                near = table[np.uint64(near_step), np.uint64(target[edge])]
                if near[0] < 0:
                    continue
                for near_degree in near_degrees:
                    neighbours[np.uint64(size)] = role = np.uint32(near[np.uint64(near_degree)])
                    size += last_seen_by[role] != example  # A branch here would be mispredicted.
                    last_seen_by[role] = example
        starts[example + 1] = size
    return neighbours[:size]
