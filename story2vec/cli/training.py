"""`train`, `add` and `remove`."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from story2vec.built_in import model_folder
from story2vec.cli.arguments import (
    Aliases,
    ConfigFile,
    Metadata,
    Model,
    RepeatableFile,
    Trust,
    scripts_and_overrides,
    with_force,
)
from story2vec.cli.output import JsonFlag, print_json, print_table
from story2vec.errors import FileError
from story2vec.files.tables import has_columns
from story2vec.index import StoryIndex, training, upkeep
from story2vec.index.storage import check_destination
from story2vec.metadata.interactions import holds_interactions
from story2vec.metadata.labels import STORY_COLUMNS
from story2vec.metadata.ratings import holds_ratings
from story2vec.progress import log

if TYPE_CHECKING:
    from story2vec.models.labels.scores import LabelScore


@with_force
def train(
    *scripts: str,
    out: Path,
    metadata: Metadata = None,
    ratings: RepeatableFile = (),
    labels: RepeatableFile = (),
    interactions: RepeatableFile = (),
    align: Path | None = None,
    config: ConfigFile = None,
    aliases: Aliases = None,
    json: JsonFlag = False,
) -> None:
    """Train a model on scripts.

    Args:
        scripts: Files or folders, and any settings as key=value, such as model=unified, model.epochs=5,
            seed=1, network=scene or experiment=paper.
        out: The folder for the model: a new one, or a model to replace.
        ratings: Rated pairs to learn the blend of views from. Repeat it for more files.
        labels: A table of numbers or tags by story, to learn a view from. How well each is predicted is printed.
        interactions: A log of user, item and perhaps rating, to learn the audience view from. Repeat it for more files.
        align: An earlier model whose widths and axes to keep, so that old and new vectors can be mixed.
    """
    paths, overrides = scripts_and_overrides(scripts)
    _refuse_stray_tables(paths, "--ratings", ratings, holds_ratings)
    _refuse_stray_tables(paths, "--interactions", interactions, holds_interactions)
    _refuse_stray_tables(paths, "--labels", labels, _holds_labels)
    check_destination(out)
    index = training.train(
        paths,
        *overrides,
        metadata=metadata,
        ratings=ratings,
        labels=labels,
        interactions=interactions,
        align=align,
        config=config,
        aliases=aliases,
    )
    index.save(out)
    log.info("Saved %d stories in %s (views: %s)", len(index), out, ", ".join(index.views))
    from story2vec.models.labels.view import LabelView

    learned = [view for view in index.model.views_.values() if isinstance(view, LabelView)] if labels else []
    scores = [score for view in learned for score in view.label_scores()]
    if json:
        print_json([score._asdict() for score in scores])
    elif scores:
        _print_scores(scores)


@with_force
def add(
    model: Model,
    /,
    *scripts: Path,
    out: Path | None = None,
    replace: bool = False,
    metadata: Metadata = None,
    aliases: Aliases = None,
    trust: Trust = (),
) -> None:
    """Add scripts to a model without training it again.

    Args:
        scripts: Files or folders.
        out: A folder for the larger model, which leaves the first as it is. en-films needs one.
        replace: Let a revised script take its story's place. Without it, one that the model has is left out.
    """
    change = partial(training.add, scripts=scripts, metadata=metadata, aliases=aliases, replace=replace)
    _change(model, change, out, trust)


@with_force
def remove(model: Model, /, *stories: str, out: Path | None = None) -> None:
    """Take stories out of a model without training it again.

    Args:
        stories: Ids, or whole titles.
        out: A folder for the smaller model, which leaves the first as it is. en-films needs one.
    """
    _change(model, partial(upkeep.remove, stories=stories), out)


def _refuse_stray_tables(
    paths: Sequence[str], option: str, tables: Sequence[Path], is_table: Callable[[Path], bool]
) -> None:
    """After `--ratings a b`, the second file arrives among the scripts, and the model would be trained without it."""
    suffixes = {table.suffix for table in tables}
    for path in map(Path, paths):
        if path.suffix in suffixes and is_table(path):
            raise FileError(path, f"it is a table for {option}, not a script. Repeat {option} before each such file.")


def _holds_labels(path: Path) -> bool:
    """A screenplay's title page could pass for such a header, so plain text never counts."""
    from story2vec.readers.formats.table.columns import REQUIRED

    names_stories = path.suffix != ".txt" and any(
        has_columns(path, {key: STORY_COLUMNS[key]}) for key in ("id", "title")
    )
    return names_stories and not has_columns(path, {"speaker": REQUIRED["speaker"]})


def _change(model: Path, change: Callable[[StoryIndex], StoryIndex], out: Path | None, trust: Trust = ()) -> None:
    if out and out.resolve() != model_folder(model).resolve():
        check_destination(out)
        index = change(StoryIndex.load(model, trust=trust))
        index.save(out)
    else:
        index = upkeep.change_saved(model, change, trust)
    log.info("%s now holds %d stories", out or model, len(index))


def _print_scores(scores: "list[LabelScore]") -> None:
    rows: list[tuple[object, ...]] = [(s.label, s.stories, s.measure, s.score, s.low, s.high) for s in scores]
    for measure in dict.fromkeys(score.measure for score in scores):
        if defined := [score.score for score in scores if score.measure == measure and not math.isnan(score.score)]:
            rows.append((f"mean of {len(defined)}", None, measure, fmean(defined), None, None))
    header = ["label", "stories", "measure", "score", "95% from", "to"]
    print_table(header, rows, "How well a script's words predict each label, cross-validated by story")
