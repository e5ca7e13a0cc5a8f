"""Whole commands beside the off-the-shelf pipeline: python benchmarks/whole_process.py $DATA [RUNS]

Every run starts with an empty cache, and the commands take turns so that a noisy machine slows all alike.
"""

import os
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

STORY2VEC = [sys.executable, "-m", "story2vec"]


def run(*command, cache, memory=False):
    """Wall seconds and, if asked, the peak megabytes of the process and its workers together."""
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while memory and process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_info().rss for each in [parent, *parent.children()]))
        time.sleep(0.05)
    if process.wait():
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, peak / 1e6


def main(data, runs=3):
    films = sorted((Path(data) / "movies").iterdir())
    half, unseen = films[::2], films[1]
    with TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        (scratch / "half").mkdir()
        for film in half:
            (scratch / "half" / film.name).symlink_to(film.resolve())
        unified, default = scratch / "unified", scratch / "default"
        train = [*STORY2VEC, "train", "--metadata", Path(data) / "films.csv", "--out"]
        commands = {
            f"baseline, {len(half)} films": [sys.executable, Path(__file__).with_name("baseline.py"), scratch / "half"],
            f"unified, {len(half)} films": [*train, unified, scratch / "half", "model=unified", "model.epochs=5"],
            f"unified, {len(films)} films": [*train, unified, films[0].parent, "model=unified", "model.epochs=5"],
            f"default, {len(films)} films": [*train, default, films[0].parent],
            "import gensim": [sys.executable, "-c", "import gensim"],
            "--help": [*STORY2VEC, "--help"],
            "similar, a title": [*STORY2VEC, "similar", default, "the matrix"],
            "similar, a file, default": [*STORY2VEC, "similar", default, unseen],
            "similar, a file, unified": [*STORY2VEC, "similar", unified, unseen],
        }
        measured = defaultdict(list)
        for turn in range(int(runs)):
            for number, (name, command) in enumerate(commands.items()):
                measured[name].append(run(*command, cache=scratch / f"{turn}-{number}", memory="films" in name))
            name = f"default, {len(films)} films"
            measured[f"{name}, cached"].append(run(*commands[name], cache=scratch / f"{turn}-3", memory=True))
    for name, results in measured.items():
        seconds, megabytes = zip(*results, strict=True)
        memory = f"{max(megabytes):6.0f} MB" if max(megabytes) else ""
        print(f"{name:32} {median(seconds):6.2f} s  ({min(seconds):.2f} to {max(seconds):.2f}) {memory}")


if __name__ == "__main__":
    main(*sys.argv[1:])
