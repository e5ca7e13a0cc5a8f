"""Who comes and goes with whom, read from stage directions."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Literal

from story2vec.networks.names import NameFinder
from story2vec.script import Scene

Grouping = Literal["arrive", "leave", "talk"]

ENTRANCE = re.compile(r"\benter(?:s|ing)?\b", re.IGNORECASE)
EXIT = re.compile(r"\b(?:exits?|exeunt|leaves?|dies)\b", re.IGNORECASE)
EVERYONE = re.compile(r"\b(?:exeunt|they|all)\b", re.IGNORECASE)
EXCEPT = re.compile(r"\b(?:but|except)\b", re.IGNORECASE)
APART = re.compile(r"\b(?:several(?:ly)?|separately|different|opposite|meeting|dies)\b", re.IGNORECASE)
CLAUSE_END = re.compile(r"(?<=[.;])\s")


def groups(scene: Scene, finder: NameFinder) -> Iterator[tuple[Grouping, set[str]]]:
    """Those who arrive together, who leave together, and who talk between one coming or going and the next.

    A speaker whose entrance is not marked was there from the start, and whoever is left at the end leaves with the
    others. So in a script without such directions, each scene's speakers are one group of each kind.
    """
    last_speech = {name: n for n, speech in enumerate(scene.speeches) for name in speech.speakers}
    clauses: dict[int, list[str]] = defaultdict(list)
    for direction in scene.directions:
        clauses[direction.position] += CLAUSE_END.split(direction.text)

    on_stage: set[str] = set()
    talking: set[str] = set()
    from_the_start: set[str] = set()
    seen: set[str] = set()
    for position in range(len(scene.speeches) + 1):
        for clause in clauses[position]:
            if ENTRANCE.search(clause):
                moving = set(characters_named(clause, finder, last_speech).values()) - on_stage
                on_stage |= moving
                seen |= moving
                if not APART.search(clause):
                    yield "arrive", moving
            elif EXIT.search(clause):
                moving = set(characters_named(clause, finder, last_speech).values())
                if EXCEPT.search(clause):
                    moving = on_stage - moving
                elif not moving and EVERYONE.search(clause):
                    moving = {name for name in on_stage if last_speech.get(name, -1) < position}
                elif not moving and position:
                    moving = {scene.speeches[position - 1].speaker}
                if not APART.search(clause):
                    yield "leave", moving & on_stage
                on_stage -= moving
            else:
                continue
            yield "talk", talking
            talking = set()
        if position < len(scene.speeches):
            speakers = set(scene.speeches[position].speakers)
            from_the_start |= speakers - seen
            on_stage |= speakers
            talking |= speakers
    yield from (("arrive", from_the_start), ("talk", talking), ("leave", on_stage))


def characters_named(direction: str, finder: NameFinder, speakers: Container[str]) -> dict[int, str]:
    """Whom a direction names, by where the name starts. Of namesakes, it means one who speaks in the scene."""
    uses = (use for use in finder.find(direction) if use.characters)
    return {use.start: min(use.characters, key=lambda name: name not in speakers) for use in uses}
