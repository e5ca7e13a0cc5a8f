"""Every command on a small and a large input: python benchmarks/commands.py $DATA

"Process" is the whole command. "Call" repeats it in this process, which leaves out start-up, as Python users see it.
"""

import contextlib
import io
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from whole_process import STORY2VEC, run

from story2vec.cli import app
from story2vec.progress import log

DEMO = Path(__file__).resolve().parent.parent / "data"
COMMANDS = [
    "train {corpus} --metadata {metadata} --out model cache=false",
    "similar model {a}",
    "compare model {a} {script}",
    "characters model {a}",
    "scenes model {a}",
    "score model {ratings} --out scores.csv",
    "embed model {corpus} --out unseen.csv",
    "export model --out vectors.csv",
    "evaluate model {ratings}",
    "explore model --out page.html",
    "add model {script}",
    "sweep {corpus} --ratings {ratings} model=flow,denouement cache=false",
    "parse {script}",
    "parse {corpus}",
    "network {script} --out edges.csv",
    "parties {play}",
    "relations {play}",
    "extraction simulate {interactions}",
    "extraction compare {interactions} {series}",
]


def inputs(data):
    small = {"corpus": "scripts", "metadata": "metadata.csv", "ratings": "ratings.csv"}
    small |= {"script": "drafts/salvage-rights.fountain", "play": "plays/the-ferry-bell.txt"}
    small |= {"interactions": "series/interactions.txt", "series": "series/lost-property.csv"}
    large = {"corpus": "movies", "metadata": "films.csv", "ratings": "ratings/movielens.csv"}
    large |= {"script": "formats/pdf/word-12-monkeys.pdf", "play": "plays/shakespeare-tei/richard-iii.xml"}
    large |= {"interactions": "friends/manual-interactions.txt", "series": "friends/html"}
    return [
        {name: folder / path for name, path in paths.items()} | {"a": story}
        for folder, paths, story in ((DEMO, small, "cold-orbit"), (data, large, "Jaws"))
    ]


def call(arguments):
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        app(arguments, result_action="return_value")
    return time.perf_counter() - start


if __name__ == "__main__":
    log.setLevel("ERROR")
    sizes = inputs(Path(sys.argv[1]).resolve())
    rows = {command: [] for command in COMMANDS}
    for names in sizes:
        with TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = scratch
            for folder, measure in (("process", lambda a, s=scratch: run(*STORY2VEC, *a, cache=s)[0]), ("call", call)):
                Path(scratch, folder).mkdir()
                with contextlib.chdir(Path(scratch, folder)):
                    for command, times in rows.items():
                        times.append(measure([word.format(**names) for word in command.split()]))
    print("| Command | Small: process | call | Large: process | call |")
    for command, times in rows.items():
        print(f"| {command} |", " | ".join(f"{seconds:.2f}" for seconds in times), "|")
