"""Our own extraction method: the chance that each character in a scene is addressed by each line.

A logistic model reads the order of turns and who takes part. It sees no words and no names.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from story2vec.arrays import Arrays, BoolArray, FloatArray, IntArray, logistic
from story2vec.errors import Story2VecError
from story2vec.networks.network import CharacterNetwork
from story2vec.networks.turns import Turns, spans
from story2vec.script import Script

# Log-odds, fitted by benchmarks/listeners.py to the listeners that Pete Jones coded in 19 films.
WEIGHTS = {
    "bias": -0.88,
    "spoke_last": -1.01,
    "speaks_next": -0.39,
    "last_and_next": 0.91,
    "last_per_line": 1.88,
    "next_per_line": 0.74,
    "exchange_under_way": 0.73,
    "exchange_goes_on": 0.58,
    "under_way_with_another": -0.56,
    "goes_on_with_another": -0.26,
    "between_anothers_turns": -0.9,
    "distance": -0.54,
    "yet_to_speak": -0.65,
    "done_speaking": -0.42,
    "opens_scene": 0.77,
    "answers_opening": 0.58,
    "closing_answers": 0.71,
    "company": 0.49,
    "company_if_neighbour": -0.33,
    "alone_together": 0.96,
    "length": 0.49,
    "exchanges": 0.31,
    "exchanges_per_stretch": 0.28,
    "listener_lines": -0.2,
    "speaker_lines": -0.13,
    "listener_share": 0.72,
}
MIN_WEIGHT = 0.9
"""An edge is dropped if, over the whole story, it expects less than about one line."""
REACH = 12
"""Someone who does not speak within this many stretches is taken to be away, which matters in very long scenes."""
NEVER = 2**40
"""The distance to a turn that does not come."""


class Candidates(NamedTuple):
    """One row for each stretch (a character's unbroken run of lines) and each person who may be addressed by it."""

    line: IntArray
    """The row of `Turns` at which the stretch starts."""
    lines: IntArray
    """How many lines the stretch has."""
    listener: IntArray
    evidence: Arrays
    """The model's inputs, under the names of their `WEIGHTS`."""

    def chances(self, weights: Mapping[str, float] = WEIGHTS) -> FloatArray:
        """The chance that a line of the stretch is addressed to the listener."""
        log_odds = np.full(len(self.line), weights["bias"])
        for name, values in self.evidence.items():
            log_odds += weights[name] * values
        return logistic(log_odds)


def listeners(script: Script, min_weight: float = MIN_WEIGHT) -> CharacterNetwork:
    """An edge's weight is the number of lines that its source is expected to address to its target."""
    turns = Turns.of(script)
    heard = candidates(turns)
    return expected_network(turns, heard.line, heard.listener, heard.lines * heard.chances(), min_weight)


def expected_network(
    turns: Turns, line: IntArray, listener: IntArray, expected: FloatArray, min_weight: float
) -> CharacterNetwork:
    """Add up expected lines and drop the weak edges, but never a character's strongest out or in."""
    if not min_weight >= 0:
        raise Story2VecError(f"min_weight must be 0 or more, not {min_weight}.")
    # In whole 64ths, sums are exact: equal edges tie, and a story has the same roles on every platform.
    speaker, expected = turns.speaker[line], np.rint(expected * 64) / 64
    edge = speaker * len(turns.characters) + listener
    total = np.bincount(edge, expected)[edge]
    keep = total >= min_weight
    for end in (speaker, listener):
        strongest = np.zeros(len(turns.characters))
        np.maximum.at(strongest, end, total)
        keep |= total == strongest[end]
    expected *= keep
    return CharacterNetwork.from_interactions(turns.characters, turns.scene[line], speaker, listener, expected)


def candidates(turns: Turns) -> Candidates:
    """Pair each stretch with the others in its scene, and describe how their turns lie around it."""
    parts = turns.parts
    start = np.flatnonzero(_changes(parts.of_line))
    lines = np.append(start[1:], len(turns.turn)) - start
    part, step = parts.of_line[start], _changes(turns.turn)[start].cumsum()  # a joint cue is one step
    last, next_ = _own_steps_around(part, step)
    stretch, anchor = _within_reach(turns.scene[start], step, last, next_)

    # A row's `since` and `until` count the steps back to the listener's last turn and on to their next.
    now, then = step[stretch], step[anchor]
    since = now - np.where(now > then, then, last[anchor])
    until = np.where(now < then, then, next_[anchor]) - now
    speaker, other, length = part[stretch], part[anchor], lines[stretch]
    resumes, continues = (step - last == 2)[stretch], (next_ - step == 2)[stretch]
    previous, following = since == 1, until == 1

    def over_company(values: BoolArray | IntArray) -> NDArray[Any]:
        """The sum over all the candidates of each row's stretch."""
        return np.bincount(stretch, values)[stretch]

    _, pair = np.unique(other * len(parts.scene) + speaker, return_inverse=True)
    exchanges = np.bincount(pair, 1.0 * previous + following)[pair]
    opens, closes = over_company(previous) == 0, over_company(following) == 0
    company, talk = np.log(np.bincount(stretch)[stretch]), parts.lines[other]
    evidence = {
        "spoke_last": previous,
        "speaks_next": following,
        "last_and_next": previous & following,
        "last_per_line": previous / length,
        "next_per_line": following / length,
        "exchange_under_way": previous & resumes,
        "exchange_goes_on": following & continues,
        "under_way_with_another": resumes & ~previous,
        "goes_on_with_another": continues & ~following,
        "between_anothers_turns": (over_company(previous & following) > 0) & ~previous,
        "distance": np.log(np.minimum(since, until)),
        "yet_to_speak": since > NEVER // 2,
        "done_speaking": until > NEVER // 2,
        "opens_scene": opens,
        "answers_opening": opens & following,
        "closing_answers": closes & previous,
        "company": company,
        "company_if_neighbour": company * (previous | following),
        "alone_together": company == 0,
        "length": np.log(length),
        "exchanges": np.log1p(exchanges),
        "exchanges_per_stretch": exchanges / np.bincount(pair)[pair],
        "listener_lines": np.log(talk),
        "speaker_lines": np.log(parts.lines[speaker]),
        "listener_share": talk / over_company(talk),
    }
    return Candidates(start[stretch], length, parts.character[other], evidence)


def _own_steps_around(part: IntArray, step: IntArray) -> tuple[IntArray, IntArray]:
    """For each stretch, the step at which its speaker last spoke in the scene, and the one at which they next do."""
    order = np.argsort(part, kind="stable")
    again = np.flatnonzero(~_changes(part[order]))
    last, next_ = np.full(len(step), -NEVER), np.full(len(step), NEVER)
    last[order[again]], next_[order[again - 1]] = step[order[again - 1]], step[order[again]]
    return last, next_


def _within_reach(scene: IntArray, step: IntArray, last: IntArray, next_: IntArray) -> tuple[IntArray, IntArray]:
    """Pairs of a stretch and a nearby one, its anchor, with one anchor for each other character within reach."""
    ends = np.bincount(step).cumsum()  # the stretches up to and including each step
    scene_ends = np.bincount(scene).cumsum()
    first = ends[np.maximum(np.minimum(last + REACH, step - 1), np.maximum(step - REACH - 1, 0))]
    stop = ends[np.minimum(np.minimum(next_ - 1, step + REACH), len(ends) - 1)]
    first, stop = np.maximum(first, np.append(0, scene_ends)[scene]), np.minimum(stop, scene_ends[scene])
    anchor, stretch = spans(first, stop - first)
    apart = step[stretch] != step[anchor]
    return stretch[apart], anchor[apart]


def _changes(numbers: IntArray) -> BoolArray:
    """Where a number differs from the one before it. The first does."""
    return numbers != np.append(-1, numbers[:-1])
