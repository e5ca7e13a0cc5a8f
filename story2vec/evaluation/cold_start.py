"""How well vectors recommend titles that nobody has watched yet."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from story2vec.arrays import BoolArray, FloatArray, IntArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError, UnsupportedCorpusError
from story2vec.evaluation.agreement import RESAMPLES, interval
from story2vec.evaluation.folds import FOLDS, film_folds
from story2vec.evaluation.lists import ListFigures
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.interactions import Interactions
from story2vec.models.audience.view import AudienceView
from story2vec.models.baselines import GenreJaccard
from story2vec.models.blend import side_by_side, view_scales
from story2vec.progress import log, track

MAX_USERS = 10_000
"""A sample of this many is measured. The films, not the users, set the width of the intervals long before."""
USERS_AT_ONCE = 500

Hits = tuple[IntArray, IntArray, FloatArray]
"""A row for each like of a held-out film: the user, the film, and what the like adds to that user's nDCG, to their
recall, and to their one list."""


def cold_start_figures(
    index: StoryIndex, interactions: Interactions, k: int, baselines: bool = True
) -> tuple[dict[str, ListFigures], int]:
    """Each method's figures, and the number of likes that they are measured on.

    The log's films are dealt into five folds. For each fold, a user is the sum of the vectors of the films that they
    liked outside it, and its films are ranked by their dot product with that. The audience view is fitted again without
    any row of those films.
    """
    seed = index.config["seed"]
    films = np.unique(interactions.story)
    fold_of = np.full(len(index), -1)
    fold_of[films] = film_folds(len(films), seed)
    likes, random = _likes(interactions, len(index), seed), np.random.default_rng(seed)
    fixed = dict(_baselines(index, random)) if baselines else {}
    hits: dict[str, list[Hits]] = defaultdict(list)
    for fold in track(range(FOLDS), "Holding out titles", FOLDS):
        is_new = fold_of == fold
        candidates = random.permutation(np.flatnonzero(is_new))  # so that ties fall at random
        for name, vectors in ({"audience": _refitted(index, interactions.without(is_new))} | fixed).items():
            hits[name] += _hits(vectors, likes, is_new, candidates, k)
    if not (count := sum(len(users) for users, _, _ in hits["audience"])):
        raise Story2VecError("no user of the log likes enough stories to hold one out. Give a larger log.")
    return {name: _figures(own, likes.shape, seed) for name, own in hits.items()}, count


def _likes(interactions: Interactions, stories: int, seed: int) -> csr_array:
    """(users, stories), of the users who like two stories or more."""
    user, story = interactions.user[interactions.liked], interactions.story[interactions.liked]
    likes = csr_array((np.ones(len(user), np.float32), (user, story)), shape=(interactions.user.max() + 1, stories))
    return likes[np.random.default_rng(seed).permutation(np.flatnonzero(np.diff(likes.indptr) > 1))[:MAX_USERS]]


def _other_views(index: StoryIndex) -> tuple[FloatArray, FloatArray]:
    """The vectors of all views but the audience's, side by side, and the fixed scale of each column."""
    views = {name: index.vectors(name) for name in index.views if name not in index.audience_views}
    weights = index.blueprint["weights"] if "blueprint" in index.arrays else None
    return side_by_side(views, len(index)), view_scales(views, weights)


def _refitted(index: StoryIndex, interactions: Interactions) -> FloatArray:
    """The stories' vectors in an audience view that has learned from these interactions alone."""
    saved = [index.blueprint["views"][name]["parameters"] for name in index.audience_views]
    view = AudienceView(**saved[0]) if saved else AudienceView(random_state=index.config["seed"])
    (others, scales), keys = _other_views(index), np.arange(len(index))
    years = np.array([entry.year or np.nan for entry in index.catalog], float)
    return view.fit_log(interactions, others, scales, years, keys).place(others, years, keys)


def _baselines(index: StoryIndex, random: np.random.Generator) -> Iterator[tuple[str, FloatArray]]:
    others, scales = _other_views(index)
    yield "blend", others * scales  # The model's own blend may hold the histories of the held-out films.
    try:
        yield "genre", unit_rows(GenreJaccard().learn([Story(e.id, e.title, e.genres) for e in index.catalog]))
    except UnsupportedCorpusError as error:
        log.warning("left out the genre baseline: %s", error)
    yield "random", random.normal(size=(len(index), 64))


def _hits(vectors: FloatArray, likes: csr_array, is_new: BoolArray, candidates: IntArray, k: int) -> Iterator[Hits]:
    known, wanted = likes[:, np.flatnonzero(~is_new)], likes[:, candidates]
    users = np.flatnonzero((np.diff(known.indptr) > 0) & (np.diff(wanted.indptr) > 0))
    k, old_vectors, new_vectors = min(k, len(candidates)), vectors[~is_new], vectors[candidates]
    discounts = 1 / np.log2(np.arange(k) + 2)
    for start in range(0, len(users), USERS_AT_ONCE):
        part = users[start : start + USERS_AT_ONCE]
        scores = known[part] @ old_vectors @ new_vectors.T
        top = np.argpartition(-scores, k - 1, axis=1)[:, :k]
        top = np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, axis=1), axis=1), axis=1)
        gains = np.zeros(scores.shape)
        np.put_along_axis(gains, top, discounts, axis=1)
        rows, columns = wanted[part].nonzero()
        gain, count = gains[rows, columns], np.bincount(rows)[rows]
        best = np.cumsum(discounts)[np.minimum(count, k) - 1]
        yield part[rows], candidates[columns], np.column_stack([gain / best, (gain > 0) / count, 1 / count])


def _figures(hits: list[Hits], shape: tuple[int, int], seed: int) -> ListFigures:
    """Means over the users' lists. The intervals draw both users and films again, and keep each film's rank."""
    users, films, shares = map(np.concatenate, zip(*hits, strict=True))
    random = np.random.default_rng(seed)
    present, films = np.unique(films, return_inverse=True)
    user_draws, film_draws = (random.poisson(1, (n, RESAMPLES)).astype(np.float32) for n in (shape[0], len(present)))
    user_draws[:, 0] = film_draws[:, 0] = 1  # The first column is the log itself.
    gain, hit, lists = (
        ((csr_array((share, (users, films)), (shape[0], len(present))) @ film_draws) * user_draws).sum(0, dtype=float)
        for share in shares.T.astype(np.float32)
    )
    with np.errstate(invalid="ignore"):
        recall, ndcg = hit / lists, np.minimum(gain / lists, 1)
    return ListFigures(float(recall[0]), float(ndcg[0]), interval(recall[1:]), interval(ndcg[1:]))
