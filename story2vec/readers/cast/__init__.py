"""Resolve the cues of a script, in any format, to its characters."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from itertools import chain
from operator import attrgetter

from story2vec.errors import Story2VecError
from story2vec.readers.cast.evidence import Evidence
from story2vec.readers.cast.identity import COMMON_WORDS, TITLES, Counts
from story2vec.readers.cast.merging import same_characters
from story2vec.readers.cast.names import Name, alias_key, is_stage_label, name_words, plain_name, split_joint
from story2vec.readers.cast.namesakes import tags_of_namesakes
from story2vec.script import Direction, Scene, Script, Speech

NOBODY = "-"
"""In an alias file: the name is no character."""
CHORUS = frozenset(map(name_words, ["all", "both", "everyone", "everybody", "all together", "together", "all three"]))
SPEAKER, CO_SPEAKERS = attrgetter("speaker"), attrgetter("co_speakers")

Cast = dict[str, tuple[str, ...]]
"""The characters who speak at each cue."""


def resolve_cast(
    script: Script, aliases: Mapping[str, str], *, names_are_exact: bool = False, slips: bool = True
) -> Script:
    """Give every speech its characters' names.

    Where the format identifies speakers itself, only aliases apply. Without `slips`, names that differ in a letter are
    different characters.
    """
    cues = Evidence(script)
    corrections = {alias_key(name): character for name, character in aliases.items()}
    keep_apart = {name for name, character in corrections.items() if name == name_words(character)}
    cast: Cast = {cue: (cue,) for cue in cues.counts} if names_are_exact else _characters(cues, keep_apart, slips)
    if corrections:
        cast = _corrected(cast, corrections)
    keeps_choruses = names_are_exact or script.is_printed_play
    choruses = set() if keeps_choruses else {cue for cue, names in cast.items() if name_words(names[0]) in CHORUS}
    changed = {cue: names for cue, names in cast.items() if names != (cue,) or cue in choruses}
    scenes = tuple(_renamed(scene, changed, choruses) for scene in script.scenes) if changed else script.scenes
    merged = [(cue, name) for cue, names in changed.items() for name in names if name not in (cue, NOBODY)]
    return replace(script, scenes=scenes, merged_names=(*script.merged_names, *merged))


def find_character(names: Iterable[str], typed: str) -> str:
    """The character whom a user means: by the whole name in any letter case, or by words that only one name has."""
    from rapidfuzz import process

    names = list(names)
    words = name_words(typed)
    found = (
        [name for name in names if name == typed]
        or [name for name in names if "".join(name_words(name)) == "".join(words)]
        or [name for name in names if set(words) <= set(name_words(name))]
    )
    if len(found) > 1:  # "Ross" is Ross Geller rather than Young Ross
        found = [name for name in found if name_words(name)[0] in (words[0], *TITLES)] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise Story2VecError(f"{typed!r} could be {' or '.join(found[:8])}. Give the whole name.")
    nearest = [name for name, _, _ in process.extract(typed, names, processor=str.casefold, limit=3)]
    raise Story2VecError(f"no character is called {typed!r}. The nearest names are: {', '.join(nearest)}.")


def _characters(cues: Evidence, keep_apart: Container[Name], slips: bool) -> Cast:
    alone: dict[Name, int] = defaultdict(int)
    for cue, name in cues.plain.items():
        alone[name_words(name)] += cues.counts[cue]
    parts = {name: [name] if name.isalpha() else _speakers(name, alone, cues) for name in cues.plain.values()}
    spellings: dict[str, int] = defaultdict(int)
    counts: dict[Name, int] = defaultdict(int)
    for cue, count in cues.counts.items():
        for name in parts[cues.plain[cue]]:
            spellings[name] += count
            counts[name_words(name)] += count
    same = same_characters(dict(counts), cues, keep_apart, slips)
    # A character takes the spelling that is used most, but is not named after a voice.
    usual: dict[Name, str] = {}
    character = {}
    for name in sorted(spellings, key=lambda name: ("VOICE" in name_words(name), -spellings[name])):
        character[name] = NOBODY if is_stage_label(name) else usual.setdefault(same[name_words(name)], name)
    cast = {cue: tuple(map(character.__getitem__, parts[name])) for cue, name in cues.plain.items()}
    for cue, tag in tags_of_namesakes(cues).items():
        if len(cast[cue]) == 1 and cast[cue][0] != NOBODY:
            cast[cue] = (f"{cast[cue][0]} ({tag})",)
    return cast


def _speakers(name: str, alone: Counts, cues: Evidence) -> list[str]:
    """The speakers of a joint cue, given how often the script has each name."""
    parts = split_joint(name)
    if len(parts) < 2:
        # Dual dialogue that lost its columns reads MARA ODELL.
        first, _, second = name.partition(" ")
        pair = name_words(first), name_words(second)
        is_two = alone.keys() >= set(pair) and COMMON_WORDS.isdisjoint(pair[0] + pair[1]) and cues.exchanges(*pair) > 1
        return [first, second] if is_two else [name]
    if name_words(parts[0]) in (("MR",), ("DR",)):  # Mr. and Mrs. Smith
        parts[0] += " " + parts[-1].split()[-1]
    known = [part for part in parts if name_words(part) in alone]
    if re.search(r"&|\+| and ", name, re.IGNORECASE) and (known or not any(" " in part for part in parts)):
        return [part for part in parts if not part.lstrip("#").isdigit()] or [name]
    suffixed = name_words(parts[-1]) in (("JR",), ("SR",))
    # "Smith, John" is one person, if that cue is more usual than the part of it that also stands alone.
    is_inverted = "," in name and len(known) == 1 and alone[name_words(name)] > max(alone[name_words(known[0])], 2)
    return known if known and not (suffixed or is_inverted) else [name]


def _corrected(cast: Cast, corrections: Mapping[Name, str]) -> Cast:
    spelling = {name_words(name): name for names in cast.values() for name in names}

    def key_of(name: str) -> Name | None:
        return next(filter(corrections.__contains__, (alias_key(name), name_words(plain_name(name)))), None)

    def corrected(name: str) -> str:
        followed = set()
        while (words := key_of(name)) and words not in followed:
            followed.add(words)
            name = corrections[words]
        return spelling.get(name_words(name), name) if followed else name

    return {cue: (corrected(cue),) if key_of(cue) else tuple(map(corrected, names)) for cue, names in cast.items()}


def _renamed(scene: Scene, changed: Cast, choruses: set[str]) -> Scene:
    if changed.keys().isdisjoint(map(SPEAKER, scene.speeches)) and not any(map(CO_SPEAKERS, scene.speeches)):
        return scene
    speeches = list(scene.speeches)
    in_chorus, unspoken = [], []
    for position, (cue, text, line, others) in enumerate(speeches):
        if cue in changed or others:
            names = changed.get(cue, (cue,))
            if others or len(names) > 1:
                names = tuple(dict.fromkeys(chain(names, *(changed.get(other, (other,)) for other in others))))
                names = tuple(name for name in names if name != NOBODY) or names
            speeches[position] = Speech(names[0], text, line, names[1:])
            if names[0] == NOBODY:
                unspoken.append(position)
            elif cue in choruses:
                in_chorus.append(position)
    for position in in_chorus:
        speeches[position] = _said_by_those_present(speeches, position)
    renamed = Scene(scene.heading, tuple(speeches), scene.line, scene.directions)
    return _as_directions(renamed, unspoken) if unspoken else renamed


def _said_by_those_present(speeches: list[Speech], position: int, reach: int = 12) -> Speech:
    """ "All" is those who speak nearby in the scene, without the one whom they answer. "Both" is the nearest two."""
    chorus = speeches[position]
    nearby = sorted(
        range(max(position - reach, 0), min(position + reach, len(speeches))), key=lambda n: abs(n - position)
    )
    present = [name for name in dict.fromkeys(speeches[n].speaker for n in nearby) if name_words(name) not in CHORUS]
    present = [name for name in present if name != NOBODY]
    if len(present) > 2 and position and speeches[position - 1].speaker in present:
        present.remove(speeches[position - 1].speaker)
    if len(present) < 2:
        return chorus
    speaker, *others = present[:2] if name_words(chorus.speaker) == ("BOTH",) else present
    return chorus._replace(speaker=speaker, co_speakers=tuple(others))


def _as_directions(scene: Scene, positions: list[int]) -> Scene:
    directions = [*scene.directions, *(Direction(scene.speeches[n].text, n) for n in positions)]
    directions.sort(key=attrgetter("position"))
    return scene._replace(
        speeches=tuple(speech for speech in scene.speeches if speech.speaker != NOBODY),
        directions=tuple(Direction(text, at - bisect_left(positions, at)) for text, at in directions),
    )
