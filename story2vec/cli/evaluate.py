"""`evaluate` and `sweep`."""

import math
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from story2vec.cli.arguments import Aliases, ConfigFile, Metadata, Model, scripts_and_overrides
from story2vec.cli.output import JsonFlag, print_json, print_table
from story2vec.errors import Story2VecError


def evaluate(model: Model, /, *ratings: Path, json: JsonFlag = False) -> None:
    """Measure a model against human ratings, beside the baselines, with 95% intervals over films.

    Args:
        ratings: Tables of rated pairs, keyed by id or by title and year.
    """
    if not ratings:
        raise Story2VecError("no ratings were given. Name a table with the columns a, b and similarity.")
    from story2vec.evaluation import ratings as evaluation
    from story2vec.index import StoryIndex

    results = evaluation.evaluate(StoryIndex.load(model), ratings)
    if json:
        print_json([result._asdict() for result in results])
        return
    rows = [
        (
            result.ratings,
            result.method + (" (cross-validated)" if result.cross_validated else ""),
            result.pairs,
            result.unmatched,
            with_interval(result.mae, result.mae_interval),
            with_interval(result.spearman, result.spearman_interval),
            with_interval(result.auc, result.auc_interval),
        )
        for result in results
    ]
    print_table(["ratings", "method", "pairs", "unmatched", "absolute error", "Spearman's ρ", "AUC"], rows)


def sweep(
    *scripts: str,
    ratings: Annotated[tuple[Path, ...], Parameter(consume_multiple=False)],
    rank_by: Literal["spearman", "auc", "mae"] = "spearman",
    learn: bool = False,
    metadata: Metadata = None,
    config: ConfigFile = None,
    aliases: Aliases = None,
    json: JsonFlag = False,
) -> None:
    """Train a grid of settings on scripts that are read once, and rank the models by ratings.

    Args:
        scripts: Files or folders, and settings with values to try, such as model=flow,unified model.depth=1,2.
        ratings: Rated pairs to measure each model by. Repeat it for more files.
        rank_by: The figure whose mean over the files ranks the models.
        learn: Also learn each blend from the ratings, and cross-validate it by film.
    """
    from story2vec.evaluation import sweeps

    paths, grid = scripts_and_overrides(scripts)
    files = {"metadata": metadata, "config": config, "aliases": aliases}
    trials = sweeps.sweep(paths, *grid, ratings=ratings, rank_by=rank_by, learn=learn, **files)
    if json:
        print_json([trial._asdict() | {"results": [result._asdict() for result in trial.results]} for trial in trials])
        return
    rows = [
        (
            " ".join(trial.overrides),
            trial.score,
            *(
                with_interval(getattr(result, rank_by), getattr(result, f"{rank_by}_interval"))
                for result in trial.results
            ),
        )
        for trial in trials
    ]
    print_table(["settings", f"mean {rank_by}", *(result.ratings for result in trials[0].results)], rows)


def with_interval(value: float, interval: tuple[float, float]) -> str:
    return "" if math.isnan(value) else "{:.3f} [{:.2f}, {:.2f}]".format(value, *interval)
