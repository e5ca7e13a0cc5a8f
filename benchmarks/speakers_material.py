"""What the two speaker benchmarks share: subtitles made from known lines, and their scores."""

import html
import tempfile
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from story2vec.characters.speakers import label_speakers
from story2vec.characters.speakers.webvtt import clock
from story2vec.networks import extract_network
from story2vec.networks.metrics import undirected
from story2vec.readers import read_scripts
from story2vec.script import Scene, Script, Speech

LEADS = ["Chandler Bing", "Joey Tribbiani", "Monica Geller", "Phoebe Buffay", "Rachel Green", "Ross Geller"]


class Truth(NamedTuple):
    speaker: str
    text: str
    episode: str = ""
    scene: int = 0


def friends(data, validation):
    """The example episodes and the test episodes. Settings were chosen with no season after the eighth."""
    episodes = read_scripts(data / "friends" / "lines.csv")
    first, last = ("s08", "s08") if validation else ("s09", "s10")
    season = {episode.id: episode.id.removeprefix("lines-")[:3] for episode in episodes}
    return [e for e in episodes if season[e.id] < first], [e for e in episodes if first <= season[e.id] <= last]


def lines_of(episodes, speakers=None):
    return [
        Truth(speech.speaker, speech.text, episode.id, number)
        for episode in episodes
        for number, scene in enumerate(episode.scenes)
        for speech in scene.speeches
        if speech.text and not speech.co_speakers and (speakers is None or speech.speaker in speakers)
    ]


def write_subtitles(path, truths, shown=(), times=None):
    """Without `times`, cues are evenly spaced, so no pause gives a scene break away."""
    times = times or [(3 * n, 3 * n + 2.5) for n in range(len(truths))]
    cues = [
        f"{clock(start)} --> {clock(end)}\n{f'<v {truth.speaker}>' * (n in shown)}{html.escape(truth.text, False)}"
        for n, (truth, (start, end)) in enumerate(zip(truths, times, strict=True))
    ]
    path.write_text("\n\n".join(["WEBVTT", *cues]) + "\n", encoding="utf-8")
    return path


def label(truths, examples=(), shown=(), times=None, audio=None):
    """The first labelled line of each cue."""
    with tempfile.TemporaryDirectory() as folder:
        subtitles = write_subtitles(Path(folder, "cues.vtt"), truths, set(shown), times)
        lines = {line.cue: line for line in reversed(label_speakers(subtitles, examples, audio).lines)}
    return [lines[cue] for cue in range(len(truths))]


def hits(lines, truths):
    return np.array([line.speaker == truth.speaker for line, truth in zip(lines, truths, strict=True)])


def accuracy(right, groups):
    """The mean, with a 95% interval from resampling the groups."""
    _, group = np.unique(groups, return_inverse=True)
    sums, sizes = np.bincount(group, right), np.bincount(group)
    draws = np.random.default_rng(0).integers(len(sizes), size=(2000, len(sizes)))
    low, high = np.percentile(sums[draws].sum(axis=1) / sizes[draws].sum(axis=1), [2.5, 97.5])
    return f"{np.mean(right):.1%} ({low:.1%} to {high:.1%}), {len(right)} lines"


def network_change(speakers, truths):
    """Each episode's network among the leads, under these speakers and the true ones, with the true scenes."""
    rows = []
    for _, episode in groupby(zip(speakers, truths, strict=True), key=lambda pair: pair[1].episode):
        guessed, lines = zip(*episode, strict=True)
        found, true = (_weights(names, lines) for names in (guessed, [line.speaker for line in lines]))
        pairs = np.triu_indices(len(LEADS), 1)
        correlation = np.corrcoef(found[pairs], true[pairs])[0, 1]
        rows.append((correlation, np.abs(found - true).sum() / 2, found.argmax() == true.argmax()))
    correlation, moved, strongest = np.mean(rows, axis=0)
    return f"edge correlation {correlation:.2f}, weight misplaced {moved:.0%}, same strongest tie {strongest:.0%}"


def _weights(speakers, lines):
    scenes = groupby(zip(speakers, lines, strict=True), key=lambda pair: pair[1].scene)
    script = Script("", "", tuple(Scene("", tuple(Speech(who, line.text) for who, line in s)) for _, s in scenes))
    network = extract_network(script)
    rows = [network.characters.index(lead) if lead in network.characters else -1 for lead in LEADS]
    weights = np.pad(undirected(network), (0, 1))[np.ix_(rows, rows)]
    return weights / weights.sum()
