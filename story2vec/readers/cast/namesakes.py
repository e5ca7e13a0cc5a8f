"""People whom only a tag in brackets tells apart, as in `Chris (Sales)` and `Chris (Legal)`."""

import re
from collections import Counter, defaultdict
from itertools import combinations, pairwise

from story2vec.readers.cast.evidence import Evidence
from story2vec.readers.cast.names import tag_of

MANNER = re.compile(
    r"""(?!(?:fe)?male$|[mf]$) [a-z].* | [A-Z\ ]*(?:ING|ED|LY)\b.*
    | (?i: (?:to|on|in|into|over|from|as|at|via|through|off|with)\b.* | sung|spoken|aside|aloud|same
        | happy|sad|angry|neutral|calm|surprised|worried|scared|excited|confused|serious|smiling|laughing|crying
        | .*\b(?:\w+ese|english|french|german|spanish|italian|russian|dutch|greek|latin|arabic|hebrew|korean|mandarin)
    )""",
    re.VERBOSE,
)
"""How someone speaks, or in what language. `Marketing`, with its one capital, may be where they work."""
MAX_TAGGED_SHARE = 0.8
"""Where several names have such tags, and give this share of the speeches, tags are moods or the lines' numbers."""
MIN_EXCHANGES = 3
MAX_NAMESAKES = 20


def tags_of_namesakes(cues: Evidence) -> dict[str, str]:
    """The tag of each cue in which it says who speaks, and not how.

    That is so where a name seldom stands without a tag, and its tags are numbers or keep answering each other.
    """
    tags = {cue: tag for cue in cues.counts if (tag := tag_of(cue)) and not MANNER.fullmatch(tag)}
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
    if len(found) > 1 and sum(uses[name].total() for name in found) > MAX_TAGGED_SHARE * cues.counts.total():
        return {}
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
