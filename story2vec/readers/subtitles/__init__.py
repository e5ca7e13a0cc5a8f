"""SRT, WebVTT, ASS and SSA subtitles as a script."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from story2vec.errors import FileError
from story2vec.files.text import read_text
from story2vec.readers.drafting import Draft, split_asides
from story2vec.readers.losses import UNLABELLED_LINES
from story2vec.readers.scene_inference import inference_note, with_inferred_scenes
from story2vec.readers.subtitles.captions import is_substation
from story2vec.readers.subtitles.cues import VOICE, Cue, Turn, read_cues
from story2vec.readers.subtitles.guesses import guess_notes
from story2vec.script import Scene, Script

__all__ = ["SCENE_PAUSE", "SENTENCE_END", "Cue", "Turn", "read", "read_cues"]

SCENE_PAUSE = 6.0
"""Seconds without speech that end a scene."""
MEETING_PAUSE = 60.0
"""In a meeting, someone who goes on after a shorter pause than this still has the floor."""
SENTENCE_END = re.compile(r"[.!?…♪。！？][\"'”’»)\]]{0,3}$")


def read(path: str | os.PathLike[str]) -> Script:
    """Read subtitles that name the speakers of at least half of their lines. Pauses divide the scenes."""
    cues = read_cues(path)
    notes = guess_notes(path, cues)
    in_time = sorted(cues, key=lambda cue: cue.start)
    if any(VOICE.match(cue.payload) for cue in cues) and is_substation(read_text(path)):
        lines, is_meeting = [(cue, turn, False) for cue in in_time for turn in cue.turns], False
    else:
        is_meeting = not notes and _is_meeting(cues)  # Guessed labels stand on every cue of a film too.
        lines = list(_attributed(in_time, is_meeting))
    spoken = [turn for _, turn, _ in lines if _is_spoken(turn)]
    named = sum(turn.speaker is not None for turn in spoken)
    if not named or named < len(spoken) / 2:
        found = f"the speaker of only {named} of its {len(spoken)} lines" if named else "no speakers"
        raise FileError(path, f"it names {found}. Label them first with `story2vec speakers`.")
    scenes, id = _scenes(lines, is_meeting), Path(path).stem
    if named < len(spoken):
        notes.append(f"{UNLABELLED_LINES}: {len(spoken) - named} of its {len(spoken)} lines.")
    if len(scenes) == 1:
        return with_inferred_scenes(Script(id, id, (scenes[0]._replace(heading=""),), notes=tuple(notes)))
    notes.append(inference_note(len(scenes), f"pauses of {SCENE_PAUSE:g} seconds or more"))
    return Script(id, id, scenes, notes=tuple(notes))


def _is_meeting(cues: list[Cue]) -> bool:
    """Whether most cues start with a name, as in the captions of Zoom, Teams and speech recognisers."""
    first_turns = [cue.turns[0] for cue in cues if cue.turns and _is_spoken(cue.turns[0])]
    return sum(turn.speaker is not None for turn in first_turns) >= 0.75 * len(first_turns)


def _attributed(cues: list[Cue], is_meeting: bool) -> Iterator[tuple[Cue, Turn, bool]]:
    """Each turn with its cue and whether it carries on the speech before, in which case it has that speaker."""
    labels_hold = _labels_mark_every_change(cues)
    speaker, unfinished, has_floor = None, False, None
    for cue in cues:
        for turn in cue.turns:
            if not _is_spoken(turn):
                yield cue, turn, False
                continue
            if turn.speaker:
                carries_on = turn.speaker == has_floor if is_meeting else turn.speaker == speaker and unfinished
            else:
                carries_on = not turn.dashed and (labels_hold or unfinished)
            speaker = turn.speaker or (speaker if carries_on else None)
            has_floor = speaker or (None if turn.dashed else has_floor)  # Zoom leaves the odd cue unnamed.
            unfinished = not SENTENCE_END.search(turn.text[-4:])
            yield cue, turn._replace(speaker=speaker), carries_on


def _scenes(lines: list[tuple[Cue, Turn, bool]], is_meeting: bool) -> tuple[Scene, ...]:
    draft, silent_since = Draft(), -SCENE_PAUSE
    for cue, turn, carries_on in lines:
        if not _is_spoken(turn):
            for _, sound in split_asides(turn.text):
                draft.add_direction(sound)
            continue
        if cue.start - silent_since >= (MEETING_PAUSE if is_meeting and carries_on else SCENE_PAUSE):
            draft.start_scene(_clock(cue.start), cue.line)
        silent_since = max(cue.end, cue.start, silent_since)
        if turn.speaker:
            if not (carries_on and draft.has_speech):
                draft.start_speech(turn.speaker, line=cue.line)
            draft.add_dialogue(turn.text)
    return draft.scenes()


def _is_spoken(turn: Turn) -> bool:
    """A turn without a speaker that is all brackets and notes describes a sound."""
    return bool(turn.speaker) or any(not aside and words.strip(" ♪♫#") for aside, words in split_asides(turn.text))


def _labels_mark_every_change(cues: list[Cue]) -> bool:
    """Whether a label holds until the next, as in a podcast's transcript.

    Subtitles for the deaf name only those who are off screen. They give themselves away by dashes without a name,
    or by naming the same speaker twice with unnamed lines between.
    """
    turns = [turn for cue in cues for turn in cue.turns if _is_spoken(turn)]
    labels = [(position, turn.speaker) for position, turn in enumerate(turns) if turn.speaker]
    gaps = [first == second for (start, first), (end, second) in pairwise(labels) if end > start + 1]
    unnamed_changes = sum(turn.dashed and not turn.speaker for turn in turns)
    several_names = len({name for _, name in labels}) > 1
    return several_names and unnamed_changes <= len(labels) / 20 and sum(gaps) <= len(gaps) / 4


def _clock(seconds: float) -> str:
    return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60 // 1:02.0f}"
