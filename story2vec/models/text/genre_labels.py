"""What the `genre` view learns from: known genres, and guesses from themes where there are none."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from story2vec.arrays import FloatArray
from story2vec.models.story import Story
from story2vec.models.text.lexicon import read_lexicon

MOST_GENRES = 64


def known_names(stories: Sequence[Story]) -> list[str]:
    """The commonest genres of these stories, as they are first spelled."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(_key(genre), genre) for story in stories for genre in story.genres)
    return sorted(sorted(counts), key=lambda genre: -counts[genre])[:MOST_GENRES]


def known_genres(stories: Sequence[Story], names: Sequence[str]) -> FloatArray:
    """1 where a story is known to have a genre, (stories, names)."""
    keys = [_key(name) for name in names]
    listed = ({_key(genre) for genre in story.genres} for story in stories)
    return np.array([[key in own for key in keys] for own in listed], dtype=np.float32)


def guess_genres(scores: FloatArray, themes: list[str], names: Sequence[str]) -> dict[str, FloatArray]:
    """Each story's rough chance of each genre in the lexicon, from standardised theme scores (stories, themes).

    A genre takes the name in `names` that means the same, if there is one.
    """
    spellings = {_key(name): name for name in names}
    guesses = {}
    for genre, recipe in read_lexicon()["genres"].items():
        name = next((spellings[key] for key in map(_key, [genre, *recipe.get("also", ())]) if key in spellings), genre)
        evidence = sum(weight * scores[:, themes.index(theme)] for theme, weight in recipe["themes"].items())
        guesses[name] = as_labels(evidence, recipe["share"])
    return guesses


def as_labels(evidence: FloatArray, share: float) -> FloatArray:
    """Nearly 1 for the share of the stories with the most evidence, and nearly 0 for the rest."""
    threshold, spread = threshold_and_spread(evidence, share)
    return expit(3 * (evidence - threshold) / spread)


def threshold_and_spread(evidence: FloatArray, share: float) -> tuple[float, float]:
    return float(np.quantile(evidence, 1 - share)), max(float(np.std(evidence)), 1e-4)


def _key(genre: str) -> str:
    return "".join(filter(str.isalnum, genre.casefold())) or genre
