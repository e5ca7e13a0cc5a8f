"""Speaker labels from voice, alone and with text: python benchmarks/speakers_voice.py $DATA [--validation]

Settings were chosen on takes 0 to 2 of the spoken digits, with other noise. Takes 3 and 4 are scored here.
Intervals come from resampling the recordings, which share clips but not their order, labels, volume or noise.
"""

import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import soundfile
from speakers_material import LEADS, Truth, accuracy, friends, hits, label, lines_of, network_change, write_subtitles

from story2vec.characters.speakers.audio import spectra
from story2vec.characters.speakers.voices import voice_odds

RATE = 8000
GAP = 0.2
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
VALIDATION = "--validation" in sys.argv
SCORED_TAKES = "012" if VALIDATION else "34"
SEEDS = range(5) if VALIDATION else range(100, 105)
FROM_TEXT = {}
"""The same cues recur at each level of noise, which their text does not hear."""


def record(path, clips, decibels, random):
    """Join the clips, each under white noise so many decibels below it, and at a volume between -15 and +3 dB."""
    pieces, times, start = [], [], 0
    for clip in clips:
        sound = soundfile.read(clip)[0]
        padded = np.pad(sound, (0, int(GAP * RATE)))
        noisy = padded + random.normal(size=len(padded)) * sound.std() * 10 ** (-decibels / 20)
        pieces.append(noisy * 10 ** (random.uniform(-15, 3) / 20))
        times.append((start / RATE, (start + len(sound)) / RATE))
        start += len(padded)
    soundfile.write(path, np.concatenate(pieces).clip(-1, 1), RATE)
    return times


def five_each(truths, random):
    speakers = np.array([truth.speaker for truth in truths])
    return {int(n) for who in np.unique(speakers) for n in random.permutation(np.flatnonzero(speakers == who))[:5]}


def voice_alone(audio, lines, truths, shown):
    names, speakers = np.unique([truth.speaker for truth in truths], return_inverse=True)
    known = np.isin(np.arange(len(truths)), list(shown))
    hints = np.eye(len(names))[speakers] * known[:, None]
    return voice_odds(spectra(audio, lines), hints, known).argmax(axis=1) == speakers


def compare(name, trials):
    """Each trial is (truths, shown, scored, examples, times), and its recording is in place while it is yielded."""
    results, groups, all_lines, all_truths = defaultdict(list), [], [], []
    for group, (truths, shown, scored, examples, times) in enumerate(trials):
        scored = [n for n in scored if n not in shown]
        both = label(truths, examples, shown, times, AUDIO)
        if (cues := (*truths, *sorted(shown))) not in FROM_TEXT:
            FROM_TEXT[cues] = hits(label(truths, examples, shown, times), truths)
        results["text"].extend(FROM_TEXT[cues][scored])
        if shown:
            results["voice"].extend(voice_alone(AUDIO, both, truths, shown)[scored])
        results["both"].extend(hits(both, truths)[scored])
        groups += [group] * len(scored)
        all_lines += both
        all_truths += truths
    print(name)
    for source, right in results.items():
        print(f"  {source:6}", accuracy(right, groups), flush=True)
    if all_truths[0].episode:
        print("  network:", network_change([line.speaker for line in all_lines], all_truths))


def digits(clips, decibels, misleading=False):
    """Where it misleads, the labelled cues come first, speaker by speaker, with a word that only that speaker says."""
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        order = list(random.permutation(clips))
        truths = [Truth(clip.stem.split("_")[1], DIGITS[int(clip.stem[0])]) for clip in order]
        shown = five_each(truths, random)
        if misleading:
            names = sorted({truth.speaker for truth in truths})
            places = sorted(range(len(order)), key=lambda n: (0, truths[n].speaker) if n in shown else (1, ""))
            order = [order[n] for n in places]
            truths = [
                truths[n]._replace(text=DIGITS[names.index(truths[n].speaker)]) if n in shown else truths[n]
                for n in places
            ]
            shown = set(range(len(shown)))
        scored = [n for n, clip in enumerate(order) if clip.stem[-1] in SCORED_TAKES]
        yield truths, shown, scored, (), record(AUDIO, order, decibels, random)


def dubbed(clips, decibels, examples, episodes, labelled):
    """Each lead of an episode gets one digit speaker's voice, and each line a clip that is used once."""
    for seed, episode in zip(SEEDS[:4], episodes[:: len(episodes) // 4], strict=False):
        random = np.random.default_rng(seed)
        voices = sorted({clip.stem.split("_")[1] for clip in clips})
        unused = {
            lead: [c for c in random.permutation(clips) if voice in c.stem]
            for lead, voice in zip(LEADS, voices, strict=True)
        }
        truths, order = [], []
        for truth in lines_of([episode], LEADS):
            if not unused[truth.speaker]:
                break
            truths.append(truth)
            order.append(unused[truth.speaker].pop())
        shown = five_each(truths, random) if labelled else set()
        yield truths, shown, range(len(truths)), examples, record(AUDIO, order, decibels, random)


def conversations(folder):
    """Learn from each speaker's first half and test on the rest, in pieces of a second in which one voice speaks."""
    rows = [
        row.split()
        for name in ("sample.rttm", "debug.train.rttm")
        for row in (folder / name).read_text("utf-8").splitlines()
    ]
    for name in ("sample", "trn01", "trn02", "trn03", "trn04"):
        turns = [(float(row[3]), float(row[3]) + float(row[4]), row[7]) for row in rows if row[1] == name]
        pieces = sorted(
            (start, min(start + 1, end), who)
            for first, end, who in turns
            for start in np.arange(first, end - 0.3).tolist()
            if not any(other != who and min(b, end, start + 1) - max(a, start) > 0.3 for a, b, other in turns)
        )
        truths = [Truth(who, "...") for *_, who in pieces]
        places = [[n for n, t in enumerate(truths) if t.speaker == who] for who in sorted({t.speaker for t in truths})]
        shown = {n for own in places for n in own[: (len(own) + 1) // 2]}
        later_half(f"{name}, voice and turns", truths, shown, [piece[:2] for piece in pieces], folder / f"{name}.wav")
    rows = [row.split(maxsplit=5) for row in (folder / "sample.stm").read_text("utf-8").splitlines()]
    truths, times = [Truth(row[2], row[5]) for row in rows], [(float(row[3]), float(row[4])) for row in rows]
    later_half("sample, the transcript's cues", truths, set(range(len(truths) // 2)), times, folder / "sample.wav")


def later_half(name, truths, shown, times, audio):
    scored = [n for n in range(len(truths)) if n not in shown]
    if len({truths[n].speaker for n in scored}) < 2:
        print(f"{name}: too little speech to test two speakers")
        return
    lines = label(truths, (), shown, times, audio)
    both, voice = hits(lines, truths)[scored].sum(), voice_alone(audio, lines, truths, shown)[scored].sum()
    commonest = np.unique([truths[n].speaker for n in scored], return_counts=True)[1].max()
    print(f"{name}: {both} of {len(scored)}; voice alone {voice}; always the commonest speaker {commonest}")


def speed(clips):
    """The whole command, with the start of Python."""
    for repeats in (1, 5):
        truths, shown, _, _, times = next(digits(clips * repeats, 25))
        subtitles = write_subtitles(AUDIO.with_suffix(".vtt"), truths, shown, times)
        command = ["speakers", subtitles, "--out", AUDIO.with_name("labelled.vtt"), "--audio", AUDIO]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-m", "story2vec", *command], check=True, capture_output=True)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        print(f"{times[-1][1]:.0f} s of sound in {seconds:.1f} s of CPU: {times[-1][1] / seconds:.0f} times real time")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    clips = [
        clip for clip in sorted(data.glob("audio/digits/*.wav")) if not VALIDATION or clip.stem[-1] in SCORED_TAKES
    ]
    with tempfile.TemporaryDirectory() as folder:
        AUDIO = Path(folder, "recording.wav")
        for decibels in (30, 20, 10):
            compare(f"digits, noise {decibels} dB down", digits(clips, decibels))
        if not VALIDATION:
            compare("takes 3 and 4 by themselves, 20 dB", digits([c for c in clips if c.stem[-1] in SCORED_TAKES], 20))
        compare("digits with misleading text and order, 20 dB", digits(clips, 20, misleading=True))
        examples, episodes = friends(data, VALIDATION)
        for decibels, labelled in [(0, True), (20, True), (20, False)]:
            name = f"Friends in the digit speakers' voices, {decibels} dB, {'five' if labelled else 'no'} labels a lead"
            compare(name, dubbed(clips, decibels, examples, episodes, labelled))
        if not VALIDATION:
            conversations(data / "audio" / "conversations")
        speed(clips)
