"""Which stories are in English, and which share a language."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from story2vec.arrays import Arrays, BoolArray, IntArray
from story2vec.corpus.story import Story
from story2vec.english import COMMON_WORDS, is_english
from story2vec.models.memo import memoized
from story2vec.models.text.words import WORDS, locate, word_keys

ENGLISH_KEYS = np.sort(word_keys(COMMON_WORDS))
COMMONEST = 50
MIN_SHARE = 0.1
"""A language's fifty commonest words make up about 40% of a script in it, and under 8% of one in most others."""
MIN_WORDS = 100


@memoized
def in_english(stories: Sequence[Story]) -> BoolArray:
    words = [story.features[WORDS] for story in stories]
    common = [_uses_of(ENGLISH_KEYS, own) for own in words]
    return is_english(np.array(common), np.array([own["counts"].sum() for own in words]))


def mostly_english(stories: Sequence[Story]) -> bool:
    """Whether a corpus counts as English: at least half of its stories are."""
    return bool(in_english(stories).mean() >= 0.5)


def language_groups(stories: Sequence[Story]) -> list[list[str]]:
    """The ids of the stories in each language, the largest group first. Those with few words are in none."""
    english, others = [], []
    for story, is_in_english in zip(stories, in_english(stories), strict=True):
        if (length := story.features[WORDS]["counts"].sum()) >= MIN_WORDS:
            if is_in_english:
                english.append(story.id)
            else:
                others.append((story, length))
    groups: list[list[str]] = []
    commonest: list[IntArray] = []
    for story, length in sorted(others, key=itemgetter(1), reverse=True):
        words = story.features[WORDS]
        shares = [_uses_of(keys, words) / length for keys in commonest]
        if max(shares, default=0) < MIN_SHARE:
            commonest.append(words["keys"][np.argsort(-words["counts"])[:COMMONEST]])
            groups.append([story.id])
        else:
            groups[np.argmax(shares)].append(story.id)
    return sorted(filter(None, [english, *groups]), key=len, reverse=True)


def _uses_of(keys: IntArray, words: Arrays) -> int:
    """How often a story, given by its counted words, uses the words that have these keys."""
    places, found = locate(keys, words["keys"])
    return int(words["counts"][places[found]].sum())
