"""The whole method, from a subtitle file to a speaker and a confidence for every line."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.characters.speakers.alignment import Words, align
from story2vec.characters.speakers.conversation import Conversation
from story2vec.characters.speakers.examples import Example, cut_like, read_examples, unify_names, without_copies
from story2vec.characters.speakers.lines import Line, Subtitles, read_subtitles, spoken_words
from story2vec.characters.speakers.voices import voice_odds
from story2vec.characters.speakers.webvtt import as_webvtt, clock
from story2vec.errors import FileError
from story2vec.files.overwriting import check_output, is_forced
from story2vec.files.text import read_text
from story2vec.files.writing import replacing
from story2vec.progress import log
from story2vec.readers import Location, find_scripts
from story2vec.readers.subtitles.guesses import is_unedited, with_checksum
from story2vec.script import Script, Speech

MAX_LINES = 100_000
"""Ten seasons of a sitcom have 60,000."""
MAX_EXAMPLE_LINES = 150_000
MAIN_SHARE = 0.03
"""A main speaker has this share of the lines."""
MAX_CONFIDENCE = 0.99
"""A guess never gets more, since only the user's own labels are certain."""


@dataclass(frozen=True, repr=False)
class Labelling:
    """Subtitles in which every line has a speaker."""

    subtitles: Subtitles
    inputs: tuple[Location, ...]

    @property
    def lines(self) -> list[Line]:
        """Every spoken line, in order of time."""
        return self.subtitles.lines

    def doubtful(self, count: int = 10) -> list[Line]:
        """Up to `count` lines whose speakers are least sure, the least sure first."""
        unsure = [line for line in self.lines if line.confidence < MAX_CONFIDENCE]
        return sorted(unsure, key=lambda line: line.confidence)[:count]

    def save(self, path: Location) -> None:
        """Write WebVTT. Neither an input nor a file with work by the user that this result lacks is replaced."""
        check_result_file(path, *self.inputs)
        if not is_forced() and (lost := _work_in(path) - _labels(self.lines) - _wording(self.subtitles)):
            raise FileError(
                path, f"its corrections ({len(lost)}) would be lost. Label that file instead, or name another to write."
            )
        with replacing(path) as draft:
            draft.write_text(with_checksum(as_webvtt(self.subtitles)), encoding="utf-8", newline="\n")

    def __repr__(self) -> str:
        sources = Counter(line.source for line in self.lines)
        return f"<Labelling: {', '.join(f'{count} {source}' for source, count in sources.most_common())}>"


def check_result_file(path: Location, *inputs: Location | None) -> None:
    """Raise unless the path is WebVTT, is none of the inputs, and holds no other work. Call it before long work."""
    if Path(path).suffix.lower() != ".vtt":
        raise FileError(path, "speakers are written as WebVTT. Name a .vtt file.")
    check_output(path, *inputs)


def label_speakers(
    subtitles: Location, examples: Example | Iterable[Example] = (), audio: Location | None = None
) -> Labelling:
    """Give every line of a subtitle file a speaker, learning from the cues that have one and from examples.

    Guesses from an earlier run are made again, never learned from.

    Args:
        subtitles: An SRT or WebVTT file.
        examples: Scripts, files or folders with the same characters. One that is the same story gives its speakers
            directly.
        audio: The recording, from which voices are learned.

    Returns:
        The lines, each with a speaker and a confidence. Its `save` writes WebVTT.
    """
    examples = [examples] if isinstance(examples, Script | str | PathLike) else list(examples)
    file = read_subtitles(subtitles)
    if not 0 < len(file.lines) <= MAX_LINES:
        raise FileError(subtitles, f"it has {len(file.lines):,} spoken lines. Give between 1 and {MAX_LINES:,}.")
    sounds = None if audio is None else _sounds(audio, file.lines)

    lines, stories = unify_names(file, list(read_examples(examples, Path(subtitles))))
    lines, speeches = _from_scripts(lines, stories)
    if not all(line.speaker for line in lines):
        _check_has_examples(subtitles, lines, speeches)
        lines = _guessed(lines, cut_like(lines, speeches), sounds)

    lines = [given if file.is_tagged(given) else line for given, line in zip(file.lines, lines, strict=True)]
    files = find_scripts(example for example in examples if not isinstance(example, Script))
    return Labelling(file._replace(lines=lines), (subtitles, *files, *([audio] if audio else [])))


def _guessed(lines: list[Line], examples: list[Speech], sounds: list[FloatArray] | None) -> list[Line]:
    conversation = Conversation(lines, examples)
    # A user corrects the lines that the model got wrong, so those would make every source look worse than it is.
    fair = np.array([line.source != "corrected" for line in lines])
    beliefs = conversation.beliefs(np.ones((len(lines), conversation.size)), fair)
    if sounds is not None:
        targets = _voice_targets(conversation.labels, beliefs) if examples else conversation.labels
        beliefs = conversation.beliefs(voice_odds(sounds, targets, fair), fair)
    guesses = ((conversation.cast[row.argmax()], min(float(row.max()), MAX_CONFIDENCE)) for row in beliefs[:, :-1])
    return [
        line if line.speaker else line._replace(speaker=speaker, source="guessed", confidence=confidence)
        for line, (speaker, confidence) in zip(lines, guesses, strict=True)
    ]


def _voice_targets(labels: FloatArray, beliefs: FloatArray) -> FloatArray:
    """What the voices are learned from: the labels, or the text's beliefs if a main speaker has too few labels."""
    main, labelled = beliefs.mean(axis=0) >= MAIN_SHARE, labels.sum(axis=0)
    return labels if (labelled[:-1][main[:-1]] > 1).all() else beliefs * (main | (labelled > 0))


def _sounds(audio: Location, lines: list[Line]) -> list[FloatArray]:
    from story2vec.characters.speakers.audio import spectra

    return spectra(audio, lines)


def _check_has_examples(subtitles: Location, lines: list[Line], speeches: list[Speech]) -> None:
    speakers = {line.speaker for line in lines if line.speaker} | {speech.speaker for speech in speeches}
    if len(speakers) < 2:
        found = f"examples of only one speaker, {speakers.pop()}," if speakers else "no examples"
        raise FileError(
            subtitles,
            f"there are {found} to learn from. Tag a few cues of each speaker, as in <v Mara>, "
            "or give scripts with the same characters as --examples.",
        )


def _from_scripts(lines: list[Line], stories: list[list[Speech]]) -> tuple[list[Line], list[Speech]]:
    """Label the lines that a script of the same story has. The speeches that no line took remain as examples."""
    words = Words([spoken_words(line.text) for line in lines])
    lines, leftovers = list(lines), []
    for story in stories:
        matches = align(words, story)
        for place, match in matches.items():
            if (confidence := min(match.share, MAX_CONFIDENCE)) > lines[place].confidence:
                speaker = story[match.speech].speaker
                lines[place] = lines[place]._replace(speaker=speaker, source="script", confidence=confidence)
        taken = {match.speech for match in matches.values()}
        leftovers.append([speech for number, speech in enumerate(story) if number not in taken])
    remaining = [speech for story in without_copies(leftovers) for speech in story]
    if len(remaining) > MAX_EXAMPLE_LINES:
        log.warning("Learning from the last %d of the examples' %d speeches.", MAX_EXAMPLE_LINES, len(remaining))
    return lines, remaining[-MAX_EXAMPLE_LINES:]


def _work_in(path: Location) -> set[tuple[object, ...]]:
    """What may be the user's work in a file: its corrections and, once it has been edited, every label and cue."""
    try:
        subtitles, edited = read_subtitles(path), not is_unedited(read_text(path))
    except FileError:
        return set()
    if edited:
        return _labels(subtitles.lines) | _wording(subtitles)
    return _labels([line for line in subtitles.lines if line.source == "corrected"])


def _wording(subtitles: Subtitles) -> set[tuple[object, ...]]:
    return {(clock(cue.start), clock(cue.end), "".join(cue.text.split())) for cue in subtitles.cues}


def _labels(lines: list[Line]) -> set[tuple[object, ...]]:
    return {(line.start, line.text, line.speaker) for line in lines if line.is_known}
