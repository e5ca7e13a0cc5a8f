"""A grid of settings, trained on one reading of the scripts and ranked by ratings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from story2vec.cluster import map_on_cluster
from story2vec.config import Config, expand_grid, load_config
from story2vec.corpus.cache import code_version
from story2vec.corpus.jobs import require_code_version
from story2vec.corpus.reading import Sources
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError
from story2vec.evaluation.ratings import Result, evaluate_sets
from story2vec.index.casts import chosen_encoder
from story2vec.index.inputs import read_stories
from story2vec.index.layout import index_stages
from story2vec.index.training import fit_index
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.ratings import Ratings
from story2vec.metadata.supervision import Supervision, read_rating_sets
from story2vec.models.building import build_model
from story2vec.progress import track
from story2vec.readers import Aliases, Location

FIGURES = ("spearman", "auc", "mae", "recall", "ndcg")


class Trial(NamedTuple):
    """One combination of settings, with its result on each table of ratings."""

    overrides: tuple[str, ...]
    score: float
    """The ranking figure's mean over the files of ratings that have one."""
    results: list[Result]


class _Task(NamedTuple):
    settings: Config
    stories: list[Story]
    catalog: Catalog
    ratings: list[Ratings]
    learn: bool
    code_version: str


def sweep(
    scripts: Sources,
    *grid: str,
    ratings: Location | Sequence[Location],
    rank_by: str = "spearman",
    learn: bool = False,
    metadata: Location | None = None,
    config: Location | None = None,
    aliases: Aliases = None,
) -> list[Trial]:
    """Train every combination of settings, as in `sweep("films/", "model=flow,unified", ratings="pairs.csv")`.

    Each script is read once, and settings that agree on a stage share its result. The winner's figure was picked as
    the best of many, so confirm it on other ratings before reporting it.

    Args:
        scripts: Files, folders, `Script`s or `CharacterNetwork`s.
        grid: Settings as `key=value,value`.
        ratings: Tables of rated pairs to measure each model by.
        rank_by: The figure whose mean over the tables ranks the models: spearman, auc, mae, recall or ndcg.
        learn: Whether each blend is learned from the ratings, and then cross-validated by film.
        metadata: A table of titles, years and genres.
        config: A YAML file of settings, which apply over the defaults.
        aliases: Corrections to characters' names, as a mapping or a file.

    Returns:
        A trial for each combination, best first: its overrides, its score, and its result on each table.
    """
    if rank_by not in FIGURES:
        raise Story2VecError(f"rank_by must be one of {', '.join(FIGURES)}, not {rank_by!r}.")
    points = expand_grid(grid)
    configs = [load_config(point, config) for point in points]
    stages = [index_stages(build_model(settings), settings, chosen_encoder(settings)) for settings in configs]
    stories, catalog = read_stories(scripts, [stage for own in stages for stage in own], configs[0], metadata, aliases)
    rating_sets = read_rating_sets(ratings, catalog)
    if rank_by == "auc" and not any(rated.binary for rated in rating_sets):
        raise Story2VecError("AUC needs yes/no ratings, and none were given. Rank by spearman or mae.")

    if not any(rated.is_list == (rank_by in ("recall", "ndcg")) for rated in rating_sets):
        raise Story2VecError("rank by recall or ndcg for lists of suggestions, and by another figure for ratings.")

    tasks = (
        _Task(
            settings,
            [replace(story, features={stage: story.features[stage] for stage in own}) for story in stories],
            catalog,
            rating_sets,
            learn,
            code_version(),
        )
        for settings, own in zip(configs, stages, strict=True)
    )
    cluster = configs[0]["cluster"]
    outcomes = map_on_cluster(_run, tasks, cluster) if cluster else map(_run, tasks)
    trials = [
        Trial(point, _mean([getattr(result, rank_by) for result in results]), results)
        for point, results in zip(points, track(outcomes, "Trying settings", len(points)), strict=True)
    ]
    sign = 1 if rank_by == "mae" else -1
    return sorted(trials, key=lambda trial: np.nan_to_num(sign * trial.score, nan=np.inf))


def _run(task: _Task) -> list[Result]:
    require_code_version(task.code_version)
    supervision = Supervision([rated for rated in task.ratings if task.learn and len(rated.value)])
    index = fit_index(build_model(task.settings), task.settings, task.stories, task.catalog, supervision)
    return evaluate_sets(index, task.ratings, baselines=False)


def _mean(figures: Sequence[float]) -> float:
    defined = [figure for figure in figures if not np.isnan(figure)]
    return sum(defined) / len(defined) if defined else np.nan
