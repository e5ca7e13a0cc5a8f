"""A text's words as arrays of numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.encoder.kernels import kernel
from story2vec.lookup import FIRST_BYTES, MIXER, Lookup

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


class Tokens(NamedTuple):
    """The words of some pieces of text, in order. An apostrophe splits a word, so "Ann's" is "Ann" and "s".

    Attributes:
        word: Each token's place in `word_keys`.
        capital: Whether each token starts as a name may.
        pause: The mark after each token: `SPACE` for none, `COMMA` or `STOP`. Every piece ends with a stop.
        piece: The piece of text that holds each token.
        word_keys: A 64-bit key for each distinct word, which is the same in any text and any letter case.
    """

    word: IntArray
    capital: BoolArray
    pause: IntArray
    piece: IntArray
    word_keys: IntArray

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
        tokens = cls(*(np.empty(count, kind) for kind in (np.uint32, bool, np.uint8, np.int32, np.uint64)))
        eight_bytes: IntArray = np.ndarray(len(folded) - 7, "<u8", folded, strides=(1,))
        piece_ends = (np.fromiter(map(len, pieces), np.int64, len(pieces)) + 1).cumsum()
        slots = np.full(count * 5 // 4 + 1, -1, np.int32)
        distinct = _read_tokens(bounds[: 2 * count], codes, CAPITAL, folded, eight_bytes, piece_ends, slots, *tokens)
        return tokens._replace(word_keys=tokens.word_keys[:distinct])

    @property
    def key(self) -> IntArray:
        """Each token's key."""
        return self.word_keys[self.word]

    def split(self, piece: int) -> tuple["Tokens", "Tokens"]:
        """The tokens before a piece and those from it on, which number their pieces from 0. Both keep `word_keys`."""
        word, capital, pause, pieces, keys = self
        at = pieces.searchsorted(np.int32(piece))
        return (
            Tokens(word[:at], capital[:at], pause[:at], pieces[:at], keys),
            Tokens(word[at:], capital[at:], pause[at:], pieces[at:] - piece, keys),
        )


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
    bounds: IntArray,
    codes: IntArray,
    is_capital: BoolArray,
    folded: IntArray,
    eight_bytes: IntArray,
    piece_ends: IntArray,
    slots: IntArray,
    word: IntArray,
    capital: BoolArray,
    pause: IntArray,
    piece: IntArray,
    word_keys: IntArray,
) -> int:
    """Fill the arrays of `Tokens`, and return the number of distinct words. `slots` is an empty hash table."""
    distinct, current = 0, 0
    for token in range(len(word)):
        start, end = bounds[2 * token], bounds[2 * token + 1]
        key = eight_bytes[start] & FIRST_BYTES[min(end - start, 8)]
        if end - start > 8:
            key += (eight_bytes[end - 8] + np.uint64(end - start)) * MIXER
        slot = np.int64(key * MIXER >> np.uint64(32)) * len(slots) >> 32
        while slots[slot] >= 0 and word_keys[slots[slot]] != key:
            slot = (slot + 1) % len(slots)
        if slots[slot] < 0:
            slots[slot], word_keys[distinct] = distinct, key
            distinct += 1
        while start >= piece_ends[current]:
            current += 1
        word[token], capital[token], piece[token] = slots[slot], is_capital[codes[start]], current
        is_last = token + 1 == len(word) or bounds[2 * token + 2] >= piece_ends[current]
        after = folded[end + 1]
        pause[token] = STOP if is_last else max(folded[end], after * (after < LETTER))
    return distinct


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
        self.lookup, self.flags = Lookup(keys_of(flags)), np.array([*flags.values(), 0])

    def __call__(self, keys: IntArray) -> IntArray:
        """For each key, the flags of the lists that hold its word."""
        return self.flags.take(self.lookup(keys))
