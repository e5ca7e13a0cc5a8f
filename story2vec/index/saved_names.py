"""The characters' names that a model may keep. A line in capitals can pass for a cue, and no line may be saved."""

import re

from story2vec.networks import CharacterNetwork
from story2vec.readers.cast.identity import COMMON_WORDS, TITLES
from story2vec.unspaced import UNSPACED

MAX_BIT_PART_SCENES = MAX_BIT_PART_SPEECHES = 2
MIN_LINE_WORDS = 4
SPOKEN_WORDS = frozenset("I I'M I'LL ME MY WE WE'RE US YOU YOU'RE YOU'LL YOUR IT IT'S IS".split())  # noqa: SIM905
MAX_UNSPACED_NAME = 3
"""In scripts that are written without spaces, a longer run of letters may be several words."""
WORD = re.compile(r"[^\s.,!?:;#&/()\"\-–—]+")


def names_to_save(network: CharacterNetwork) -> list[str]:
    """The names, with `(speaker 12)` for a bit part whose name may be a line.

    No list of words can tell a line in every language. So a name of several words must prove itself: by speaking more
    than twice, or by being made of known parts, as DR. WEISS and SECOND GUARD are.
    """
    names = list(network.characters)
    regulars = (name for name, count in network.speeches.items() if count > MAX_BIT_PART_SPEECHES)
    known = COMMON_WORDS | {word for name in regulars for word in _words(name)}
    for number, name in enumerate(names):
        if not may_be_line(name, speeches := network.speeches.get(name, 0)):
            continue
        if 0 < speeches <= MAX_BIT_PART_SPEECHES and not _is_made_like_a_name(name, known):
            names[number] = f"(speaker {number + 1})"
        elif _reads_like_a_line(_words(name)):
            scenes = network.scene[(network.source == number) | (network.target == number)]
            if len(set(scenes.tolist())) <= MAX_BIT_PART_SCENES:
                names[number] = f"(speaker {number + 1})"
    return names


def may_be_line(name: str, speeches: int) -> bool:
    """Whether `names_to_save` might replace this name. The test needs no network."""
    words = _words(name)
    if len(words) == 1 and len(UNSPACED.findall(name)) <= MAX_UNSPACED_NAME:
        return False
    return speeches <= MAX_BIT_PART_SPEECHES or _reads_like_a_line(words)


def _reads_like_a_line(words: list[str]) -> bool:
    return len(words) >= MIN_LINE_WORDS or not SPOKEN_WORDS.isdisjoint(words)


def _words(name: str) -> list[str]:
    return WORD.findall(name.upper().replace("’", "'"))


def _is_made_like_a_name(name: str, known: frozenset[str]) -> bool:
    words = [word.removesuffix("'S") for word in _words(name) if not word.isdigit()]
    if len(words) <= 1:
        return len(UNSPACED.findall(name)) <= MAX_UNSPACED_NAME
    if len(words) == 2 and (name.istitle() or (words[0] in TITLES and "." in name.rstrip("."))):
        return True
    return known.issuperset(words)
