"""An encoder's word vectors, and the network's inputs that they give."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from story2vec.arrays import Arrays, FloatArray, IntArray
from story2vec.encoder.bags import EDGE_BAGS, NODE_BAGS, Bags
from story2vec.encoder.graph import CastGraph, edges_of
from story2vec.encoder.kernels import kernel

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WORD_INPUTS = ("mentions", "words", "story", "edge_words")
HIDDEN_INPUTS = {"both": (), "network": WORD_INPUTS, "words": ("place", "ties", "edge_words")}
"""What each value of the setting `reads` keeps from the network."""
SUMMARY_DIMENSIONS = 24
"""An edge, and the story as a whole, are described by this many of the leading coordinates."""
FEW_WORDS = 15
"""A small bag is shrunk towards the mean, by half if it has this many distinct words."""
WORD_GAIN = 20.0
"""Brings a bag's coordinates to about the spread of the other features."""


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Latent semantic analysis of what characters say and do. It holds no name.

    Attributes:
        keys: The vocabulary, as in `Tokens`.
        idf: Each word's inverse document frequency.
        codes: (words, dimensions) of bytes.
        scales: What each word's codes are multiplied by to give its vector.
    """

    keys: IntArray
    idf: FloatArray
    codes: IntArray
    scales: FloatArray

    def __post_init__(self) -> None:
        if not len(self.keys) == len(self.idf) == len(self.codes) == len(self.scales):
            raise ValueError("the word vectors' arrays differ in length")

    def inputs(self, graph: CastGraph, reads: str = "both") -> Arrays:
        """The arguments of the network's `forward`. Words count by how they differ from the story's own."""
        size, (_, words, starts) = len(graph.place), graph.bags
        weights, counts = tf_idf(graph.bags, self.idf) * self.scales.take(words), starts[1:] - starts[:-1]
        split, width = size * len(NODE_BAGS), self.codes.shape[1]
        points = np.zeros((len(counts), width), np.float32)
        _project(words, weights, starts, self.codes, points, np.empty(width, np.float32))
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


def tf_idf(bags: "Bags | csr_array", idf: FloatArray) -> FloatArray:
    """New `data` for a matrix of counts: log(1 + count) times the word's idf, in rows of length 1."""
    values, lengths = np.log1p(bags.data) * idf.take(bags.indices), bags.indptr[1:] - bags.indptr[:-1]
    return values / np.sqrt(np.add.reduceat(values**2, bags.indptr[:-1][lengths > 0])).repeat(lengths[lengths > 0])


@kernel
def _project(
    words: IntArray, weights: FloatArray, starts: IntArray, codes: IntArray, points: FloatArray, term: FloatArray
) -> None:
    """Add to each bag's point the weighted codes of its words. `term` is room for one of those."""
    for bag in range(len(points)):
        point = points[bag]
        for at in range(starts[bag], starts[bag + 1]):
            np.multiply(codes[words[at]], weights[at], term)
            np.add(point, term, point)


def _centred(points: FloatArray, counts: IntArray, kinds: int) -> tuple[FloatArray, FloatArray]:
    """Centre the bags of each kind. Return a row of them for each character or edge, and the mean of each kind."""
    weights = (counts / (counts + FEW_WORDS)).astype(np.float32).reshape(-1, kinds, 1)
    points = points.reshape(-1, kinds, points.shape[1])
    mean = (points * weights).sum(0) / (weights.sum(0) + 1e-6)
    return (WORD_GAIN * weights * (points - mean)).reshape(len(points), kinds * points.shape[2]), mean
