"""Score the screenplay reader against MovieParse's line labels: python benchmarks/line_labels.py $DATA [--errors]

Every second script, in alphabetical order, was held out while the rules were written. Lines on which the annotators
had no majority are left out. Intervals come from resampling scripts.
"""

import csv
import sys
from pathlib import Path

import numpy as np

from story2vec.files.text import read_text
from story2vec.readers import elements, read_script
from story2vec.readers.screenplay.line_kinds import label_lines
from story2vec.readers.screenplay.lines import split_lines

LABELS = {elements.HEADING: "S", elements.CUE: "C", elements.DIALOGUE: "D", elements.ACTION: "N"}
ROWS = ("headings", "cues", "dialogue", "action", "headings in the Script", "cues in the Script")


def tally(truth, found):
    return len(truth & found), len(truth) + len(found)


def tallies(path, show_errors):
    with path.with_suffix(".csv").open(newline="") as file:
        rows = {int(row["line"]): row for row in csv.DictReader(file) if row["label"] not in "?O"}
    # A parenthetical is part of its speech.
    truth = {line: row["label"].replace("E", "D") for line, row in rows.items()}
    labelled = label_lines(split_lines(read_text(path)))
    found = dict(zip(labelled.body.lines.number.tolist(), map(LABELS.get, labelled.kinds), strict=True))
    for line, label in truth.items():
        if show_errors and found.get(line) != label and label in LABELS.values():
            print(f"{path.stem[:12]}:{line} {label} read as {found.get(line)}: {rows[line]['text']}")

    def lines(labels, label):
        return {line for line in truth if labels.get(line) == label}

    script = read_script(path)
    return [
        *(tally(lines(truth, label), lines(found, label)) for label in "SCDN"),
        tally(lines(truth, "S"), {scene.line for scene in script.scenes} & truth.keys()),
        tally(lines(truth, "C"), {speech.line for speech in script.speeches()} & truth.keys()),
    ]


def f1(counts):
    totals = counts.sum(axis=0)
    return 2 * totals[:, 0] / totals[:, 1]


def main():
    paths = sorted(Path(sys.argv[1], "line-labels").glob("*.txt"))
    counts = np.array([tallies(path, "--errors" in sys.argv and n % 2 == 0) for n, path in enumerate(paths)])
    random = np.random.default_rng(0)
    for name, part in (("development", counts[::2]), ("held out", counts[1::2]), ("all", counts)):
        low, high = np.percentile([f1(random.choice(part, len(part))) for _ in range(1000)], [2.5, 97.5], axis=0)
        print(f"{name}, {len(part)} scripts")
        for row in zip(ROWS, f1(part), low, high, strict=True):
            print("  {:24}F1 {:.3f} ({:.3f} to {:.3f})".format(*row))


if __name__ == "__main__":
    main()
