"""The cues of subtitles, with speakers from voice tags, `NAME:` or `[Name]`."""

import html
import os
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from story2vec.readers.drafting import one_line
from story2vec.readers.subtitles.captions import read_captions
from story2vec.readers.transcript.speaker_labels import bare_name, is_capitalised, split_label

VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?+(?:\s([^<>]{0,200}+))?>", re.IGNORECASE)
VOICE_END = re.compile(r"</v\s*+>", re.IGNORECASE)
MARKUP = re.compile(
    r"<r[tp](?:\.[^\s<>]*+)?+>[^<]*+(?:</r[tp]>)?"  # the reading that is printed above a word
    r"|</?[A-Za-z][^\s<>]*+ ?/?>|<(?:[vV]|lang|c)[ .][^<>\n]*+>|<[A-Za-z]++ [^<>\n=]*+=[^<>\n]*+>|<[\d:.]++>"
    r"|(?<!\w)<[A-Za-z][^<>\n]*+>"  # <clears throat>, but not a<b and c>d
    r"|\{\\[^{}]*+\}|\{(?:/?[bius]|[A-Za-z]:[^{}]{0,40}+)\}|[\u200e\u200f\u202a-\u202e]"
)
LINE_BREAK = re.compile(r"<(?i:br) ?/?>|\\N")
CHANGE_OF_SPEAKER = re.compile(r"(?:[-–—](?!-)|>>++)\s*+")
SECOND_DASH = re.compile(r"(?<=[.!?…]) (?=[-–—](?!\d) ?[^\sa-zß-ÿа-џ-])")
"""Two speakers may share a line, as in `- Shut? - Nearly.` Before a small letter or as a minus, a dash parts none."""
BRACKETED = re.compile(r"[\[(]([^\W\d_][^\[\]()]{0,30}+)[\])]:?\s*+")
SOUND_VERBS = (
    "laugh|chuckle|giggle|sigh|gasp|groan|grunt|scoff|sob|scream|shout|yell|whisper|cough|sniffle|exhale|inhale|"
    "clear|ring|beep|knock|slam|open|close|play|bark|click|cheer|stammer"
)
SOUND = re.compile(
    r"\b(?:\w{3,20}ing|music|applause|laughter|silence|inaudible|indistinct|static|noise|gunshot|thunder|crosstalk|"
    rf"(?:{SOUND_VERBS})s?)$|^(?:in|on|over|speaks|clears)\s",
    re.IGNORECASE,
)
WAY_OF_SPEAKING = re.compile(
    rf"\b(?:{SOUND_VERBS.replace('e|', '|')}|sobb|slamm|sing|cry|pant|breath|humm|chant|read|speak|talk|mutter|mumbl|"
    r"murmur|stutter|slurr|wheez|whimper|moan|weep|wail|shriek|growl|roar|strain|mock|mimick|imitat|narrat|recit|echo|"
    r"rapp|call|think|yawn|chok|shush|mouth|sign|interrupt|continu|overlapp|record|translat|whistl|vocaliz)ing$",
    re.IGNORECASE,
)
"""Any other word with that ending, as in `[Van Helsing]`, is a name if it stands where the file's names do."""
MANNER = re.compile(r", (?=[a-z])| (?!and )(?=[a-z]|\S+$)")
"""What parts a name from how it speaks, as in `[Mara, on the phone]` and `[MARA SIGHS]`."""
NAMES_LIKE_SOUNDS = frozenset(
    {"irving", "sterling", "starling", "fleming", "manning", "harding", "browning", "darling"}
)
UNNAMED_SPEAKERS = frozenset({"man", "woman", "boy", "girl", "narrator", "hombre", "mujer", "homme", "femme"})


class Turn(NamedTuple):
    """What one voice says within a cue."""

    speaker: str | None
    text: str
    """On one line, without the speaker's label or a leading dash."""
    dashed: bool = False
    """Whether a dash, `>>` or the end of a voice tag marks a change of speaker here."""


class Cue(NamedTuple):
    start: float
    """`start` and `end` are in seconds."""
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
    """Read subtitles as they are timed.

    Args:
        path: A subtitle file.

    Returns:
        Every cue in the order of the file, whether or not it has a speaker or any text.
    """
    captions = read_captions(path)
    texts = [shown(caption.payload) for caption in captions]
    names = _names_in(texts)
    return [
        Cue(c.start, c.end, text, tuple(_turns(c.payload, names)), c.payload, c.identifier, c.settings, c.line)
        for c, text in zip(captions, texts, strict=True)
    ]


def shown(payload: str) -> str:
    """A cue's text as a player shows it, without tags, style codes and empty lines."""
    lines = html.unescape(MARKUP.sub("", LINE_BREAK.sub("\n", payload).replace(r"\h", " "))).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def _lines(text: str) -> Iterator[tuple[bool, str, tuple[str, str] | None]]:
    """For each line: whether a dash starts it, the rest of it, and (label, words) if it might start with a name."""
    for row in text.split("\n"):
        for line in SECOND_DASH.split(row) if CHANGE_OF_SPEAKER.match(row) else (row,):
            dash = CHANGE_OF_SPEAKER.match(line)
            line = line[dash.end() :] if dash else line
            labelled = _label(line)
            after_sound = labelled and line[0] in "[(" and _is_sound(labelled[0]) and _label(labelled[1])
            if labelled and after_sound and is_capitalised(after_sound[0]):  # `(sighs) MARA: No.`
                line, labelled = labelled[1], after_sound
            yield bool(dash), line, labelled


def _label(line: str) -> tuple[str, str] | None:
    bracketed = BRACKETED.match(line)
    return (bracketed[1].strip(), line[bracketed.end() :]) if bracketed else split_label(line)


def _names_in(texts: list[str]) -> set[str]:
    """Which labels are speakers, case-folded. `Question:` or `[Thunder]` can only be told from the whole file."""
    before_words: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    before_colons: Counter[str] = Counter()
    like_sounds: Counter[tuple[str, bool]] = Counter()
    bracketed: set[str] = set()
    for text in texts:
        lines = list(_lines(text))
        for number, (_, line, labelled) in enumerate(lines, 1):
            if not labelled:
                continue
            has_words = bool(labelled[1]) or (number < len(lines) and not lines[number][0])
            if line[0] in "[(" and _is_sound(labelled[0]):
                like_sounds[labelled[0], has_words] += 1
            else:
                (before_words if has_words else alone)[bare_name(labelled[0])] += 1
                before_colons[bare_name(labelled[0])] += number == 1 and line[0] not in "[("
                if line[0] in "[(":
                    bracketed.add(bare_name(labelled[0]))
    # A meeting's captions start every cue with a name as its owner typed it, perhaps in small letters.
    all_labelled = before_colons.total() >= 0.9 * len(texts)
    likely = {
        label: count
        for label, count in before_words.items()
        if count > alone[label]
        and (is_capitalised(label) or label in UNNAMED_SPEAKERS or (all_labelled and before_colons[label] > 1))
    }
    # Where labels of its kind are the file's habit, one that occurs once is a name too.
    kinds = Counter(label in bracketed for label in Counter(likely).elements())
    names = {
        label.casefold()
        for label, count in likely.items()
        if kinds[label in bracketed] >= len(texts) / 20 or count > 1 or label.isupper()
    }
    return names | {
        label.casefold()
        for (label, has_words), count in like_sounds.items()
        if has_words and kinds[True] > 1 and count > 1 + 4 * like_sounds[label, False] and _may_be_name(label, names)
    }


def _may_be_name(sound: str, names: set[str]) -> bool:
    is_open = sound.casefold().endswith("ing") and not WAY_OF_SPEAKING.search(sound)
    return is_open and is_capitalised(sound) and MANNER.split(sound)[0].casefold() not in names


def _is_sound(label: str) -> bool:
    return bool(SOUND.search(label)) and label.casefold().rpartition(" ")[2] not in NAMES_LIKE_SOUNDS


def _speaker(line: str, label: str, words: str, names: set[str]) -> str | None:
    """The label if it is a known name, or the name in one such as `[Mara sighs]` that words follow."""
    if bare_name(label).casefold() in names:
        return label
    name = MANNER.split(label)[0]
    is_set_off = line[0] in "[(" or name.isupper()  # `Mara, listen: go.` is said to her.
    has_manner = label.partition(",")[2].islower() or _is_sound(label)
    has_words = words and not BRACKETED.fullmatch(words)
    return name if is_set_off and has_manner and has_words and name.casefold() in names else None


def _voices(payload: str) -> Iterator[tuple[str | None, str, bool]]:
    """Each stretch of a cue: its voice tag's name, its text, and whether it follows the end of another voice."""
    pieces = VOICE.split(payload)
    yield None, shown(pieces[0]), False
    for tag, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        voice = one_line(html.unescape(tag or "")) or None
        inside, _, after = map(shown, VOICE_END.sub("</v>", piece).partition("</v>"))
        # Some programs close the tag at once, or right after the name.
        if inside.rstrip(":") in ("", voice) or not any(map(str.isalnum, after)):
            yield voice, shown(piece), False
        else:
            yield from ((voice, inside, False), (None, after, True))


def _turns(payload: str, names: set[str]) -> Iterator[Turn]:
    for voice, text, dashed in _voices(payload):
        speaker = voice
        words: list[str] = []
        for dash, line, labelled in _lines(text):
            label = None
            if labelled and (label := _speaker(line, *labelled, {voice.casefold()} if voice else names)):
                line = labelled[1]
            if (dash or label) and words:
                yield Turn(speaker, one_line(" ".join(words)), dashed)
                speaker, dashed, words = voice, False, []
            speaker, dashed = voice or label or speaker, dashed or dash
            words += [line] if line else []
        if words:
            yield Turn(speaker, one_line(" ".join(words)), dashed)
