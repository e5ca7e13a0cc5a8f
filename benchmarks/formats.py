"""How right and how fast the readers of plays, transcripts and tables are: python benchmarks/formats.py $DATA"""

import re
import sys
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

import numpy as np

from story2vec.errors import FileError
from story2vec.files.text import read_text
from story2vec.readers import read_script, read_scripts
from story2vec.readers.drafting import count_speeches
from story2vec.readers.scene_inference import scene_starts

TOLERANCE = 2
"""An inferred scene start is right if a marked one is within this many speeches."""


def timed(what, read, paths):
    start = time.process_time()
    results = [read(path) for path in paths]
    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    print(f"{what}: {len(paths)} files, {megabytes:.0f} MB, {time.process_time() - start:.2f} s of CPU")
    return results


def check_tei(paths):
    whole, by_character, attributed = 0, 0, 0
    for path, script in zip(paths, timed("TEI", read_script, paths), strict=True):
        tags = re.findall(r"<sp(?:\s[^>]*)?>", path.read_text(encoding="utf-8"))
        whole += count_speeches(script) == len(tags)
        if all("who=" in tag for tag in tags):
            ids = Counter(id for tag in tags for id in set(re.search(r'who="([^"]*)', tag)[1].split()))
            attributed += 1
            by_character += sorted(ids.values()) == sorted(script.cast().values())
    print(f"  a speech for every <sp>: {whole} of {len(paths)}")
    print(f"  every character's count right: {by_character} of the {attributed} in which every <sp> has who=")


def check_friends(data):
    (episodes,) = timed("Friends table", read_scripts, [data / "friends" / "lines.csv"])
    counts = {script.id.removeprefix("lines-s").replace("e", ""): count_speeches(script) for script in episodes}
    pages = timed("Friends pages", read_script, sorted(data.glob("friends/html/*.html")))
    errors = np.array([abs(count_speeches(page) / counts[page.id] - 1) for page in pages if page.id in counts])
    print(f"  speech count within 2% of the table's: {(errors <= 0.02).sum()} of {len(errors)} with the same number")
    return episodes


def f1(found, marked):
    unmatched = set(marked)
    for start in found:
        unmatched.discard(min(unmatched & set(range(start - TOLERANCE, start + TOLERANCE + 1)), default=None))
    return 2 * (len(marked) - len(unmatched)) / max(len(found) + len(marked), 1)


def check_inference(what, scripts):
    """Hide the marked scenes and infer them. The baseline cuts evenly, and is told how many scenes there are."""
    scores = []
    for script in scripts:
        *marked, total = accumulate(len(scene.speeches) for scene in script.scenes if scene.speeches)
        found = scene_starts([speech.speaker for speech in script.speeches()])[1:]
        even = [round(total * n / (len(marked) + 1)) for n in range(1, len(marked) + 1)]
        scores.append((f1(found, marked), f1(even, marked), (len(found) + 1) / (len(marked) + 1)))
    (ours, baseline, _), margin = np.mean(scores, axis=0), 1.96 * np.std(scores, axis=0) / len(scores) ** 0.5
    print(
        f"Scene starts, {len(scripts)} {what}: F1 {ours:.2f} ± {margin[0]:.2f}, even cuts {baseline:.2f} ± "
        f"{margin[1]:.2f}, median {np.median(scores, axis=0)[2]:.1f} scenes for each marked one"
    )


def films_with_scenes(paths):
    for path in paths:
        try:
            script = read_script(path)
        except FileError:
            continue
        if count_speeches(script) >= 100 and not any("inferred" in note for note in script.notes):
            yield script


def main(data):
    films = sorted(data.glob("movies/*"))
    timed("Decoding", lambda path: len(read_text(path)), films)
    check_tei(sorted(data.glob("plays/*-tei/*.xml")))
    plays = timed("MIT Shakespeare", read_script, sorted(data.glob("plays/shakespeare-html/*.html")))
    hamlet = next(play for play in plays if play.id == "hamlet")
    print(f"  Hamlet: {count_speeches(hamlet)} speeches, {len(hamlet.cast())} speakers")
    episodes = check_friends(data)
    # The two costs were chosen on seasons 1 to 5, every hundredth film and every fifth Shakespeare play.
    check_inference("episodes of seasons 6 to 10", [script for script in episodes if script.id >= "lines-s06"])
    check_inference("films", list(films_with_scenes(films[5::10])))
    shakespeare = sorted(data.glob("plays/shakespeare-tei/*.xml"))
    check_inference("Shakespeare plays", [read_script(path) for n, path in enumerate(shakespeare) if n % 5])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
