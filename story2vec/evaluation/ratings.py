"""A model against human ratings, beside the baselines."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from story2vec.arrays import BoolArray, FloatArray
from story2vec.errors import Story2VecError
from story2vec.evaluation.agreement import calibrated, film_draws, interval, pair_sums, rank_agreement
from story2vec.evaluation.baselines import other_methods
from story2vec.evaluation.cold_start import cold_start_figures
from story2vec.evaluation.folds import film_folds, held_out_films
from story2vec.evaluation.lists import list_hits, summarise_hits
from story2vec.index.foreign_vectors import Vectors
from story2vec.index.similarity import Similarity, check_count, cosine, pair_scores
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.interactions import read_interactions
from story2vec.metadata.ratings import Ratings
from story2vec.metadata.supervision import Files, listed, read_rating_sets
from story2vec.models.model import StoryModel
from story2vec.progress import track
from story2vec.readers import Location

Interval = tuple[float, float]


class Result(NamedTuple):
    """One method on one set of ratings. Intervals are 95%, and a figure that is not defined is NaN."""

    method: str
    ratings: str
    pairs: int
    unmatched: int
    mae: float = np.nan
    spearman: float = np.nan
    auc: float = np.nan
    mae_interval: Interval = (np.nan, np.nan)
    spearman_interval: Interval = (np.nan, np.nan)
    auc_interval: Interval = (np.nan, np.nan)
    cross_validated: bool = False
    """Whether the blend was fitted again without each pair's films, because it had learned from these pairs."""
    k: int | None = None
    """For suggestions or a log, the length of the lists that the figures below are for."""
    recall: float = np.nan
    ndcg: float = np.nan
    recall_interval: Interval = (np.nan, np.nan)
    ndcg_interval: Interval = (np.nan, np.nan)


def evaluate(
    index: StoryIndex | Vectors,
    ratings: Files = (),
    *,
    interactions: Files = (),
    baselines: bool = True,
    metadata: Location | None = None,
    k: int = 10,
) -> list[Result]:
    """Measure a model, or anyone's vectors, against human ratings.

    Args:
        index: A model, or vectors in any form that `StoryIndex.from_vectors` takes.
        ratings: Tables of rated pairs, or of bare pairs in which `b` is a suggestion for `a`.
        interactions: Logs of users and items, on which cold start is measured.
        baselines: Whether to measure the model's views, the baselines and a `constant` guess too.
        metadata: Titles, years and genres for bare vectors.
        k: The length of the lists in which suggestions are looked for.

    Returns:
        For each table, the result of the `model` and then those of the others. For the logs, that of the
        `audience` view and then those of `blend`, `genre` and `random`, whose `pairs` are the held-out likes.

    Examples:
        >>> from story2vec import evaluate, train
        >>> index = train("data/scripts", "model=metrics")
        >>> (result,) = evaluate(index, "data/ratings.csv", baselines=False)
        >>> low, high = result.spearman_interval
        >>> low < result.spearman < high
        True
    """
    if not isinstance(index, StoryIndex):
        index = StoryIndex.from_vectors(index, metadata=metadata)
    elif metadata:
        raise Story2VecError("a model has its own metadata. Give a table of it only with bare vectors.")
    if not ratings and not interactions:
        raise Story2VecError("no ratings were given. Name a table of a, b and similarity, or a log of user and item.")
    check_count(k)
    results = []
    if ratings:
        results += evaluate_sets(index, read_rating_sets(ratings, index.catalog), baselines=baselines, k=k)
    if logs := listed(interactions):
        with threadpool_limits(1, "blas"):
            figures, likes = cold_start_figures(index, read_interactions(logs, index.catalog), k, baselines)
        name = "+".join(Path(file).stem for file in logs)
        results += [
            Result(method, name, likes, 0, cross_validated=method == "audience", k=k, **own._asdict())
            for method, own in figures.items()
        ]
    return results


def evaluate_sets(
    index: StoryIndex, rating_sets: Sequence[Ratings], *, baselines: bool = True, k: int = 10
) -> list[Result]:
    """As `evaluate`, for ratings that are already read."""
    with threadpool_limits(1, "blas"):  # The products are small, and idle threads spin on a busy machine.
        return _results(index, rating_sets, baselines, k)


def _results(index: StoryIndex, rating_sets: Sequence[Ratings], baselines: bool, k: int) -> list[Result]:
    seed = index.config["seed"]
    unseen = _cross_validated(index, {n: rated for n, rated in enumerate(rating_sets) if _was_learned(index, rated)}, k)
    others = list(other_methods(index)) if baselines else []
    results = []
    for number, rated in enumerate(rating_sets):
        own = unseen[number] if number in unseen else _outcomes(index.vectors(), index.measure(), rated, k, seed)
        results.append(_result("model", own, rated, k, seed)._replace(cross_validated=number in unseen))
        for name, vectors, similarity in others:
            results.append(_result(name, _outcomes(vectors, similarity, rated, k, seed), rated, k, seed))
        if baselines and rated.is_list:
            at_random = np.random.default_rng(seed).normal(size=(len(index), 16))
            results.append(_result("random", list_hits(at_random, cosine, rated, k, seed), rated, k, seed))
        elif baselines:
            results.append(measure("constant", np.zeros(len(rated.value)), rated, seed))
    return results


def _outcomes(
    vectors: FloatArray, similarity: Similarity, rated: Ratings, k: int, seed: int, pairs: BoolArray | None = None
) -> FloatArray:
    """A score for each rated pair, or a row of hits for each list, of all the pairs or of some."""
    some = rated if pairs is None else rated.select(pairs)
    if rated.is_list:
        return list_hits(vectors, similarity, some, k, seed)
    return pair_scores(vectors, some.a, some.b, similarity)


def _result(method: str, outcomes: FloatArray, rated: Ratings, k: int, seed: int) -> Result:
    if not rated.is_list:
        return measure(method, outcomes, rated, seed)
    figures = summarise_hits(outcomes, seed)._asdict()
    return Result(method, rated.name, len(rated.value), rated.unmatched, k=k, **figures)


def measure(method: str, scores: FloatArray, ratings: Ratings, seed: int = 0) -> Result:
    """The figures of one score for each rated pair. Pairs whose score is NaN count as unmatched."""
    scored = ~np.isnan(scores)
    scores, a, b, values = scores[scored], ratings.a[scored], ratings.b[scored], ratings.value[scored]
    counts = len(scores), ratings.unmatched + int((~scored).sum())
    if not len(scores):
        return Result(method, ratings.name, *counts)
    films, places = np.unique([a, b], return_inverse=True)
    (a, b), draws = places.reshape(2, -1), film_draws(len(films), seed)  # Pairs share films, so films are resampled.
    errors = np.abs(calibrated(scores, values, a, b, seed) - values)
    with np.errstate(invalid="ignore"):
        mae = pair_sums(np.nan_to_num(errors), a, b, draws) / pair_sums(np.isfinite(errors) * 1.0, a, b, draws)
    spearman, auc = rank_agreement(scores, values, a, b, draws)
    figures = float(mae[0]), float(spearman[0]), float(auc[0])
    return Result(method, ratings.name, *counts, *figures, interval(mae[1:]), interval(spearman[1:]), interval(auc[1:]))


def _was_learned(index: StoryIndex, ratings: Ratings) -> bool:
    def keys(rated: Ratings) -> np.ndarray:
        return np.minimum(rated.a, rated.b).astype(np.int64) * len(index) + np.maximum(rated.a, rated.b)

    return any(np.isin(keys(ratings), keys(learned)).any() for learned in index.ratings)


def _cross_validated(index: StoryIndex, rating_sets: Mapping[int, Ratings], k: int) -> dict[int, FloatArray]:
    """Each set's `_outcomes`, from blends that have seen no rating of a pair's films, or of a list's own film."""
    if not rating_sets:
        return {}
    seed, views = index.config["seed"], {name: index.vectors(name) for name in index.views}
    # A list stands as the pair of its film with itself.
    ends = {n: (np.unique(rated.a),) * 2 if rated.is_list else (rated.a, rated.b) for n, rated in rating_sets.items()}
    found = {n: np.full((len(a), 3) if rating_sets[n].is_list else len(a), np.nan) for n, (a, _) in ends.items()}
    blender = StoryModel({}, index.blueprint["weights"], index.blueprint["epochs"])  # needs no view's code
    splits = [
        (held_out, is_tested)
        for held_out, is_tested in held_out_films(film_folds(len(index), seed))
        if any(is_tested(a, b).any() for a, b in ends.values())
    ]
    for held_out, is_tested in track(splits, "Cross-validating by film", len(splits)):
        remaining = [learned.without(held_out) for learned in index.ratings]
        vectors = blender.learn_blend(views, [rated for rated in remaining if len(rated.value)])
        for number, rated in rating_sets.items():
            if (pairs := is_tested(rated.a, rated.a if rated.is_list else rated.b)).any():
                found[number][is_tested(*ends[number])] = _outcomes(vectors, index.measure(), rated, k, seed, pairs)
    return found
