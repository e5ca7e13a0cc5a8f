"""Tables that give characters their parts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from story2vec.errors import FileError, Story2VecError
from story2vec.files.tables import Row, Table, read_table
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.progress import log, some
from story2vec.readers import Location
from story2vec.readers.cast import find_character

COLUMNS = {"id": ["story", "file", "title", "script", "film", "play"], "character": ["name"], "part": ["role", "label"]}
NO_PART = ("", "none")
MAX_PARTS = 50
MAX_REPEATS = 100


class Label(NamedTuple):
    story: str
    character: str
    part: str
    repeats: int


@dataclass
class StoryLabels:
    """What the tables say of one story.

    Attributes:
        parts: The parts of each character. Any other main character has none.
        repeats: How often an epoch shows the story, so that a rare kind of script can count for more.
    """

    parts: dict[str, set[str]] = field(default_factory=dict)
    repeats: int = 1


class PartLabels:
    """Tables with the columns id, character and part. They are read first, so that a bad one is refused at once."""

    def __init__(self, paths: Sequence[Location]) -> None:
        self.source = " and ".join(map(str, paths))
        tables = [read_table(path, COLUMNS, {"repeats": []}) for path in paths]
        self.rows = [_label(table, row) for table in tables for row in table.rows]
        if (count := len({row.part for row in self.rows})) > MAX_PARTS:
            raise FileError(self.source, f"it has {count:,} parts, and the limit is {MAX_PARTS}. Check its columns.")

    def match(self, stories: Sequence[Entry], casts: Sequence[Mapping[str, str]]) -> dict[str, StoryLabels]:
        """The labels by story id. A cast maps each name, and each cue that was merged, to its character."""
        found = Catalog(stories).rows_of([label.story for label in self.rows])
        labels: dict[str, StoryLabels] = {}
        missing = []
        for label, row in zip(self.rows, found, strict=True):
            if row is None or (character := _character(casts[row], label.character)) is None:
                missing.append(label.story if row is None else f"{label.character} in {label.story}")
                continue
            own = labels.setdefault(stories[row].id, StoryLabels())
            own.parts.setdefault(character, set()).update({label.part}.difference(NO_PART))
            own.repeats = max(own.repeats, label.repeats)
        examples = some([name[:60] for name in dict.fromkeys(missing)]) or "nothing"
        if not any(parts for own in labels.values() for parts in own.parts.values()):
            raise FileError(
                self.source, f"no row gives a part to a character of these scripts (not found: {examples})."
            )
        if missing:
            share = f"{len(missing):,} of {len(found):,}"
            log.warning("%s: %s rows name an unknown story or character: %s", self.source, share, examples)
        return labels


def _label(table: Table, row: Row) -> Label:
    repeats = table.number(row, "repeats") if row.cells.get("repeats") else 1
    if repeats not in range(1, MAX_REPEATS + 1):
        raise FileError(table.path, f"line {row.line}: repeats must be a whole number from 1 to {MAX_REPEATS}.")
    return Label(row.cells["id"], row.cells["character"], "-".join(row.cells["part"].casefold().split()), int(repeats))


def _character(cast: Mapping[str, str], typed: str) -> str | None:
    """Whom a typed name means, trying the characters' own names before the cues that were merged into them."""
    if typed in cast:
        return cast[typed]
    for names in (dict.fromkeys(cast.values()), cast) if typed else ():
        with suppress(Story2VecError):
            return cast[find_character(names, typed)]
    return None
