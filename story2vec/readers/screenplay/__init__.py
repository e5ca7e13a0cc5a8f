"""Screenplays as plain text, in any layout."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from story2vec.readers.labels import split_label
from story2vec.readers.names import is_stage_label, name_words, plain_name
from story2vec.readers.scene_inference import with_inferred_scenes
from story2vec.readers.screenplay.labels import label_lines
from story2vec.readers.screenplay.lines import Lines, split_lines
from story2vec.readers.screenplay.paragraphs import join_scenes
from story2vec.readers.screenplay.vocabulary import SHOT_WORDS
from story2vec.readers.screenplay.website import without_site
from story2vec.script import Scene, Script

BYLINE = re.compile(r"(?:written|(?:an? )?(?:original )?screenplay)(?: and directed)? by\b|by$", re.IGNORECASE)
LONGEST_MEAN_SCENE = 100
"""In speeches. A script whose scenes are longer on average has left most of them unmarked."""


def parse_screenplay(text: str, id: str) -> Script:
    """Read a screenplay's text, leaving its cues as they are written. Prose gives a script without scenes."""
    text, title = without_site(text)
    lines = split_lines(text)
    script = Script(id, id, join_scenes(label_lines(lines)))
    if _has_more_labels_than(_count_speeches(script), lines):
        from story2vec.readers.transcript import parse_transcript

        script = max(script, parse_transcript(text, id), key=_count_speeches)
    if _is_prose(script, lines):
        return Script(id, id, ())
    return replace(_with_scenes(script), title=title or _title_above_byline(lines) or id)


def _count_speeches(script: Script) -> int:
    return sum(len(scene.speeches) for scene in script.scenes)


def _has_more_labels_than(cues: int, lines: Lines) -> bool:
    """Whether speeches are written as `Name: words` rather than under cues."""
    if lines.words.count(":") + lines.words.count("：") <= cues:
        return False
    labels = filter(None, map(split_label, lines.typed(np.arange(len(lines)))))
    return sum(len(words) > 1 and name not in SHOT_WORDS for name, words in labels) > cues


def _is_prose(script: Script, lines: Lines) -> bool:
    """Chapter titles and the like can pass for cues, but they do not recur, and what is under them is no speech."""
    if _count_speeches(script) > 30 + len(lines) / 20:  # too dense to doubt
        return False
    names = (plain_name(speech.speaker) for speech in script.speeches())
    uses = Counter(name_words(name) for name in names if not is_stage_label(name))
    speeches = uses.total()
    if len(lines) > 200 * speeches:  # next to none
        return True
    if sum(count for count in uses.values() if count > 1) >= speeches / 2:  # the speakers come back
        return False
    spoken = sum(len(speech.text) for speech in script.speeches())
    if any(scene.line for scene in script.scenes):
        return speeches > 5 and len(lines) > 50 * speeches
    return spoken < len(lines.words) / 5 or spoken > 300 * speeches


def _with_scenes(script: Script) -> Script:
    has_headings = any(scene.heading for scene in script.scenes)
    if not has_headings or _count_speeches(script) <= LONGEST_MEAN_SCENE * max(len(script.scenes), 3):
        return with_inferred_scenes(script)
    scenes: list[Scene] = []
    for scene in script.scenes:
        parts = with_inferred_scenes(Script("", "", (scene._replace(heading=""),))).scenes
        scenes += [part._replace(heading=scene.heading, line=None if n else scene.line) for n, part in enumerate(parts)]
    note = f"It marks few scenes: they were divided into {len(scenes)}, inferred from changes of cast."
    return replace(script, scenes=tuple(scenes), notes=(note,)) if len(scenes) > len(script.scenes) else script


def _title_above_byline(lines: Lines) -> str | None:
    top = lines.typed(np.arange(min(len(lines), 2)))
    is_title = len(top) == 2 and BYLINE.match(top[1]) and top[0].count(" ") < len(top[0]) / 3  # not L E T T E R S
    return top[0].strip('"“”') if is_title else None
