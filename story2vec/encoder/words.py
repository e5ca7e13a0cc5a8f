"""An encoder's word vectors, and the network's inputs that they give."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import Arrays, FloatArray, IntArray
from story2vec.encoder.bags import EDGE_BAGS, NODE_BAGS
from story2vec.encoder.graph import CastGraph, edges_of
from story2vec.lookup import Lookup

WORD_INPUTS = ("mentions", "words", "story", "edge_words")
HIDDEN_INPUTS = {"both": (), "network": WORD_INPUTS, "words": ("place", "ties", "edge_words")}
"""What each value of the setting `reads` keeps from the network."""
SUMMARY_DIMENSIONS = 24
"""An edge, and the story as a whole, are described by this many of the leading axes."""
FEW_WORDS = 15
"""A bag of this many distinct words counts half."""
WORD_GAIN = 20.0
"""Brings a bag's coordinates to about the spread of the other features."""


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Latent semantic analysis of what characters say and do. It holds the words' keys, and no name."""

    keys: IntArray
    idf: FloatArray
    codes: IntArray
    """(words, dimensions) of bytes, which `scales` turns into the axes."""
    scales: FloatArray

    @cached_property
    def vocabulary(self) -> Lookup:
        return Lookup(self.keys)

    @cached_property
    def axes(self) -> FloatArray:
        return self.codes * self.scales[:, None]

    def inputs(self, graph: CastGraph, reads: str = "both") -> Arrays:
        """The arguments of the network's `forward`. Words count by how they differ from the story's own."""
        size, rows = len(graph.place), tf_idf(graph.bags, self.idf)
        points, counts = rows @ self.axes, np.diff(rows.indptr)
        split = size * len(NODE_BAGS)
        nodes, mean = _centred(points[:split], counts[:split], len(NODE_BAGS))
        edges, _ = _centred(points[split:, :SUMMARY_DIMENSIONS], counts[split:], len(EDGE_BAGS))
        story = WORD_GAIN / 2 * mean[[NODE_BAGS.index("says"), NODE_BAGS.index("does")], :SUMMARY_DIMENSIONS].ravel()
        amounts = np.log1p(counts[:split]).reshape(size, -1) / 4
        inputs: Arrays = {
            "place": graph.place,
            "mentions": np.hstack([graph.mentions, amounts], dtype=np.float32),
            "words": nodes,
            "story": story[None].repeat(size, axis=0),
            "edge_index": edges_of(size),
            "ties": graph.ties,
            "edge_words": np.hstack([graph.links, edges]),
        }
        return inputs | {name: np.zeros_like(inputs[name]) for name in HIDDEN_INPUTS[reads]}


def what_they_say(words: FloatArray) -> FloatArray:
    """Out of the network's input `words`, the coordinates of each character's own speeches."""
    return words.reshape(len(words), len(NODE_BAGS), -1)[:, NODE_BAGS.index("says")]


def tf_idf(bags: csr_array, idf: FloatArray) -> csr_array:
    """Rows of length 1 that hold log(1 + count) times each word's idf."""
    values, counts = np.log1p(bags.data) * idf.take(bags.indices), np.diff(bags.indptr)
    values /= np.repeat(np.sqrt(np.add.reduceat(values**2, bags.indptr[:-1][counts > 0])), counts[counts > 0])
    return csr_array((values, bags.indices, bags.indptr), bags.shape)


def _centred(points: FloatArray, counts: IntArray, kinds: int) -> tuple[FloatArray, FloatArray]:
    """Each owner's bags side by side, less the mean bag of each kind, and those means."""
    weights = (counts / (counts + FEW_WORDS)).astype(np.float32).reshape(-1, kinds, 1)
    points = points.reshape(-1, kinds, points.shape[1])
    mean = (points * weights).sum(0) / (weights.sum(0) + 1e-6)
    return (WORD_GAIN * weights * (points - mean)).reshape(len(points), kinds * points.shape[2]), mean
