"""Whole commands beside what a user would write instead: python benchmarks/whole_process.py $DATA [RUNS]

Every run starts with an empty cache, and the commands take turns so that a noisy machine slows all alike. The
Story2Vec baseline takes a minute, so it runs in every other turn. Three turns take about four minutes.
"""

import compileall
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import story2vec

HERE = Path(__file__).parent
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
        with suppress(subprocess.TimeoutExpired):
            process.wait(min(0.25, 0.02 + (time.perf_counter() - start) / 10))  # Looking takes time from the workers.
    if process.wait():
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, peak / 1e6


def compile_source():
    """pip does this for an installed package, such as the baselines' libraries, but not for a checkout."""
    compileall.compile_dir(Path(story2vec.__file__).parent, quiet=1)


def main(data, runs=3):
    films = sorted((Path(data) / "movies").iterdir())
    with TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        half, whole, draft = scratch / "half", films[0].parent, shutil.copy(films[1], scratch / "draft.txt")
        half.mkdir()
        for film in films[::2]:
            (half / film.name).symlink_to(film.resolve())
        unified = [*STORY2VEC, "train", "--out", scratch / "unified", "model=unified", "model.epochs=5"]
        default = [*STORY2VEC, "train", "--out", scratch / "default", whole]
        commands = {
            "baseline.py, half the films": [sys.executable, HERE / "baseline.py", half],
            "unified, half the films": [*unified, half],
            "unified, half the films, no parts": [*unified, half, "encoder=null"],
            "baseline_lsa.py, all films": [sys.executable, HERE / "baseline_lsa.py", whole],
            "default, all films": default,
            "default, all films, cached": default,
            "import gensim": [sys.executable, "-c", "import gensim"],
            "similar en-films, a file": [*STORY2VEC, "similar", "en-films", draft],
            "similar en-films, a title": [*STORY2VEC, "similar", "en-films", "the matrix"],
            "similar, a file, unified": [*STORY2VEC, "similar", scratch / "unified", draft],
            "--help": [*STORY2VEC, "--help"],
        }
        compile_source()
        for command in (unified, default[:-1]):
            run(*command, *films[:9], cache=scratch / "warm")  # compiles the kernels, if nothing has yet
        seconds, megabytes = defaultdict(list), defaultdict(float)
        for turn in range(int(runs)):
            for name, command in commands.items():
                if not (name.startswith("baseline.py") and turn % 2):
                    cache = scratch / f"{turn} {name.removesuffix(', cached')}"
                    wall, peak = run(*command, cache=cache, memory=" films" in name)
                    seconds[name].append(wall)
                    megabytes[name] = max(megabytes[name], peak)
    for name, times in seconds.items():
        memory = f"{megabytes[name]:6.0f} MB" if megabytes[name] else ""
        print(f"{name:34} {median(times):6.2f} s  ({min(times):.2f} to {max(times):.2f}) {memory}")

    def ratio(one, other):
        return median(seconds[one]) / median(seconds[other])

    by_unified = ratio("baseline.py, half the films", "unified, half the films")
    by_default = ratio("baseline_lsa.py, all films", "default, all films")
    print(f"\nunified, {len(films[::2])} films: {by_unified:.2f} times as fast as baseline.py")
    print(f"default, {len(films)} films: {by_default:.2f} times as fast as baseline_lsa.py")
    print(f"a query for a file: {ratio('similar en-films, a file', 'import gensim'):.2f} of the time to import gensim")


if __name__ == "__main__":
    main(*sys.argv[1:])
