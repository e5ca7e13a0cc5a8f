"""Transcripts with no colon after the name, as in `[Mara] Open it.` or `千代「開けて」`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from story2vec.readers.transcript.speaker_labels import CLOCK, STAMP, bare_name, is_capitalised

WORD = r"[^\W\d_][\w'’-]{0,25}+"
NAME = rf"(?P<name>(?:(?i:Mrs?|Ms|Dr|St)\. )?{WORD}(?: (?:{WORD}|#?\d{{1,3}}+)){{0,3}}(?: ?\([^()]{{0,80}}+\))?)"
EAST_ASIAN_NAME = (
    r"(?P<name>[\u3005\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3][\w・＆]{0,11}+(?: ?[(（][^()（）]{0,40}+[)）])?)"
)
LAYOUTS = [
    re.compile(layout)
    for layout in (
        rf"{NAME} ++\(?{CLOCK}\)?$",  # Mara  0:03, above her words
        rf"{STAMP} ++{NAME}$",
        rf"(?:{STAMP} *+)?[\[<【]{NAME}[\]>】] *+(?:{STAMP} *+)?(?![:：])",
        rf"{STAMP}\s++{NAME}(?:\t|  | [–—-] )\s*+(?=\S)",
        rf"(?:start=\S+ stop=\S+ |{STAMP} ++)?(?P<name>(?i:speaker)[_ ]?\d{{1,3}}+)(?: ++|$)",
        rf"{EAST_ASIAN_NAME}\s*+(?=[「『])",
        rf"{EAST_ASIAN_NAME}(?:\u3000|\t|  )\s*+(?=\S)",
    )
]
OPENING_WORD = re.compile(r"[^\W\d_][\w.'’-]{0,25}+ ")
TWO_CAPITALS = re.compile(r"[^a-z]\S*+ [^a-z]")
"""A quick test for a line whose first two words may both have capitals."""
IN_CAPITALS = re.compile(r"[A-Z][A-Z.]")
MAX_NAME_WORDS = 3

Labels = dict[int, tuple[str, int]]
"""For each line that starts a speech, its speaker and the column of its first word."""


def with_colons(text: str) -> str | None:
    """The text with `Name: ` before each speech, if one such layout is its habit. Lines keep their numbers."""
    lines = [line.strip() for line in text.split("\n")]
    filled = sum(map(bool, lines))
    # Only a space after the name is the weakest sign, so it needs the most speeches.
    for labels, min_speeches in ((max(_marked(lines), key=_recurring), 2), (_unmarked(lines, text), 30)):
        if _recurring(labels) >= max(min_speeches, filled / 10, len(labels) / 2) and len(_speakers(labels)) > 1:
            for row, (name, column) in labels.items():
                lines[row] = f"{name}: {lines[row][column:].removeprefix('「').removesuffix('」')}"
            return "\n".join(lines)
    return None


def _speakers(labels: Labels) -> Counter[str]:
    return Counter(bare_name(name) for name, _ in labels.values())


def _recurring(labels: Labels) -> int:
    return sum(count for count in _speakers(labels).values() if count > 1)


def _marked(lines: list[str]) -> Iterator[Labels]:
    """The labels by each layout. Words in small letters are no names."""
    distinct = set(lines)
    for layout in LAYOUTS:
        labels = {
            label.string: (label["name"], label.end())
            for label in filter(None, map(layout.match, distinct))
            if is_capitalised(label["name"]) or label["name"].startswith("speaker")
        }
        yield {row: labels[line] for row, line in enumerate(lines) if line in labels} if labels else {}


def _unmarked(lines: list[str], text: str) -> Labels:
    """`Mara Open it.` A name is the shortest opening that many different capitalised words follow."""
    in_paragraphs = lines.count("") > len(lines) / 8
    starts = (row for row, line in enumerate(lines) if line and not (in_paragraphs and row and lines[row - 1]))
    openings = {row: _openings(lines[row]) for row in starts if TWO_CAPITALS.match(lines[row])}
    followers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row, names in openings.items():
        for name in names:
            followers[name][lines[row][len(name) :][:30].split()[0]] += 1
    words = Counter(text.split())
    known = {
        name
        for name, uses in followers.items()
        if uses.total() >= max(3, 2 * max(uses.values()))
        and words[name.lower()] < uses.total()
        and (not name.endswith(".") or name.count(".") > 1)  # A.J.
    }
    labels = ((row, next(filter(known.__contains__, names), "")) for row, names in openings.items())
    return {row: (name, len(name) + 1) for row, name in labels if name}


def _openings(line: str) -> list[str]:
    """The line's first one, two and three words, where all have capitals and a sentence could start after them."""
    ends = [0]
    while len(ends) <= MAX_NAME_WORDS and (word := OPENING_WORD.match(line, ends[-1])):
        if not (word[0][0].isupper() and (line[word.end()].isupper() or line[word.end()] in "(.")):
            break
        ends.append(word.end())
    return [line[: end - 1] for end in ends[1:] if not IN_CAPITALS.match(line, end)]
