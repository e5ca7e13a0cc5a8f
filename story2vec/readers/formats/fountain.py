"""Fountain, as fountain.io/syntax defines it."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from story2vec.files.text import read_text
from story2vec.readers.cast.names import MAX_CUE_LENGTH
from story2vec.readers.drafting import Draft, one_line
from story2vec.readers.elements import without_parentheticals
from story2vec.readers.screenplay import shapes
from story2vec.readers.screenplay.false_cues import false_cues
from story2vec.readers.screenplay.vocabulary import BYLINE, MORE_MARK, SMALL_LETTERS_OF_NAMES
from story2vec.script import Script

ANY_KEY = re.compile(r"\s{0,99}+\w[\w ]{0,30}+[:：]")
TITLE_KEY = re.compile(
    r"^[ \t]{0,99}(?:title|credit|authors?|written by|source|draft date|date|contact|copyright)[:：]",
    re.IGNORECASE | re.MULTILINE,
)
HEADING = re.compile(
    r"(?:\d{1,4}[A-Z]?\.?\s{1,9})?(?:INT|EXT|EST|INT\.?/EXT|EXT\.?/INT|I\.?/E|E/I|ИНТ|НАТ)[. 。]|\.(?=\w)",
    re.IGNORECASE,
)
SCENE_NUMBER = re.compile(r"#[\w.-]{1,20}#$")
NOTE = re.compile(r"\[\[(?:[^\[\]\n]|\[(?!\[)|\](?!\])|\n(?!\n))*+\]\]")
STARRED = re.compile(r"(?<!\\)(?!(?<=[^\W_]|\*)\*{1,3}+[^*\s]*+\s)(\*{1,3})(?![\s*])((?:\\.|[^*\\])++)(?<!\s)\1")
"""Stars that do not close, or that open within a word and do not close in it, as in f***ing, are text."""
EMPHASIS = re.compile(r"\\([*_])|(?<![\w*])\*++$|(?<![^\W_])_|_(?![^\W_])")
"""An underscore within a word, as in SPEAKER_01, is not emphasis. A star at the end marks a revision."""
OUTLINE = ("#", "=")
HIDDEN = "\0"
"""Stands on each line that a note or the boneyard took, so that lines keep their numbers."""

Block = list[tuple[int, str]]


def read(path: Path) -> Script:
    return parse_fountain(read_text(path), path.stem)


def parse_fountain(text: str, id: str) -> Script:
    """Read Fountain's text as the script with this id, leaving its cues as they are written."""
    text = NOTE.sub(lambda note: _hidden(note[0]), _without_boneyard(text))
    blocks = _joined_at_page_ends(_blocks(text))
    title = author = ""
    top = "\n".join(line for _, line in blocks[0]) if blocks else ""
    if ANY_KEY.match(top) and TITLE_KEY.search(top):  # A title page may start with any key.
        del blocks[0]
        title, author = _stated(top, "title"), _stated(top, "authors?|written by")
    draft = Draft()
    blocks = [[(number, line.strip()) for number, line in block if line.strip()] for block in blocks]
    action = false_cues([(block[0][1], block[1][1]) for block in blocks if len(block) > 1 and _is_cue(block[0][1])])
    for block in blocks:
        _add_block(draft, block, action)
    return Script(id, title or id, draft.scenes(), author=author)


def _stated(title_page: str, key: str) -> str:
    """The value of a key, which may go on in indented lines."""
    found = re.search(rf"^(?:{key})[:：](.*(?:\n[ \t]+\S.*)*)", title_page, re.IGNORECASE | re.MULTILINE)
    return one_line(_plain(found[1])) if found else ""


def _add_block(draft: Draft, block: Block, action: Container[str]) -> None:
    start = int(len(block) > 1 and _is_transition(block[0][1]) and bool(HEADING.match(block[1][1])))
    while start < len(block) and (block[start][1].startswith(OUTLINE) or HEADING.match(block[start][1])):
        number, line = block[start]
        if not line.startswith(OUTLINE):
            draft.start_scene(_plain(SCENE_NUMBER.sub("", line).removeprefix(".")), number)
        start += 1
    if start == len(block):
        return
    (number, first), *rest = block[start:]
    if rest and _is_cue(first) and first not in action and not (BYLINE.match(rest[0][1]) and number == 1):
        draft.start_speech(_plain(first).removeprefix("@").rstrip("^ "), line=number)
        draft.add_words(without_parentheticals(_plain(" ".join(line.removeprefix("~") for _, line in rest))))
        draft.end_speech()
    elif rest or not _is_transition(first):
        draft.add_direction(_plain(" ".join(line.lstrip("!~>").removesuffix("<") for _, line in block[start:])))


def _is_cue(line: str) -> bool:
    if line.startswith("@"):
        return len(line) > 1
    name = re.split(r"[(（]", _plain(line), maxsplit=1)[0]
    if not name or name[0] in "!~>" or len(line) > MAX_CUE_LENGTH or _is_transition(line):
        return False
    # Alphabets without capitals cannot mark a cue by case, so there a few letters alone are one.
    is_capitals = SMALL_LETTERS_OF_NAMES.sub("", name).isupper()
    return is_capitals or (name.isalpha() and name.upper() == name.lower() and len(name) <= 8)


def _is_transition(line: str) -> bool:
    return (line.startswith(">") and not line.endswith("<")) or shapes.shape(line) == shapes.TRANSITION


def _blocks(text: str) -> Iterator[Block]:
    """Runs of lines between empty ones. A line of two spaces is not empty."""
    block: Block = []
    for number, line in enumerate(text.split("\n"), 1):
        if HIDDEN in line:
            if (line := line.replace(HIDDEN, "")).strip():
                block.append((number, line))
        elif line.strip() or (line == "  " and len(block) > 1):
            block.append((number, line))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _joined_at_page_ends(blocks: Iterator[Block]) -> list[Block]:
    """A script that was converted from print may keep (MORE), and the cue repeated after it."""
    joined: list[Block] = []
    for block in blocks:
        if joined and MORE_MARK.fullmatch(joined[-1][-1][1].strip()) and "(CONT" in block[0][1].upper():
            joined[-1] += block[1:]
        else:
            joined.append(block)
    return joined


def _without_boneyard(text: str) -> str:
    kept, done = [], 0
    while (start := text.find("/*", done)) >= 0 and (end := text.find("*/", start + 2)) >= 0:
        kept += [text[done:start], _hidden(text[start:end])]
        done = end + 2
    return "".join(kept) + text[done:]


def _hidden(text: str) -> str:
    return HIDDEN + f"\n{HIDDEN}" * text.count("\n")


def _plain(text: str) -> str:
    if "*" in text:
        text = STARRED.sub(r"\2", STARRED.sub(r"\2", text))  # Italics may stand within bold.
    return EMPHASIS.sub(r"\1", text)
