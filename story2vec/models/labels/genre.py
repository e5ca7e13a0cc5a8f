"""The `genre` view."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.built_in import pretrained_state
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.metadata.labels import Labels
from story2vec.models.labels.fitting import fit_predictor
from story2vec.models.labels.genre_embedder import GenreEmbedder, genre_key, indicators
from story2vec.models.labels.predictor import Predictor
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.text.languages import mostly_english
from story2vec.models.view import View

MAX_GENRES = 64
WORDS_USED = 20_000
MIN_KNOWN = 20
"""The corpus's own genres are learned once this many stories have some, or half of them."""
PRIOR_STORIES = 200
"""For a genre that both know, what en-films predicts counts as much as what this many labelled stories teach."""


class GenreView(GenreEmbedder, View):
    """A story's genres: those that it is known to have, and how likely its words make each one.

    The metadata's genres, in any language, are learned from the stories that have them, unless `en-films` knows
    them all. A story with neither known genres nor familiar words gets a vector of zeros.

    Args:
        random_state: Deals the folds that calibrate the probabilities.
        pretrained: Whether an English corpus also takes the film genres that `en-films` has learned.

    Attributes:
        names_: The genre of each dimension.
    """

    caption = "Genres"

    def __init__(self, random_state: RandomStateLike = 0, pretrained: bool = True) -> None:
        self.random_state = random_state
        self.pretrained = pretrained

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)  # an earlier fit may have had a predictor that this one lacks
        names, known = _commonest(stories), sum(bool(story.genres) for story in stories)
        film_genres: list[str] = []
        if self.pretrained and mostly_english(stories):
            films = Predictor.of(pretrained_state("genre"), "own_")
            self.restore(films.state("films_"))
            film_genres = films.names.tolist()
        has_others = not set(map(genre_key, names)) <= set(map(genre_key, film_genres))
        if has_others and known >= min(MIN_KNOWN, len(stories) / 2):
            values = np.where([[bool(story.genres)] for story in stories], indicators(stories, names), np.nan)
            with suppress(UnsupportedCorpusError):
                labels = Labels(names, values, np.ones(len(names), bool))
                self.restore(fit_predictor(stories, labels, WORDS_USED, draw_seed(self.random_state))[0].state("own_"))
        names += [name for name in film_genres if genre_key(name) not in map(genre_key, names)]
        if not self._predictors() and 2 * known < len(stories):
            raise UnsupportedCorpusError("too few genres are known, and without English none can be predicted.")
        self.names_, self.own_weight_ = np.array(names), known / PRIOR_STORIES
        return self.embed(stories)


def _commonest(stories: Sequence[Story]) -> list[str]:
    """The commonest genres of these stories, as they are first spelled."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(genre_key(genre), genre) for story in stories for genre in story.genres)
    return sorted(sorted(counts), key=lambda genre: -counts[genre])[:MAX_GENRES]
