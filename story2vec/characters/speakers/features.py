"""What the text says about who speaks.

Each weight is where learning starts, so it serves when there is little to learn from.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.characters.speakers.address import Naming
from story2vec.characters.speakers.fitting import Feature, Source
from story2vec.characters.speakers.words import word_scores
from story2vec.readers.subtitles import SENTENCE_END

REGULAR_SHARE = 0.01


def word_features(rows: sparse.csr_array, speakers: IntArray, size: int, folds: IntArray) -> list[Feature]:
    """Naive Bayes scores of a line's words for its speaker, its listener, the next speaker, and those who speak nearby.

    A guest's few lines show one episode's subject rather than a way of speaking, so all guests share one style.
    """
    known = speakers >= 0
    _, style = np.unique(np.where(regulars(speakers, size), np.arange(size), size - 1), return_inverse=True)
    one_hot = np.eye(style.max() + 2, style.max() + 1, dtype=np.float32)[np.append(style, -1)]
    targets, partners = one_hot[speakers], one_hot[partners_of(speakers)] * known[:, None]
    features = [
        Feature("words", "speaker", 0.9, word_scores(rows, targets, folds)),
        Feature("words", "partner", 0.2, word_scores(rows, partners, folds)),
        Feature("words", "speaker", 0.2, _earlier(word_scores(rows, _earlier(targets, -1), folds))),
        Feature("words", "speaker", 0.0, _nearby(word_scores(rows, _nearby(targets, 5), folds), 4)),
    ]
    return [feature._replace(values=feature.values[:, style]) for feature in features]


def name_features(namings: Sequence[Naming], lines: int, cast: Sequence[str]) -> list[Feature]:
    """People seldom name themselves. Whoever is called answers, or has just spoken, and is there for a while."""
    flags = {kind: np.zeros((lines, len(cast) + 1), dtype=np.float32) for kind in ("called", "named", "introduced")}
    numbers = {name: number for number, name in enumerate(cast)}
    for naming in namings:
        flags[naming.kind][naming.line, next((numbers[who] for who in naming.characters if who in numbers), -1)] = 1
    called, named, introduced = flags.values()
    anyone_called = called.max(axis=1)
    return [
        Feature("names", "speaker", -1.5, called),
        Feature("names", "speaker", -1.0, named),
        Feature("names", "speaker", 1.5, introduced),
        Feature("names", "speaker", 1.2, _earlier(called)),
        Feature("names", "speaker", 0.7, _earlier(called, -1)),
        Feature("names", "speaker", 0.2, _earlier(named)),
        Feature("names", "partner", 0.0, called),
        Feature("names", "partner", -0.3, named),
        Feature("names", "partner", -0.2, _earlier(called)),
        *(Feature("names", "speaker", 0.5, np.sqrt(_nearby(called, reach))) for reach in (4, 15)),
        *(Feature("names", "speaker", 0.0, np.sqrt(_nearby(named, reach))) for reach in (4, 15, 60)),
        *_moves("names", anyone_called, 0, -0.5),
        *_moves("names", _earlier(anyone_called), 0, -1.0),
    ]


def turn_features(texts: Sequence[str], rows: sparse.csr_array, dashed: BoolArray, paused: BoolArray) -> list[Feature]:
    """Whether the speaker goes on, or the one before replies."""
    unfinished = _earlier(np.array([not SENTENCE_END.search(text[-4:]) and text[-1:] != "-" for text in texts]))
    lower_case = np.array([text.lstrip(".… ")[:1].islower() for text in texts])
    length = np.log1p([len(text) for text in texts]) - 3.5
    places = np.arange(len(texts))
    echoes = [(rows * rows[np.roll(places, lines)]).sum(axis=1) * (places >= lines) for lines in (1, 2)]
    return [
        *_moves("turns", _earlier(np.array([text.endswith("?") for text in texts])), -0.3, 0.3),
        *_moves("turns", unfinished, 0.5, 0),
        *_moves("turns", unfinished & lower_case, 2, 0),
        *_moves("turns", length, 0, 0),
        *_moves("turns", _earlier(length), 0, 0),
        *_moves("turns", echoes[0], 0, 0),
        *_moves("turns", echoes[1], 0, 1),
        *_moves("turns", dashed, -4, 0),
        *_moves("turns", paused, -0.5, -1),
    ]


def habit_features(lines: int, size: int) -> list[Feature]:
    """What holds for every line: how often each move is made, and how much each speaker talks."""
    talks = [Feature("habit", "speaker", 0.0, np.broadcast_to(speaker, (lines, size))) for speaker in np.eye(size)]
    return [*_moves("habit", np.ones(lines), -1.5, 0), *talks]


def regulars(speakers: IntArray, size: int) -> BoolArray:
    """Which speakers have `REGULAR_SHARE` of the labelled lines. A line whose speaker is unknown has -1."""
    lines = np.bincount(speakers[speakers >= 0], minlength=size)
    return lines >= REGULAR_SHARE * lines.sum()


def partners_of(speakers: IntArray) -> IntArray:
    """For each line, whoever spoke before its speaker began, or -1."""
    begins = np.diff(speakers, prepend=-2) != 0
    return np.append(-1, speakers[begins])[np.cumsum(begins) - 1]


def _moves(source: Source, values: FloatArray | BoolArray, go_on: float, reply: float) -> list[Feature]:
    return [
        Feature(source, "move", weight, np.outer(values, move)) for weight, move in [(go_on, [1, 0]), (reply, [0, 1])]
    ]


def _earlier(values: np.ndarray, lines: int = 1) -> np.ndarray:
    """Each line gets the value of an earlier line, or of a later one if `lines` is negative."""
    moved = np.roll(values, lines, axis=0)
    moved[slice(lines) if lines > 0 else slice(lines, None)] = 0
    return moved


def _nearby(values: FloatArray, lines: int) -> FloatArray:
    """The mean over the lines around each line, whose weights fall by a factor of e every `lines`."""
    offsets = np.arange(-3 * lines, 3 * lines + 1)
    window = np.exp(-np.abs(offsets) / lines) * (offsets != 0)
    means = [np.convolve(column, window / window.sum())[3 * lines : -3 * lines] for column in values.T]
    return np.stack(means, axis=1, dtype=np.float32)
