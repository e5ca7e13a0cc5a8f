"""People whom only a tag in brackets tells apart, as in `Chris (Sales)` and `Chris (Legal)`."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise

from story2vec.readers.cast.evidence import Evidence
from story2vec.readers.cast.names import tag_of

MIN_EXCHANGES = 3
MAX_NAMESAKES = 20


def tags_of_namesakes(cues: Evidence) -> dict[str, str]:
    """The tag of each cue in which it says who speaks, and not how.

    That is so where a name seldom stands without a tag, and its tags are numbers or keep answering each other.
    """
    tags = {cue: tag for cue in cues.counts if (tag := tag_of(cue))}
    if len(tags) < 2:
        return {}
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cue, count in cues.counts.items():
        uses[cues.plain[cue].casefold()][tags.get(cue, "").casefold()] += count
    found = {}
    for name, counts in uses.items():
        regular = [tag for tag, count in counts.most_common(MAX_NAMESAKES) if tag and count > counts[""]]
        if len(regular) > 1:
            found[name] = _tags_of_people(name, {tag: counts[tag] for tag in regular}, tags, cues)
    spellings = {tag.casefold(): tag for tag in reversed(tags.values())}
    return {
        cue: spellings[tag.casefold()]
        for cue, tag in tags.items()
        if tag.casefold() in found.get(cues.plain[cue].casefold(), ())
    }


def _tags_of_people(name: str, counts: dict[str, int], tags: dict[str, str], cues: Evidence) -> set[str]:
    numbers = {tag.lstrip("#") for tag in counts}
    if "1" in numbers and all(map(str.isdecimal, numbers)):  # Without a first, they may be ages.
        return set(counts)
    if sorted(counts.values())[-2] < 2:
        return set()
    own = {cue: tag.casefold() for cue, tag in tags.items() if cues.plain[cue].casefold() == name}
    exchanges = Counter(pairwise(map(own.get, cues.in_turn)))
    converse = any(
        exchanges[one, other] + exchanges[other, one] >= max(MIN_EXCHANGES, min(counts[one], counts[other]) / 2)
        for one, other in combinations(counts, 2)
    )
    return {tag for tag, count in counts.items() if count > 1} if converse else set()
