"""A list of comparable stories to hand on: each with its genres and the reasons for it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Unpack

from story2vec.index.queries import QueryOptions, answer
from story2vec.index.story_index import StoryIndex
from story2vec.models.terms import Term, in_common, listed

if TYPE_CHECKING:
    from story2vec.index.queries import Query

MAX_TERMS = 3
"""The short reason shows this many terms of each view."""
MAX_REASONS = 8
"""A `Reason` holds up to this many terms."""
MAX_RANK = 100
"""A word lower than this among either story's most typical is more often shared by chance."""
THE_TEXT = "the text"


class Reason(NamedTuple):
    """What a comp has in common with one part of the query, in one view."""

    like: str
    """The title of the story that was asked about, or "the text"."""
    view: str
    """The view's name, or "title" for words of the text that are in the comp's title."""
    terms: list[Term]
    """The most telling first. Each says whether it is predicted or model-labelled."""


class Comp(NamedTuple):
    """A `Match`, with what a reader needs to judge it."""

    id: str
    title: str
    year: int | None
    score: float
    genres: list[Term]
    """Its known genres, or else its predicted ones."""
    reason: str
    """A few of the `reasons` as a phrase, or "" if the stories share no term."""
    reasons: list[Reason]


def comps(
    index: StoryIndex, story: "Query" = None, k: int = 10, by: str | None = None, **options: Unpack[QueryOptions]
) -> list[Comp]:
    """The stories of `StoryIndex.most_similar`, with their genres and what each shares with the query.

    Args:
        index: The model.
        story: A story, a vector, or a list of either for "X meets Y".
        k: How many to give.
        by: One view, in place of their blend. Only that view then gives reasons.
        options: `text`, `where`, `exclude`, `genres` and `aliases`, as for `StoryIndex.most_similar`.

    Returns:
        The comps, best first.

    Examples:
        >>> from story2vec import StoryIndex, comps
        >>> found = comps(StoryIndex.load("en-films"), "data/drafts/salvage-rights.fountain", k=5)
        >>> "Sci-Fi" in [genre.text for genre in found[0].genres]
        True
    """
    found = answer(index, story, k, by, **options)
    views = [by] if by else index.views
    asked = []
    for example in found.examples if "terms/text" in index.arrays else ():
        if example.story is not None:
            asked.append((example.story.entry, example.story.terms))
        elif example.row is not None:
            asked.append((index.catalog[example.row], index.terms(example.row, views)))

    results = []
    for row, score in zip(found.rows.tolist(), found.scores.tolist(), strict=True):
        own = index.terms(row, views) if asked else {}
        shared = [(entry.title or entry.id, _shared_terms(terms, own)) for entry, terms in asked]
        if found.text is not None:
            shared.append((THE_TEXT, index.text_search.reasons(found.text, row)))
        reasons = [
            Reason(like, view, terms[:MAX_REASONS])
            for like, by_view in shared
            for view, terms in by_view.items()
            if terms
        ]
        phrases = [(like, phrase) for like, by_view in shared if (phrase := _phrase(by_view, index.lexicon_views))]
        reason = " | ".join(f"like {like}: {phrase}" if len(shared) > 1 else phrase for like, phrase in phrases)
        entry = index.catalog[row]
        results.append(Comp(entry.id, entry.title, entry.year, score, index.genres(row), reason, reasons))
    return results


def _shared_terms(asked: Mapping[str, list[Term]], own: Mapping[str, list[Term]]) -> dict[str, list[Term]]:
    return {view: in_common(asked.get(view, [])[:MAX_RANK], terms[:MAX_RANK]) for view, terms in own.items()}


def _phrase(shared: Mapping[str, Sequence[Term]], word_views: Sequence[str]) -> str:
    """A short reason, such as "space, monster (predicted); words: airlock". It gives genres only if it has no other."""
    first = {view: own[:MAX_TERMS] for view, own in shared.items()}
    tags = [term for view, own in first.items() if view not in (*word_views, "genre", "title") for term in own]
    # Of two terms with one text, the fact is kept and not the prediction.
    tags = list({term.text: term for term in sorted(tags, key=lambda term: not term.basis)}.values())
    words = [term for view in word_views for term in first.get(view, ())]
    named = {"words": words, "title": [term for term in first.get("title", ()) if term not in words]}
    parts = [listed(tags), *(f"{name}: {listed(terms)}" for name, terms in named.items() if terms)]
    return "; ".join(filter(None, parts)) or listed(shared.get("genre", ()))
