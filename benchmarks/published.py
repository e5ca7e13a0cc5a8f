"""The published models against human ratings: python benchmarks/published.py $DATA

On all the films, and on those of the paper, among which only MovieLens has enough pairs.
"""

import csv
import sys
from pathlib import Path

from story2vec import evaluate, train
from story2vec.cli.evaluate import figure
from story2vec.models.published.view import VARIANTS
from story2vec.progress import log


def table(scripts, ratings, metadata, *settings):
    rows = {}
    for variant in VARIANTS:
        index = train(scripts, *settings, f"model={variant}", metadata=metadata)
        for result in evaluate(index, ratings, baselines=variant == VARIANTS[-1]):
            rows.setdefault(variant if result.method == "model" else result.method, []).append(result)
    print(f"\n{len(index)} films {' '.join(settings)}; pairs:", [result.pairs for result in rows[variant]])
    for method, results in rows.items():
        agreement = [figure(result, "auc") or figure(result, "spearman") for result in results]
        errors = [figure(result, "mae") for result in results]
        print(f"| `{method}` |", " | ".join(agreement + errors), "|")


if __name__ == "__main__":
    log.setLevel("ERROR")
    data = Path(sys.argv[1])
    sets = [data / "ratings" / f"{name}.csv" for name in ("more-like-this", "soft-attributes", "movielens")]
    table(data / "movies", sets, data / "films.csv")
    films = csv.DictReader((data / "films.csv").read_text(encoding="utf-8").splitlines())
    in_paper = [data / "movies" / film["file"] for film in films if film["in_paper"] == "True"]
    table(in_paper, sets[-1], data / "films.csv", "experiment=paper")
