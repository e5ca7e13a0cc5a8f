"""The per-script stage that counts a script's parts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from story2vec.arrays import Arrays, FloatArray, code_points
from story2vec.corpus.story import Story
from story2vec.models.story import Stage
from story2vec.models.text.words import tally
from story2vec.networks.network import CharacterNetwork
from story2vec.readers.drafting import count_speeches
from story2vec.script import Script
from story2vec.unspaced import UNSPACED

COUNTS = ("scenes", "speeches", "characters", "dialogue_words", "action_words", "lead_words")
"""A saved model holds these for each story, in this order."""
SAMPLE_LENGTH = 500
"""A text's start shows whether its language writes spaces."""
MIN_ARRAY_LENGTH = 1000
"""A shorter text is split sooner than NumPy is called."""
IS_SPACE = np.strings.isspace(np.arange(0x3002, dtype="<u4").view("<U1"))
"""By code point, up to one past the last space."""


def length_in_words(text: str) -> int:
    """Words lie between spaces, except in the languages that write none."""
    if not text.isascii() and UNSPACED.search(text, endpos=SAMPLE_LENGTH):
        return tally([text]).total()
    if len(text) < MIN_ARRAY_LENGTH:
        return len(text.split())
    codes = code_points(f" {text}")  # `split` would make a string of every word.
    is_space, unusual = codes == ord(" "), np.flatnonzero((codes < ord(" ")) | (codes > ord("~")))
    is_space[unusual] = IS_SPACE.take(codes[unusual], mode="clip")
    return int(np.count_nonzero(is_space[:-1] > is_space[1:]))


def words_spoken(script: Script, length: Callable[[str], int] = length_in_words) -> Counter[str]:
    """How many words each character speaks. A joint speech counts for each of its speakers."""
    lines: dict[str, list[str]] = defaultdict(list)
    for speech in script.speeches():
        if speech.co_speakers:
            for name in dict.fromkeys(speech.speakers):
                lines[name].append(speech.text)
        else:
            lines[speech.speaker].append(speech.text)
    return Counter({name: length(" ".join(texts)) for name, texts in lines.items()})


def count_parts(script: Script | CharacterNetwork, said: Counter[str] | None = None) -> Arrays:
    """The `COUNTS` of a script by name. A bare network has none. The lead is whoever says most."""
    if not isinstance(script, Script):
        return {}
    said = said or words_spoken(script)
    counts = [
        len(script.scenes),
        count_speeches(script),
        len(said),
        said.total(),
        length_in_words(" ".join([direction.text for scene in script.scenes for direction in scene.directions])),
        max(said.values(), default=0),
    ]
    return {name: np.array(count) for name, count in zip(COUNTS, counts, strict=True)}


def counts_of(stories: Sequence[Story]) -> FloatArray:
    """(stories, `COUNTS`), with NaN for a bare network."""
    rows = [[story.features[STATISTICS].get(name, np.nan) for name in COUNTS] for story in stories]
    return np.array(rows, np.float32)


def statistics_of(counts: FloatArray) -> dict[str, FloatArray]:
    """Named statistics from `COUNTS`, (..., counts), each of the shape (...)."""
    scenes, speeches, characters, dialogue, action, lead = np.moveaxis(counts.astype(float), -1, 0)
    words = dialogue + action
    return {
        "scenes": scenes,
        "speeches": speeches,
        "characters": characters,
        "words": words,
        "dialogue_words": dialogue,
        "words_per_scene": words / np.maximum(scenes, 1),
        "dialogue_share": dialogue / np.maximum(words, 1),
        "lead_share": lead / np.maximum(dialogue, 1),
    }


def plain_statistics(counts: Mapping[str, Any]) -> dict[str, float]:
    """One story's statistics as Python numbers, from its `COUNTS` by name, if it has them."""
    values = statistics_of(np.array([counts[name] for name in COUNTS])) if counts else {}
    return {name: int(value) if name in (*COUNTS, "words") else float(value) for name, value in values.items()}


STATISTICS = Stage.of(count_parts)
