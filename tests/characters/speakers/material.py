"""Model-written dialogue and synthetic voices whose speakers are known."""

import numpy as np

from story2vec.characters.speakers.webvtt import clock

SUBJECTS = {
    "Mara": ["lock", "gate", "water", "barge", "rope"],
    "Odell": ["tea", "kettle", "biscuit", "supper", "stove"],
    "Ines": ["ledger", "toll", "coin", "receipt", "audit"],
}
PITCHES = {"Mara": 210, "Odell": 105, "Ines": 160}


def dialogue(lines, seed=0):
    """(speaker, text), where each speaker has words of their own and never speaks twice running."""
    random, speakers = np.random.default_rng(seed), list(SUBJECTS)
    turns = np.cumsum(random.integers(1, 3, lines)) % 3
    return [(speakers[n], "Mind the {} and the {}.".format(*random.choice(SUBJECTS[speakers[n]], 2))) for n in turns]


def write_vtt(path, turns, labelled=()):
    """Cue n lasts from n to n + 0.5 seconds."""
    cues = [
        f"{clock(n)} --> {clock(n + 0.5)}\n{f'<v {who}>' * (n in labelled)}{text}"
        for n, (who, text) in enumerate(turns)
    ]
    path.write_text("\n\n".join(["WEBVTT", *cues]) + "\n", encoding="utf-8")
    return path


def write_audio(path, speakers, rate=8000, channels=1):
    """A second for each speaker: a hum near their own pitch, at any volume and in noise. None is silence."""
    import soundfile

    random, time = np.random.default_rng(1), np.arange(rate) / rate
    seconds = []
    for speaker in speakers:
        pitch = PITCHES.get(speaker, 0) * random.uniform(0.99, 1.01)
        hum = sum(np.sin(2 * np.pi * pitch * n * time) / n for n in range(1, 12)) + random.normal(0, 0.1, rate)
        seconds.append(hum * random.uniform(0.02, 0.3) * bool(speaker))
    soundfile.write(path, np.tile(np.concatenate(seconds)[:, None], channels), rate)
    return path


def accuracy(labelling, turns):
    return np.mean([line.speaker == turns[line.cue][0] for line in labelling.lines if line.source != "given"])
