"""Why two stories are alike."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from story2vec.encoder.cast import Cast
from story2vec.index.comps import MAX_REASONS
from story2vec.index.counterparts import CharacterMatch, match_characters
from story2vec.index.locating import Located
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.catalog import Entry
from story2vec.models.terms import Term, in_common
from story2vec.networks import CharacterNetwork

if TYPE_CHECKING:
    from story2vec.corpus.reading import Source


class ViewShare(NamedTuple):
    view: str
    similarity: float | None
    """By this view alone, or None where it knows nothing of one of the stories."""
    share: float
    """What the view adds to the score. The shares sum to it."""


class Comparison(NamedTuple):
    a: Entry
    b: Entry
    score: float
    views: list[ViewShare]
    genres: list[str]
    themes: list[str]
    words: list[str]
    """These three are the bare text of the `reasons` of the genre, themes and content views."""
    characters: list[CharacterMatch]
    """The first story's main characters, and their counterparts in the second. Weak matches are left out."""
    reasons: dict[str, list[Term]]
    """For each view that has any, the terms that hold of both stories. A term says whether it is predicted."""


def compare(index: StoryIndex, a: "Source | Located", b: "Source | Located") -> Comparison:
    """Explain the similarity of two stories.

    Args:
        index: The model.
        a: An id, a title, or an unseen script.
        b: Another.

    Returns:
        Their score, each view's share of it, the terms that they share, and their characters' counterparts.
    """
    first, second = index.locate(a), index.locate(b)
    score, reasons = index.similarity(first, second), shared_terms(first, second)
    genres, themes, words = ([term.text for term in reasons.get(view, ())] for view in ("genre", "themes", "content"))
    characters = match_characters(*cast_or_network(first, second))
    shares = _shares(index, first, second, score)
    return Comparison(first.entry, second.entry, score, shares, genres, themes, words, characters, reasons)


def cast_or_network(first: Located, second: Located) -> tuple[Cast, Cast] | tuple[CharacterNetwork, CharacterNetwork]:
    """What two stories' characters are matched by: their casts, or their networks if either has none."""
    return (first.cast, second.cast) if first.cast and second.cast else (first.network, second.network)


def shared_terms(first: Located, second: Located) -> dict[str, list[Term]]:
    """For each view, the most telling terms that hold of both stories."""
    shared = {view: in_common(terms, second.terms.get(view, ())) for view, terms in first.terms.items()}
    return {view: terms[:MAX_REASONS] for view, terms in shared.items() if terms}


def _shares(index: StoryIndex, first: Located, second: Located, score: float) -> list[ViewShare]:
    # A blended vector keeps the views' order, so the terms of the dot product can be summed view by view.
    axes = index.aligned_axes()
    own = [story.vector.astype(np.float64) if axes is None else axes @ story.vector for story in (first, second)]
    products = own[0] * own[1]
    parts = np.split(products, np.cumsum([len(first.views[name]) for name in index.views]))[:-1]
    scale = score / (sum(part.sum() for part in parts) or 1)
    shares = []
    for name, part in zip(index.views, parts, strict=True):
        ours, theirs = first.views[name], second.views[name]
        alone = float(index.measure(name)(ours, theirs)) if ours.any() and theirs.any() else None
        shares.append(ViewShare(name, alone, float(part.sum() * scale)))
    return sorted(shares, key=lambda view: -view.share)
