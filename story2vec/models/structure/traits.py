"""What characters, ties and scenes are like, as named traits from 0 to 1.

The scales are fixed, never fitted, so a trait means the same in every story and every corpus.
"""

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.models.structure.timeline import Appearances, Timeline

Traits = dict[str, FloatArray]


def character_traits(line: Timeline) -> Traits:
    cast, prominence = line.cast, line.prominence
    character, partner = line.ends.ravel(), line.ends[::-1].ravel()
    attention = np.concatenate([line.strength] * 2) / (2 * line.share[character])
    return {
        "talk": _log_scale(line.share, 0.001, 0.5),
        "prominence": prominence,
        "presence": np.sqrt(cast.by_member(line.length[cast.scene])),
        "partners": _log_scale(np.bincount(character), 1, 60),
        "spread": _log_scale(1 / np.bincount(character, attention**2), 1, 16),  # the effective number of partners
        "partner prominence": np.bincount(character, attention * prominence[partner]),
        "company": cast.by_member(cast.talk * _company(line)[cast.scene]) / line.share,
        **_arc(line, cast),
    }


def tie_traits(line: Timeline) -> Traits:
    prominence = line.prominence[line.ends]
    return {
        "talk": _log_scale(line.strength, 0.001, 1),
        "greater prominence": prominence.max(axis=0),
        "lesser prominence": prominence.min(axis=0),
        "devotion": line.strength / (2 * line.share[line.ends].min(axis=0)),  # of the lesser one's talk
        "meetings": _log_scale(line.ties.by_member(), 1, 60),
        **_arc(line, line.ties),
    }


def scene_traits(line: Timeline) -> Traits:
    cast, ties, prominence = line.cast, line.ties, line.prominence
    voice = cast.talk / line.length[cast.scene]
    stayed = np.concatenate([[0], cast.scene[1:] == cast.scene[:-1] + 1]) * (1 - cast.first)
    return {
        "length": _log_scale(line.length * line.total[line.scene_runs.story], 2, 500),
        "company": _company(line),
        "voices": _log_scale(1 / cast.by_scene(voice**2), 2, 10),  # the effective number of characters
        "prominence": cast.by_scene(voice * prominence[cast.member]),
        # The power is high, so that near-equal leads both count.
        "lead": np.minimum(1, 2 * cast.by_scene(voice * (prominence**8)[cast.member])),
        "gathering": cast.by_scene(line.share[cast.member]),
        "continuity": cast.by_scene(voice * stayed),
        "entrances": cast.by_scene(voice * cast.first),
        "exits": cast.by_scene(voice * cast.last),
        "first meetings": ties.by_scene(ties.talk * ties.first) / line.length,
        "last meetings": ties.by_scene(ties.talk * ties.last) / line.length,
        "time": line.time,
    }


def _arc(line: Timeline, rows: Appearances) -> Traits:
    """When each member first and last takes part, and the mean time of their talk."""
    time = line.time[rows.scene]
    return {
        "entrance": rows.by_member(rows.first * time),
        "exit": rows.by_member(rows.last * time),
        "time": rows.by_member(rows.talk * time) / rows.by_member(rows.talk),
    }


def _company(line: Timeline) -> FloatArray:
    return _log_scale(line.cast.by_scene(), 2, 20)


def _log_scale(values: FloatArray | IntArray, low: float, high: float) -> FloatArray:
    return np.minimum(np.maximum(np.log(values / low) / np.log(high / low), 0), 1)  # `np.clip` is slow to call
