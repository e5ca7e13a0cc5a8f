"""Which characters are children. The network takes tenderness for romance, and must not do so of them."""

from collections.abc import Iterator

import numpy as np

from story2vec.arrays import BoolArray, FloatArray
from story2vec.encoder.reading import Reading
from story2vec.encoder.tokens import SPACE, keys_of

ROMANCE, MIN_ROMANCE = "love-interest", 0.02
"""Ages are read only for those with at least this chance of the part, which saves most of the work."""
ADULT_AGE = 18
MAX_CHILD_AGE = 15
REACH = 4
"""An age stands within this many words of a name."""
INTRODUCTIONS = 2
"""A child is called one in the first so many of their mentions in the action."""

# These lists are model-written.
UNITS = "one two three four five six seven eight nine"
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy"
AGES = {word: age for age, word in enumerate(f"{UNITS} {TEENS}".split(), 1)} | {str(age): age for age in range(1, 100)}
AGES |= {form: 10 * n for n, word in enumerate(TENS.split(), 2) for form in (word, f"{word[:-1]}ies", f"{n}0s")}
YEARS = {"year", "years", "yr", "yrs"}
BEFORE_AGES = {"now", "his", "her", "early", "mid", "late"}
CHILD_NOUNS, YOUNGSTERS = {"toddler", "schoolgirl", "schoolboy"}, {"girl", "boy"}
AGE_KEYS = frozenset(keys_of([*AGES, *CHILD_NOUNS, *YOUNGSTERS]).tolist())
_WORDS = [*AGES, *CHILD_NOUNS, *YOUNGSTERS, *YEARS, *BEFORE_AGES, "old", "little", "and", "with"]
WORD_OF_KEY = dict(zip(keys_of(_WORDS).tolist(), _WORDS, strict=True))


def children(reading: Reading, candidates: BoolArray) -> BoolArray:
    """Which of the `candidates` the action introduces as a child, and never gives an adult's age."""
    first, _, named = reading.mentions
    in_action = reading.tokens.piece[first] >= reading.speeches
    found = np.zeros(reading.size, bool)
    for character in candidates.nonzero()[0]:
        (mentions,) = (in_action & (named == character)).nonzero()
        if any(age <= MAX_CHILD_AGE for mention in mentions[:INTRODUCTIONS] for age in _ages(reading, mention)):
            found[character] = not any(age >= ADULT_AGE for mention in mentions for age in _ages(reading, mention))
    return found


def _ages(reading: Reading, mention: int) -> Iterator[int]:
    """The ages that stand beside a mention. A word for a small child gives 0."""
    tokens, starts = reading.tokens, reading.mentions.first
    first, last = int(starts[mention]), int(reading.mentions.last[mention])
    start, end = max(first - REACH, 0), last + REACH + 1
    if AGE_KEYS.isdisjoint(tokens.key[start:end].tolist()):
        return
    words = list(map(WORD_OF_KEY.get, tokens.key.take(np.arange(start - 1, end + 2), mode="clip").tolist()))
    next_name = starts[mention + 1] if mention + 1 < len(starts) else len(tokens.key)
    for at in range(start, min(end, next_name)):
        before, word, after, next_after = words[at - start : at - start + 4]
        if at > last and word in ("and", "with"):  # "Ann and her six-year-old"
            return
        is_near = (
            tokens.piece[at] == tokens.piece[last] if at > last else reading.sentence[at] == reading.sentence[last]
        )
        if reading.is_name[at] or not is_near:
            continue
        if word in CHILD_NOUNS or (before == "little" and word in YOUNGSTERS):
            yield 0
        elif word in AGES:
            is_stated = (at == last + 1 and tokens.pause[at] != SPACE) or (after in YEARS and next_after == "old")
            ends_number = before in AGES and AGES[before] >= 20  # "thirty-five"
            if (is_stated and not ends_number) or (before in BEFORE_AGES and AGES[word] >= ADULT_AGE):
                yield AGES[word]


def without_child_romance(chances: FloatArray, parts: tuple[str, ...], reading: Reading) -> FloatArray:
    """The probabilities (characters, parts + 1), where a child's chance of being the love interest goes to no part."""
    if ROMANCE not in parts:
        return chances
    column, chances = parts.index(ROMANCE), chances.copy()
    young = children(reading, chances[:, column] >= MIN_ROMANCE)
    chances[young, -1] += chances[young, column]
    chances[young, column] = 0
    return chances
