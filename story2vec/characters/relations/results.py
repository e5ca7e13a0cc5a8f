"""Who likes whom, as a model answers it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from story2vec.errors import Story2VecError
from story2vec.readers.cast import find_character


class Thresholds(NamedTuple):
    dislikes_below: float
    likes_above: float

    @property
    def neutral(self) -> float:
        return (self.dislikes_below + self.likes_above) / 2


class Relation(NamedTuple):
    source: str
    target: str
    score: float
    """Higher is more liking."""
    likes: bool
    dislikes: bool
    """A score between the method's thresholds is neither."""
    scenes: int
    """How many both speak in. It is 0 where the source only speaks of the target."""
    evidence: dict[str, float]
    """What the score is made of, which depends on the method."""

    @property
    def verdict(self) -> str:
        return "likes" if self.likes else "dislikes" if self.dislikes else "unclear"


class Moment(NamedTuple):
    """A relation at the end of one scene."""

    scene: int
    """The scene's number, from 1."""
    heading: str
    source: str
    target: str
    score: float
    """The score of the story so far. After the last scene it is the score of the whole script."""
    recent: float
    """The score with earlier scenes fading, which shows a turn sooner."""
    together: bool
    """Whether both speak in this scene."""


class Timeline(NamedTuple):
    moments: list[Moment]
    thresholds: Thresholds
    caveat: str = ""
    """The sentence that says so if some speakers were guessed."""


@dataclass(frozen=True, repr=False)
class Relations:
    """Every scored pair, with the pairs of the characters who speak most first."""

    title: str
    method: str
    thresholds: Thresholds
    cast: dict[str, int]
    """Each character's number of speeches, most first."""
    pairs: Sequence[Relation]
    caveat: str = ""
    """The sentence that says so if some speakers were guessed."""

    def __iter__(self) -> Iterator[Relation]:
        return iter(self.pairs)

    def __len__(self) -> int:
        return len(self.pairs)

    def __repr__(self) -> str:
        return f"<Relations of {self.title!r} by {self.method}: {len(self)} pairs>"

    @cached_property
    def by_pair(self) -> dict[tuple[str, str], Relation]:
        return {(pair.source, pair.target): pair for pair in self.pairs}

    def between(self, source: str, target: str) -> Relation:
        """How `source` feels about `target`, each named as people type it."""
        pair = find_character(self.cast, source), find_character(self.cast, target)
        if pair not in self.by_pair:
            raise Story2VecError(f"{pair[0]} and {pair[1]} are not two characters who speak in one scene.")
        return self.by_pair[pair]

    def of(self, source: str, others: int | None = None) -> list[Relation]:
        """How one character feels about each other, or about the `others` who speak most, from the best liked down."""
        name = find_character(self.cast, source)
        return sorted([pair for pair in self if pair.source == name][:others], key=lambda pair: -pair.score)

    def among_main(self, characters: int) -> list[Relation]:
        """The pairs among the characters who speak most."""
        main = set(list(self.cast)[:characters])
        return [pair for pair in self if pair.source in main and pair.target in main]
