"""The `content` view."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from story2vec.arrays import Arrays, FloatArray
from story2vec.built_in import pretrained_state
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.text.content_embedder import ContentEmbedder, fingerprints
from story2vec.models.text.languages import mostly_english
from story2vec.models.text.lsa import latent_axes
from story2vec.models.text.rows import rows_of
from story2vec.models.text.vocabulary import Vocabulary, min_coverage, shared_words, tfidf_matrix
from story2vec.models.text.words import locate
from story2vec.models.view import View

PRIOR_SCRIPTS = 100
"""What en-films knows counts as this many scripts, so it leads in a small corpus and fades in a large one."""
MAX_UNSEEN_GAIN = 4.0


class ContentView(ContentEmbedder, View):
    """What is said and done, without the characters' names, in any language: latent semantic analysis.

    A story with no words, or with words of another language than the corpus's, gets a vector of zeros.

    Args:
        dimensions: The most that a vector has. Without pretraining, a corpus of n stories gets no more than 2√n.
        words: The size of the vocabulary. As many rarer words again are kept, to search by.
        random_state: Starts the search for the axes.
        pretrained: Whether an English corpus starts from the words and axes of `en-films`.
    """

    def __init__(
        self, dimensions: int = 64, words: int = 20_000, random_state: RandomStateLike = 0, pretrained: bool = True
    ) -> None:
        self.dimensions = dimensions
        self.words = words
        self.random_state = random_state
        self.pretrained = pretrained

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        self.check_ranges(dimensions=(1, 1024), words=(10, 200_000))
        prior = pretrained_state("content") if self.pretrained and mostly_english(stories) else {}
        try:
            own = shared_words(stories, 2 * self.words, prior.get("noise_"))
        except UnsupportedCorpusError:
            if not prior:
                raise
            own = Vocabulary(prior["keys_"][:0], [], np.zeros(0, int), len(stories), prior["keys_"][:0])
        self._choose_words(own, prior)

        counted = rows_of(stories, self.keys_)
        self.min_coverage_ = min_coverage(counted)
        # A word that only one script uses may be a secret, so it leaves no trace in the axes.
        rows = tfidf_matrix([row for row in counted if row.coverage > self.min_coverage_], self.idf_ * self.shared_)
        total, count = rows.sum(axis=0), rows.shape[0]
        if prior:
            mean, scatter = self._prior_rows(prior)
            rows, total, count = vstack([rows, scatter], "csr"), total + PRIOR_SCRIPTS * mean, count + PRIOR_SCRIPTS
        # With an axis for each story, no two of the corpus's own stories would be alike.
        dimensions = self.dimensions if prior else min(self.dimensions, max(math.isqrt(4 * count), 4))
        self.mean_ = (total / count).astype(np.float32)
        axes, self.spread_ = latent_axes(rows, self.mean_, count, dimensions, draw_seed(self.random_state))
        self.axes_ = axes.astype(np.float16)
        self.unseen_gain_ = 1 / np.maximum(1 - 1 / (count * self.spread_**2), 1 / MAX_UNSEEN_GAIN)
        self.fingerprints_ = np.sort(fingerprints(stories))
        return self.embed(stories)

    def _choose_words(self, own: Vocabulary, prior: Arrays) -> None:
        """The most widely used words of the corpus and the prior together. Only the corpus's own are spelled."""
        keys = np.union1d(own.keys, prior.get("keys_", own.keys))
        frequency, words = np.zeros(len(keys)), np.full(len(keys), "", object)
        places = np.searchsorted(keys, own.keys)
        frequency[places], words[places] = own.document_counts, own.words
        if prior:
            frequency[np.searchsorted(keys, prior["keys_"])] += PRIOR_SCRIPTS * np.exp(-prior["idf_"])
        chosen, rare = map(np.sort, np.split(np.argsort(-frequency, kind="stable"), [self.words]))
        rare = rare[words[rare] != ""]
        self.keys_, self.shared_, self.noise_ = keys[chosen], words[chosen] != "", own.noise
        idf = np.log((own.scripts + PRIOR_SCRIPTS * bool(prior) + 1) / frequency).astype(np.float32)
        self.idf_, self.rare_idf_ = idf[chosen], idf[rare]
        self.spellings_, self.rare_spellings_ = (
            np.frombuffer(" ".join(words[places]).encode(), np.uint8) for places in (chosen, rare)
        )

    def _prior_rows(self, prior: Arrays) -> tuple[FloatArray, csr_array]:
        """The prior's mean story in our words, and rows that scatter as `PRIOR_SCRIPTS` of its stories do."""
        places, found = locate(prior["keys_"], self.keys_)
        theirs = np.vstack([prior["mean_"], (prior["axes_"] * prior["spread_"]).T])
        rows = np.zeros((len(theirs), len(self.keys_)), np.float32)
        rows[:, places[found]] = theirs[:, found] * self.idf_[places[found]] / prior["idf_"][found]
        # SciPy is slow to convert a dense array itself.
        columns = np.tile(np.arange(rows.shape[1], dtype=np.int32), len(rows))
        starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        return rows[0], csr_array((rows.ravel() * np.float32(np.sqrt(PRIOR_SCRIPTS)), columns, starts))
