"""Our default rules: Likes follows from how two characters behave, in the same Markov logic as the published ones.

Every rule has the form Evidence(a, b) ⇒ Likes(a, b), where the evidence is soft: a log-ratio that is 0 for an
ordinary pair of this script, and shrinks to 0 when there is little to go on.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import Arrays, FloatArray, IntArray, logistic
from story2vec.characters.relations.evidence import find_signs
from story2vec.characters.relations.lexicon import Lexicon, afinn, require_english
from story2vec.characters.relations.markov_logic import GroundNetwork, Prior
from story2vec.characters.relations.pairs import Pairs
from story2vec.characters.relations.staging import groups
from story2vec.characters.relations.tone import Tone
from story2vec.encoder.reading import Reading
from story2vec.encoder.runtime import CharacterEncoder
from story2vec.networks.names import NameFinder
from story2vec.script import Script

EVIDENCE = ("arrive", "leave", "talk", "address", "confide", "gossip", "repute", "deeds", "balance", "parts", "tone")
SIGN_KINDS = ("address", "confide", "gossip", "deed")
EVEN_WEIGHT = 0.4
RULES = {"likes": Prior(0.0, 0.15)} | dict.fromkeys(EVIDENCE, Prior(EVEN_WEIGHT, 0.15))
"""Before any label is seen, each kind of evidence counts the same."""

OWN_SHARE = 2 / 3
"""Feelings tend to be returned: the rest of the evidence for Likes(a, b) is what b says and does to a."""
PRIOR_WORDS = 4.0
"""Every pair starts with this many words of the script's ordinary mix of warm and cold ones."""
PRIOR_PRONOUNS = 30.0
"""Pronouns are commoner and tell less, so every pair starts with more of them."""
FEW_DEALINGS = 20.0
"""With this many pronouns between them, about one short conversation, two characters are half involved."""
LONG_ACQUAINTANCE = 20.0
"""Past this many conversations, as in a series, deeds count by their rate."""
COMPANY_SCALE = 2 / 3
"""Arriving, leaving and talking together overlap, so the three count as two."""
BALANCE_SCALE, TONE_SCALE, PARTS_SCALE = 15.0, 5.0, 1.5
"""These bring each of the three rules to the spread of the other evidence."""
TONE_CAST = 40
"""Tone is read among this many of the busiest characters."""
USUAL_LIKING = 0.6
"""These are the encoder's log-odds for an ordinary labelled pair, which count as no evidence."""
FEW_SPEECHES = 10
"""The encoder's judgment counts half for a character with this many speeches."""


class Conduct:
    """One script's evidence, kept by scene so that any stretch of the story can be scored."""

    def __init__(self, script: Script, lexicon: Lexicon | None, encoder: CharacterEncoder | None = None) -> None:
        require_english(script)
        finder = NameFinder(script)
        signs = list(find_signs(script, finder, lexicon or afinn()))
        self.pairs = Pairs(script, {(sign.source, sign.target) for sign in signs if sign.kind == "naming"})
        number = self.pairs.numbers
        ends = np.array([(number[sign.source], number[sign.target]) for sign in signs], int).reshape(-1, 2).T
        self.edges = _Edges(self.pairs, *ends)
        kinds = np.array([sign.kind for sign in signs], str)
        scene, warmth = np.array([sign.scene for sign in signs], int), np.array([sign.warmth for sign in signs])
        columns = scene, self.edges.rows[tuple(ends)], warmth
        self.signs = {kind: [column[kinds == kind] for column in columns] for kind in SIGN_KINDS}

        members = defaultdict(list)
        for position, one_scene in enumerate(script.scenes):
            for kind, group in groups(one_scene, finder):
                if len(group) > 1:
                    members[kind].append((position, sorted(number[name] for name in group)))
        self.groups = {kind: _Groups(members[kind], self.edges) for kind in ("arrive", "leave", "talk")}
        self.scene_count = len(script.scenes)
        self.all_talk = self.groups["talk"].ties(np.ones(self.scene_count))

        reading = Reading(script, TONE_CAST)
        learned = {
            "parts": _same_side(script, number, encoder or CharacterEncoder.shipped(), 1 - reading.staginess),
            "tone": _among(reading.names, TONE_SCALE * Tone.shipped().warmth(reading), number),
        }
        self.learned = {rule: matrix[self.edges.source, self.edges.target] for rule, matrix in learned.items()}

    @staticmethod
    def rules(lexicon: Lexicon | None) -> dict[str, Prior]:
        return RULES

    def evidence(self, scenes: FloatArray) -> Arrays:
        """Each rule's evidence for each pair, with each scene counted as much as `scenes` says."""
        edges = self.edges
        address, confide, gossip, deeds = (self._warm_and_cold(kind, scenes) for kind in SIGN_KINDS)
        ties = {kind: found.ties(scenes) for kind, found in self.groups.items()}
        tender, violent = np.log1p(2 * self._returned(deeds) / np.maximum(ties["talk"] / LONG_ACQUAINTANCE, 1))
        said_and_done = {
            "address": _warmth(self._returned(address), PRIOR_WORDS),
            "confide": _warmth(edges.both_ways(confide), PRIOR_PRONOUNS, even_words=1),
            "gossip": _warmth(self._returned(gossip), PRIOR_WORDS),
            "deeds": tender - violent,
        }
        circumstances = {
            kind: COMPANY_SCALE * own.beyond_chance(ties[kind], scenes) for kind, own in self.groups.items()
        }
        repute = _warmth(np.array([edges.matrix(row).sum(axis=1) for row in edges.both_ways(gossip)]), 3 * PRIOR_WORDS)
        circumstances["repute"] = np.minimum(repute[edges.source], repute[edges.target])
        first_view = EVEN_WEIGHT * np.sum([*said_and_done.values(), *circumstances.values()], axis=0)
        circumstances["balance"] = _balance(edges, first_view, ties["talk"])

        # Strangers also keep apart. Circumstances count against two only as far as they have to do with each other.
        dealings = edges.both_ways(confide + 2 * address + 4 * gossip + 10 * deeds).sum(axis=0)
        involvement = dealings / (dealings + FEW_DEALINGS)
        found = said_and_done | {rule: np.maximum(own, own * involvement) for rule, own in circumstances.items()}
        # The learned rules read the whole story, so they count by the share of the pair's talk that has passed.
        elapsed = (ties["talk"] + 1e-6 * scenes.mean()) / (self.all_talk + 1e-6)
        found |= {rule: whole * elapsed for rule, whole in self.learned.items()}
        scored = edges.rows[self.pairs.source, self.pairs.target]
        return {rule: found[rule][scored] for rule in EVIDENCE}

    @cached_property
    def network(self) -> GroundNetwork:
        """The whole story's network, which has no lines."""
        likes = np.column_stack([np.ones(len(self.pairs)), *self.evidence(np.ones(self.scene_count)).values()])
        return GroundNetwork(csr_array(likes), csr_array((0, len(RULES))), np.zeros(0, int), np.zeros(0))

    def scores(self, weights: FloatArray, scenes: FloatArray) -> tuple[FloatArray, Arrays]:
        """The probability of Likes, and what each rule adds to its log-odds."""
        evidence = self.evidence(scenes)
        shares = {rule: weight * evidence[rule] for rule, weight in zip(EVIDENCE, weights[1:], strict=True)}
        # No rule ties two unknown atoms together, so inference is logistic regression.
        return logistic(weights[0] + np.sum(list(shares.values()), axis=0)), shares

    def _warm_and_cold(self, kind: str, scenes: FloatArray) -> FloatArray:
        """The sums of the warm signs of one kind and of the cold ones, (2, edges)."""
        scene, edge, warmth = self.signs[kind]
        parts = (np.maximum(sign * warmth, 0) * scenes[scene] for sign in (1, -1))
        return np.array([np.bincount(edge, part, len(self.edges.source)) for part in parts], float)

    def _returned(self, totals: FloatArray) -> FloatArray:
        return OWN_SHARE * totals + (1 - OWN_SHARE) * totals[:, self.edges.reverse]


class _Edges:
    """The scored pairs and any others that a sign joins, each both ways. A long series has few for its cast."""

    def __init__(self, pairs: Pairs, sources: IntArray, targets: IntArray) -> None:
        is_edge = pairs.rows >= 0
        is_edge[sources, targets] = True
        self.source, self.target = np.nonzero(is_edge | is_edge.T)
        self.rows = np.full(is_edge.shape, -1)
        self.rows[self.source, self.target] = np.arange(len(self.source))
        self.reverse = self.rows[self.target, self.source]

    def both_ways(self, values: FloatArray) -> FloatArray:
        """Each edge's value plus that of its reverse, along the last axis."""
        return values + values[..., self.reverse]

    def matrix(self, values: FloatArray) -> csr_array:
        return csr_array((values, (self.source, self.target)), shape=self.rows.shape)

    def through_third_parties(self, values: FloatArray) -> FloatArray:
        """For each edge from a to b, the sum over c of the value from a to c times that from c to b."""
        matrix = self.matrix(values)
        return (matrix @ matrix.toarray())[self.source, self.target]


class _Groups:
    """Characters who arrive, leave or talk together. Each member of a group shares one tie among the others."""

    def __init__(self, members: list[tuple[int, list[int]]], edges: _Edges) -> None:
        self.edges = edges
        self.scene = np.array([scene for scene, _ in members], int)
        self.size = np.array([len(group) for _, group in members], int)
        listed = np.array([character for _, group in members for character in group], int)
        starts = np.append(0, self.size.cumsum())
        self.members = csr_array((np.ones(len(listed)), listed, starts), shape=(len(members), len(edges.rows)))

    def ties(self, scenes: FloatArray) -> FloatArray:
        """The sum of each edge's ties."""
        ties = ((self.members.T * (scenes[self.scene] / (self.size - 1))) @ self.members).toarray()
        np.fill_diagonal(ties, 0)
        return ties[self.edges.source, self.edges.target]

    def beyond_chance(self, ties: FloatArray, scenes: FloatArray) -> FloatArray:
        """The log-ratio of the ties to those expected if everyone chose company in proportion to its activity."""
        totals = scenes[self.scene] @ self.members
        one, other = totals[self.edges.source], totals[self.edges.target]
        on_offer = totals.sum() - (one + other) / 2  # Nobody keeps their own company.
        return np.log((ties + 0.5) / (one * other / np.maximum(on_offer, 1e-9) + 0.5))


def _same_side(script: Script, number: Mapping[str, int], encoder: CharacterEncoder, trust: float) -> FloatArray:
    """(characters, characters): how far the character encoder takes two main characters for allies.

    `trust` is 0 for a play, where the encoder is hardly better than chance and puts both houses on the hero's side.
    """
    if not trust:
        return np.zeros((len(number), len(number)))
    names, log_odds = encoder.liking(script)
    cast = script.cast()
    speeches = np.array([cast[name] for name in names])
    known = speeches / (speeches + FEW_SPEECHES)
    return _among(names, trust * PARTS_SCALE * np.minimum.outer(known, known) * (log_odds - USUAL_LIKING), number)


def _among(names: list[str], values: FloatArray, number: Mapping[str, int]) -> FloatArray:
    """(characters, characters), with `values` for the pairs of `names` and 0 for all others."""
    evidence, rows = np.zeros((len(number), len(number))), [number[name] for name in names]
    evidence[np.ix_(rows, rows)] = values
    return evidence


def _warmth(totals: FloatArray, prior_count: float, even_words: float = 100) -> FloatArray:
    """The log-odds of warm against cold, less that of the whole script.

    The script's mix starts from `even_words`, so that a short one can be warm or cold throughout.
    """
    warm, cold = totals
    usual = (warm.sum() + even_words / 2) / (totals.sum() + even_words)
    return np.log((warm / usual + prior_count) / (cold / (1 - usual) + prior_count))


def _balance(edges: _Edges, log_odds: FloatArray, ties: FloatArray) -> FloatArray:
    """A friend's friend or an enemy's enemy is a friend: the mean over third parties, as far as both know them."""
    known = ties / (ties + 2)
    leanings = known * np.tanh(edges.both_ways(log_odds) / 4)
    return np.tanh(BALANCE_SCALE * edges.through_third_parties(leanings) / (edges.through_third_parties(known) + 1))
