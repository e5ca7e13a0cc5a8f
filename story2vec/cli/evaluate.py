"""`evaluate` and `sweep`."""

import math
import re
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from story2vec.cli.arguments import Aliases, ConfigFile, Metadata, RepeatableFile, scripts_and_overrides
from story2vec.cli.output import JsonFlag, print_json, print_table
from story2vec.evaluation import ratings as evaluation
from story2vec.evaluation import sweeps
from story2vec.evaluation.ratings import Result
from story2vec.index import StoryIndex
from story2vec.metadata.interactions import holds_interactions


def evaluate(
    model: Path,
    /,
    *ratings: Path,
    interactions: RepeatableFile = (),
    metadata: Metadata = None,
    k: Annotated[int, Parameter(name=["-k", "--top"])] = 10,
    json: JsonFlag = False,
) -> None:
    """Measure a model against human ratings or a log, beside the baselines, with 95% intervals over films.

    Args:
        model: The folder of a trained model, en-films, or a file of anyone's vectors in one of the export formats.
        ratings: Tables of rated pairs, keyed by id or by title and year. In one with only the columns a and b,
            each b is a suggestion for its a, and is looked for among the k nearest.
        interactions: A log of user, item and perhaps rating. Titles are held out of it, to measure cold start.
        metadata: For a file of vectors, a table with a file or id column, and title, year and genres.
        k: How many of the nearest stories recall and nDCG look at.
    """
    logs = [file for file in ratings if holds_interactions(file)]
    results = evaluation.evaluate(
        model if model.is_file() else StoryIndex.load(model),
        [file for file in ratings if file not in logs],
        interactions=[*interactions, *logs],
        metadata=metadata,
        k=k,
    )
    if json:
        print_json([result._asdict() for result in results])
        return
    starts = [row for row, result in enumerate(results) if result.method in ("model", "audience")]
    for start, end in pairwise([*starts, len(results)]):
        _print_results(results[start:end])
        print()


def _print_results(results: list[Result]) -> None:
    """The table for one file of ratings or for the logs. The model's own result comes first."""
    own = results[0]
    figures = {"abs. error": "mae", "Spearman's ρ": "spearman"} | ({} if math.isnan(own.auc) else {"AUC": "auc"})
    if own.k:
        figures = {f"recall at {own.k}": "recall", f"nDCG at {own.k}": "ndcg"}
    rows = [(result.method, result.pairs, *(figure(result, name) for name in figures.values())) for result in results]
    if own.method == "audience":
        counted, title = "likes", f"cold start, on {own.pairs:,} likes of held-out titles"
    else:
        counted, title = "pairs", f"{own.pairs:,} pairs, and {own.unmatched:,} unmatched"
        title += "; the model is cross-validated by film" if own.cross_validated else ""
    print_table(["method", counted, *figures], rows, f"{own.ratings}: {title}")


def sweep(
    *scripts: str,
    ratings: Annotated[tuple[Path, ...], Parameter(consume_multiple=False)],
    rank_by: Literal["spearman", "auc", "mae", "recall", "ndcg"] = "spearman",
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
    paths, grid = scripts_and_overrides(scripts)
    files = {"metadata": metadata, "config": config, "aliases": aliases}
    trials = sweeps.sweep(paths, *grid, ratings=ratings, rank_by=rank_by, learn=learn, **files)
    if json:
        print_json([trial._asdict() | {"results": [result._asdict() for result in trial.results]} for trial in trials])
        return
    rows = [(" ".join(t.overrides), t.score, *(figure(result, rank_by) for result in t.results)) for t in trials]
    print_table(["settings", f"mean {rank_by}", *(result.ratings for result in trials[0].results)], rows)


def figure(result: Result, name: str) -> str:
    """One of a result's figures with its interval, short enough for three to fit a narrow terminal."""
    value, (low, high) = getattr(result, name), getattr(result, f"{name}_interval")
    interval = "" if math.isnan(low) else re.sub(r"\b0\.", ".", f" [{low:z.2f},{high:z.2f}]")
    return "" if math.isnan(value) else f"{value:z.3f}{interval}"
