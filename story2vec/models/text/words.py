"""A script's words, counted without its characters' names."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse

import numpy as np

from story2vec.arrays import Arrays, BoolArray, IntArray, code_points
from story2vec.lookup import FIRST_BYTES, Lookup
from story2vec.models.story import Stage
from story2vec.models.text.shingles import shingle_sketch
from story2vec.networks.network import CharacterNetwork
from story2vec.script import Script
from story2vec.unspaced import UNSPACED, UNSPACED_LETTER

MAX_WORD_LENGTH = 32
TYPOGRAPHIC_MARKS = "’‘“”–—…"
UNSPLIT_LINE = re.compile(
    f"{UNSPACED_LETTER}{{13}}|[\uac00-\ud7a3]{{9}}|[\u1950-\u1b7f\u3105-\u312f\ua000-\ua4cf\ua980-\ua9df\uaa80-\uaadf]{{4}}"
)
"""More letters than a word has: in general, in Korean typed without spaces, and where ICU has no dictionary."""


class _Letters(dict[int, int | None]):
    """A table for `str.translate` that keeps letters and their marks, and turns the rest into spaces."""

    def __missing__(self, code: int) -> int | None:
        category = unicodedata.category(chr(code))
        self[code] = None if category == "Cf" else code if category[0] in "LM" else ord(" ")
        return self[code]


LETTERS = _Letters()


def tally(pieces: Iterable[str]) -> Counter[str]:
    """The words of some texts as they are spelled, in any language. A run of letters that may be a line is dropped."""
    return Counter(_letters("\n".join(pieces)).split())


def _without_typography(text: str) -> str:
    """The text with spaces for curly quotes and the like. That leaves most English in ASCII, which is read faster."""
    for mark in TYPOGRAPHIC_MARKS:
        text = text.replace(mark, " ")
    return text


def _letters(text: str) -> str:
    """The text's words between spaces."""
    if text.isascii():
        return text.translate(LETTERS)
    # Most lines are ASCII all the same, and `translate` is ten times as fast on those.
    lines = text.split("\n")
    plain = " ".join(filter(str.isascii, lines)).translate(LETTERS)
    text = unicodedata.normalize("NFKC", " ".join(filterfalse(str.isascii, lines))).translate(LETTERS)
    if UNSPACED.search(text):
        from icu4py.breakers import WordBreaker

        text = " ".join(WordBreaker(text, "und"))
    return " ".join([plain, *(word for word in text.split() if word.isascii() or not UNSPLIT_LINE.search(word))])


def _distinct_words(text: str) -> tuple[str, IntArray]:
    """The distinct words of a text, with a space after each, and how often each occurs.

    Nearly all words have eight bytes or fewer. Those are counted as numbers, so that no string is made for them.
    """
    padded = f" {text}        ".encode()
    is_letter = np.frombuffer(padded, np.uint8) != ord(" ")
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
    starts, lengths = edges[::2] + 1, edges[1::2] - edges[::2]
    numbers: IntArray = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))[starts]
    numbers &= FIRST_BYTES.take(lengths, mode="clip")
    short, counts = np.unique(numbers.compress(lengths <= 8), return_counts=True)
    spaced = np.column_stack([short, np.full_like(short, ord(" "))]).tobytes().translate(None, b"\0")
    long = np.flatnonzero(lengths > 8)
    spans = zip(starts[long].tolist(), (starts[long] + lengths[long] + 1).tolist(), strict=True)
    others = Counter([padded[start:end] for start, end in spans])
    return (spaced + b"".join(others)).decode(), np.append(counts, np.fromiter(others.values(), counts.dtype))


def _word_spans(text: str) -> tuple[IntArray, IntArray]:
    """The start and the length of each word in a text that has a space after each."""
    ends = np.flatnonzero(code_points(text) == ord(" "))
    lengths = np.diff(ends, prepend=-1) - 1
    return ends - lengths, lengths


def word_keys(words: Iterable[str]) -> IntArray:
    """A 64-bit number for each word, the same in every process, so that corpora are joined by sorting."""
    return _keys_of_encoded(list(map(str.encode, words)))


def _keys_of_encoded(words: Sequence[bytes]) -> IntArray:
    high, low = (np.fromiter(map(checksum, words), np.int64, len(words)) for checksum in (zlib.crc32, zlib.adler32))
    return (high << 32 | low).view(np.uint64)


def locate(keys: IntArray, known: IntArray) -> tuple[IntArray, BoolArray]:
    """Where each key stands among sorted known keys, and whether it is there at all."""
    places = np.searchsorted(known, keys)
    found = places < len(known)
    found[found] = known[places[found]] == keys[found]
    return places, found


def count_words(script: Script | CharacterNetwork) -> Arrays:
    """The `keys`, `counts` and `spellings` of what is said and done, the keys of the cast's `names`, and `shingles`.

    A word of a character's name counts only in lower case: "rose" is a flower and "Rose" is not.
    """
    cues: list[str] = []
    headings: list[str] = []
    texts: list[str] = []
    if isinstance(script, Script):
        cues = [*script.cast(), *(cue for cue, _ in script.merged_names)]
        headings = [scene.heading for scene in script.scenes]
        texts = [direction.text for scene in script.scenes for direction in scene.directions]
        texts += [speech.text for speech in script.speeches()]
    names = np.sort(word_keys({word.casefold() for word in tally(cues)}))
    text = _without_typography("\n".join(texts))
    spellings, counts = _distinct_words(_letters("\n".join([*headings, text])))
    folded = spellings.casefold()
    words = folded.encode().split()
    keys = _keys_of_encoded(words)
    starts, lengths = _word_spans(folded)
    is_word = (lengths > 1) & (lengths <= MAX_WORD_LENGTH)
    if not folded.isascii():
        is_word[lengths == 1] = [bool(UNSPACED.match(folded, start)) for start in starts[lengths == 1].tolist()]
    named = np.flatnonzero(Lookup(names)(keys) >= 0)
    starts, lengths = (values[named].tolist() for values in _word_spans(spellings))
    is_word[named] &= np.array(
        [spellings[at : at + size].islower() for at, size in zip(starts, lengths, strict=True)], bool
    )

    order = np.flatnonzero(is_word)
    order = order[np.argsort(keys[order])]
    # The spellings of one word now stand together.
    starts = np.flatnonzero(keys[order] != np.append(np.uint64(0), keys[order][:-1]))
    distinct = order[starts]
    return {
        "keys": keys[distinct],
        "counts": np.add.reduceat(counts[order], starts).astype(np.int32),
        "spellings": np.frombuffer(b" ".join(np.fromiter(words, object, len(words))[distinct].tolist()), np.uint8),
        "names": names[~locate(names, keys[distinct])[1]],
        "shingles": shingle_sketch(text),
    }


WORDS = Stage.of(count_words)
