"""Where the weights of gender's signs come from, and how often gender is right.

python benchmarks/gender.py DATA                    measure the shipped weights
python benchmarks/gender.py DATA --write-weights    fit them again first

The weights learn from the scripts alone. A character's label is a title in their cue, or else what the scripts show of
others with the same name. Polygraph's labels and the Folger headers only measure.
"""

import argparse
import json
import zlib
from collections import Counter, defaultdict
from importlib.resources import files
from pathlib import Path

import numpy as np
from parts import mean_by_film
from scipy.optimize import minimize
from scipy.special import expit

from story2vec.cli.output import print_table
from story2vec.encoder.gender import IN_NAMES, KINDS, Signs, gender_log_odds
from story2vec.encoder.reading import Reading
from story2vec.encoder.referents import PLACES
from story2vec.errors import FileError
from story2vec.files.tables import read_table
from story2vec.readers import find_scripts, read_script

SEEDS = {"in the cue": ("title", "noun"), "action, first after the only name": ("possessive", "reflexive")}
MIN_NAMESAKES, MIN_AGREEMENT, PENALTY = 3, 0.7, 1.5
LABEL_NOISE = 0.01
"""Some Sams are women. A loss that expects no wrong label would shrink every weight to excuse them."""
LABEL_LENGTH = 15
"""Polygraph cuts its names short."""


def readings(folder: Path):
    for path in find_scripts(folder):
        try:
            script = read_script(path)
        except FileError:
            continue
        yield script, Reading(script)


def logistic_weights(signed: np.ndarray, offsets: np.ndarray | float = 0) -> np.ndarray:
    """Weights that are not negative, for rows of evidence that are multiplied by their labels."""

    def loss(weights):
        chance = expit(signed @ weights + offsets)
        seen = LABEL_NOISE + (1 - 2 * LABEL_NOISE) * chance
        gradient = 2 * PENALTY * weights - signed.T @ ((1 - 2 * LABEL_NOISE) * chance * (1 - chance) / seen)
        return PENALTY * weights @ weights - np.log(seen).sum(), gradient

    return minimize(loss, np.full(signed.shape[1], 0.1), jac=True, bounds=[(0, None)] * signed.shape[1]).x


def fit_weights(names: list[str], signs: list[Signs]) -> np.ndarray:
    """Self-training: label by namesakes, fit the weights, and judge everyone again."""
    evidence = np.vstack([own.evidence() for own in signs])
    in_cue = np.sign(evidence[:, : len(KINDS)].sum(axis=1))
    verdicts = np.sign(evidence @ [kind in SEEDS.get(place, ()) for place in PLACES for kind in KINDS])
    name = np.unique(names, return_inverse=True)[1]
    for _ in range(3):
        votes, voters = (np.bincount(name, values)[name] - values for values in (verdicts, np.abs(verdicts)))
        agreed = (voters >= MIN_NAMESAKES) & (np.abs(votes) >= MIN_AGREEMENT * voters)
        labels = np.where(in_cue, in_cue, np.sign(votes) * agreed)
        signed = (evidence * labels[:, None])[labels != 0]
        # A cue's title is also a label, and would leave the text nothing to learn from those characters.
        weights = np.zeros(len(IN_NAMES))
        weights[~IN_NAMES] = logistic_weights(signed[:, ~IN_NAMES])
        weights[IN_NAMES] = logistic_weights(signed[:, IN_NAMES], signed @ weights)
        verdicts = np.sign(odds := evidence @ weights) * (np.abs(odds) > 1)
        evidence = np.vstack([own.refined_evidence(weights) for own in signs])
    return weights


def polygraph_label(labels: dict[str, str], name: str) -> str | None:
    name = name.lower()
    found = {gender for own, gender in labels.items() if own == name[:LABEL_LENGTH].strip()}
    found = found or {gender for own, gender in labels.items() if name in own.split()}
    return {"f": "female", "m": "male"}.get(found.pop()) if len(found) == 1 else None


def row(title: str, stories: list[list[tuple[str | None, str]]]) -> tuple:
    """Each story is its (answer, label) pairs."""
    counts = Counter(answer for story in stories for answer, _ in story)
    subsets = [
        [[a == b for a, b in story if sex in (None, b)] for story in stories] for sex in (None, "female", "male")
    ]
    return title, counts.total(), *map(mean_by_film, subsets), counts[None] / counts.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write-weights", action="store_true")
    options = parser.parse_args()
    films = {script.id: reading for script, reading in readings(options.data / "movies") if reading.size}
    if options.write_weights:
        weights = fit_weights([name for own in films.values() for name in own.names], list(map(Signs, films.values())))
        table = zip(PLACES, weights.round(2).reshape(len(PLACES), -1).tolist(), strict=True)
        lines = [f"  {json.dumps(place)}: {json.dumps(dict(zip(KINDS, own, strict=True)))}" for place, own in table]
        Path(str(files("story2vec.encoder") / "gender.json")).write_text("{\n" + ",\n".join(lines) + "\n}\n")

    labels: dict[str, dict[str, str]] = defaultdict(dict)
    columns = dict.fromkeys(["id", "character", "gender"], ())
    for _, cells in read_table(options.data / "references" / "genders.csv", columns).rows:
        labels[cells["id"]][cells["character"]] = cells["gender"]
    judged = {
        id: [
            (answer, label)
            for name, answer in zip(reading.names, gender_log_odds(reading).genders(), strict=True)
            if (label := polygraph_label(labels[id], name))
        ]
        for id, reading in films.items()
        if id in labels
    }
    plays = [
        [(answer, stated[name]) for name, answer in zip(own.names, answers, strict=True) if name in stated]
        for script, own in readings(options.data / "plays" / "shakespeare-tei")
        if (stated := dict(script.sexes)) and (answers := gender_log_odds(own).genders())
    ]
    rows = [
        row("films", list(judged.values())),
        row("the fifth set aside", [own for id, own in judged.items() if zlib.crc32(id.encode()) % 5 == 0]),
        row("Shakespeare, without the headers", plays),
    ]
    print_table(["stories", "characters", "right", "women", "men", "no answer"], rows)


if __name__ == "__main__":
    main()
