"""Which characters have another name in the second draft."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from story2vec.revisions.alignment import Link
from story2vec.revisions.passages import name_key, words_of
from story2vec.script import Script

MIN_LINE_SIMILARITY = 0.6
MIN_LINE_WORDS = 3
"""Anyone can say a shorter line, so one counts only among others."""
MIN_SHARE = 0.6
"""A renaming must explain this share of the talk traced from the old name, and of that traced to the new."""
MIN_TRACED, ENOUGH_WORDS = 0.15, 40
"""With less of the smaller part traced, and fewer words, someone new has only inherited a line or two."""
MIN_SCENES, MIN_OVERLAP = 4, 0.7
"""A character whose lines were all rewritten is known by speaking in the same scenes."""

Line = tuple[str, list[str]]


def find_renamed(a: Script, b: Script, links: Sequence[Link], said: Sequence[Mapping[str, int]]) -> dict[str, str]:
    """The new name for each old one that changed, both as `name_key`s. `said` holds each draft's `words_said`."""
    scenes = [(_lines(a, link.a), _lines(b, link.b)) for link in links]
    traced: Counter[tuple[str, str]] = Counter()
    for old_lines, new_lines in scenes:
        for old, new, words in _same_lines(old_lines, new_lines):
            traced[old, new] += words
    given, taken = Counter[str](), Counter[str]()
    for (old, new), words in traced.items():
        given[old] += words
        taken[new] += words
    said_a, said_b = map(_words_by_key, said)
    same = {
        old: new
        for (old, new), words in traced.items()
        if words >= MIN_SHARE * max(given[old], taken[new])
        and words >= min(MIN_TRACED * min(said_a[old], said_b[new]), ENOUGH_WORDS)
        and (words >= MIN_LINE_WORDS or words == said_a[old] == said_b[new])
    }
    gone, come = said_a.keys() - said_b.keys() - same.keys(), said_b.keys() - said_a.keys() - set(same.values())
    changed = {old: new for old, new in same.items() if old != new} | _in_the_same_scenes(scenes, gone, come)
    # A name that is in both drafts is one person, unless both its bearers have been traced to others.
    while clashes := [
        old
        for old, new in changed.items()
        if (old in said_b and old not in changed.values()) or (new in said_a and new not in changed)
    ]:
        del changed[clashes[0]]
    return changed


def _lines(script: Script, scenes: Sequence[int]) -> list[Line]:
    speeches = (speech for scene in scenes for speech in script.scenes[scene].speeches)
    return [(name_key(speech.speaker), words_of(speech.text)) for speech in speeches]


def _words_by_key(said: Mapping[str, int]) -> Counter[str]:
    by_key = Counter[str]()
    for name, words in said.items():
        by_key[name_key(name)] += words
    return by_key


def _same_lines(old: Sequence[Line], new: Sequence[Line]) -> Iterator[tuple[str, str, int]]:
    """(old speaker, new speaker, words) for the lines of a scene that are each other's nearest."""
    if not old or not new:
        return
    scores = cdist([words for _, words in old], [words for _, words in new], scorer=Indel.normalized_similarity)
    nearest_old = scores.argmax(axis=0)
    for row, column in enumerate(scores.argmax(axis=1).tolist()):
        if nearest_old[column] == row and scores[row, column] >= MIN_LINE_SIMILARITY and old[row][1]:
            yield old[row][0], new[column][0], min(len(old[row][1]), len(new[column][1]))


def _in_the_same_scenes(
    scenes: Sequence[tuple[list[Line], list[Line]]], gone: set[str], come: set[str]
) -> dict[str, str]:
    """Pairs of a name that has gone and one that has come, who speak in the same scenes as no other such pair."""
    places: tuple[dict[str, set[int]], ...] = (defaultdict(set), defaultdict(set))
    for number, sides in enumerate(scenes):
        for lines, names, found in zip(sides, (gone, come), places, strict=True):
            for speaker in names.intersection(speaker for speaker, _ in lines):
                found[speaker].add(number)
    pairs = [
        (old, new)
        for old, before in places[0].items()
        for new, after in places[1].items()
        if len(before & after) >= max(MIN_SCENES, MIN_OVERLAP * len(before | after))
    ]
    claims = Counter(name for pair in pairs for name in pair)
    return {old: new for old, new in pairs if claims[old] == claims[new] == 1}
