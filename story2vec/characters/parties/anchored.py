"""Parties around anchors that the user chooses: by allegiance, or by Lotker and Ben-Shimol's methods."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.characters.parties.decisions import balancing_factors, distances_to, favourites, leanings_to, votes_for
from story2vec.characters.parties.frequency import FrequencyGraph, frequency_graph
from story2vec.characters.relations import Relations, find_relations
from story2vec.characters.relations.lexicon import has_english_dialogue
from story2vec.encoder.cast import Character
from story2vec.encoder.runtime import find_parts
from story2vec.errors import Story2VecError, UnsupportedStoryError
from story2vec.networks.series import read_story
from story2vec.progress import log
from story2vec.readers import Location
from story2vec.readers.cast import find_character
from story2vec.readers.guessed_speakers import caveat_of
from story2vec.script import Script

METHODS = {"allegiance": "lean to", "voronoi": "distance to", "voting": "vote for"}
"""What each method's decision matrix holds."""


@dataclass(frozen=True, eq=False)
class Parties:
    """Every character is in exactly one of `parties`, `tied` and `unreachable`."""

    anchors: list[list[str]]
    parties: list[list[str]]
    """They are in the anchors' order. Each lists its anchors, then its followers from the nearest or surest down."""
    tied: dict[str, list[int]]
    """The characters who rate several parties best, with those parties' positions."""
    unreachable: list[str]
    method: str
    decision_matrix: dict[str, list[float]] = field(repr=False)
    """How each character rates each party, before any balancing. `METHODS` says in what."""
    balancing_factors: list[float] | None = field(repr=False)
    """Balancing divides each party's distances, or multiplies its votes, by its factor."""
    graph: FrequencyGraph = field(repr=False)
    proposed: bool = False
    """Whether the anchors are the predicted protagonist and antagonist, rather than the user's choice."""
    caveat: str = ""
    """The sentence that says so if some speakers were guessed."""

    @property
    def names(self) -> list[str]:
        """Each party is called after its anchors."""
        return [" + ".join(party) for party in self.anchors]

    def to_dict(self) -> dict[str, Any]:
        names = ("parties", "anchors", "tied", "unreachable", "method", "decision_matrix", "balancing_factors")
        notes = {name: note for name in ("proposed", "caveat") if (note := getattr(self, name))}
        return {name: getattr(self, name) for name in names} | notes


def find_parties(
    script: Script | Location,
    anchors: Sequence[str | Sequence[str]] = (),
    *,
    method: str = "allegiance",
    balance: bool = False,
    graph: str = "ab",
) -> Parties:
    """Give each character to the party of some anchors.

    Args:
        script: A script or its path.
        anchors: For each party a name as people type it, a list of names, or names joined by "+". With none, the
            predicted protagonist and antagonist are proposed.
        method: "allegiance" follows who likes whom, and gives way to "voronoi" without English dialogue. That takes
            the nearest anchors, and "voting" those that a random walk is likeliest to meet first.
        balance: Even the parties' sizes.
        graph: How talk is counted: "ab", "abd" or an extraction method.

    Returns:
        The parties, with the decision matrix that explains them.
    """
    if method not in METHODS:
        raise Story2VecError(f"there is no method {method!r} for anchored parties. Choose from: {', '.join(METHODS)}.")
    script = read_story(script)
    exchanges = frequency_graph(script, graph)
    characters = exchanges.characters
    has_talk = exchanges.frequencies.any()
    if not anchors and not has_talk:
        raise UnsupportedStoryError(f"no two characters of {script.id} talk to each other, so it has no conflict.")
    relations = None
    if method == "allegiance" or not anchors:
        if has_talk and has_english_dialogue(script):
            relations = find_relations(script)
        else:
            log.warning("%s does not seem to have English dialogue, so it is judged by its network alone.", script.id)
            method = "voronoi" if method == "allegiance" else method
    proposed = not anchors
    anchors = anchors or _main_conflict(script, relations)
    named = _named_anchors(characters, [anchors] if isinstance(anchors, str) else anchors)
    numbered = [[characters.index(name) for name in party] for party in named]

    if relations and method == "allegiance":
        decisions = leanings_to(exchanges.frequencies, _liking(characters, relations), numbered)
        appeal = np.exp(decisions) * decisions.any(axis=1, keepdims=True)
        anchored = [row for party in numbered for row in party]
        appeal[anchored] = decisions[anchored]
    else:
        decisions = (distances_to if method == "voronoi" else votes_for)(exchanges.frequencies, numbered)
        appeal = _nearness(decisions) if method == "voronoi" else decisions
    factors = balancing_factors(appeal) if balance else np.ones(len(named))
    is_best = favourites(appeal * factors)
    choices = {name: np.flatnonzero(row).tolist() for name, row in zip(characters, is_best, strict=True)}

    parties = []
    for position, party in enumerate(named):
        ranked = (characters[row] for row in np.argsort(-appeal[:, position], kind="stable"))
        parties.append(party + [name for name in ranked if choices[name] == [position] and name not in party])
    return Parties(
        anchors=named,
        parties=parties,
        tied={name: chosen for name, chosen in choices.items() if len(chosen) > 1},
        unreachable=[name for name, chosen in choices.items() if not chosen],
        method=method,
        decision_matrix=dict(zip(characters, decisions.tolist(), strict=True)),
        balancing_factors=factors.tolist() if balance else None,
        graph=exchanges,
        proposed=proposed,
        caveat=caveat_of(script),
    )


def _main_conflict(script: Script, relations: Relations | None) -> tuple[str, str]:
    """The likeliest protagonist, and whoever maximises the chances of being the antagonist and of a mutual dislike."""
    cast = find_parts(script)
    lead = cast.likeliest("protagonist")
    liking = {pair: relation.score for pair, relation in relations.by_pair.items()} if relations else {}

    def conflict(other: Character) -> float:
        dislike = 2 - liking.get((lead, other.name), 0.5) - liking.get((other.name, lead), 0.5)
        return other.parts["antagonist"] * dislike

    return lead, max((other for other in cast.characters if other.name != lead), key=conflict).name


def _liking(characters: Sequence[str], relations: Relations) -> FloatArray:
    """(characters, characters) from -1 to 1. It leaves out the base rate, which would make allies of strangers."""
    numbers = {name: number for number, name in enumerate(characters)}
    liking = np.zeros((len(characters), len(characters)))
    for pair in relations:
        liking[numbers[pair.source], numbers[pair.target]] = np.tanh(sum(pair.evidence.values()) / 2)
    return liking


def _nearness(distances: FloatArray) -> FloatArray:
    """The reciprocal of distance, except that an anchor is drawn to its own party alone."""
    at_anchor = distances == 0
    return np.where(at_anchor.any(axis=1, keepdims=True), at_anchor, 1 / np.where(at_anchor, 1, distances))


def _named_anchors(characters: Sequence[str], anchors: Sequence[str | Sequence[str]]) -> list[list[str]]:
    named = []
    for party in anchors:
        if isinstance(party, str):
            party = [party] if party in characters else party.split("+")
        named.append(list(dict.fromkeys(find_character(characters, name) for name in party if name.strip())))
    if len(named) < 2 or not all(named):
        raise Story2VecError("name the anchors of two or more parties, or none to have the main conflict proposed.")
    name, parties = Counter(name for party in named for name in party).most_common(1)[0]
    if parties > 1:
        raise Story2VecError(f"{name} anchors {parties} parties. Give each character to one party.")
    return named
