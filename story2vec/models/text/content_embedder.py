"""The part of the `content` view that a query needs."""

from collections.abc import Sequence

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.models.embedder import Embedder
from story2vec.models.story import Stage
from story2vec.models.text.lexicon import Bag, Lexicon
from story2vec.models.text.rows import products, rows_of, words_checksum
from story2vec.models.text.words import WORDS, locate


class ContentEmbedder(Embedder):
    """Projects a story's TF-IDF row on the axes that a `ContentView` found."""

    caption = "Words"

    keys_: IntArray
    idf_: FloatArray
    shared_: BoolArray
    """Which words several of the corpus's own scripts use. Only those are in `spellings_`."""
    spellings_: np.ndarray
    rare_spellings_: np.ndarray = np.zeros(0, np.uint8)
    """Shared words that are too rare for the axes, and serve only to search by. A version 1 model has none."""
    rare_idf_: FloatArray = np.zeros(0, np.float32)
    min_coverage_: float
    axes_: FloatArray
    spread_: FloatArray
    unseen_gain_: FloatArray
    fingerprints_: IntArray

    def stages(self) -> tuple[Stage, ...]:
        return (WORDS,)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        rows = rows_of(stories, self.keys_)
        is_read = np.array([[row.coverage > self.min_coverage_] for row in rows])
        places = products(rows, lambda row: row.tfidf(self.idf_), self.axes_) * is_read
        # The axes are fitted to the training stories, which makes their coordinates larger: by a share of 1/s² on
        # an axis of singular value s. An unseen story is scaled up to match, or it would sit nearer to everything.
        gains = np.where(locate(fingerprints(stories), self.fingerprints_)[1][:, None], 1, self.unseen_gain_)
        # The axes are half whitened, or the first ones, such as action against talk, would outweigh the subject.
        return unit_rows(places * gains / np.sqrt(self.spread_))

    def explain(self, stories: Sequence[Story], vectors: FloatArray) -> list[list[str]]:
        """Each story's own words by TF-IDF, of those that several of the corpus's scripts use."""
        lexicon = self.lexicon()
        return [lexicon.typical(bag) for bag in self.bags(stories, lexicon)]

    def lexicon(self) -> Lexicon:
        """The words that may be kept of a story.

        Returns:
            Those that several of the corpus's scripts use.
        """
        return Lexicon(self.spellings_, self.idf_, self.rare_spellings_, self.rare_idf_)

    def bags(self, stories: Sequence[Story], lexicon: Lexicon) -> list[Bag]:
        """What a model keeps of each story's words.

        Args:
            stories: Stories that were read with this view's stages.
            lexicon: What `lexicon` returns.

        Returns:
            A bag for each story, which is empty for one in another language.
        """
        sizes = (None if row.coverage > self.min_coverage_ else 0 for row in rows_of(stories, self.keys_))
        rows = zip(rows_of(stories, lexicon.keys), sizes, strict=True)
        return [Bag.of(row.places[:size], row.counts[:size]) for row, size in rows]


def fingerprints(stories: Sequence[Story]) -> IntArray:
    return np.array([words_checksum(story) for story in stories])
