"""How many scenes `diff` traces through known revisions: python benchmarks/drafts.py $DATA [--tuning]

Each script is revised at random, written as Fountain and read again. Settings were chosen on the `--tuning` scripts.
"""

import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from story2vec import diff, read_script
from story2vec.errors import FileError

NEW_NAME = "Zebulon"
REVISIONS = {
    "light": {"cut": 0.1, "added": 0.05, "moved": 0.05, "edited": 0.3, "rate": 0.15},
    "heavy": {"cut": 0.2, "added": 0.15, "moved": 0.2, "edited": 1.0, "rate": 0.3},
    "afresh": {"cut": 0.2, "added": 0.15, "moved": 0.1, "edited": 1.0, "rate": 0.6},
    "reversed": {"cut": 0.1, "added": 0.05, "moved": 0.0, "edited": 0.3, "rate": 0.15, "step": -1},
}


def edit(scene, rate, vocabulary, random):
    """Drop that share of the speeches and directions, replace that share of the other words, and perhaps retitle."""

    def reworded(part):
        words = [
            vocabulary[random.integers(len(vocabulary))] if random.random() < rate else w for w in part.text.split()
        ]
        return part._replace(text=" ".join(words))

    def kept(parts):
        return tuple(reworded(part) for part in [p for p in parts if random.random() > rate] or parts[:1])

    heading = f"INT. {' '.join(random.choice(vocabulary, 2)).upper()}" if random.random() < rate / 2 else scene.heading
    return scene._replace(heading=heading, speeches=kept(scene.speeches), directions=kept(scene.directions))


def revise(script, donor, random, cut, added, moved, edited, rate, step=1):
    """(number in the script or None, scene) for each scene of a new draft. Added scenes get the script's own cast."""
    vocabulary = re.findall(r"\b[a-z]+\b", " ".join(speech.text for speech in script.speeches()))
    scenes = [(n, scene) for n, scene in enumerate(script.scenes, 1) if random.random() > cut or len(script.scenes) < 3]
    scenes = [(n, edit(scene, rate, vocabulary, random) if random.random() < edited else scene) for n, scene in scenes]
    for _ in range(round(moved * len(scenes) / 2)):
        start = random.integers(len(scenes))
        block = [scenes.pop(start) for _ in scenes[start : start + random.integers(1, 4)]]
        place = random.integers(len(scenes) + 1)
        scenes[place:place] = block
    cast = list(script.cast())[:5]
    for n in random.permutation(len(donor.scenes))[: round(added * len(scenes))]:
        scene = donor.scenes[n]
        speeches = tuple(s._replace(speaker=str(random.choice(cast)), co_speakers=()) for s in scene.speeches)
        scenes.insert(random.integers(len(scenes) + 1), (None, scene._replace(speeches=speeches)))
    return scenes[::step]


def as_fountain(scenes, lead):
    lines = []
    for scene in scenes:
        lines.append("." + (re.sub(r"^\W+", "", scene.heading) or "OPENING"))
        parts = [(min(d.position, len(scene.speeches)), 0, f"!{d.text}") for d in scene.directions]
        parts += [(n, 1, f"@{s.speaker}\n{s.text or '...'}") for n, s in enumerate(scene.speeches)]
        lines += [text for *_, text in sorted(parts, key=lambda part: part[:2])]
    text = re.sub(r"/\*|\[\[", "", "\n\n".join(lines))
    name = re.compile(rf"(?<!\w)(?:{re.escape(lead)}|{re.escape(lead.title())})(?!\w)")
    return name.sub(lambda found: NEW_NAME.upper() if found[0].isupper() else NEW_NAME, text)


def trial(script, donor, revision, random, folder):
    """(scenes traced, scenes, lead's rename found, other renames, seconds), or None if Fountain lost a scene."""
    numbers, scenes = zip(*revise(script, donor, random, **revision), strict=True)
    lead, path = next(iter(script.cast())), Path(folder, "revised.fountain")
    path.write_text(as_fountain(scenes, lead), encoding="utf-8")
    if len((revised := read_script(path)).scenes) != len(scenes):
        return None
    start = time.process_time()
    found = diff(script, revised)
    seconds = time.process_time() - start
    truth = {(a, b) for b, a in enumerate(numbers, 1)}
    truth |= {(a, None) for a in range(1, len(script.scenes) + 1) if a not in numbers}
    renames = [own for own in found.characters if own.status == "renamed" and NEW_NAME.upper() not in own.b.upper()]
    is_found = any(own.a == lead and NEW_NAME.upper() in (own.b or "").upper() for own in found.characters)
    return len(truth & {(row.a, row.b) for row in found.scenes}), len(truth), is_found, len(renames), seconds


def report(what, scripts, donors, folder):
    for name, revision in REVISIONS.items():
        random = np.random.default_rng(0)
        trials = [
            trial(script, donor, revision, random, folder) for script, donor in zip(scripts, donors, strict=False)
        ]
        traced, scenes, leads, others, seconds = np.array([own for own in trials if own]).T
        samples = random.integers(len(traced), size=(2000, len(traced)))
        low, high = np.percentile(traced[samples].sum(axis=1) / scenes[samples].sum(axis=1), [2.5, 97.5])
        print(
            f"{what}, {name}: {traced.sum() / scenes.sum():.1%} [{low:.1%}, {high:.1%}] of {scenes.sum():,.0f} scenes, "
            f"worst {(traced / scenes).min():.1%}; lead's rename {leads.sum():.0f} of {len(leads)}, "
            f"{others.sum():.0f} other renames; median {np.median(seconds):.2f} s; {trials.count(None)} not written"
        )


def readable(paths):
    for path in paths:
        try:
            yield read_script(path)
        except FileError:
            continue


def main(data, is_tuning):
    films = list(
        readable(sorted(data.glob("movies/*"))[3::100] if is_tuning else sorted(data.glob("movies/*"))[11::20])
    )
    same = sorted(data.glob("formats/same-script/*"))
    with TemporaryDirectory() as folder:
        report("Films", films, films[1:] + films[:1], folder)
        if is_tuning:
            return
        report("PDF and Final Draft", list(readable(p for p in same if p.suffix != ".fountain")), films, folder)
        plays = list(readable(sorted(data.glob("plays/german-tei/*.xml"))[::40]))
        report("German plays", plays, plays[1:] + plays[:1], folder)
    for fountain in (path for path in same if path.suffix == ".fountain"):
        for other in (fountain.with_suffix(".fdx"), fountain.with_suffix(".pdf")):
            found = diff(fountain, other)
            lost = sum(scene.status in ("added", "cut", "moved") for scene in found.scenes)
            kept = found.words_kept / (found.words_kept + found.words_cut)
            print(
                f"{fountain.name} to {other.suffix}: {lost} of {len(found.scenes)} untraced, {kept:.1%} of words kept"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--tuning" in sys.argv)
