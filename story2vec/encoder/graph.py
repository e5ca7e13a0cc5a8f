"""The graph that the encoder reads: the main characters, with an edge for each ordered pair of them.

Saved encoders read these features in this order and on these scales, so none may change.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.encoder.bags import ENDING, Bags, count_words
from story2vec.encoder.reading import ENGLISH_KEYS, Reading

STAGES, EDGE_STAGES = 8, 4
"""The story is cut into this many equal stages for a character's features, and for a pair's."""
MIN_COVERAGE = 0.55
"""A script with no more than this share of its words in the vocabulary is in another language."""


class CastGraph(NamedTuple):
    """A cast's features. `mentions`, `links` and `bags` are zero for a script that is not in the encoder's language.

    Attributes:
        place: (characters, features) of each one's share of the talk, company and course through the story.
        ties: (edges, features) of how much and when the source talks to the target.
        mentions: (characters, features) of how often and when each is named.
        links: (edges, features) of how often the source names the target, or the action names both.
        bags: The counts of their words.
    """

    place: FloatArray
    ties: FloatArray
    mentions: FloatArray
    links: FloatArray
    bags: Bags


@cache
def _edges(size: int) -> IntArray:
    return np.array(np.nonzero(~np.eye(size, dtype=bool)))


def edges_of(size: int) -> IntArray:
    """Every ordered pair, as (2, edges). Two who never meet have an edge too, since that says something of them."""
    return _edges(size).copy()


def cast_graph(reading: Reading, vocabulary: IntArray) -> CastGraph:
    """The graph of a script, for the keys of a vocabulary. It depends on no character's name."""
    place, ties = _network_features(reading)
    mentions, links = _mention_features(reading)
    bags, known_words = count_words(reading, vocabulary)
    lacks_english = not reading.in_english and np.mean(np.isin(ENGLISH_KEYS, vocabulary)) > MIN_COVERAGE
    if lacks_english or known_words <= MIN_COVERAGE * reading.plain_words.sum():
        return CastGraph(place, ties, 0 * mentions, 0 * links, Bags(bags.data[:0], bags.indices[:0], 0 * bags.indptr))
    return CastGraph(place, ties, mentions, links, bags)


def _network_features(reading: Reading) -> tuple[FloatArray, FloatArray]:
    size, speaker = reading.size, reading.speaker
    scene, time = reading.scene[: reading.speeches], reading.time[: reading.speeches]
    words = reading.plain_words[: reading.speeches] + 1
    # The two rows and columns after the main characters' are for the minor characters and `NOBODY`.
    width = size + 2
    pair = speaker * width + reading.listener % width
    staged = _table(_stage(time), pair, (STAGES, width**2)).reshape(STAGES, width, width)
    pair_words = np.bincount(pair, words, width**2).reshape(width, width)
    pair_span = _span(pair, time, width**2).reshape(2, width, width)

    present = np.zeros((size + 1, scene[-1] + 1))
    present[speaker, scene] = 1
    company, present = present.sum(0), present[:size]
    scenes, together, all_scenes = present.sum(1), present @ present.T, np.count_nonzero(company)
    alone = (present * (company == 2)) @ present.T

    heard = staged.sum(0)[:size]
    talk, to_minor, to_nobody = heard[:, :size], heard[:, size], heard[:, size + 1]
    exchanges = talk + talk.T
    speeches, spoken = reading.speech_counts, pair_words.sum(1)[:size]
    mean_words = words.sum() / len(words)
    nodes = [
        _standing(np.array([speeches, spoken, scenes])),
        _course(staged.sum(2)[:, :size]),
        pair_span.min(2)[:, :size],
        [
            2 / np.arange(1, size + 1),
            2 / all_scenes * scenes,
            2 * np.log((spoken + 20) / (speeches * mean_words + 20)),
            3 * to_minor / (speeches + 3),
            3 * to_nobody / (speeches + 3),
            2 / size * (exchanges > 0).sum(1),
            2 * (alone.sum(1) - alone.diagonal()) / (scenes + 1),
            np.log((present @ company + 2) / (scenes + 1)),
            np.full(size, np.log(reading.speeches / 500) / 2),
        ],
    ]

    staged = staged[:, :size, :size].reshape(EDGE_STAGES, -1, size, size).sum(1)
    staged, pair_span, words_to = staged + staged.mT, pair_span[:, :size, :size], pair_words[:size, :size] + 30
    busyness, shared = exchanges.sum(1), 2 * together / (scenes + 1)
    pairs = [
        _both_ways(talk[None]),
        np.log1p(staged) / 2,
        2 * staged / (exchanges + 3),
        np.minimum(pair_span, pair_span.mT),
        [
            shared.T,
            shared,
            np.log1p(alone),
            2 * alone / (together + 1),
            np.log((exchanges + 1) / (busyness[:, None] * busyness / (busyness.sum() + 1) + 1)),
            np.log((together + 0.5) / (scenes[:, None] * scenes / all_scenes + 0.5)),
            np.log(words_to / words_to.T),
            np.log((exchanges + 3) / (together + 1)) / 2,
        ],
    ]
    return _as_rows(nodes, pairs)


def _mention_features(reading: Reading) -> tuple[FloatArray, FloatArray]:
    size, (first, _, named), sentences = reading.size, reading.mentions, reading.sentences
    width, piece = size + 2, reading.tokens.piece[first]
    time = reading.time[piece]
    # Mentions and sentences are in the order of their pieces, so those in speeches come first.
    split = piece.searchsorted(reading.speeches)
    spoken_of, in_action = named[:split], named[split:]
    speaker = reading.is_call()[:split] * width + reading.speaker[piece[:split]]
    gossip, calls = _table(speaker, spoken_of, (2 * width, width)).reshape(2, width, width)[:, :, :size]
    acts = _table(_stage(time[split:]), in_action, (STAGES, width))[:, :size]
    totals = np.array([acts.sum(0), calls.sum(0), gossip.sum(0)])

    action = slice(sentences.piece.searchsorted(reading.speeches), None)
    subject = (reading.time[sentences.piece[action]] >= ENDING) * width + sentences.subject[action] % width
    deeds = _table(subject, sentences.object[action] % width, (2 * width, width)).reshape(2, width, width)
    early_deeds, late_deeds = deeds[:, :size, :size]
    as_subject = deeds.sum((0, 2))[:size]
    nodes = [
        _standing(totals),
        _course(acts),
        _span(in_action, time[split:], width)[:, :size],
        _span(spoken_of, time[:split], width)[:, :size],
        np.log((totals + 1) / (reading.speech_counts + 3)) / 2,
        [3 * (as_subject + 2) / (totals[0] + 3) - 2, np.full(size, np.log1p(totals[0].sum()) / 4)],
    ]
    return _as_rows(nodes, [_both_ways(np.array([calls[:size], gossip[:size], early_deeds + late_deeds, late_deeds]))])


def _table(rows: IntArray, columns: IntArray, shape: tuple[int, int]) -> FloatArray:
    """How often each (row, column) occurs."""
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape).astype(float)


def _stage(time: FloatArray) -> IntArray:
    return (time * STAGES).astype(np.int64)


def _standing(counts: FloatArray) -> FloatArray:
    """Three features for each row of counts, which set a character against the busiest and against them all."""
    smoothed = counts + 2
    ratio = smoothed / smoothed.max(1, keepdims=True)
    features = [np.log(ratio) / 2, 2 * ratio, 3 * smoothed / smoothed.sum(1, keepdims=True)]
    return np.concatenate(features, axis=1).reshape(-1, counts.shape[1])


def _course(counts: FloatArray) -> FloatArray:
    """From counts of (stages, characters), each character's share of each stage and each stage's share of them."""
    return 2 * np.sqrt(np.concatenate([counts / (counts.sum(1, keepdims=True) + 3), counts / (counts.sum(0) + 3)]))


def _span(who: IntArray, time: FloatArray, size: int) -> FloatArray:
    """Two features: how much of the story comes before each is first there, and how much after they are last there."""
    absence = np.ones((2, size))
    np.minimum.at(absence[0], who, time)
    np.minimum.at(absence[1], who, 1 - time)
    return 2 * np.sqrt(absence)


def _both_ways(counts: FloatArray) -> FloatArray:
    """Six features for each (sources, targets) matrix: the count and its share of each end's, in both directions."""
    features = np.empty((len(counts), 3, 2, *counts.shape[1:]))
    features[:, 0, 0] = np.log1p(counts) / 2
    for axis in (1, 2):
        features[:, axis, 0] = 2 * np.sqrt(counts / (counts.sum(axis, keepdims=True) + 3))
    features[:, :, 1] = features[:, :, 0].mT
    return features.reshape(-1, *counts.shape[1:])


def _as_rows(nodes: list, pairs: list) -> tuple[FloatArray, FloatArray]:
    """Blocks of (features, characters) and of (features, sources, targets), as a row a character and a row an edge."""
    node_features, pair_features = (np.concatenate(blocks, dtype=np.float32) for blocks in (nodes, pairs))
    source, target = _edges(node_features.shape[1])
    return node_features.T, pair_features.transpose(1, 2, 0)[source, target]
