"""The model of who speaks: it is learned from the examples, and then adapted to what is known of the subtitles."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.characters.speakers.address import Naming, find_namings
from story2vec.characters.speakers.features import (
    REGULAR_SHARE,
    habit_features,
    name_features,
    partners_of,
    regulars,
    turn_features,
    word_features,
)
from story2vec.characters.speakers.fitting import SEGMENT_LINES, Feature, Fit, decode, fit
from story2vec.characters.speakers.lines import Line, spoken_words
from story2vec.characters.speakers.words import phrase_rows
from story2vec.readers.subtitles import SCENE_PAUSE
from story2vec.script import Speech

MAX_CAST = 40
"""The chain's cost grows with the square of the cast. All others share one state."""
MAX_GUESTS = 8
MIN_GUEST_LINES = 10
MAX_FITTED_STATES = 2_000_000
"""A limit on lines times states. A few dozen weights are well learned long before it."""
FOLDS = 10
SOURCES = ("words", "names", "turns")
PRIOR_LOG_ODDS = 5.0
"""The log-odds, before any evidence, that what the examples teach holds for the subtitles."""
WEIGHT_STD = 0.1
TRUST_STD = 0.3
HABIT_STD = {"move": 0.5, "speaker": 0.03}
"""How far subtitles are expected to differ from their examples. A speaker's weight adds up over every line."""


class Conversation:
    """The subtitles' features, weighted as the examples teach.

    Arrays have `size` columns: one for each of `cast`, and the last for anyone else.
    """

    def __init__(self, lines: Sequence[Line], examples: Sequence[Speech]) -> None:
        spoken = [Speech(line.speaker or "", spoken_words(line.text)) for line in lines]
        speeches, first = (*examples, *spoken), len(examples)
        namings = find_namings(speeches)
        self.cast = _cast(spoken, examples, namings)
        self.size = len(self.cast) + 1
        numbers = {name: number for number, name in enumerate(self.cast)} | {"": -1}
        speakers = np.array([numbers.get(speech.speaker, self.size - 1) for speech in speeches])
        self.labels = np.eye(self.size + 1, self.size)[speakers[first:]]
        self.by_guest = self.labels[:, ~regulars(speakers, self.size)].any(axis=1)
        self.affinity = _affinity(speakers, first, self.size)

        texts = [speech.text for speech in speeches]
        rows = phrase_rows(texts)
        dashed, paused = np.pad([[line.turn > 0 for line in lines], _pauses(lines)], ((0, 0), (first, 0)))
        features = [
            *word_features(rows, speakers, self.size, _folds(speakers, first)),
            *name_features(namings, len(texts), self.cast),
            *turn_features(texts, rows, dashed, paused),
            *habit_features(len(texts), self.size),
        ]
        if first:
            features = self._learned(features, speakers, _sample(first, MAX_FITTED_STATES // self.size**2))
        self.features = _within(features, slice(first, None))
        # Without examples the weights are only guesses, so their prior is wider.
        self.trust_std = TRUST_STD if first else 2 * TRUST_STD
        self.prior_log_odds = PRIOR_LOG_ODDS if first else 0.0

    def beliefs(self, voice_odds: FloatArray, fair: BoolArray) -> FloatArray:
        """Each speaker's probability, (lines, size). The text is trusted as far as voices and labels agree with it.

        Args:
            voice_odds: (lines, size) the likelihood of each line's sound, or ones.
            fair: Which lines' labels may judge the text. A correction may not, since it was chosen for being wrong.
        """
        known = self.labels.any(axis=1, keepdims=True)
        evidence = np.where(known, self.labels, voice_odds)
        # Subtitles tend to name strangers and voices off screen, who say nothing of how the regulars talk.
        trial = np.where((fair & ~self.by_guest)[:, None], evidence, 1)
        if not np.ptp(trial):
            return decode(self.features, self.affinity, evidence)
        weights, log_likelihood = self._trusted(trial)
        with_text = decode(_weighted(self.features, weights), self.affinity, evidence)

        # Bayesian model averaging with a rival in which text and turns say nothing at all.
        shares = np.append(np.ones(len(self.cast)), 0.01) / (len(self.cast) + 0.01)
        without_text = evidence * shares / (evidence @ shares)[:, None]
        credit = softmax(np.array([log_likelihood + self.prior_log_odds, np.log(trial @ shares).sum()]))
        return credit[0] * with_text + credit[1] * without_text

    def _learned(self, features: list[Feature], speakers: IntArray, examples: IntArray) -> list[Feature]:
        taught = _within(features, examples)
        # A feature that hardly varies in the examples may vary in the subtitles, so its weight must stay modest.
        directions = np.diag([WEIGHT_STD / max(feature.values.std(), 0.2) for feature in taught])
        labels = np.eye(self.size)[speakers[examples]]
        return _weighted(
            features, fit(taught, self.affinity, labels, directions, np.full(len(features), -np.inf)).weights
        )

    def _trusted(self, evidence: FloatArray) -> Fit:
        """Scale each source as a whole, down to nothing at the least, and adjust the habits."""
        scalings = [[feature.weight * (feature.source == source) for feature in self.features] for source in SOURCES]
        units = zip(np.eye(len(self.features)), self.features, strict=True)
        habits = [HABIT_STD[feature.part] * unit for unit, feature in units if feature.source == "habit"]
        directions = np.vstack([self.trust_std * np.array(scalings), habits]).T
        lowest = np.append(np.full(len(SOURCES), -1 / self.trust_std), np.full(len(habits), -np.inf))
        return fit(self.features, self.affinity, evidence, directions, lowest)


def _cast(spoken: Sequence[Speech], examples: Sequence[Speech], namings: list[Naming]) -> list[str]:
    """Those labelled in the subtitles, the examples' regulars, and guests whom the subtitles call by name."""
    labelled = Counter(speech.speaker for speech in spoken if speech.speaker)
    lines = Counter(speech.speaker for speech in examples)
    regulars = [name for name, count in lines.most_common() if count >= REGULAR_SHARE * len(examples)]
    cast = [*dict(labelled.most_common()), *(regulars or dict(lines.most_common(MAX_GUESTS)))]
    calls = Counter(who for n in namings if n.line >= len(examples) and n.kind == "called" for who in n.characters[:1])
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
    """The examples' folds are long runs, since lines of one episode share their subject and would flatter the words.

    Labelled cues are dealt out in turn. The other cues have a fold of their own, and are scored by all that is known.
    """
    known = speakers[first:] >= 0
    return np.append(np.arange(first) * FOLDS // max(first, 1), np.where(known, np.cumsum(known) % FOLDS, FOLDS))


def _sample(lines: int, limit: int) -> IntArray:
    """Up to `limit` of the lines, in segments that are evenly spread."""
    if lines <= limit:
        return np.arange(lines)
    return np.add.outer(
        np.linspace(0, lines - SEGMENT_LINES, limit // SEGMENT_LINES, dtype=int), np.arange(SEGMENT_LINES)
    ).ravel()


def _pauses(lines: Sequence[Line]) -> BoolArray:
    gaps = np.array([line.start - earlier.end for earlier, line in zip([lines[0], *lines], lines, strict=False)])
    return gaps >= max(SCENE_PAUSE, 3 * float(np.median(gaps)))


def _within(features: list[Feature], lines: slice | IntArray) -> list[Feature]:
    return [feature._replace(values=feature.values[lines]) for feature in features]


def _weighted(features: list[Feature], weights: FloatArray) -> list[Feature]:
    return [feature._replace(weight=weight) for feature, weight in zip(features, weights, strict=True)]
