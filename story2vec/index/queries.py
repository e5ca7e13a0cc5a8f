"""From what a user asks, whether stories, a vector or a logline, to the best rows of a model."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.errors import Story2VecError
from story2vec.index.locating import Located
from story2vec.index.similarity import best_rows, check_count, dot
from story2vec.progress import log

if TYPE_CHECKING:
    from story2vec.corpus.reading import Source
    from story2vec.index.story_index import StoryIndex
    from story2vec.index.text_search import TextMatches
    from story2vec.readers import Aliases

    Query = Source | Located | FloatArray | Sequence[float] | Iterable[Source | Located | FloatArray] | None

MAX_BLEND_LENGTH = 1.001


class QueryOptions(TypedDict, total=False):
    """The keywords of `StoryIndex.most_similar`."""

    text: str | None
    where: str | Iterable[str]
    exclude: str | Iterable[str]
    genres: str | Iterable[str]
    aliases: "Aliases"


class Example(NamedTuple):
    """One of the things that the answers should be like. A bare vector has neither a row nor a story."""

    vector: FloatArray
    row: int | None = None
    story: Located | None = None


class Answer(NamedTuple):
    rows: IntArray
    scores: FloatArray
    examples: list[Example]
    text: "TextMatches | None"


def answer(
    index: "StoryIndex",
    query: "Query",
    k: int,
    by: str | None,
    *,
    text: str | None = None,
    where: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    genres: str | Iterable[str] = (),
    aliases: "Aliases" = None,
) -> Answer:
    """The k best rows for the arguments of `StoryIndex.most_similar`."""
    check_count(k)
    given = _items_of(query)
    if not given and text is None:
        raise Story2VecError("there is nothing to search for. Name a story, or give a logline with --text.")
    if not given and by:
        raise Story2VecError("--by chooses how stories are compared, so it does not apply to --text alone.")
    allowed = None
    where, exclude = as_list(where), as_list(exclude)
    if where or exclude:
        from story2vec.index.filters import allowed_rows

        allowed = allowed_rows(index, where, exclude)
    examples = _examples(index, given, by, as_list(genres), aliases)
    own = [example.row for example in examples if example.row is not None]
    if text is None and len(examples) == 1:
        return Answer(*index.searcher(by).nearest(examples[0].vector, k, own, allowed), examples, None)

    each, found = [index.searcher(by).scores(example.vector) for example in examples], None
    if text is not None:
        from story2vec.index.text_search import standardised

        found = index.text_search.matches(text)
        each = [*map(standardised, each), found.scores]
    # The mean alone would put a sequel of X first, however unlike Y it is.
    scores = (np.mean(each, axis=0) + np.min(each, axis=0)) / 2
    rows = best_rows(scores, k, own, allowed)
    rows = rows[np.argsort(-scores[rows], kind="stable")[:k]]
    return Answer(rows, scores[rows], examples, found)


def as_list(given: str | Iterable[str] | None) -> list[str]:
    """One value or several, as a list."""
    return [] if given is None else [given] if isinstance(given, str | int) else list(given)


def _items_of(query: "Query") -> list[Any]:
    """The stories and vectors of a query. Whole numbers are ids, as pandas reads 1917, and fractions a vector."""
    if query is None:
        return []
    if isinstance(query, str) or not isinstance(query, Iterable) or hasattr(query, "_fields"):
        return [query]
    items = list(query)
    return [np.array(items)] if any(isinstance(item, float | np.floating) for item in items) else items


def _examples(
    index: "StoryIndex", given: list[Any], by: str | None, genres: list[str], aliases: "Aliases"
) -> list[Example]:
    examples, has_draft = [], False
    for item in given:
        if isinstance(item, np.ndarray | list):
            examples.append(Example(_checked(item, index.vectors(by).shape[1], index.measure(by) is dot)))
        elif isinstance(item, Located):
            examples.append(Example(index.vector(item, by), item.row, item))
        elif (row := index.row(item)) is not None:
            examples.append(Example(index.vector(item, by), row))
        else:
            known, has_draft = _known_genres(index, genres) if genres else (), True
            story = index.locate_draft(item, aliases, known, with_cast=False)
            examples.append(Example(index.vector(story, by), None, story))
    if genres and not has_draft:
        raise Story2VecError(
            "--genres gives a draft its genres. To list only stories of a genre, use --where genre=..."
        )
    if aliases and not has_draft:
        log.warning("aliases change only how an unseen script is read, so they were not used.")
    return examples


def _checked(values: Any, width: int, is_blend: bool) -> FloatArray:
    vector = np.asarray(values)
    if vector.shape != (width,) or vector.dtype.kind not in "fiu":
        raise Story2VecError(f"a vector must be {width} numbers here, and this one has the shape {vector.shape}.")
    if not (np.isfinite(vector).all() and vector.any()):
        raise Story2VecError("a vector must be finite, and not all zeros.")
    # The blend's scores end at 1, so a longer vector, such as a sum of films, would tie with many stories.
    length = float(np.linalg.norm(vector))
    return (vector / length if is_blend and length > MAX_BLEND_LENGTH else vector).astype(np.float32)


def _known_genres(index: "StoryIndex", typed: list[str]) -> tuple[str, ...]:
    """The genres as the model spells them."""
    from story2vec.files.cells import split_genres
    from story2vec.models.labels.genre_embedder import genre_key

    if "state/genre/names_" not in index.arrays:
        log.warning("the model has no genre view, so the draft's genres change nothing.")
        return ()
    known = {genre_key(name): name for name in index.arrays["state/genre/names_"].tolist()}
    names = [name for listed in typed for name in split_genres(listed)]
    if unknown := [name for name in names if genre_key(name) not in known]:
        raise Story2VecError(f"the model has no genre {unknown[0]!r}. It has: {', '.join(sorted(known.values()))}.")
    return tuple(dict.fromkeys(known[genre_key(name)] for name in names))
