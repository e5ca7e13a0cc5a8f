"""Speaker labels from text and from scripts: python benchmarks/speakers_text.py $DATA [--validation]

Seasons 1 to 8 of Friends are the examples, and 9 and 10 become subtitles. Intervals come from resampling episodes.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from speakers_material import LEADS, accuracy, friends, hits, label, lines_of, network_change, write_subtitles

from story2vec.characters.speakers import label_speakers
from story2vec.characters.speakers.examples import cue_sized


def report(name, right, truths, scored=None):
    scored = np.ones(len(truths), dtype=bool) if scored is None else np.asarray(scored)
    print(f"{name:52}", accuracy(right[scored], np.array([truth.episode for truth in truths])[scored]), flush=True)


def baselines(examples, truths):
    known, speakers = lines_of(examples, LEADS), np.array([truth.speaker for truth in truths])
    report("always the commonest speaker", speakers == Counter(t.speaker for t in known).most_common(1)[0][0], truths)
    model = make_pipeline(TfidfVectorizer(), LogisticRegression(max_iter=300))
    model.fit([line.text for line in known], [line.speaker for line in known])
    report("TF-IDF and logistic regression", model.predict([truth.text for truth in truths]) == speakers, truths)


def from_text(examples, episodes):
    truths = lines_of(episodes, LEADS)
    baselines(examples, truths)
    start = time.process_time()
    lines = label(truths, examples)
    print(f"{time.process_time() - start:.1f} s of CPU;", dict(Counter(line.source for line in lines)))
    report("the leads' lines in one file", hits(lines, truths), truths)
    for low, high in [(0, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1)]:
        band = [low <= line.confidence < high for line in lines]
        report(f"  with a confidence of {low} to {high}", hits(lines, truths), truths, band)
    print("  network:", network_change([line.speaker for line in lines], truths))
    print("  shuffled:", network_change(np.random.default_rng(0).permutation([t.speaker for t in truths]), truths))

    everyone = lines_of(episodes)
    right = hits(label(everyone, examples), everyone)
    report("everyone's lines, the leads scored", right, everyone, [truth.speaker in LEADS for truth in everyone])
    report("everyone's lines, all scored", right, everyone)
    pieces = [truth._replace(text=piece) for truth in truths for piece in cue_sized(truth.text, 70)]
    report("the leads' lines cut into cues of 70 letters", hits(label(pieces, examples), pieces), pieces)
    apart = [lines_of([episode], LEADS) for episode in episodes[::6]]
    right = np.concatenate([hits(label(episode, examples), episode) for episode in apart])
    report("every sixth episode, each in its own file", right, [truth for episode in apart for truth in episode])
    report(
        "  the same lines in the one file",
        hits(lines, truths),
        truths,
        [t.episode in {a[0].episode for a in apart} for t in truths],
    )


def with_corrections(examples, episodes):
    """A user checks the most doubtful tenth, corrects the wrong names, and labels the file again."""
    truths = lines_of(episodes, LEADS)
    with tempfile.TemporaryDirectory() as folder:
        first = label_speakers(write_subtitles(Path(folder, "cues.vtt"), truths), examples)
        checked = {line.cue for line in first.doubtful(len(truths) // 10)}
        first.save(draft := Path(folder, "draft.vtt"))
        blocks = draft.read_text(encoding="utf-8").split("\n\n")
        timed = [number for number, block in enumerate(blocks) if "-->" in block]
        for line in first.lines:
            if line.cue in checked:
                right = f"<v {truths[line.cue].speaker}>"
                blocks[timed[line.cue]] = blocks[timed[line.cue]].replace(f"<v {line.speaker}>", right)
        draft.write_text("\n\n".join(blocks), encoding="utf-8")
        second = label_speakers(draft, examples)
    unchecked = [cue not in checked for cue in range(len(truths))]
    report("the unchecked nine tenths, before corrections", hits(first.lines, truths), truths, unchecked)
    report("the unchecked nine tenths, after corrections", hits(second.lines, truths), truths, unchecked)
    print("  network:", network_change([line.speaker for line in second.lines], truths))


def from_script(episodes):
    """As between a script and its film, scenes move, speeches are cut, and words are dropped."""
    random = np.random.default_rng(0)
    for dropped in (0, 0.2):
        lines, truths = [], []
        for episode in episodes[::3]:
            order = random.permutation(len(episode.scenes))
            kept = [line for line in sorted(lines_of([episode]), key=lambda t: order[t.scene]) if random.random() > 0.1]
            texts = [" ".join(word for word in line.text.split() if random.random() >= dropped) for line in kept]
            cues = [t._replace(text=p) for t, text in zip(kept, texts, strict=True) for p in cue_sized(text, 70) if p]
            lines += label(cues, episode)
            truths += cues
        report(f"with the script, {dropped:.0%} of the words dropped", hits(lines, truths), truths)
        report("  found in it", hits(lines, truths), truths, [line.source == "script" for line in lines])
        print("  network:", network_change([line.speaker for line in lines], truths))


if __name__ == "__main__":
    examples, episodes = friends(Path(sys.argv[1]), "--validation" in sys.argv)
    from_text(examples, episodes)
    with_corrections(examples, episodes)
    from_script(episodes)
