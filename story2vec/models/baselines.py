"""What Story2Vec has to beat: genres, Graph2Vec and plain network metrics."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from story2vec.arrays import Arrays, FloatArray
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.lookup import Lookup
from story2vec.models.published.examples import Examples
from story2vec.models.published.inference import infer
from story2vec.models.published.simd import zero_table
from story2vec.models.published.training import Descent, NumbaBackend, Weights, noise_table, run_epochs
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.story import Stage
from story2vec.models.view import View
from story2vec.networks import CharacterNetwork
from story2vec.networks.metrics import network_statistics, undirected
from story2vec.roles.relabelling import Hashes, relabel

GRAPH2VEC_NEGATIVES, GRAPH2VEC_RATE = 5, 0.025
"""The defaults of Doc2Vec, on which Graph2Vec was published."""


class GenreJaccard(View):
    """A 1 for each of a story's genres, to be compared by the Jaccard index.

    Args:
        genres: Genres by id, in place of the stories' own.
    """

    def __init__(self, genres: Mapping[str, Sequence[str]] | None = None) -> None:
        self.genres = genres

    def stages(self) -> tuple[Stage, ...]:
        return ()

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        self.genres_ = np.array(sorted({genre for story in stories for genre in self._genres_of(story)}))
        if not len(self.genres_):
            raise UnsupportedCorpusError("no story has a genre; the metadata can give them.")
        return self.embed(stories)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        known = self.genres_.tolist()
        return np.array([[genre in own for genre in known] for own in map(self._genres_of, stories)], np.float32)

    def _genres_of(self, story: Story) -> Sequence[str]:
        return (self.genres or {}).get(story.id, story.genres)


def metric_features(network: CharacterNetwork) -> Arrays:
    return {"statistics": network_statistics(network)}


class NetworkMetrics(View):
    """Size, weight, density, clustering and centralities of the final network, standardised over the corpus.

    Args:
        network: The arguments of `extract_network`.
    """

    def __init__(self, network: dict[str, Any] | None = None) -> None:
        self.network = network

    def stages(self) -> tuple[Stage, ...]:
        return (Stage.on_network(metric_features, self.network),)

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        statistics = self._statistics(stories)
        spread = statistics.std(axis=0)
        self.mean_, self.scale_ = statistics.mean(axis=0), np.where(spread > 1e-9, spread, 1)
        return self.embed(stories)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        return ((self._statistics(stories) - self.mean_) / self.scale_).astype(np.float32)

    def _statistics(self, stories: Sequence[Story]) -> FloatArray:
        (stage,) = self.stages()
        return np.array([story.features[stage]["statistics"] for story in stories])


def subtree_features(network: CharacterNetwork, depth: int) -> Arrays:
    """Graph2Vec's words: WL subtrees of the final network, from degrees as labels and with no edge labels."""
    source, target = np.nonzero(undirected(network))
    degrees = np.bincount(source)
    subtrees = np.zeros((len(degrees), depth + 1), np.uint64)
    relabel(degrees, source, target, np.zeros(len(source), np.int8), subtrees)
    return {"subtrees": subtrees[degrees > 0].ravel()}


class Graph2Vec(View):
    """Graph2Vec (Narayanan and others, 2017): PV-DBOW over the Weisfeiler-Lehman subtrees of the final network.

    The training stories are embedded like any other once training ends, so `fit_transform` and `transform` agree.

    Args:
        dimensions: The length of a vector.
        epochs: Passes over the stories in training, and over one story when it is embedded.
        depth: Rounds of Weisfeiler-Lehman relabelling.
        network: The arguments of `extract_network`.
        random_state: An integer, a `RandomState` or None, as in scikit-learn.

    Attributes:
        subtrees_: (subtrees,) the hashes seen in training.
        counts_: (subtrees,) how often each occurred.
        outputs_: (subtrees, dimensions) their vectors.
        seed_: The seed that training used and that `transform` uses again.
    """

    def __init__(
        self,
        *,
        dimensions: int = 128,
        epochs: int = 20,
        depth: int = 2,
        network: dict[str, Any] | None = None,
        random_state: RandomStateLike = 0,
    ) -> None:
        self.dimensions = dimensions
        self.epochs = epochs
        self.depth = depth
        self.network = network
        self.random_state = random_state

    def stages(self) -> tuple[Stage, ...]:
        self.check_ranges(dimensions=(1, 4096), epochs=(1, 100_000), depth=(0, 10))
        return (Stage.on_network(subtree_features, self.network, depth=self.depth),)

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        self.seed_ = draw_seed(self.random_state)
        self.subtrees_, self.counts_ = np.unique(np.concatenate(self._subtrees(stories)), return_counts=True)
        weights = Weights(*(zero_table(rows, self.dimensions) for rows in (len(stories), 0, len(self.subtrees_))))
        random, examples = np.random.default_rng(int(self.seed_)), self._examples(stories)
        weights.stories[:] = random.uniform(-1, 1, weights.stories.shape) / self.dimensions
        run_epochs(NumbaBackend(weights, examples, flat_mean=False), examples, self._descent(), random)
        self.outputs_ = weights.outputs
        return self.embed(stories)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        inputs, examples = zero_table(0, self.dimensions), self._examples(stories)
        return infer(inputs, self.outputs_, examples, len(stories), self._descent(), int(self.seed_))

    def _subtrees(self, stories: Sequence[Story]) -> list[Hashes]:
        (stage,) = self.stages()
        return [story.features[stage]["subtrees"] for story in stories]

    def _examples(self, stories: Sequence[Story]) -> Examples:
        """Each known subtree is predicted from its story alone, with no neighbours."""
        subtrees = self._subtrees(stories)
        numbers = Lookup(self.subtrees_.astype(np.uint64))(np.concatenate(subtrees))  # A saved model may hold text.
        rows = np.repeat(np.arange(len(stories), dtype=np.int32), list(map(len, subtrees)))[numbers >= 0]
        return Examples(rows, numbers[numbers >= 0], np.zeros(len(rows) + 1, np.int64), np.empty(0, np.int32))

    def _descent(self) -> Descent:
        return Descent(noise_table(self.counts_), GRAPH2VEC_NEGATIVES, self.epochs, GRAPH2VEC_RATE)
