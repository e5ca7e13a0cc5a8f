"""What training keeps of a script: its graph, and those of altered copies that teach it other kinds of script."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from story2vec.arrays import Arrays, BoolArray, FloatArray, IntArray, under
from story2vec.encoder.bags import Bags
from story2vec.encoder.gender import gender_log_odds
from story2vec.encoder.graph import CastGraph, cast_graph
from story2vec.encoder.reading import Reading
from story2vec.errors import UnsupportedStoryError
from story2vec.script import Direction, Scene, Script

VERSIONS = ("whole", "first half", "second half", "staged", "abridged")
STAGED_SCENES = 20
ABRIDGED_CAST, ABRIDGED_SCENES, ABRIDGED_SPEECHES = 7, 8, 110
ABRIDGED_RUN = 3
"""An abridged copy keeps runs of this many speeches."""


class Version(NamedTuple):
    """The main characters of one of the `VERSIONS`, with their graph and their log-odds of being male."""

    names: list[str]
    graph: CastGraph
    gender_odds: FloatArray


def versions(script: Script) -> Iterator[Script]:
    """One script for each of `VERSIONS`.

    A staged copy has long scenes and no action, as plays and transcripts do. An abridged one is like a short film: a
    small cast, and short runs of talk from all through the story.
    """
    flat = _FlatScript(script)
    turn, scene = np.arange(len(flat.speeches)), flat.scene
    middle, small_cast = len(turn) // 2, set(list(script.cast())[:ABRIDGED_CAST])
    scene_start = np.searchsorted(scene, scene) / len(turn)  # This is a share of the story.
    in_run = turn // ABRIDGED_RUN % max(len(turn) // ABRIDGED_SPEECHES, 1) == 0
    in_small_cast = np.array([speech.speaker in small_cast for speech in flat.speeches])
    yield script
    yield flat.cut(turn < middle, scene)
    yield flat.cut(turn >= middle, scene)
    yield flat.cut(turn >= 0, (scene_start * STAGED_SCENES).astype(int), with_action=False)
    yield flat.cut(in_run & in_small_cast, (scene_start * ABRIDGED_SCENES).astype(int))


class _FlatScript:
    """A script's speeches in one list, each with the action that follows it."""

    def __init__(self, script: Script) -> None:
        self.script, self.speeches = script, list(script.speeches())
        self.scene = np.repeat(np.arange(len(script.scenes)), [len(scene.speeches) for scene in script.scenes])
        self.action: list[list[str]] = [[] for _ in self.speeches]
        before = 0
        for scene in script.scenes:
            for direction in scene.directions:
                self.action[max(before + direction.position - 1, 0)].append(direction.text)
            before += len(scene.speeches)

    def cut(self, kept: BoolArray, scene: IntArray, with_action: bool = True) -> Script:
        """The speeches that are kept, in the scenes that are given for them."""
        scenes = []
        for _, group in groupby(np.flatnonzero(kept).tolist(), key=scene.tolist().__getitem__):
            turns = list(group)
            action = [Direction(text, n) for n, turn in enumerate(turns, 1) for text in self.action[turn]]
            scenes.append(Scene("", tuple(self.speeches[turn] for turn in turns), None, tuple(action * with_action)))
        return replace(self.script, scenes=tuple(scenes))


def used_words(script: Script) -> Arrays:
    """The stage that gives the keys of a script's words, without those that it writes only as names are written."""
    tokens = Reading(script).tokens
    return {"keys": np.unique(tokens.key[~tokens.capital])}


def training_graphs(script: Script, keys: bytes) -> Arrays:
    """The stage that gives each version of a script in which two characters speak, for a vocabulary's keys."""
    if len(script.cast()) < 2:
        raise UnsupportedStoryError("it has fewer than two speakers.")
    vocabulary = np.frombuffer(keys, np.uint64).copy()  # A read-only array would need a kernel of its own.
    arrays: Arrays = {"cues": np.array([*script.merged_names, *((name, name) for name in script.cast())], object)}
    for name, version in zip(VERSIONS, versions(script), strict=True):
        if len(version.cast()) > 1:
            reading = Reading(version)
            features = cast_graph(reading, vocabulary)._asdict()
            bags = features.pop("bags")
            features |= {
                "names": np.array(reading.names),
                "counts": bags.data.astype(np.float16),
                "words": bags.indices.astype(np.uint16),
                "rows": bags.indptr,
                "gender": gender_log_odds(reading).nameless,
            }
            arrays |= {f"{name}/{key}": values for key, values in features.items()}
    return arrays


def unpack_version(arrays: Arrays, name: str) -> Version | None:
    """One of the versions that `training_graphs` gave, or None where it had too few speakers."""
    if not (own := under(f"{name}/", arrays)):
        return None
    bags = Bags(own["counts"].astype(np.float32), own["words"].astype(np.int32), own["rows"])
    graph = CastGraph(own["place"], own["ties"], own["mentions"], own["links"], bags)
    return Version(own["names"].tolist(), graph, own["gender"])
