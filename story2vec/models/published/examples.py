"""Training examples: a role to predict, and the story and neighbouring roles to predict it from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from story2vec.arrays import Arrays, IntArray
from story2vec.compiling import compiled
from story2vec.lookup import Lookup
from story2vec.networks import CharacterNetwork
from story2vec.roles import social_roles, temporal_radial
from story2vec.roles.relabelling import Hashes


class Examples(NamedTuple):
    """Example k predicts `roles[k]` from `stories[k]` and `neighbours[starts[k] : starts[k + 1]]`."""

    stories: IntArray
    roles: IntArray
    starts: IntArray
    neighbours: IntArray


def role_features(
    network: CharacterNetwork, depth: int, centrality: str, scene_window: int, degree_window: int, occurrences: str
) -> Arrays:
    """The per-script stage of all three models: the flow's neighbourhoods, and the last scene's roles."""
    social = social_roles(network, depth, centrality)
    flow = temporal_radial(social, scene_window, degree_window, occurrences)
    number = np.min_scalar_type(len(flow.vocabulary))
    last_roles = np.unique(social.roles[-1]) if occurrences == "first" else social.roles[-1].ravel()
    last = np.searchsorted(flow.vocabulary, last_roles)
    return flow._asdict() | {"neighbours": flow.neighbours.astype(number), "last": last.astype(number)}


def choose_vocabulary(features: Sequence[Arrays], variant: str, max_roles: int | None) -> Hashes:
    """The roles that get a vector, sorted. Past `max_roles`, those in the most stories, then of lowest degree."""
    used = [np.unique(story["last"]) if variant == "denouement" else slice(None) for story in features]
    roles = np.concatenate([story["vocabulary"][rows] for story, rows in zip(features, used, strict=True)])
    degrees = np.concatenate([story["degrees"][rows] for story, rows in zip(features, used, strict=True)])
    by_degree = [np.unique(roles[degrees == degree], return_counts=True) for degree in range(degrees.max() + 1)]
    roles, stories = map(np.concatenate, zip(*by_degree, strict=True))
    rarity = (len(features) - stories).astype(np.min_scalar_type(len(features)))  # Small integers sort fastest.
    return np.sort(roles[np.argsort(rarity, kind="stable")[:max_roles]])


def make_examples(features: Sequence[Arrays], variant: str, vocabulary: Hashes) -> Examples:
    """Each story's flow and then its denouement, as the variant has them, without the roles that have no vector."""
    numbers, parts = Lookup(vocabulary)(np.concatenate([story["vocabulary"] for story in features])), []
    for story in features:
        own_numbers, numbers = numbers[: len(story["vocabulary"])], numbers[len(story["vocabulary"]) :]
        flow = story["roles"][: 0 if variant == "denouement" else None]
        last = story["last"][: 0 if variant == "flow" else None]
        # Most stories number their neighbours in 16 bits, and the kernel is compiled for each type that it meets.
        around = story["neighbours"].astype(np.promote_types(story["neighbours"].dtype, np.uint16), copy=False)
        *own, kept = _with_vectors(own_numbers, flow, story["starts"], around, last.astype(np.int32))
        parts.append((*own, kept.copy()))  # The copy frees the room that was kept for every neighbour.
    roles, sizes, neighbours = zip(*parts, strict=True)
    stories = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, roles)))
    return Examples(stories, np.concatenate(roles), np.concatenate([[0], *sizes]).cumsum(), np.concatenate(neighbours))


@compiled(nogil=True)
def _with_vectors(
    numbers: IntArray, flow: IntArray, starts: IntArray, neighbours: IntArray, last: IntArray
) -> tuple[IntArray, IntArray, IntArray]:
    """One story's roles to predict, how many neighbours each has, and those. A role with no vector is numbered -1."""
    roles, sizes = np.empty(len(flow) + len(last), np.int32), np.empty(len(flow) + len(last), np.int32)
    kept = np.empty(len(neighbours), np.int32)
    count = end = 0
    for example in range(len(roles)):
        in_flow, first = example < len(flow), end
        role = numbers[flow[example] if in_flow else last[example - len(flow)]]
        if role < 0:
            continue
        if in_flow:
            for slot in range(starts[example], starts[example + 1]):
                kept[np.uintp(end)] = number = numbers[neighbours[np.uintp(slot)]]
                end += number >= 0
        roles[count], sizes[count] = role, end - first
        count += 1
    return roles[:count], sizes[:count], kept[:end]
