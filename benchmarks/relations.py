"""How well each way to tell who likes whom agrees with labels.

python benchmarks/relations.py DATA                     the default, and where its weights come from
python benchmarks/relations.py DATA --write-weights     the same, and replace the shipped weights
python benchmarks/relations.py DATA --published         the published methods, and the time to train them
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files
from itertools import permutations, product
from pathlib import Path

import numpy as np
import parts
from dialogre_labels import labelled_dialogues
from shakespeare_labels import labelled_plays

from story2vec.characters.relations import LabelledStory, RelationModel, read_labels
from story2vec.characters.relations.conduct import EVIDENCE, Conduct
from story2vec.characters.relations.lexicon import has_english_dialogue
from story2vec.characters.relations.tone import Tone
from story2vec.cli.learn_relations import print_agreements
from story2vec.cli.output import print_table
from story2vec.encoder.reading import Reading
from story2vec.encoder.runtime import CharacterEncoder
from story2vec.errors import FileError
from story2vec.evaluation.relations import agreement, leave_one_story_out, majority, verdicts
from story2vec.files.tables import read_table
from story2vec.readers import read_script

FILM_LABELS, PLAY_LABELS = (Path(__file__).with_name(f"{kind}_relations.csv") for kind in ("film", "play"))
"""Model-labelled, from what the stories are known to tell. No weight was fitted to them."""


def labelled_films(data: Path) -> list[LabelledStory]:
    ids = sorted({row.cells["story"] for row in read_table(FILM_LABELS, {"story": []}).rows})
    return read_labels(FILM_LABELS, [read_script(data / "movies" / f"{id}.txt") for id in ids])


def compare(title: str, stories: list[LabelledStory], models: dict[str, RelationModel], learn: str = "") -> None:
    """Score the models as they are, and the method `learn` by leaving one story out."""
    found = {name: verdicts(stories, [model.predict(s.script) for s in stories]) for name, model in models.items()}
    if learn:
        start = time.process_time()
        learner = RelationModel(learn)
        observed = [(story, learner.observe(story.script)) for story in stories]
        found[f"{learn}, one left out"] = verdicts(stories, leave_one_story_out(learner, observed))
        title += f"; learning and inferring every fold took {time.process_time() - start:.1f} s"
    found["majority"] = majority(next(iter(found.values())))
    print_agreements([agreement(*item) for item in found.items()], f"\n{title} ({len(stories)} stories)")


def unseen_plays(data: Path) -> list[LabelledStory]:
    return read_labels(PLAY_LABELS, [read_script(path) for path in parts.plays(data, parts.UNSEEN_PLAYS)])


def pairs_from_parts(data: Path, fold: int) -> list[LabelledStory]:
    """One fold's films, with the pairs that their parts put on one side or on opposite sides."""
    sides: dict[str, dict[str, int]] = defaultdict(dict)
    for _, cells in read_table(data / "descriptions" / "parts.csv", {"id": [], "character": [], "part": []}).rows:
        if parts.fold_of(cells["id"]) == fold:
            sides[cells["id"]][cells["character"]] = -1 if cells["part"] == "antagonist" else 1
    stories = []
    for id, named in sides.items():
        try:
            script = read_script(data / "movies" / f"{id}.txt")
        except FileError:
            continue
        names = dict(script.merged_names) | {name: name for name in script.cast()}
        side = {names[name]: value for name, value in named.items() if name in names}
        likes = {(a, b): side[a] == side[b] for a, b in permutations(side, 2) if max(side[a], side[b]) > 0}
        if likes and has_english_dialogue(script):
            stories.append(LabelledStory(script, likes))
    return stories


def write_tone(stories: Iterable[LabelledStory]) -> None:
    """Ridge regression from what two main characters say to each other to whether they are on one side."""
    from scipy.sparse import vstack
    from sklearn.linear_model import Ridge

    words = CharacterEncoder.shipped().words
    blank, rows, labels = Tone(words.keys, words.idf, np.zeros(len(words.keys))), [], []
    for story in stories:
        reading = Reading(story.script)
        pairs = enumerate(product(enumerate(reading.names), repeat=2))
        known = {row: story.likes[a, b] for row, ((m, a), (n, b)) in pairs if m < n and (a, b) in story.likes}
        rows.append(blank.exchanges(reading)[list(known)])
        labels += known.values()
    weights = Ridge(5).fit(vstack(rows), labels).coef_.astype(np.float32)
    path = str(files("story2vec.characters.relations") / "tone.npz")
    np.savez_compressed(path, keys=words.keys, idf=words.idf, weights=weights)


def model_without(training_set, left_out: set[str]) -> RelationModel:
    """The default, with an encoder that has not learned from some films."""
    from story2vec.encoder.training import fit_encoder

    dataset, settings = training_set
    kept = [example for example in dataset.examples if example.id not in left_out]
    encoder = fit_encoder(dataset._replace(examples=kept), replace(settings, held_out=0))

    class HeldOut(RelationModel):
        def observe(self, script):
            return Conduct(script, self.lexicon, encoder)

    return HeldOut()


def show_rules(sets: dict[str, list[LabelledStory]], model: RelationModel) -> None:
    """Each rule's weight, and its AUC alone."""
    trial, columns = RelationModel(), []
    for stories in sets.values():
        observed = [model.observe(story.script) for story in stories]
        columns.append(column := [])
        for kept in [*([rule] for rule in EVIDENCE), [rule for rule in EVIDENCE if rule != "parts"]]:
            trial.weights_ = {rule: model.weights_[rule] * (rule in kept) for rule in EVIDENCE}
            judged = [trial.judge(story.script, seen) for story, seen in zip(stories, observed, strict=True)]
            column.append(agreement("", verdicts(stories, judged)).auc)
    rules = [*((rule, model.weights_[rule]) for rule in EVIDENCE), ("all but parts", None)]
    print_table(["rule", "weight", *sets], [(*r, *aucs) for r, *aucs in zip(rules, *columns, strict=True)], "\nRules")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--published", action="store_true")
    parser.add_argument("--write-weights", action="store_true")
    options = parser.parse_args()
    data = options.data
    sets = {"Films, model-labelled": labelled_films(data), "Unseen plays, model-labelled": unseen_plays(data)}
    crowd = labelled_plays(data, "html")

    if options.published:
        models = {method: RelationModel(method) for method in ("random-indexing", "markov-logic")}
    else:
        learning = pairs_from_parts(data, fold=1)
        left_out = {story.script.id for story in learning + sets["Films, model-labelled"]}
        default = model_without(parts.read_training_set(data), left_out)
        if options.write_weights:
            others = (story for fold in range(parts.FOLDS) if fold != 1 for story in pairs_from_parts(data, fold))
            write_tone(story for story in others if story.script.id not in left_out)
            default.fit(learning + crowd).save(str(files("story2vec.characters.relations") / "conduct.json"))
        show_rules(sets, default)
        models = {"conduct": default}

    for title, stories in sets.items():
        compare(title, stories, models)
    compare("Shakespeare, by the crowd", crowd, models, learn="markov-logic" if options.published else "")
    dialogues = (data / "relations" / f"dialogre-{part}.json" for part in ("train", "dev"))
    compare("DialogRE, train and dev", [story for part in dialogues for story in labelled_dialogues(part)], models)


if __name__ == "__main__":
    main()
