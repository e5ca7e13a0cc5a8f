"""Find subtitles' lines in a script of the same story, though words, scenes and their order may have changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from story2vec.characters.speakers.words import tokens
from story2vec.script import Speech

ANCHOR_WORDS = 4
"""An anchor is a phrase of this many words that both texts have."""
MAX_ANCHOR_GAP = 60
"""How many words apart two anchors may be, in both texts, and still belong to one passage."""
MIN_ANCHORS = 6
"""A passage with fewer anchors is taken for a stock phrase."""
MIN_FOUND_SHARE = 0.25
"""The share of the shorter text's words that must be found in the other."""
WORD = re.compile(r"\w")


class Match(NamedTuple):
    speech: int
    share: float
    """The share of the line's words that this speech's speaker says there."""


class Words:
    """Lines as one run of words."""

    def __init__(self, texts: Sequence[str]) -> None:
        found = [[token for token in tokens(text) if WORD.match(token)] for text in texts]
        self.lengths = [len(words) for words in found]
        self.words = [word for words in found for word in words]
        self.line = [line for line, words in enumerate(found) for _ in words]
        self.places: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for place, phrase in enumerate(zip(*(self.words[n:] for n in range(ANCHOR_WORDS)), strict=False)):
            self.places[phrase].append(place)


def align(subtitles: Words, speeches: Sequence[Speech]) -> dict[int, Match]:
    """The speech of each line that is found, or nothing if the script is another story."""
    script = Words([speech.text for speech in speeches])
    pairs = dict(pair for passage in _passages(subtitles, script) for pair in _word_pairs(subtitles, script, passage))
    votes: defaultdict[int, list[int]] = defaultdict(list)
    for here, there in pairs.items():
        votes[subtitles.line[here]].append(script.line[there])
    matches = {}
    for line, found in votes.items():
        speech = Counter(found).most_common(1)[0][0]
        share = sum(speeches[other].speaker == speeches[speech].speaker for other in found) / subtitles.lengths[line]
        if share > 0.5:
            matches[line] = Match(speech, share)
    words_found = sum(match.share * subtitles.lengths[line] for line, match in matches.items())
    several = len({match.speech for match in matches.values()}) > 1
    return matches if several and words_found >= MIN_FOUND_SHARE * min(len(subtitles.words), len(script.words)) else {}


def _passages(subtitles: Words, script: Words) -> list[list[tuple[int, int]]]:
    """Runs of anchors that advance together in both texts, the longest last. The script must have an anchor once."""
    anchors = sorted(
        (here, places[0])
        for phrase, places in script.places.items()
        if len(places) == 1 and len(subtitles.places.get(phrase, ())) <= 2
        for here in subtitles.places.get(phrase, ())
    )
    passages: list[list[tuple[int, int]]] = []
    growing: list[list[tuple[int, int]]] = []
    for here, there in anchors:
        growing = [passage for passage in growing if here - passage[-1][0] <= MAX_ANCHOR_GAP]
        fitting = [passage for passage in growing if 0 < there - passage[-1][1] <= MAX_ANCHOR_GAP]
        if not fitting:
            passages.append([])
            growing.append(passages[-1])
        max(fitting or passages[-1:], key=len).append((here, there))
    return sorted((passage for passage in passages if len(passage) >= MIN_ANCHORS), key=len)


def _word_pairs(subtitles: Words, script: Words, passage: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The words that the two texts share between a passage's anchors, and a little before and after them."""
    first, last, margin = passage[0], passage[-1], 3 * ANCHOR_WORDS
    before, after = (max(first[0] - margin, 0), max(first[1] - margin, 0)), (last[0] + margin, last[1] + margin)
    for (here, there), (next_here, next_there) in pairwise([before, *passage, after]):
        shared = LCSseq.opcodes(subtitles.words[here:next_here], script.words[there:next_there])
        for block in shared.as_matching_blocks():
            yield from ((here + block.a + n, there + block.b + n) for n in range(block.size))
