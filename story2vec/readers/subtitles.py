"""SRT and WebVTT subtitles, with speakers from voice tags, `NAME:` or `[Name]`."""

import html
import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from story2vec.errors import FileError
from story2vec.readers.captions import read_captions
from story2vec.readers.drafting import Draft, one_line, split_asides
from story2vec.readers.labels import bare_name, is_capitalised, split_label
from story2vec.readers.scene_inference import inference_note, with_inferred_scenes
from story2vec.script import Script

SCENE_PAUSE = 6.0
"""Seconds without speech that end a scene."""

VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?+(?:\s([^<>]{0,200}+))?>", re.IGNORECASE)
MARKUP = re.compile(r"</?[A-Za-z][^<>\n]*+>|<[\d:.]++>|\{\\[^{}]*+\}|[\u200e\u200f\u202a-\u202e]")
CHANGE_OF_SPEAKER = re.compile(r"(?:[-–—](?!-)|>>++)\s*+")
BRACKETED = re.compile(r"[\[(]([^\W\d_][^\[\]()]{0,30}+)[\])]:?\s*+")
SOUND = re.compile(
    r"\b(?:\w{3,20}ing|music|applause|laughter|silence|inaudible|indistinct|static|noise|gunshot|thunder|crosstalk|"
    r"(?:laugh|chuckle|giggle|sigh|gasp|groan|grunt|scoff|sob|scream|shout|yell|whisper|cough|sniffle|exhale|inhale|"
    r"clear|ring|beep|knock|slam|open|close|play|bark|click|cheer|stammer)s?)$|^(?:in|on|over|speaks|clears)\s",
    re.IGNORECASE,
)
UNNAMED_SPEAKERS = frozenset({"man", "woman", "boy", "girl", "narrator", "hombre", "mujer", "homme", "femme"})
SENTENCE_END = re.compile(r"[.!?…♪。！？][\"'”’»)\]]{0,3}$")


class Turn(NamedTuple):
    """What one voice says within a cue."""

    speaker: str | None
    text: str
    """On one line, without the speaker's label or a leading dash."""
    dashed: bool = False
    """Whether a dash or `>>` marks a change of speaker here."""


class Cue(NamedTuple):
    start: float
    """In seconds, as is `end`."""
    end: float
    text: str
    """As shown on screen: with its line breaks and labels, without tags, and with entities decoded."""
    turns: tuple[Turn, ...] = ()
    payload: str = ""
    """The text exactly as the file has it."""
    identifier: str = ""
    settings: str = ""
    line: int | None = None

    @property
    def speakers(self) -> tuple[str, ...]:
        """Those whom the cue itself names, in order."""
        return tuple(turn.speaker for turn in self.turns if turn.speaker)


def read_cues(path: str | os.PathLike[str]) -> list[Cue]:
    """Every cue in the order of the file, whether or not it has a speaker or any text."""
    captions = read_captions(path)
    texts = [_shown(caption.payload) for caption in captions]
    names = _names_in(texts)
    return [
        Cue(c.start, c.end, text, tuple(_turns(c.payload, names)), c.payload, c.identifier, c.settings, c.line)
        for c, text in zip(captions, texts, strict=True)
    ]


def read(path: str | os.PathLike[str]) -> Script:
    """Read subtitles that name the speakers of at least half of their lines. Pauses divide the scenes."""
    cues = sorted(read_cues(path), key=lambda cue: cue.start)
    labels_hold = _labels_mark_every_change(cues)
    draft, speaker, unfinished = Draft(), None, False
    silent_since, spoken, unknown = None, 0, 0
    for cue in cues:
        for turn in cue.turns:
            if not _is_spoken(turn):
                for _, sound in split_asides(turn.text):
                    draft.add_direction(sound)
                continue
            if silent_since is not None and cue.start - silent_since >= SCENE_PAUSE:
                draft.start_scene(_clock(cue.start), cue.line)
            silent_since = max(cue.end, silent_since or 0)
            carries_on = turn.speaker == speaker and unfinished
            if turn.speaker is None:
                carries_on = not turn.dashed and (labels_hold or unfinished)
            speaker = speaker if carries_on else turn.speaker
            unfinished = not SENTENCE_END.search(turn.text[-4:])
            spoken += 1
            if speaker is None:
                unknown += 1
                continue
            if not (carries_on and draft.has_speech):
                draft.start_speech(speaker, line=cue.line)
            draft.add_dialogue(turn.text)
    if not spoken or unknown > spoken / 2:
        named = f"the speaker of only {spoken - unknown} of its {spoken} lines" if unknown < spoken else "no speakers"
        raise FileError(path, f"it names {named}. Label them first with `story2vec speakers`.")
    scenes, id = draft.scenes(), Path(path).stem
    notes = [f"{unknown} of its {spoken} lines name no speaker and were left out."] if unknown else []
    if any(scene.heading for scene in scenes):
        scenes = (scenes[0]._replace(heading=scenes[0].heading or _clock(cues[0].start)), *scenes[1:])
        notes.append(inference_note(len(scenes), f"pauses of {SCENE_PAUSE:g} seconds or more"))
    return with_inferred_scenes(Script(id, id, scenes, notes=tuple(notes)))


def _shown(payload: str) -> str:
    lines = html.unescape(MARKUP.sub("", payload)).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def _split_line(line: str) -> tuple[bool, str, tuple[str, str] | None]:
    """Whether a dash starts the line, the line without it, and (label, rest) if it might start with a name."""
    dash = CHANGE_OF_SPEAKER.match(line)
    line = line[dash.end() :] if dash else line
    bracketed = BRACKETED.match(line)
    return bool(dash), line, (bracketed[1].strip(), line[bracketed.end() :]) if bracketed else split_label(line)


def _names_in(texts: list[str]) -> set[str]:
    """Which labels are speakers, case-folded. `Question:` or `[Thunder]` can only be told from the whole file."""
    before_words: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    for text in texts:
        lines = text.split("\n")
        for number, (_, line, labelled) in enumerate(map(_split_line, lines), 1):
            if labelled and not (line[0] in "[(" and SOUND.search(labelled[0])):
                has_words = labelled[1] or (number < len(lines) and not CHANGE_OF_SPEAKER.match(lines[number]))
                (before_words if has_words else alone)[bare_name(labelled[0])] += 1
    likely = {
        label: count
        for label, count in before_words.items()
        if count > alone[label] and (is_capitalised(label) or label in UNNAMED_SPEAKERS)
    }
    # Where labels are the file's habit, one that occurs once is a name too.
    habit = sum(likely.values()) >= len(texts) / 20
    return {label.casefold() for label, count in likely.items() if habit or count > 1 or label.isupper()}


def _turns(payload: str, names: set[str]) -> Iterator[Turn]:
    pieces = VOICE.split(payload)
    for voice, piece in zip([None, *pieces[1::2]], pieces[::2], strict=True):
        voice = one_line(html.unescape(voice or "")) or None
        speaker, dashed = voice, False
        words: list[str] = []
        for dash, line, labelled in map(_split_line, _shown(piece).split("\n")):
            label = None
            if labelled and bare_name(labelled[0]).casefold() in ([voice.casefold()] if voice else names):
                label, line = labelled
            if (dash or label) and words:
                yield Turn(speaker, one_line(" ".join(words)), dashed)
                speaker, dashed, words = voice, False, []
            speaker, dashed = voice or label or speaker, dashed or dash
            words += [line] if line else []
        if words:
            yield Turn(speaker, one_line(" ".join(words)), dashed)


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
