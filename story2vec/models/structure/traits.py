"""What characters, ties and scenes are like, as named traits from 0 to 1.

The scales are fixed, never fitted, so a trait means the same in every story and every corpus.
"""

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.models.structure.timeline import Part, Timeline

Traits = dict[str, FloatArray]


def character_traits(line: Timeline) -> Traits:
    cast = line.cast
    prominence = _prominence(line)
    speaker, partner = line.ends.ravel(), line.ends[::-1].ravel()
    attention = np.tile(line.ties.by_member(line.ties.talk), 2) / (2 * line.share[speaker])
    return {
        "talk": _log_scale(line.share, 0.001, 0.5),
        "prominence": prominence,
        "presence": np.sqrt(cast.by_member(line.length[cast.scene])),
        "partners": _log_scale(np.bincount(speaker), 1, 60),
        "spread": _log_scale(1 / np.bincount(speaker, attention**2), 1, 16),
        "partner prominence": np.bincount(speaker, attention * prominence[partner]),
        "company": cast.by_member(cast.talk * _crowd(line)[cast.scene]) / line.share,
        **_arc(line, cast),
    }


def tie_traits(line: Timeline) -> Traits:
    share = line.ties.by_member(line.ties.talk)
    lesser, greater = np.sort(_prominence(line)[line.ends], axis=0)
    return {
        "talk": _log_scale(share, 0.001, 1),
        "greater": greater,
        "lesser": lesser,
        "devotion": share / (2 * line.share[line.ends].min(axis=0)),
        "meetings": _log_scale(line.ties.by_member(), 1, 60),
        **_arc(line, line.ties),
    }


def scene_traits(line: Timeline) -> Traits:
    cast, ties = line.cast, line.ties
    voice = cast.talk / line.length[cast.scene]
    prominence = _prominence(line)[cast.member]
    stayed = (np.diff(cast.scene, prepend=0) == 1) * (1 - cast.first())
    return {
        "length": _log_scale(line.length * line.total, 2, 500),
        "company": _crowd(line),
        "voices": _log_scale(1 / cast.by_scene(voice**2), 2, 10),
        "prominence": cast.by_scene(voice * prominence),
        "lead": np.minimum(1, 2 * cast.by_scene(voice * prominence**8)),
        "gathering": cast.by_scene(line.share[cast.member]),
        "continuity": cast.by_scene(voice * stayed),
        "entrances": cast.by_scene(voice * cast.first()),
        "exits": cast.by_scene(voice * cast.last()),
        "first meetings": ties.by_scene(ties.talk * ties.first()) / line.length,
        "last meetings": ties.by_scene(ties.talk * ties.last()) / line.length,
        "time": line.time,
    }


def _arc(line: Timeline, part: Part) -> Traits:
    time = line.time[part.scene]
    return {
        "entrance": part.by_member(part.first() * time),
        "exit": part.by_member(part.last() * time),
        "time": part.by_member(part.talk * time) / part.by_member(part.talk),
    }


def _prominence(line: Timeline) -> FloatArray:
    return np.sqrt(line.share / line.share.max())


def _crowd(line: Timeline) -> FloatArray:
    return _log_scale(line.cast.by_scene(), 2, 20)


def _log_scale(values: FloatArray, low: float, high: float) -> FloatArray:
    return np.clip(np.log(values / low) / np.log(high / low), 0, 1)
