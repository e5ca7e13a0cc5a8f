"""The per-script stage of a report: who speaks how much, when, and to whom."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from story2vec.arrays import Arrays, FloatArray
from story2vec.encoder.reading import MAIN_CHARACTERS
from story2vec.index.storage import pack_json, unpack_json
from story2vec.models.statistics import length_in_words, words_spoken
from story2vec.networks import extract_network
from story2vec.readers.summary import signs_of_misreading
from story2vec.script import Script


class Presence(NamedTuple):
    """What a report counts in a script. The main characters are in the order of its `Description`."""

    talk: FloatArray
    """(main characters, scenes) the words that each speaks."""
    scene_words: FloatArray
    """The length of each scene."""
    links: FloatArray
    """(main characters, main characters) the lines that pass between each pair, either way."""
    words: dict[str, int]
    """How many words each of the whole cast speaks."""
    stated_genders: dict[str, str]
    notes: list[str]
    misreadings: list[str]
    """The signs that it was misread, which mean nothing in a format that identifies its speakers."""


def presence_features(script: Script) -> Arrays:
    """A `Presence` as arrays."""
    names, network = list(script.cast())[:MAIN_CHARACTERS], extract_network(script)
    talk, lengths = np.zeros((len(names), len(script.scenes))), np.zeros(len(script.scenes))
    for number, scene in enumerate(script.scenes):
        said = Counter[str]()
        for speech in scene.speeches:
            said.update(dict.fromkeys(speech.speakers, length_in_words(speech.text)))
        talk[:, number] = [said[name] for name in names]
        lengths[number] = said.total() + sum(length_in_words(direction.text) for direction in scene.directions)
    numbers = [network.characters.index(name) for name in names]
    spoken = network.matrix()[np.ix_(numbers, numbers)]
    facts = pack_json([words_spoken(script), dict(script.sexes), script.notes, signs_of_misreading(script)])
    return {"talk": talk, "scene_words": lengths, "links": spoken + spoken.T, "facts": facts}


def unpack_presence(features: Arrays) -> Presence:
    """The `Presence` in these arrays."""
    return Presence(features["talk"], features["scene_words"], features["links"], *unpack_json(features["facts"]))
