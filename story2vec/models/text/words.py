"""A script's words, counted without its characters' names."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable

import numpy as np

from story2vec.arrays import Arrays, IntArray
from story2vec.models.story import Stage
from story2vec.networks.network import CharacterNetwork
from story2vec.script import Script

WORD_LENGTHS = range(2, 33)


class _Letters(dict[int, int | None]):
    """A table for `str.translate` that keeps letters and their marks, and turns the rest into spaces."""

    def __missing__(self, code: int) -> int | None:
        category = unicodedata.category(chr(code))
        self[code] = None if category == "Cf" else code if category[0] in "LM" else ord(" ")
        return self[code]


LETTERS = _Letters()


def tally(pieces: Iterable[str]) -> Counter[str]:
    """The words of some texts as they are spelled, in any language that separates its words."""
    plain: list[str] = []
    accented: list[str] = []
    for piece in pieces:  # `translate` is ten times as fast on ASCII
        (plain if piece.isascii() else accented).append(piece)
    words = Counter(" ".join(plain).translate(LETTERS).split())
    words.update(unicodedata.normalize("NFKC", " ".join(accented)).translate(LETTERS).split())
    return words


def word_keys(words: Iterable[str]) -> IntArray:
    """A 64-bit number for each word, the same in every process, so that corpora are joined by sorting."""
    encoded = [word.encode() for word in words]
    high, low = (np.fromiter(map(checksum, encoded), np.uint64) for checksum in (zlib.crc32, zlib.adler32))
    return high << np.uint64(32) | low


def count_words(script: Script | CharacterNetwork) -> Arrays:
    """The `keys`, `counts` and `spellings` of what is said and done, and the keys of the cast's `names`.

    A word of a character's name counts only in lower case: "rose" is a flower and "Rose" is not.
    """
    counts: dict[str, int] = {}
    names: set[str] = set()
    if isinstance(script, Script):
        names = {word.casefold() for word in tally([*script.cast(), *(cue for cue, _ in script.merged_names)])}
        pieces = [scene.heading for scene in script.scenes]
        pieces += [direction.text for scene in script.scenes for direction in scene.directions]
        pieces += [speech.text for speech in script.speeches()]
        for spelling, count in tally(pieces).items():
            word = spelling.casefold()
            if len(word) in WORD_LENGTHS and (word not in names or spelling.islower()):
                counts[word] = counts.get(word, 0) + count
    words = list(counts)
    keys = word_keys(words)
    order = np.argsort(keys)
    return {
        "keys": keys[order],
        "counts": np.fromiter(counts.values(), np.int32)[order],
        "spellings": np.frombuffer(" ".join([words[place] for place in order.tolist()]).encode(), np.uint8),
        "names": np.sort(word_keys(names - counts.keys())),
    }


WORDS = Stage.of(count_words)
