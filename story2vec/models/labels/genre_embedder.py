"""The part of the `genre` view that a query needs."""

from collections.abc import Sequence

import numpy as np

from story2vec.arrays import FloatArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.models.embedder import Embedder
from story2vec.models.labels.predictor import Predictor
from story2vec.models.story import Stage
from story2vec.models.terms import Term, predicted_above
from story2vec.models.text.words import WORDS

KNOWN_PART = 0.7
"""What a story's known genres add to its vector, next to 1 for the predicted ones."""
LIKELY = 0.5
SYNONYMS = {"sciencefiction": "scifi", "sf": "scifi", "animated": "animation", "children": "family", "kids": "family"}


class GenreEmbedder(Embedder):
    """Places a story by its known genres and those that one or two predictors give it."""

    names_: np.ndarray

    def stages(self) -> tuple[Stage, ...]:
        return (WORDS,)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        known = indicators(stories, self.names_.tolist())
        return unit_rows(KNOWN_PART * unit_rows(known) + unit_rows(self.probabilities(stories))).astype(np.float32)

    def probabilities(self, stories: Sequence[Story]) -> FloatArray:
        """How likely each of `names_` is from the words alone.

        Args:
            stories: Stories that were read with this view's stages.

        Returns:
            (stories, genres), with zeros where the words say nothing.
        """
        column_of = {genre_key(name): column for column, name in enumerate(self.names_.tolist())}
        sums, weights = np.zeros((2, len(stories), len(self.names_)))
        for predictor, weight in self._predictors():
            columns, chances = [column_of[genre_key(name)] for name in predictor.names.tolist()], predictor(stories)
            sums[:, columns] += weight * np.nan_to_num(chances)
            weights[:, columns] += weight * ~np.isnan(chances)
        return sums / np.maximum(weights, 1e-12)

    def explain(self, stories: Sequence[Story], vectors: FloatArray) -> list[list[Term]]:
        """A story's known genres, or else those that are more likely than not."""
        return [
            list(map(Term, story.genres)) or predicted_above(LIKELY, chances, self.names_)
            for story, chances in zip(stories, self.probabilities(stories), strict=True)
        ]

    def column_names(self) -> list[str]:
        return [f"genre_{name}" for name in self.names_.tolist()]

    def _predictors(self) -> list[tuple[Predictor, float]]:
        weights = {"own_": getattr(self, "own_weight_", 1.0), "films_": 1.0}
        return [(Predictor.of(vars(self), p), weight) for p, weight in weights.items() if hasattr(self, f"{p}keys_")]


def indicators(stories: Sequence[Story], names: Sequence[str]) -> FloatArray:
    """1 where a story is known to have a genre, (stories, names)."""
    keys = [genre_key(name) for name in names]
    listed = ({genre_key(genre) for genre in story.genres} for story in stories)
    return np.array([[key in own for key in keys] for own in listed], dtype=np.float32)


def genre_key(genre: str) -> str:
    letters = "".join(filter(str.isalnum, genre.casefold())) or genre
    return SYNONYMS.get(letters, letters)
