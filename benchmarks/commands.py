"""The main commands on inputs of three sizes: python benchmarks/commands.py $DATA [small] [usual] [tenfold]

The small inputs are the demo's, and the usual ones are the IMSDb films and a feature's screenplay. The tenfold corpus
has ten copies of each film, each with another tenth of its paragraphs dropped, and takes 2.5 GB in the temporary
folder. The tenfold script is ten screenplays end to end.

Each command runs as a process, and the cache starts empty. Except at tenfold size, it is then called in this process,
which leaves out the start-up, as Python users see it.
"""

import contextlib
import io
import os
import shlex
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from whole_process import STORY2VEC, compile_source, run

from story2vec.cli import app
from story2vec.files.text import read_text
from story2vec.progress import log

DEMO = Path(__file__).resolve().parent.parent / "data"
COPIES = 10
COMMANDS = [
    "train {corpus} --metadata {metadata} --out model",
    "train {corpus} --metadata {metadata} --ratings {ratings} --labels {labels} --out labelled",
    "train {corpus} --metadata {metadata} --interactions {log} --out shop",
    "train {corpus} --metadata {metadata} --align model --out aligned",
    "train {corpus} --out unified model=unified model.epochs=5",
    "similar model {story}",
    "similar model {script} --where year>=1990",
    "similar model --text 'a shark terrorises a beach town, and the crew of a ship hunt it'",
    "similar model --all --out neighbours.csv",
    "compare model {story} {script}",
    "characters model {story}",
    "scenes model {story}",
    "score model {ratings} --out scores.csv",
    "embed model {corpus} --out unseen.csv",
    "export model --out vectors.csv",
    "evaluate model {ratings}",
    "evaluate shop --interactions {log}",
    "explore model --out page.html",
    "add model {script}",
    "add model {script} --replace",
    "remove model {story}",
    "parse {corpus}",
    "describe {corpus} --out table.csv",
    "parse {script}",
    "describe {script}",
    "describe {script} --out report.html",
    "diff {script} {revision}",
    "network {script} --out edges.csv",
    "parties {script}",
    "relations {script}",
]


def small(data, folder):
    names = {"corpus": "scripts", "metadata": "metadata.csv", "ratings": "ratings.csv", "log": "interactions.csv"}
    names["script"] = "drafts/salvage-rights.fountain"
    inputs = {name: DEMO / path for name, path in names.items()}
    # The demo has no labels of its own, so its years stand in.
    pd.read_csv(inputs["metadata"])[["file", "year"]].set_axis(["id", "era"], axis=1).to_csv(
        folder / "labels.csv", index=False
    )
    return inputs | {"labels": folder / "labels.csv", "story": "cold-orbit"}


def usual(data, folder):
    names = {"corpus": "movies", "metadata": "films.csv", "ratings": "ratings/movielens.csv"}
    names |= {"labels": "descriptions/films.csv", "log": "references/interactions.csv"}
    return {name: data / path for name, path in names.items()} | {"script": unseen_drafts(data)[0], "story": "Jaws"}


def tenfold(data, folder):
    inputs, random = usual(data, folder), np.random.default_rng(0)
    suffixes = ["", *(f"-copy{number}" for number in range(1, COPIES))]
    (folder / "corpus").mkdir()
    for film in sorted(inputs["corpus"].iterdir()):
        text = read_text(film)
        for suffix in suffixes:
            (folder / "corpus" / f"{film.stem}{suffix}.txt").write_text(shortened(text, random), encoding="utf-8")
    for name, columns in {
        "metadata": ["file"],
        "labels": ["id"],
        "ratings": ["a", "b"],
        "log": ["user", "item"],
    }.items():
        table = pd.read_csv(inputs[name], dtype=str)
        ids = table[columns].apply(lambda column: column.str.removesuffix(".txt"))
        pd.concat(table.assign(**ids + suffix) for suffix in suffixes).to_csv(folder / f"{name}.csv", index=False)
        inputs[name] = folder / f"{name}.csv"
    (folder / "long.txt").write_text("\n\n".join(map(read_text, unseen_drafts(data)[:COPIES])), encoding="utf-8")
    return inputs | {"corpus": folder / "corpus", "script": folder / "long.txt"}


def unseen_drafts(data):
    return sorted((data / "drafts" / "scripts").glob("*.txt"))


def shortened(text, random):
    paragraphs = np.array(text.split("\n\n"), object)
    return "\n\n".join(paragraphs[random.random(len(paragraphs)) > 0.1])


def as_process(arguments):
    seconds, megabytes = run(*STORY2VEC, *arguments, cache=Path.cwd() / "cache", memory=True)
    return f"{seconds:.2f} s, {megabytes:.0f} MB"


def as_call(arguments):
    os.environ["XDG_CACHE_HOME"] = str(Path.cwd() / "cache")
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        app(arguments, result_action="return_value")
    return f"{time.perf_counter() - start:.2f} s"


def main(data, *sizes):
    log.setLevel("ERROR")
    compile_source()
    for make_inputs in (make for make in (small, usual, tenfold) if make.__name__ in sizes or not sizes):
        with TemporaryDirectory() as scratch:
            inputs = make_inputs(Path(data).resolve(), Path(scratch))
            revision = Path(scratch, f"revision{inputs['script'].suffix}")
            revision.write_text(shortened(read_text(inputs["script"]), np.random.default_rng(1)), encoding="utf-8")
            for measure in [as_process] if make_inputs is tenfold else [as_process, as_call]:
                Path(scratch, measure.__name__).mkdir()
                with contextlib.chdir(Path(scratch, measure.__name__)):
                    for command in COMMANDS:
                        cost = measure([word.format(**inputs, revision=revision) for word in shlex.split(command)])
                        print(f"{make_inputs.__name__:8} {measure.__name__:11} {cost:>18}  {command}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
