"""Example scripts as plain runs of speeches, under one spelling of each name and in pieces the size of a cue."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

import numpy as np

from story2vec.characters.speakers.lines import Line, Subtitles, read_subtitles
from story2vec.errors import FileError, Story2VecError
from story2vec.progress import log
from story2vec.readers import find_scripts, read_scripts
from story2vec.readers.cast import find_character
from story2vec.readers.cast.identity import COMMON_WORDS
from story2vec.readers.cast.names import Name, name_words
from story2vec.script import Script, Speech

Example = Script | str | PathLike[str]

CUE_LETTERS = (40, 100)
"""The range of the longest lines in subtitles that were cut to fit a screen. Longer lines are whole speeches."""
LEADS = 10
"""A short name means one of the busiest speakers rather than a namesake with a few lines."""
MAX_COPIED_SHARE = 0.25
PREFIX_LENGTH = 30
"""Speeches that begin with so many of the same letters are one speech."""
NOT_LETTERS = re.compile(r"\W+")
SENTENCE_BREAK = re.compile(r"(?<=[.!?…])\s+")


def read_examples(examples: Iterable[Example], subtitles: Path) -> Iterator[list[Speech]]:
    """The speeches of each story that have one speaker and some words. A folder's unreadable files are skipped."""
    for example in examples:
        stories = [example.speeches()] if isinstance(example, Script) else _read(Path(example), subtitles)
        for speeches in stories:
            yield [speech for speech in speeches if speech.text and not speech.co_speakers]


def unify_names(subtitles: Subtitles, stories: list[list[Speech]]) -> tuple[list[Line], list[list[Speech]]]:
    """Give each character one name: as the subtitles' voice tags spell it, or else as the examples do."""
    characters = _characters(stories)
    usual = {name_words(name): character for name, character in characters.items()}
    cast = list(dict.fromkeys(characters.values()))
    spellings: dict[str, str] = {}
    labels = Counter((subtitles.is_tagged(line), line.speaker) for line in subtitles.lines if line.speaker)
    for tagged, label in sorted(labels, key=lambda key: (not key[0], -labels[key])):
        if name_words(label) not in usual:
            # Two tags are two people unless the examples say otherwise, but a correction may be typed in haste.
            usual[name_words(label)] = _meant(label, cast[:LEADS], cast if tagged else [*cast, *spellings])
        characters[label] = usual[name_words(label)]
        if tagged:
            spellings.setdefault(characters[label], label)
    names = {name: spellings.get(character, character) for name, character in characters.items()}
    lines = [line._replace(speaker=names.get(line.speaker or "")) for line in subtitles.lines]
    return lines, [[speech._replace(speaker=names[speech.speaker]) for speech in story] for story in stories]


def without_copies(stories: list[list[Speech]]) -> list[list[Speech]]:
    """One of a story's drafts or formats. Lines that recur word for word would make the words seem trustworthy."""
    seen: set[str] = set()
    originals = []
    for number, story in sorted(enumerate(stories), key=lambda item: -len(item[1])):
        letters = (NOT_LETTERS.sub("", speech.text[: 2 * PREFIX_LENGTH]).casefold() for speech in story)
        openings = {text[:PREFIX_LENGTH] for text in letters if len(text) >= PREFIX_LENGTH}
        if len(openings & seen) <= MAX_COPIED_SHARE * len(openings):
            originals.append(number)
            seen |= openings
    return [stories[number] for number in sorted(originals)]


def cut_like(lines: Sequence[Line], speeches: list[Speech]) -> list[Speech]:
    """Cut speeches as these subtitles cut theirs, so that the examples show how often a speaker goes on."""
    longest = int(np.percentile([len(line.text) for line in lines], 98))
    if longest > CUE_LETTERS[1]:
        return speeches
    width = max(longest, CUE_LETTERS[0])
    return [speech._replace(text=piece) for speech in speeches for piece in cue_sized(speech.text, width)]


def cue_sized(text: str, width: int) -> list[str]:
    """Pieces of at most `width` letters, which end with a sentence where they can."""
    pieces: list[str] = []
    for sentence in SENTENCE_BREAK.split(text):
        if pieces and len(pieces[-1]) + len(sentence) < width:
            pieces[-1] += f" {sentence}"
        else:
            pieces += textwrap.wrap(sentence, width) if len(sentence) > width else [sentence]
    return pieces


def _characters(stories: list[list[Speech]]) -> dict[str, str]:
    """Each name's commonest spelling, the busiest first. One example's lead `Ross` is another's `Ross Geller`."""
    counts = Counter(speech.speaker for story in stories for speech in story)
    words = {name: name_words(name) for name, _ in counts.most_common()}
    casts = [{words[speech.speaker] for speech in story} for story in stories]
    usual: dict[Name, str] = {}
    company: dict[Name, set[Name]] = {}  # For each lead, everyone who is in a story with them.
    for name, own in words.items():
        if own not in usual:
            # Two names in one story are two people.
            leads = [lead for lead, met in company.items() if own not in met and _is_shortened(own, lead)]
            usual[own] = usual[leads[0]] if len(leads) == 1 else name
            if usual[own] == name and len(company) < LEADS:
                company[own] = set().union(*(cast for cast in casts if own in cast))
    return {name: usual[own] for name, own in words.items()}


def _is_shortened(*names: Name) -> bool:
    short, full = sorted(names, key=len)
    return full[: len(short)] == short and not COMMON_WORDS.issuperset(short)


def _meant(label: str, *casts: list[str]) -> str:
    """The one character whom the label fits, in the first cast that has one. Otherwise it names someone new."""
    if COMMON_WORDS.issuperset(name_words(label)):  # "Man" is not the Tall Man.
        return label
    for cast in casts:
        with suppress(Story2VecError):
            return find_character(dict.fromkeys(cast), label)
    return label


def _read(example: Path, subtitles: Path) -> Iterator[Iterable[Speech]]:
    if not (files := find_scripts(example)):
        raise FileError(example, "there are no scripts in this folder. Give another as --examples.")
    for file in files:
        try:
            if not file.samefile(subtitles):
                yield from (_without_guesses(file, script) for script in read_scripts(file))
        except FileError as error:
            if not example.is_dir():
                raise
            log.warning("Skipped %s", error)


def _without_guesses(file: Path, script: Script) -> Iterable[Speech]:
    """An earlier result is a fine example, but only where the user named the speaker."""
    if file.suffix.lower() != ".vtt":
        return script.speeches()
    _, notes, lines = read_subtitles(file)
    return [Speech(line.speaker, line.text) for line in lines if line.speaker] if notes.guesses else script.speeches()
