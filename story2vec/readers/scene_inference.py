"""Find scenes in a script that marks none, from who speaks when."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from story2vec.readers.drafting import count_speeches
from story2vec.script import Direction, Scene, Script

ACT_OR_SCENE = re.compile(r"(?:act|scene)\b", re.IGNORECASE)
MAX_SCENE_LENGTH = 400
MIN_SPEECHES = 12
"""In fewer speeches, a change of speakers is no evidence of a new scene."""
SCENE_COST = 4.0
ENTRANCE_COST = 2.0
MAX_MEAN_SCENE_LENGTH = 100
"""A screenplay whose scenes have more speeches on average has left most of them unmarked."""


def scene_starts(speakers: Sequence[str]) -> list[int]:
    """Where each scene starts in the division that describes the run of speakers most briefly.

    A scene of n speeches by k speakers costs SCENE_COST + k ENTRANCE_COST + n log k, so a cut pays where the cast
    changes and stays changed. Dynamic programming finds the cheapest division in linear time.
    """
    count = len(speakers)
    cheapest = np.zeros(count + 1)
    cast_size = np.zeros(count, dtype=np.intp)  # of the scene from each speech up to the present one
    last_start = [0] * (count + 1)
    last_spoke: dict[str, int] = {}
    lengths = np.arange(MAX_SCENE_LENGTH, 0, -1)
    choice_cost = np.array([math.log(max(size, 2)) for size in range(MAX_SCENE_LENGTH + 1)])
    for end, speaker in enumerate(speakers, 1):
        first = max(0, end - MAX_SCENE_LENGTH)
        cast_size[max(first, last_spoke.get(speaker, 0)) : end] += 1
        last_spoke[speaker] = end
        sizes = cast_size[first:end]
        costs = cheapest[first:end] + ENTRANCE_COST * sizes + lengths[first - end :] * choice_cost[sizes]
        best = int(costs.argmin())
        cheapest[end], last_start[end] = costs[best] + SCENE_COST, first + best
    starts = [last_start[count]]
    while starts[-1]:
        starts.append(last_start[starts[-1]])
    return starts[::-1]


def with_inferred_scenes(script: Script) -> Script:
    """Divide a script that is one scene without a heading where its cast changes. Any other is returned as it is."""
    if len(script.scenes) != 1 or script.scenes[0].heading:
        return script
    _, speeches, _, directions = script.scenes[0]
    speakers = [speech.speaker.partition("(")[0].strip().casefold() for speech in speeches]
    starts = scene_starts(speakers) if len(speakers) >= MIN_SPEECHES else [0]
    placed: list[list[Direction]] = [[] for _ in starts]
    for text, position in directions:
        number = bisect_right(starts, position) - 1
        placed[number].append(Direction(text, position - starts[number]))
    scenes = tuple(
        Scene(f"Scene {number + 1}", speeches[start:end], None, tuple(placed[number]))
        for number, (start, end) in enumerate(pairwise([*starts, len(speeches)]))
    )
    return replace(script, scenes=scenes, notes=(*script.notes, inference_note(len(scenes), "changes of cast")))


def with_enough_scenes(script: Script) -> Script:
    """Infer the scenes of a script that marks none, or of a long one with only a few stray headings.

    What a script itself calls acts or scenes stays as it is, however long.
    """
    script = with_inferred_scenes(script)
    is_long = count_speeches(script) > MAX_MEAN_SCENE_LENGTH * max(len(script.scenes), 3)
    if not is_long or all(scene.line and ACT_OR_SCENE.match(scene.heading) for scene in script.scenes):
        return script
    scenes: list[Scene] = []
    for scene in script.scenes:
        parts = with_inferred_scenes(Script("", "", (scene._replace(heading=""),))).scenes
        scenes += [part._replace(heading=scene.heading, line=None if n else scene.line) for n, part in enumerate(parts)]
    note = f"It marks few scenes: they were divided into {len(scenes)}, inferred from changes of cast."
    return (
        replace(script, scenes=tuple(scenes), notes=(*script.notes, note))
        if len(scenes) > len(script.scenes)
        else script
    )


def inference_note(count: int, evidence: str) -> str:
    if count == 1:
        return "It marks no scenes, and no break could be inferred, so it is one scene."
    return f"It marks no scenes: {count} were inferred from {evidence}."
