"""Tables that say who likes whom, matched to the scripts that they describe."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from story2vec.errors import FileError, Story2VecError
from story2vec.files.numbers import parse_number
from story2vec.files.tables import Row, Table, read_table
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.progress import log
from story2vec.readers.cast import find_character
from story2vec.readers.cast.names import split_joint
from story2vec.script import Script

REQUIRED = {
    "source": ["character 1", "a", "from"],
    "target": ["character 2", "b", "to"],
    "likes": ["affinity", "label", "relation", "sentiment"],
}
OPTIONAL = {"story": ["id", "title", "file", "script", "play", "film"]}
VERDICTS = {
    **dict.fromkeys(["positive", "likes", "like", "yes", "true"], 1),
    **dict.fromkeys(["negative", "dislikes", "dislike", "no", "false"], -1),
    **dict.fromkeys(["neutral", ""], 0),
}


@dataclass(frozen=True)
class LabelledStory:
    script: Script
    likes: dict[tuple[str, str], bool]
    """For each labelled pair, whether the first character likes the second."""


def read_labels(path: str | os.PathLike[str], scripts: Sequence[Script]) -> list[LabelledStory]:
    """Read the columns story, source, target and likes. With one script, story may be left out.

    A label holds both ways unless the table also labels the other way. Repeated labels vote; a pair that is neutral
    or tied is left out. Rows whose story or characters are not found are counted in a warning.
    """
    table = read_table(path, REQUIRED if len(scripts) == 1 else REQUIRED | OPTIONAL, OPTIONAL)
    stories = [row.cells.get("story", scripts[0].id) for row in table.rows]
    found = Catalog([Entry(script.id, script.title) for script in scripts]).rows_of(stories)
    casts = [script.cast() for script in scripts]
    votes: defaultdict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    missing: list[str] = []
    for row, story, number, verdict in zip(table.rows, stories, found, _verdicts(table), strict=True):
        if number is None:
            missing.append(story)
            continue
        sources, targets = (match_characters(casts[number], row.cells[end]) for end in ("source", "target"))
        if not sources or not targets:
            missing.append(row.cells["target" if sources else "source"])
        for pair in ((source, target) for source in sources for target in targets if source != target):
            votes[number][pair] += verdict
    if missing:
        examples = ", ".join(repr(name[:40]) for name, _ in Counter(missing).most_common(5))
        log.warning(
            "%s: %d of %d rows name an unknown story or character: %s", path, len(missing), len(found), examples
        )
    labelled = [LabelledStory(scripts[number], likes) for number in sorted(votes) if (likes := _decide(votes[number]))]
    if not labelled:
        raise FileError(path, "no row labels two characters of these scripts as liking or disliking. Check the names.")
    return labelled


def match_characters(cast: Collection[str], typed: str) -> list[str]:
    """Whom a label means: one name as people type it, or several joined by "and". Nobody, if it is not certain."""
    for parts in ([typed], split_joint(typed)):
        with suppress(Story2VecError):
            return [find_character(cast, part) for part in parts]
    return []


def _verdicts(table: Table) -> list[int]:
    """1, -1 or 0 for each row. Zero is dislike in a column of 0 and 1, and neutral where some numbers are negative."""
    numbers = [parse_number(row.cells["likes"]) for row in table.rows]
    signed = any(number is not None and number < 0 for number in numbers)

    def verdict(row: Row, number: float | None) -> int:
        text = row.cells["likes"]
        if number is None and text.casefold() in VERDICTS:
            return VERDICTS[text.casefold()]
        if number is not None and signed:
            return (number > 0) - (number < 0)
        if number in (0, 1):
            return 1 if number else -1
        raise FileError(
            table.path, f"line {row.line}: {text[:40]!r} is no label. Write positive or negative, yes or no, 1 or 0."
        )

    return [verdict(row, number) for row, number in zip(table.rows, numbers, strict=True)]


def _decide(votes: Counter[tuple[str, str]]) -> dict[tuple[str, str], bool]:
    both_ways = {(target, source): total for (source, target), total in votes.items()} | dict(votes)
    return {pair: total > 0 for pair, total in both_ways.items() if total}
