"""What the page unpacks when a story is shown: its terms, its numbers, its characters and its network."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.encoder.calibration import MATCH_SCORES, MIN_MATCH_SCORE, split_gender
from story2vec.encoder.cast import Cast
from story2vec.errors import UnsupportedStoryError
from story2vec.index.counterparts import character_parts
from story2vec.index.locating import Located
from story2vec.networks import CharacterNetwork
from story2vec.printable import as_percentage
from story2vec.report.explorer.labels import Labelled

MAX_MATCHED = 100
MAX_BROWSER_WORK = 200_000_000
"""Scenes × characters × edges, up to which the page labels a network itself in about a second. Films stay below it."""


def story_details(story: Located, row: int, labelled: Sequence[Labelled], centrality: str) -> dict[str, Any]:
    """What the page needs to compare this story with any other, since the comparisons of all pairs would not fit."""
    return {
        "terms": {view: [term if term.basis else term.text for term in own] for view, own in story.terms.items()},
        "labelled": [view.of_story(row) for view in labelled],
        "cast": _cast(story.cast) if story.cast else [],
        "readWords": story.cast is None or story.cast.read_words,
        "characters": _characters(story),
        "network": _network(story.network, centrality),
    }


def network_table(network: CharacterNetwork) -> FloatArray:
    """(4, rows): the scene, source, target and weight, which the page replays."""
    return np.array([network.scene, network.source, network.target, network.weight], "<f4")


def _network(network: CharacterNetwork, centrality: str) -> dict[str, Any]:
    """The characters' names. A network too large for the page to label also gets their labels at every step."""
    details = {"names": network.characters, "directed": network.directed, "caveat": network.caveat}
    try:
        if not _is_too_large(network.require_interactions()):
            return details
        from story2vec.roles import CHARACTER_LABELS, social_roles  # Numba is slow to load, and slower to compile.

        labels = social_roles(network, depth=0, centrality=centrality).labels
    except UnsupportedStoryError as error:
        return {"problem": f"This network cannot be shown: {error}"}
    letters = np.frombuffer(f"{CHARACTER_LABELS}-".encode(), np.uint8)  # The label -1, for "not yet seen", is "-".
    return details | {"labels": [column.tobytes().decode() for column in letters[labels.T]]}


def _is_too_large(network: CharacterNetwork) -> bool:
    size = len(network.characters)
    work = size * int(np.count_nonzero(np.diff(network.scene)) + 1)
    # There are at least as many rows as edges, and the rows need no counting.
    if work * len(network.weight) <= MAX_BROWSER_WORK:
        return False
    return work * len(np.unique(network.source * size + network.target)) > MAX_BROWSER_WORK


def _cast(cast: Cast) -> list[dict[str, Any]]:
    return [
        {
            "name": own.name,
            "part": own.part,
            "chance": own.part and as_percentage(own.parts[own.part]),
            "gender": own.gender,
            "genderBasis": own.gender_basis,
        }
        for own in cast.characters
    ]


def _characters(story: Located) -> dict[str, Any]:
    """The vectors by which characters are matched. A cast also has a `scale`, which turns cosines into scores."""
    if story.cast is None:
        names, vectors = character_parts(story.network)
        return {"names": names[:MAX_MATCHED], "vectors": np.rint(1000 * vectors[:MAX_MATCHED]).astype(int).tolist()}
    scale = {"cosines": [*story.cast.match_scale.tolist(), 1], "scores": [*MATCH_SCORES, 1], "min": MIN_MATCH_SCORE}
    return {"names": story.cast.names, "vectors": split_gender(story.cast.codes).tolist(), "scale": scale}
