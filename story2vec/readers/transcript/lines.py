"""What each line of a transcript is: a heading, a speech, a direction or more of the same."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from story2vec.readers.drafting import BRACKET
from story2vec.readers.transcript.speaker_labels import ENTRANCE, LINKING_WORDS, bare_name, is_capitalised, split_label

NUMBER = r"(?:\d{1,4}[a-z]?|[IVXL]{1,7}|one|two|three|four|five|six|seven|eight|nine|ten)\b"
SCENE = r"(?:scene|szene|scène|escena|scena|сцена)"
HEADING = re.compile(
    rf"""[\[(][\s*]*+ (?:{SCENE}|setting(?=:)|location|int\.|ext\.) (?!\w|\s++(?:continues|ends))
    | [*=\-\s]*+ (?:{SCENE}|setting|location) \s*+ (?::|[\-–]\s)
    | [*=\-\s]*+ (?:act|{SCENE}) \s++ (?!one\ (?:way|more|last|of)\b) {NUMBER} [^?!]{{0,200}}+ $
    | (?:\d{{1,4}}[a-z]?\.?\s++)? (?-i:(?:INT|EXT)(?:ERIOR)?|I/E) [./:\s]
    | \#{{1,6}} \s
    | [○◯〇□■] \s*+ \S | (?:S\#|\#|씬|\#씬) \s*+ \d | 第 [\d一二三四五六七八九十百]{{1,5}} [场場幕景]
    | (?:场景|場景|场次|シーン|장면) \s*+ [\d:：一二三四五六七八九十]
    | \d{{1,3}} (?:[-—－–.]\d{{1,3}})?+ [.、．\s]*+ (?:场景|場景|[^：:。\n]{{0,30}}? [日夜晨][\s，,、/]*+[内外內]
        | [^：:。\n]{{0,30}}? [内外內]景?[\s，,、/]*+[日夜晨])""",
    re.IGNORECASE | re.VERBOSE,
)
BEFORE_HEADING = re.compile(rf"(?=\[{SCENE} ?:)", re.IGNORECASE)
ANGLE_BRACKETS = re.compile(r"<([^\W\d][^<>\n]*+)>")
EPISODE = re.compile(r"第\w{1,5}[集話话]")
RULE = re.compile(r"(?:[-=*_~] ?){3,}+")
PRODUCTION = re.compile(
    r"\W{0,3}(?:(?:(?:opening|closing|ending|end) (?:credits|titles|sequence)|commercial(?: break)?|(?:the )?end|"
    r"credits|to be continued|fade (?:in|out)|cold open|teaser)\W{0,9}|cuts? to\b.*)",
    re.IGNORECASE,
)
NOT_A_SPEAKER = re.compile(
    r".*\b(?:(?<!passer-)(?<!passers-)by|note|notes|to|from|thanks|aired|credits)|"
    r"(?:fade|cut) (?:in|out)|(?:tele)?play|story|p\.?s\.?|"
    r"time lapse|disclaimer|copyright|字幕|备注|注|音效|特效|镜头|画面|(?:出场)?人物"
)
SCENE_FIELD = re.compile(
    r"(?:location|setting|place|time|date|characters?|cast|present|ort|zeit|personen|lieu|personnages|lugar|personajes"
    r"|人|(?:出场|登场|登場)?人物|角色|时间|時間|地点|地點|场景|場所|景|등장인물|장소|시간) ?[:：]",
    re.IGNORECASE,
)
"""What is listed under a heading."""
FRONT_MATTER = re.compile(
    r"title|(?:original |air ?|broadcast )*+date|author|writers?|source|episode.*|season.*|cast|characters|"
    r"(?:guest )?star(?:s|ring)|summary|synopsis|transcript.*|participants|speakers|duration|production.*|prod\W.*"
)
SENTENCE = re.compile(r"^(?:so|but|and|well|okay|oh|here)\b|\b(?:i|you|we|it|is|are|was|says?|said|this|that)\b")
MISTYPED_LABEL = re.compile(r"(\w{1,30}+)[;.] (?=\w)")
ASIDE_THEN_WORDS = re.compile(r"\([^()]*+\)\.?\s*+[\w\"“]")
SENTENCE_ENDS = tuple('.!?…)]"”。！？')
OPENINGS = "[({（"
ACTION_MARKS = "△▲Δ∆▷※【"
MIN_REGULAR_USES = 10
"""So many speeches make a name certain."""


class Kind(Enum):
    HEADING = auto()
    RULE = auto()
    DIRECTION = auto()
    SPEECH = auto()
    PLAIN = auto()


@dataclass(slots=True)
class Line:
    number: int
    gap: int
    """The number of empty lines above."""
    text: str
    kind: Kind = Kind.PLAIN
    speaker: str = ""
    words: str = ""


def classify_lines(text: str) -> list[Line]:
    """The lines that have text, with wrapped lines joined. A `PLAIN` one continues the speech above, if any."""
    lines, above = [], 0
    for number, content in enumerate(ANGLE_BRACKETS.sub(r"[\1]", text).split("\n"), 1):
        for part in BEFORE_HEADING.split(content) if "[" in content else (content,):
            if part := part.strip():
                lines.append(_line(number, max(number - above - 1, 0), part))
                above = number
    _mark_scene_fields(lines)
    _mark_speeches(lines)
    lines = _joined(lines)
    _mark_action(lines)
    return lines


def _line(number: int, gap: int, text: str) -> Line:
    """The kind that a line shows by itself."""
    line = Line(number, gap, text)
    if HEADING.match(text):
        line.kind = Kind.HEADING
    elif RULE.fullmatch(text):
        line.kind = Kind.RULE
    elif (text[0] in ACTION_MARKS and "】：" not in text[:12]) or EPISODE.fullmatch(text):
        line.kind = Kind.DIRECTION
    elif label := split_label(text):
        line.speaker, line.words = label
    elif text[0] in OPENINGS or PRODUCTION.fullmatch(text) or (gap and ENTRANCE.match(text)):
        line.kind = Kind.DIRECTION
    return line


def _mark_scene_fields(lines: list[Line]) -> None:
    """`Location:`, `Time:` and `Characters:` under a heading describe its scene. They start no other, nor speak."""
    under_heading = False
    for line in lines:
        if under_heading and SCENE_FIELD.match(line.text):
            line.kind, line.speaker, line.words = Kind.DIRECTION, "", ""
        else:
            under_heading = line.kind is Kind.HEADING


def _mark_speeches(lines: list[Line]) -> None:
    """A label is a speaker's if it recurs, or stands where a speech could start and does not read as a sentence."""
    names = [bare_name(line.speaker).casefold() for line in lines]
    uses = Counter(filter(None, names))
    in_paragraphs = sum(line.gap > 0 for line in lines if line.speaker) > 0.8 * uses.total()
    has_one_line_speeches = uses.total() > 0.9 * sum(line.kind is Kind.PLAIN for line in lines)
    has_begun = False
    never_speakers = set(filter(NOT_A_SPEAKER.fullmatch, uses))
    # In a script with many headings, what stands above the first is its synopsis and its characters' biographies.
    headings = [line.number for line in lines if line.kind is Kind.HEADING]
    start = headings[0] if len(headings) > 4 else 0
    for name, above, line in zip(names, [None, *lines], lines, strict=False):
        starts_block = above is None or line.gap > 0 or above.kind in (Kind.HEADING, Kind.RULE)
        if line.kind is Kind.DIRECTION:
            continue
        if not name:
            slip = MISTYPED_LABEL.match(line.text) if starts_block else None
            if slip and uses[slip[1].casefold()] >= MIN_REGULAR_USES:
                line.kind, line.speaker, line.words = Kind.SPEECH, slip[1], line.text[slip.end() :]
            continue
        is_front = line.number < start and not name.isascii() and (uses[name] < 3 or line.text[0].isdigit())
        if is_front or name in never_speakers or (not has_begun and uses[name] == 1 and FRONT_MATTER.fullmatch(name)):
            line.kind = Kind.DIRECTION if has_begun else Kind.PLAIN
            continue
        if is_capitalised(line.speaker):
            after_sentence = above is None or above.text.endswith(SENTENCE_ENDS) or above.kind is Kind.SPEECH
            speaks = starts_block or line.speaker.isupper() or (after_sentence and not in_paragraphs)
        else:
            speaks = (starts_block or has_one_line_speeches) and not SENTENCE.search(name)
        if speaks or uses[name] > 1 + (not is_capitalised(line.speaker)):
            line.kind, has_begun = Kind.SPEECH, True
            _move_action_out_of_label(line, uses)


def _move_action_out_of_label(line: Line, uses: Counter[str]) -> None:
    """In `Mara turning to Odell: Now.` the speaker is Mara."""
    name, _, rest = line.speaker.partition(" ")
    joins_names = rest.partition(" ")[0] in LINKING_WORDS
    if (
        rest[:1].islower()
        and not joins_names
        and uses[name.casefold()] >= MIN_REGULAR_USES > uses[line.speaker.casefold()]
    ):
        line.speaker, line.words = name, f"({rest}) {line.words}"


def _joined(lines: list[Line]) -> list[Line]:
    """Join each wrapped line to the line that starts its paragraph."""
    blocks: list[list[Line]] = []
    depth = 0
    for line in lines:
        if not (blocks and _continues(blocks[-1], line, depth)):
            blocks.append([])
            depth = 0
        blocks[-1].append(line)
        for bracket in BRACKET.findall(line.text):
            depth += 1 if bracket in OPENINGS else -1
    for first, *rest in blocks:
        if rest:
            more = " ".join(["", *(line.text for line in rest)])
            first.text, first.words = first.text + more, first.words + more
    return [block[0] for block in blocks]


def _continues(block: list[Line], line: Line, open_brackets: int) -> bool:
    if line.gap:
        is_bare_label = block[0].kind is Kind.SPEECH and not block[0].words and len(block) == 1
        return line.kind is Kind.PLAIN and is_bare_label
    if line.kind is Kind.PLAIN:
        return open_brackets > 0 or block[0].kind in (Kind.SPEECH, Kind.PLAIN)
    return line.kind is Kind.DIRECTION and open_brackets > 0


def _opening(text: str) -> str:
    """The first word after any "the"."""
    return text[:100].casefold().removeprefix("the ").partition(" ")[0]


def _mark_action(lines: list[Line]) -> None:
    """Tell a further paragraph of a speech from action without brackets, which starts with a name or is a caption.

    Under the headings of a screenplay, every such paragraph is action.
    """
    cast = {_opening(line.speaker) for line in lines if line.kind is Kind.SPEECH} - {"i", "a"}
    is_screenplay = sum(line.kind is Kind.HEADING and line.text[:4] in ("INT.", "EXT.") for line in lines) > 2
    tells_action = sum(line.kind is Kind.PLAIN and _opening(line.text) in cast for line in lines) >= MIN_REGULAR_USES
    in_speech = False
    for line in lines:
        if in_speech and line.kind is Kind.PLAIN:
            is_caption = line.text.count(" ") < 6 and line.text[-1].isalnum()
            if (
                is_screenplay
                or is_caption
                or (not line.text[0].isascii() and line.text.endswith("。"))
                or line.text.isupper()
                or _opening(line.text) in cast
                or (tells_action and line.text.startswith("The "))
            ):
                line.kind = Kind.DIRECTION
        elif in_speech and line.kind is Kind.DIRECTION and ASIDE_THEN_WORDS.match(line.text):
            line.kind = Kind.PLAIN
        in_speech = line.kind is Kind.SPEECH or (in_speech and line.kind is Kind.PLAIN)
