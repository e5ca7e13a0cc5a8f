"""Whom each line calls by name, talks about or introduces."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from story2vec.networks.names import WORD, NameFinder
from story2vec.script import Scene, Script, Speech

INTRODUCTIONS = ("i'm", "i’m", "i am", "this is", "it's", "it’s", "name is", "name's")
LOWER_CASE_SHARE = 0.2
"""A word that is written in lower case less often than this is a name with some typing slips."""
MIN_NICKNAME_CALLS = 5
NICKNAME_SHARE = 0.6


class Naming(NamedTuple):
    line: int
    kind: Literal["called", "named", "introduced"]
    name: str
    characters: tuple[str, ...]
    """Everyone who goes by the name, most lines first."""


def find_namings(speeches: Sequence[Speech]) -> list[Naming]:
    """Every use of a name. A speech whose speaker is unknown has an empty one."""
    namings = list(_namings(speeches))
    nicknames = _nicknames(speeches, namings)
    namings = [naming._replace(characters=naming.characters or nicknames.get(naming.name, ())) for naming in namings]
    # An unknown name is a person only if it is called.
    return [naming for naming in namings if naming.characters or naming.kind != "named"]


def _namings(speeches: Sequence[Speech]) -> Iterator[Naming]:
    counts = Counter(WORD.findall("\n".join(speech.text for speech in speeches)))
    common = {word for word in counts if word.islower() and counts[word] > LOWER_CASE_SHARE * counts[word.title()]}
    cast = [Speech(speech.speaker, "") for speech in speeches if speech.speaker]
    finder = NameFinder(Script("", "", (Scene("", (*cast, Speech("", " ".join(common)))),)))
    for line, (_, text, *_) in enumerate(speeches):
        for use in finder.find(text):
            name = text[use.start : use.end].casefold()
            # "Will!" may call Will, but "No!" does not call Woman No. 1.
            characters = tuple(who for who in use.characters if name not in common or who.casefold().startswith(name))
            if characters or name not in common:
                introduced = text[max(use.start - 10, 0) : use.start].casefold().rstrip().endswith(INTRODUCTIONS)
                introduced = introduced and not text.startswith(("'", "’"), use.end)
                yield Naming(
                    line, "introduced" if introduced else "called" if use.vocative else "named", name, characters
                )


def _nicknames(speeches: Sequence[Speech], namings: list[Naming]) -> dict[str, tuple[str]]:
    """A name outside the cast belongs to whoever mostly speaks just before or after it is called."""
    calls: Counter[str] = Counter()
    neighbours: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line, kind, name, characters in namings:
        if kind == "called" and not characters and (caller := speeches[line].speaker):
            calls[name] += 1
            neighbours[name].update(sorted({s.speaker for s in speeches[max(line - 1, 0) : line + 2]} - {caller, ""}))
    return {
        name: (who,)
        for name, around in neighbours.items()
        for who, count in around.most_common(1)
        if count >= max(MIN_NICKNAME_CALLS, NICKNAME_SHARE * calls[name])
    }
