"""Write labelled subtitles as WebVTT, changing nothing but who speaks."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator

from story2vec.characters.speakers.lines import Line, Subtitles
from story2vec.readers.drafting import one_line
from story2vec.readers.subtitles.cues import MARKUP, VOICE, Cue, shown
from story2vec.readers.subtitles.guesses import HEADER, correction_note, guess_note

VOICE_OR_END = re.compile(rf"{VOICE.pattern}|</v>", re.IGNORECASE)
ROW_OR_VOICE_START = re.compile(
    r"(?<=\n)|(?<=</v>)|(?<=<br>)|(?<=<br/>)|(?<=<br />)|(?<=(?-i:\\N))|(?=<v[\s.>])"
    r"|(?<=[^-–—\s] )(?=(?:<[^<>]*+>)*+[-–—])",
    re.IGNORECASE,
)
UNSAFE = re.compile(rf"{MARKUP.pattern}|<|-->")
SETTING = re.compile(r"\b(?:vertical|line|position|size|align|region):\S+")


def as_webvtt(subtitles: Subtitles) -> str:
    """The file's text, with a voice tag for each line and a comment above each guess or correction."""
    lines_of: defaultdict[int, list[Line]] = defaultdict(list)
    for line in subtitles.lines:
        lines_of[line.cue].append(line)
    blocks = [HEADER if any(line.source == "guessed" for line in subtitles.lines) else "WEBVTT"]
    for number, cue in enumerate(subtitles.cues):
        blocks += subtitles.notes.other_blocks[number]
        blocks += _notes(lines_of[number])
        timing = " ".join([clock(cue.start), "-->", clock(cue.end), *SETTING.findall(cue.settings)])
        payload = UNSAFE.sub(_made_safe, _tagged(cue, lines_of[number]))
        identifier = "" if "-->" in cue.identifier else cue.identifier
        blocks.append("\n".join(filter(None, [identifier, timing, payload])))
    return "\n\n".join([*blocks, *subtitles.notes.other_blocks[len(subtitles.cues)]]) + "\n"


def clock(seconds: float) -> str:
    """A WebVTT timestamp, such as 01:02:03.400."""
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def _notes(lines: list[Line]) -> Iterator[str]:
    for line in lines:
        if line.source == "corrected":
            yield correction_note(line.turn)
        elif line.speaker and line.source != "given":
            yield guess_note(line.turn, line.speaker, line.confidence)


def _tagged(cue: Cue, lines: list[Line]) -> str:
    """The cue's own markup, with a voice tag where each line starts."""
    speakers = {line.turn: line.speaker for line in lines}
    has_all_tags = len(VOICE.findall(cue.payload)) == len(lines)
    if has_all_tags and [turn.speaker for turn in cue.turns] == list(speakers.values()):
        return cue.payload
    tagged = []
    for turn, markup in enumerate(_markup_of_turns(cue)):
        if speaker := speakers.get(turn):
            words = markup.rstrip()
            end = "</v>" if len(cue.turns) > 1 else ""
            markup = f"<v {html.escape(speaker, quote=False)}>{words}{end}{markup[len(words) :]}"
        tagged.append(markup)
    return "".join(tagged)


def _markup_of_turns(cue: Cue) -> list[str]:
    """The payload cut where each turn's words end, without its voice tags."""
    parts = [""]
    for piece in ROW_OR_VOICE_START.split(cue.payload):
        parts[-1] += VOICE_OR_END.sub("", piece)
        if len(parts) < len(cue.turns) and one_line(shown(parts[-1])).endswith(cue.turns[len(parts) - 1].text):
            parts.append("")
    return parts


def _made_safe(found: re.Match[str]) -> str:
    """SRT allows a bare < and codes such as {\\an8}, which a WebVTT player would misread or show."""
    return "" if found[0].startswith("{") else {"<": "&lt;", "-->": "--&gt;"}.get(found[0], found[0])
