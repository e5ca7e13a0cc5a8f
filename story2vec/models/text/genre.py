"""The `genre` view."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from scipy.special import expit

from story2vec.arrays import BoolArray, FloatArray, unit_rows
from story2vec.errors import UnsupportedCorpusError
from story2vec.models.story import Stage, Story
from story2vec.models.text.genre_labels import as_labels, guess_genres, known_genres, known_names, threshold_and_spread
from story2vec.models.text.lexicon import theme_rates, theme_scale, theme_words
from story2vec.models.text.vocabulary import latent_axes, shared_words, word_rows
from story2vec.models.text.words import WORDS
from story2vec.models.view import View

VOCABULARY = 10_000
AXES = 96
THEMES_LENGTH = 0.5
"""Of a typical story's theme scores as the classifier sees them; that of its words is 1."""
PENALTY = 3.0
GUESS_WEIGHT = 0.1
"""What a guessed label counts for, next to a known one."""
SHARPNESS = 2.0
"""The log-odds that a genre gains for each standard deviation of evidence."""
ENOUGH_KNOWN = 20


class GenreView(View):
    """A story's genres: how likely its words make each one and, in equal part, which it is known to have.

    A ridge classifier learns from the stories whose genres are known. For the others it learns from
    guesses by English word lists, which the corpus's own words then correct. A story with neither
    known genres nor familiar words gets a vector of zeros.
    """

    def __init__(self, random_state: int = 0) -> None:
        self.random_state = random_state

    def stages(self) -> tuple[Stage, ...]:
        return (WORDS,)

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        self.names_ = np.array(known_names(stories), dtype=str)
        try:
            self._learn_classifier(stories)
            self.reads_words_ = np.array(True)
        except UnsupportedCorpusError as error:
            if 2 * sum(bool(story.genres) for story in stories) < len(stories):
                raise UnsupportedCorpusError(f"too few genres are known, and none can be predicted: {error}") from None
            self.reads_words_ = np.array(False)
        return self.embed(stories)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        known = known_genres(stories, self.names_.tolist())
        return unit_rows(unit_rows(known) + unit_rows(self.probabilities(stories))).astype(np.float32)

    def probabilities(self, stories: Sequence[Story]) -> FloatArray:
        """How likely each of `names_` is from the words alone, (stories, genres). Zeros where they say nothing."""
        if not self.reads_words_:
            return np.zeros((len(stories), len(self.names_)))
        rows, _ = word_rows(stories, self.keys_, self.rarity_, self.least_coverage_)
        rates = theme_rates(stories, self.theme_keys_, self.theme_members_)
        log_odds = rows @ self.word_weights_ + rates @ self.theme_weights_ + self.bias_
        return expit(log_odds) * (np.diff(rows.indptr) > 0)[:, None]

    def in_common(self, a: FloatArray, b: FloatArray) -> list[str]:
        """The genres that are among the strongest of both."""
        shared = np.minimum(a / a.max(), b / b.max())
        return [str(self.names_[genre]) for genre in np.argsort(-shared) if shared[genre] > 0.5]

    def _learn_classifier(self, stories: Sequence[Story]) -> None:
        self.keys_, self.rarity_ = shared_words(stories, VOCABULARY)
        rows, self.least_coverage_ = word_rows(stories, self.keys_, self.rarity_)
        readable = np.flatnonzero(np.diff(rows.indptr))
        rows, stories = rows[readable], [stories[row] for row in readable]
        axes, _, spreads = latent_axes(rows, AXES, self.random_state)
        axes /= np.linalg.norm(spreads)

        themes, self.theme_keys_, self.theme_members_ = theme_words()
        rates = theme_rates(stories, self.theme_keys_, self.theme_members_)
        is_known = np.array([bool(story.genres) for story in stories])
        theme_factors, guesses = np.zeros(len(themes)), {}
        with suppress(UnsupportedCorpusError):
            centre, spread = theme_scale(rates)
            theme_factors = THEMES_LENGTH / spread / np.sqrt(len(themes))
            guesses = guess_genres((rates - centre) / spread, themes, self.names_.tolist())
        if not guesses and is_known.sum() < min(ENOUGH_KNOWN, len(stories) / 2):
            raise UnsupportedCorpusError("the word lists are English, and too few of the stories are.")

        labels, trust = self._labels(stories, is_known, guesses)
        weights, self.bias_ = _classifier(np.hstack([rows @ axes, rates * theme_factors]), labels, trust, is_known)
        self.word_weights_ = (axes @ weights[: axes.shape[1]]).astype(np.float32)
        self.theme_weights_ = theme_factors[:, None] * weights[axes.shape[1] :]

    def _labels(
        self, stories: Sequence[Story], is_known: BoolArray, guesses: dict[str, FloatArray]
    ) -> tuple[FloatArray, FloatArray]:
        """The labels, (stories, `names_`), and each story's weight. Guessed genres join `names_` where needed."""
        if is_known.sum() >= min(ENOUGH_KNOWN * 5, len(stories) * 0.75):
            guesses = {}
        names = list(dict.fromkeys([*self.names_.tolist(), *guesses]))
        self.names_, labels = np.array(names), known_genres(stories, names)
        for name, guess in guesses.items():
            labels[~is_known, names.index(name)] = guess[~is_known]
        trust = np.where(is_known, 1, GUESS_WEIGHT if guesses else 0)
        return labels, trust / trust.max()


def _classifier(
    features: FloatArray, labels: FloatArray, trust: FloatArray, is_known: BoolArray
) -> tuple[FloatArray, FloatArray]:
    """The weights and biases of each genre's log-odds. It is fitted twice, the second time to its own guesses."""
    shares = np.average(labels, axis=0, weights=trust)
    centred = features - np.average(features, axis=0, weights=trust)
    trusted = centred.T * trust
    ridge = np.linalg.solve(trusted @ centred + PENALTY * np.eye(features.shape[1]), trusted)
    evidence = features @ (ridge @ labels)
    guessed = np.stack([as_labels(column, share) for column, share in zip(evidence.T, shares, strict=True)], axis=1)
    weights = ridge @ np.where(is_known[:, None], labels, guessed)
    thresholds, spreads = np.array(list(map(threshold_and_spread, (features @ weights).T, shares))).T
    return SHARPNESS * weights / spreads, -SHARPNESS * thresholds / spreads
