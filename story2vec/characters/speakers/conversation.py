"""Who speaks in a conversation: learnt from the examples, then tried against what is known of the subtitles."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.characters.speakers.clues import habit_clues, name_clues, partners_of, turn_clues, word_clues
from story2vec.characters.speakers.fitting import Clue, decode, fit
from story2vec.characters.speakers.lines import Line, spoken_words
from story2vec.characters.speakers.words import phrase_rows
from story2vec.networks.names import NameFinder
from story2vec.readers.subtitles import SCENE_PAUSE
from story2vec.script import Scene, Script, Speech

MAX_CAST = 40
"""The chain's cost grows with the square of the cast. All others share one state."""
MAX_GUESTS = 8
MIN_GUEST_LINES = 10
REGULAR_SHARE = 0.01
MAX_FITTED_STATES = 2_000_000
"""Lines times states. A few dozen weights are well learnt long before that."""
FOLDS = 5
FOLD_RUN = 250
"""Examples enter a fold in runs as long as an episode, since neighbouring lines share their subject."""
SOURCES = ("words", "names", "turns")
TRUST_SPREAD, HABIT_SPREAD = 0.3, 0.5
"""How far subtitles are expected to differ from their examples."""


class Conversation:
    """The subtitles' clues, weighted as the examples teach.

    Speakers are numbered as in `cast`. The number after those is anyone else, and -1 is unknown.
    """

    def __init__(self, lines: Sequence[Line], examples: Sequence[Speech]) -> None:
        spoken = [Speech(line.speaker or "", spoken_words(line.text)) for line in lines]
        speeches, first = (*examples, *spoken), len(examples)
        finder = NameFinder(Script("", "", (Scene("", speeches),)))
        self.cast = _cast(spoken, examples, finder)
        self.size = len(self.cast) + 1
        numbers = {name: number for number, name in enumerate(self.cast)} | {"": -1}
        speakers = np.array([numbers.get(speech.speaker, self.size - 1) for speech in speeches])
        self.speakers = speakers[first:]
        self.affinity = _affinity(speakers, first, self.size)

        texts = [speech.text for speech in speeches]
        rows = phrase_rows(texts)
        dashed, paused = np.pad([[line.turn > 0 for line in lines], _pauses(lines)], ((0, 0), (first, 0)))
        clues = [
            *word_clues(rows, speakers, self.size, _folds(speakers, first)),
            *name_clues(texts, finder, self.cast),
            *turn_clues(texts, rows, dashed, paused),
            *habit_clues(len(texts), self.size),
        ]
        if first:
            clues = self._learnt(clues, speakers, slice(max(first - MAX_FITTED_STATES // self.size**2, 0), first))
        self.clues = _within(clues, slice(first, None))

    def beliefs(self, voice_odds: FloatArray, fair: BoolArray) -> FloatArray:
        """(lines, size): the probability of each speaker, with the text trusted as far as `fair` labels and voices agree."""
        evidence = np.where(self.speakers[:, None] < 0, voice_odds, np.eye(self.size)[self.speakers])
        trial = np.where(((self.speakers < 0) | fair)[:, None], evidence, voice_odds)
        return decode(self._trusted(trial) if np.ptp(trial) else self.clues, self.affinity, evidence)

    def _learnt(self, clues: list[Clue], speakers: IntArray, examples: slice) -> list[Clue]:
        taught = _within(clues, examples)
        directions = np.diag([0.15 / (clue.values.std() + 0.05) for clue in taught])
        labels = np.eye(self.size)[speakers[examples]]
        return _weighted(clues, fit(taught, self.affinity, labels, directions, np.full(len(clues), -np.inf)))

    def _trusted(self, evidence: FloatArray) -> list[Clue]:
        """Scale each source as a whole, down to nothing at the least, and adjust the habits."""
        scalings = [[clue.weight * (clue.source == source) for clue in self.clues] for source in SOURCES]
        habits = np.eye(len(self.clues))[[clue.source == "habit" for clue in self.clues]]
        directions = np.vstack([TRUST_SPREAD * np.array(scalings), HABIT_SPREAD * habits]).T
        lowest = np.append(np.full(len(SOURCES), -1 / TRUST_SPREAD), np.full(len(habits), -np.inf))
        return _weighted(self.clues, fit(self.clues, self.affinity, evidence, directions, lowest))


def _cast(spoken: Sequence[Speech], examples: Sequence[Speech], finder: NameFinder) -> list[str]:
    """Those labelled in the subtitles, the examples' regulars, and guests whom the subtitles call by name."""
    labelled = Counter(speech.speaker for speech in spoken if speech.speaker)
    lines = Counter(speech.speaker for speech in examples)
    regulars = [name for name, count in lines.most_common() if count >= REGULAR_SHARE * len(examples)]
    cast = [*dict(labelled.most_common()), *(regulars or dict(lines.most_common(MAX_GUESTS)))]
    calls = Counter(use.characters[0] for s in spoken for use in finder.find(s.text) if use.vocative and use.characters)
    guests = [name for name, _ in calls.most_common() if name not in cast and lines[name] >= MIN_GUEST_LINES]
    return list(dict.fromkeys(cast + guests[:MAX_GUESTS]))[:MAX_CAST]


def _affinity(speakers: IntArray, first: int, size: int) -> FloatArray:
    """(size, size): the chance that each person is the one to cut in after each speaker.

    Only the examples show pairs: a user's few labels may stand in any order.
    """
    shares = np.bincount(speakers[speakers >= 0], minlength=size) + 0.5
    before, after = speakers[:first][:-1], speakers[:first][1:]
    cuts_in = (after != before) & (after != partners_of(speakers)[: len(before)])
    counts = np.tile(50 * shares / shares.sum(), (size, 1))
    np.add.at(counts, (before[cuts_in], after[cuts_in]), 1)
    return counts / counts.sum(axis=1, keepdims=True)


def _folds(speakers: IntArray, first: int) -> IntArray:
    """Unlabelled lines have a fold of their own, so they are scored by all that is known."""
    places = np.arange(len(speakers))
    runs = places // np.clip(first // (2 * FOLDS), 1, FOLD_RUN)
    return np.where(speakers < 0, FOLDS, np.where(places < first, runs, np.cumsum(speakers >= 0)) % FOLDS)


def _pauses(lines: Sequence[Line]) -> BoolArray:
    gaps = np.array([line.start - earlier.end for earlier, line in zip([lines[0], *lines], lines, strict=False)])
    return gaps >= max(SCENE_PAUSE, 3 * float(np.median(gaps)))


def _within(clues: list[Clue], lines: slice) -> list[Clue]:
    return [clue._replace(values=clue.values[lines]) for clue in clues]


def _weighted(clues: list[Clue], weights: FloatArray) -> list[Clue]:
    return [clue._replace(weight=weight) for clue, weight in zip(clues, weights, strict=True)]
