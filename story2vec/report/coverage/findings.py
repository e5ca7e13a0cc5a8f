"""All that a report says of a script, before it is laid out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.corpus.reading import Sources
from story2vec.corpus.story import Story
from story2vec.encoder.cast import Character
from story2vec.index.comps import Comp, comps
from story2vec.index.description import (
    FROM_NETWORK,
    Description,
    describe_stories,
    description_stages,
    reads_only_english,
)
from story2vec.index.inputs import read_stories
from story2vec.index.locating import Located
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.catalog import Entry
from story2vec.metadata.titles import loose_key
from story2vec.models.statistics import statistics_of
from story2vec.models.story import Stage
from story2vec.readers import EXACT_FORMATS, Aliases, Location
from story2vec.readers.detection import format_of
from story2vec.readers.summary import PERHAPS_ONE
from story2vec.report.coverage.presence import Presence, presence_features, unpack_presence

PRESENCE = Stage.of(presence_features)
COMPS_SHOWN = 7
MAX_PEERS, MIN_PEERS = 100, 10
"""Percentiles are among this many of the nearest stories."""
SAME_STORY_SCORE = 0.8
"""A library story of the same title that scores this much is the script itself, and no comp."""


class Standing(NamedTuple):
    """One statistic of the script beside its peers'."""

    value: float
    peers: FloatArray

    @property
    def percentile(self) -> float:
        """The share of peers below it, from 0 to 100. Equals count half."""
        return float(50 * (np.mean(self.peers < self.value) + np.mean(self.peers <= self.value)))


class Findings(NamedTuple):
    """What is known and predicted of one script."""

    entry: Entry
    doubts: list[str]
    """The reader's notes on guessed speakers and lost text, and the signs that it misread the script."""
    description: Description
    cast: list[Character]
    """The main characters, by how much they say."""
    presence: Presence
    """Its main characters are in the order of `cast`."""
    comps: list[Comp]
    itself: list[Comp]
    """The library's stories that seem to be this script, which are left out of the comps."""
    standings: dict[str, Standing]
    is_unread: bool
    """Whether the model knows too few of its words, so that it has no comps or peers."""


def examine(
    index: StoryIndex, scripts: Sources, metadata: Location | None = None, aliases: Aliases = None
) -> list[Findings]:
    """The findings on each script that the model can place, in order of id."""
    stages = [*index.stages(), *description_stages(index), PRESENCE]
    stories, catalog = read_stories(scripts, stages, {"cache": False}, metadata, aliases)
    each = zip(catalog, stories, describe_stories(index, stories), index.locate_unseen(stories), strict=True)
    return [_findings(index, *parts) for parts in each]


def _findings(index: StoryIndex, entry: Entry, story: Story, description: Description, located: Located) -> Findings:
    characters = description.characters
    if description.parts_from == FROM_NETWORK:  # Parts from the network alone are too weak to hand on.
        characters = [own._replace(part=None) for own in characters]
    presence = unpack_presence(story.features[PRESENCE])
    order = np.argsort(-presence.talk.sum(axis=1), kind="stable")
    cast = [characters[row] for row in order]
    presence = presence._replace(talk=presence.talk[order], links=presence.links[np.ix_(order, order)])
    doubts = [note for note in presence.notes if note in story.losses or note in story.caveat]
    if not (story.file and format_of(story.file) in EXACT_FORMATS):
        doubts += [sign for sign in presence.misreadings if not sign.startswith(PERHAPS_ONE)]
        presence = presence._replace(notes=presence.notes + presence.misreadings)

    is_unread = reads_only_english(index) and not description.tags
    nearest = [] if is_unread or not located.vector.any() else comps(index, located, MAX_PEERS + 1)
    itself = [comp for comp in nearest if _is_same_story(comp, entry)]
    peers = [comp for comp in nearest if comp not in itself][:MAX_PEERS]
    standings = _standings(index, description, peers)
    return Findings(entry, doubts, description, cast, presence, peers[:COMPS_SHOWN], itself, standings, is_unread)


def _is_same_story(comp: Comp, entry: Entry) -> bool:
    is_namesake = loose_key(comp.id) == loose_key(entry.id) or loose_key(comp.title) == loose_key(entry.title)
    return is_namesake and comp.score >= SAME_STORY_SCORE


def _standings(index: StoryIndex, description: Description, peers: Sequence[Comp]) -> dict[str, Standing]:
    if "statistics" not in index.arrays:  # A model of format version 1 has none.
        return {}
    rows = np.array([index.catalog.row_of(comp.id) for comp in peers], int)
    counts = index.arrays["statistics"][rows]
    counts = counts[np.isfinite(counts).all(axis=1)]
    if len(counts) < MIN_PEERS:
        return {}
    return {name: Standing(description.statistics[name], values) for name, values in statistics_of(counts).items()}
