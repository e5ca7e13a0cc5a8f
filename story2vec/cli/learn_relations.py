"""`learn-relations`."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from story2vec.characters.relations import RelationModel, read_labels
from story2vec.cli.arguments import Aliases, with_force
from story2vec.cli.output import JsonFlag, print_json, print_table
from story2vec.cli.relations import LexiconFile
from story2vec.errors import Story2VecError
from story2vec.evaluation.relations import LabelAgreement, agreement, leave_one_story_out, majority, verdicts
from story2vec.files.overwriting import check_output
from story2vec.networks.series import read_series
from story2vec.parallel import map_over_files
from story2vec.progress import log, track
from story2vec.readers import find_scripts


@with_force
def learn_relations(
    *scripts: Path,
    labels: Path,
    out: Path | None = None,
    method: Literal["conduct", "markov-logic"] = "conduct",
    lexicon: LexiconFile = None,
    aliases: Aliases = None,
    json: JsonFlag = False,
) -> None:
    """Learn the weights of `relations` from labels, and measure them by leaving out one story at a time.

    Args:
        scripts: Files or folders.
        labels: A table with the columns story, source, target and likes (yes or no).
        out: Write the weights to this JSON file, for relations --weights.
    """
    if not (paths := find_scripts(scripts)):
        raise Story2VecError("no scripts were given. Name files or folders.")
    if out:
        check_output(out, labels, lexicon, aliases, *paths)
    stories = read_labels(labels, list(read_series(paths, aliases=aliases, but=labels)))
    model = RelationModel(method, lexicon)
    evidence = map_over_files(model.observe, [story.script for story in stories], paths)
    observed = list(zip(stories, track(evidence, "Reading the evidence", len(stories)), strict=True))
    model.fit_observed(observed)
    if out:
        model.save(out)
        log.info("Wrote the weights to %s", out)
    try:
        found = verdicts(stories, leave_one_story_out(model, observed))
        results = [agreement(method, found), agreement("majority", majority(found))]
    except Story2VecError as error:
        log.warning("The weights were not measured: %s", error)
        results = []
    if json:
        print_json([result._asdict() for result in results])
    elif results:
        print_agreements(results)


def print_agreements(results: Sequence[LabelAgreement], title: str | None = None) -> None:
    def estimate(value: float, interval: tuple[float, float]) -> str:
        return "" if math.isnan(value) else "{:.3f} ({:.2f} to {:.2f})".format(value, *interval)

    rows = [
        (method, labels, estimate(auc, auc_interval), estimate(precision, precision_interval), *others)
        for method, labels, auc, auc_interval, precision, precision_interval, *others in results
    ]
    header = ["method", "labels", "AUC", "precision", "recall", "accuracy", "best precision at recall 0.6"]
    print_table(header, rows, title)
