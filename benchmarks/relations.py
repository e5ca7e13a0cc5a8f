"""How well each way to tell who likes whom agrees with labels.

python benchmarks/relations.py DATA                     the default, and where its weights come from
python benchmarks/relations.py DATA --write-weights     the same, and replace the shipped weights
python benchmarks/relations.py DATA --published         the published methods, and the time to train them
"""

import argparse
import time
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from dialogre_labels import labelled_dialogues
from shakespeare_labels import labelled_plays

from story2vec.characters.relations import LabelledStory, RelationModel, read_labels
from story2vec.characters.relations.conduct import EVIDENCE, RULES
from story2vec.cli.output import print_table
from story2vec.cli.relations import print_agreements
from story2vec.evaluation.relations import agreement, leave_one_story_out, majority, verdicts
from story2vec.files.tables import read_table
from story2vec.readers import read_script

FILM_LABELS = Path(__file__).with_name("film_relations.csv")
"""Model-labelled, from what the films are known to tell. No rule or weight was chosen on them."""


def labelled_films(data: Path) -> list[LabelledStory]:
    ids = sorted({row.cells["story"] for row in read_table(FILM_LABELS, {"story": []}).rows})
    return read_labels(FILM_LABELS, [read_script(data / "movies" / f"{id}.txt") for id in ids])


def compare(title: str, stories: list[LabelledStory], models: dict[str, RelationModel], learn: str = "") -> None:
    """Score the models as they are, and the method `learn` by leaving one story out."""
    found = {name: verdicts(stories, [model.predict(s.script) for s in stories]) for name, model in models.items()}
    if learn:
        start = time.process_time()
        found[f"{learn}, one left out"] = verdicts(stories, leave_one_story_out(RelationModel(learn), stories))
        title += f"; learning and inferring every fold took {time.process_time() - start:.1f} s"
    found["majority"] = majority(next(iter(found.values())))
    print_agreements([agreement(*item) for item in found.items()], f"\n{title} ({len(stories)} stories)")


def show_rules(stories: list[LabelledStory], model: RelationModel) -> None:
    """Each rule's AUC alone, and that of the others without it, all at the even weights that training starts from."""
    observed, trial = [model.observe(story.script) for story in stories], RelationModel()

    def auc(kept: set[str]) -> float:
        trial.weights_ = {rule: RULES[rule].mean * (rule in kept) for rule in EVIDENCE}
        judged = [trial.judge(story.script, seen) for story, seen in zip(stories, observed, strict=True)]
        return agreement("", verdicts(stories, judged)).auc

    rows = [(rule, model.weights_[rule], auc({rule}), auc({*EVIDENCE} - {rule})) for rule in EVIDENCE]
    rows += [("likes", model.weights_["likes"], None, None), ("all", None, auc({*EVIDENCE}), None)]
    print_table(["rule", "weight", "AUC alone", "AUC without"], rows, "\nRules, on the HTML edition")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--published", action="store_true")
    parser.add_argument("--write-weights", action="store_true")
    options = parser.parse_args()
    editions = {edition: labelled_plays(options.data, edition) for edition in ("html", "tei")}

    if options.published:
        models = {method: RelationModel(method) for method in ("random-indexing", "markov-logic")}
        for edition, plays in editions.items():
            compare(f"Shakespeare, {edition}", plays, models, learn="markov-logic")
    else:
        for edition, plays in editions.items():
            compare(f"Shakespeare, {edition}", plays, {}, learn="conduct")
        default = RelationModel()
        fits = [RelationModel().fit(plays).weights_ for plays in editions.values()]
        default.weights_ = {rule: round(fmean(fit.get(rule, 0) for fit in fits), 2) for rule in RULES}
        if options.write_weights:
            default.save(str(files("story2vec.characters.relations") / "conduct.json"))
        show_rules(editions["html"], default)
        models = {"conduct": RelationModel()}

    films = labelled_films(options.data)
    compare("Films, model-labelled", films, models)
    parts = (options.data / "relations" / f"dialogre-{part}.json" for part in ("train", "dev"))
    compare("DialogRE, train and dev", [story for part in parts for story in labelled_dialogues(part)], models)

    if not options.published:
        seconds = []
        for story in [*films, *editions["html"]]:
            start = time.process_time()
            RelationModel().predict(story.script)
            seconds.append(time.process_time() - start)
        print(f"\nCPU time to score a film or a play: mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
