"""A text's words as arrays of numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.encoder.kernels import kernel
from story2vec.lookup import FIRST_BYTES, MIXER

SPACE, COMMA, STOP, LETTER = range(4)
"""The classes of character. Every value from `LETTER` up is a letter or a digit."""
CASED_ALPHABETS_END = 0x590
ASTRAL = re.compile("[\U00010000-\U0010ffff]")
"""Characters that take two UTF-16 units, such as emoji. They count as spaces."""


def _character_tables() -> tuple[IntArray, BoolArray]:
    """For each UTF-16 unit, one byte that ignores its case, and whether a name can start with it."""
    folded = (128 + np.arange(1 << 16) % 127).astype(np.uint8)
    capital = np.ones(1 << 16, bool)
    for code in range(CASED_ALPHABETS_END):
        letter = chr(code)
        lower = ord(letter.lower()[0])
        folded[code] = SPACE if not letter.isalnum() else lower if lower < 128 else 128 + lower % 127
        capital[code] = not letter.islower()
    folded[0x2000:0x3040] = folded[0xFE00:0xFF10] = SPACE
    for marks, kind in ((",;:()—–", COMMA), (".!?…。\0", STOP)):
        folded[[ord(mark) for mark in marks]] = kind
    return folded, capital


FOLDED, CAPITAL = _character_tables()


class Words:
    """The distinct words among some keys, numbered in the order in which they first occur.

    Attributes:
        keys: Each word's key.
        numbers: The word of each key that was given.
    """

    def __init__(self, keys: IntArray) -> None:
        self.numbers, distinct = np.empty(len(keys), np.int32), np.empty(len(keys), np.uint64)
        self._slots = np.full(1 << (len(keys) * 5 // 4).bit_length(), -1, np.int32)
        self.keys = distinct[: _look_up(keys, True, self._slots, distinct, self.numbers)]

    def values(self, keys: IntArray, values: IntArray, default: int) -> IntArray:
        """Give each word the value of its key in a table, or the default where the table lacks it."""
        numbers, found = np.empty(len(keys), np.int32), np.full(len(self.keys) + 1, default)
        _look_up(keys, False, self._slots, self.keys, numbers)
        found[numbers] = values  # The last place takes those that no word has.
        return found[:-1]

    def places_in(self, keys: IntArray) -> IntArray:
        """Each word's place among the keys, or -1."""
        return self.values(keys, np.arange(len(keys)), -1)


@kernel
def _look_up(keys: IntArray, may_add: bool, slots: IntArray, known: IntArray, numbers: IntArray) -> int:
    """Fill `numbers` with the keys' places in `known`, or -1, by a hash table. Return how many keys were added."""
    added, mask = 0, len(slots) - 1
    for at in range(len(keys)):
        slot = np.int64(keys[at] * MIXER >> np.uint64(33)) * len(slots) >> 31
        while slots[slot] >= 0 and known[slots[slot]] != keys[at]:
            slot = (slot + 1) & mask
        if may_add and slots[slot] < 0:
            slots[slot], known[added] = added, keys[at]
            added += 1
        numbers[at] = slots[slot]
    return added


class Tokens(NamedTuple):
    """The words of some pieces of text, in order. An apostrophe splits a word, so "Ann's" is "Ann" and "s".

    Attributes:
        key: A 64-bit number for each token, which is the same for its word in any text and any letter case.
        capital: Whether each token starts as a name may.
        pause: The mark after each token: `SPACE` for none, `COMMA` or `STOP`. Every piece ends with a stop.
        piece: The piece of text that holds each token.
    """

    key: IntArray
    capital: BoolArray
    pause: IntArray
    piece: IntArray

    @classmethod
    def of(cls, pieces: Sequence[str]) -> Self:
        """Split pieces of text into words."""
        text = "\0".join([*pieces, "\0" * 8])  # The padding lets eight bytes be read from the start of any word.
        encoded = text.encode("utf-16-le", "replace")
        if len(encoded) > 2 * len(text):
            encoded = ASTRAL.sub(" ", text).encode("utf-16-le", "replace")
        codes = np.frombuffer(encoded, np.uint16)
        folded, bounds = np.empty(len(codes), np.uint8), np.empty(len(codes), np.int32)
        count = _find_bounds(codes, FOLDED, folded, bounds) // 2
        tokens = cls(*(np.empty(count, kind) for kind in (np.uint64, bool, np.uint8, np.int32)))
        eight_bytes: IntArray = np.ndarray(len(folded) - 7, "<u8", folded, strides=(1,))
        piece_ends = (np.fromiter(map(len, pieces), np.int64, len(pieces)) + 1).cumsum()
        _read_tokens(*tokens, bounds, codes, CAPITAL, folded, eight_bytes, piece_ends)
        return tokens


@kernel
def _find_bounds(codes: IntArray, table: IntArray, folded: IntArray, bounds: IntArray) -> int:
    """Fill `folded` from the table, and `bounds` with each word's start and end. Return the number of bounds."""
    count, was_letter = 0, 0
    for at in range(len(codes)):
        folded[at] = byte = table[codes[at]]
        is_letter = 1 if byte >= LETTER else 0
        # Writing every time is quicker than a branch, which would be mispredicted at most bounds.
        bounds[count] = at
        count += is_letter ^ was_letter
        was_letter = is_letter
    return count


@kernel
def _read_tokens(
    keys: IntArray,
    capital: BoolArray,
    pause: IntArray,
    piece: IntArray,
    bounds: IntArray,
    codes: IntArray,
    is_capital: BoolArray,
    folded: IntArray,
    eight_bytes: IntArray,
    piece_ends: IntArray,
) -> None:
    """Fill the arrays of `Tokens`. A key is a word's first eight bytes, mixed with the last eight of a longer one."""
    current = 0
    for token in range(len(keys)):
        start, end = bounds[2 * token], bounds[2 * token + 1]
        key = eight_bytes[start] & FIRST_BYTES[min(end - start, 8)]
        if end - start > 8:
            key += (eight_bytes[end - 8] + np.uint64(end - start)) * MIXER
        while start >= piece_ends[current]:
            current += 1
        keys[token], capital[token], piece[token] = key, is_capital[codes[start]], current
        is_last = token + 1 == len(keys) or bounds[2 * token + 2] >= piece_ends[current]
        after = folded[end + 1]
        pause[token] = STOP if is_last else max(folded[end], after * (after < LETTER))


def keys_of(words: Iterable[str]) -> IntArray:
    """The key of each word."""
    return Tokens.of(list(words)).key


class WordFlags:
    """Several word lists that are searched at once. Each is a string of words, and has one bit as its flag."""

    def __init__(self, lists: Mapping[int, str]) -> None:
        flags: defaultdict[str, int] = defaultdict(int)
        for flag, words in lists.items():
            for word in words.split():
                flags[word] |= flag
        self.keys, self.flags = keys_of(flags), np.array(list(flags.values()))

    def of(self, words: Words) -> IntArray:
        """For each word, the flags of the lists that hold it."""
        return words.values(self.keys, self.flags, 0)
