"""Words, their sentiment scores, and the check that a script is in the language of our word lists."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from unicodedata import normalize

import numpy as np
from scipy.sparse import csr_array

from story2vec.english import COMMON_WORDS, is_english
from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.files.numbers import parse_number
from story2vec.files.tables import read_table
from story2vec.files.text import read_text
from story2vec.files.workbooks import is_workbook
from story2vec.script import Script

Lexicon = Mapping[str, float]

MARKS = r"\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0971-\u0dff"
"""Accents, and the vowel signs of Arabic and Indic scripts, which `\\w` leaves out."""
WORD = re.compile(rf"[^\W\d_]++(?:[{MARKS}]++[^\W\d_]*+)*+(?:['’][^\W\d_]+)?")
TABLE_HEADER = re.compile(r"^(?=.*\bword\b)(?=.*\bscore\b)[^#:\n]*$", re.IGNORECASE | re.MULTILINE)
SMALL_TALK = COMMON_WORDS | {"goodbye", "hello", "please", "thanks", "why", "yes"}


def words_of(text: str) -> list[str]:
    return WORD.findall(normalize("NFC", text).lower().replace("’", "'"))


@cache
def afinn() -> Lexicon:
    """Finn Årup Nielsen's AFINN-111. Its licence is beside it."""
    return read_lexicon(Path(__file__).with_name("afinn") / "AFINN-111.txt")


def read_lexicon(source: Lexicon | str | os.PathLike[str]) -> Lexicon:
    """Words' sentiment scores, in lower case. A word that is listed twice gets their mean, and phrases are left out.

    Args:
        source: A mapping, or a file: lines of `word:POS:score` (Takamura's layout) or word, tab, score (AFINN's), or
            a table of both columns.
    """
    scores: dict[str, list[float]] = defaultdict(list)
    for entry, score in source.items() if isinstance(source, Mapping) else _entries(source):
        if len(words := words_of(entry)) == 1:
            scores[words[0]].append(score)
    lexicon = {word: sum(values) / len(values) for word, values in scores.items() if sum(values)}
    if len({score > 0 for score in lexicon.values()}) < 2:
        reason = "it needs words with scores above 0 and words with scores below 0."
        raise Story2VecError(f"the lexicon: {reason}") if isinstance(source, Mapping) else FileError(source, reason)
    return lexicon


def _entries(path: str | os.PathLike[str]) -> Iterator[tuple[str, float]]:
    if is_workbook(path) or TABLE_HEADER.search((text := read_text(path))[:2000]):
        table = read_table(path, {"word": [], "score": []})
        yield from ((row.cells["word"], table.number(row, "score")) for row in table.rows)
        return
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        word, *fields = re.split("[:\t]", line) if re.search("[:\t]", line) else re.split("[,;]", line, maxsplit=1)
        *kinds, score = [parse_number(field) for field in fields] or [None]
        if score is not None and all(kind is None for kind in kinds):  # Of two numbers, either could be the score.
            yield word, score
        elif not (fields and fields[-1].strip().casefold() == "score"):
            raise FileError(path, f"line {number} is {line[:40]!r}. Write each line as word:POS:score, like good:a:1.")


def has_english_dialogue(script: Script) -> bool:
    """A script of a few lines may lack the common words by chance, so any listed word will do there."""
    words = [word for speech in script.speeches() for word in words_of(speech.text)]
    if len(words) < 50:
        return not SMALL_TALK.isdisjoint(words) or 5 * sum(word in afinn() for word in words) > len(words)
    return is_english(sum(word in COMMON_WORDS for word in words), len(words))


def lexicon_for(script: Script, lexicon: Lexicon | None) -> Lexicon:
    """The user's lexicon, in any language, or else AFINN. Either must be able to read the script."""
    if lexicon is None:
        require_english(script)
        return afinn()
    if not any(word in lexicon for speech in script.speeches() for word in words_of(speech.text)):
        raise UnsupportedStoryError(f"{script.id} has no word of the lexicon. Give a lexicon in its language.")
    return lexicon


def require_english(script: Script) -> None:
    if not any(WORD.search(speech.text) for speech in script.speeches()):
        raise UnsupportedStoryError(f"{script.id} has speakers but no words, and relations are read from what is said.")
    if not has_english_dialogue(script):
        raise UnsupportedStoryError(
            f"{script.id} does not seem to be in English, and the built-in word lists are English only. "
            "Give a lexicon in its language to the method markov-logic or random-indexing."
        )


def word_counts(script: Script, vocabulary: Sequence[str]) -> csr_array:
    """How often each speech has each word, (speeches, vocabulary)."""
    columns = {word: column for column, word in enumerate(vocabulary)}
    found = [[columns[word] for word in words_of(speech.text) if word in columns] for speech in script.speeches()]
    starts = np.cumsum([0, *map(len, found)])
    listed = np.fromiter(chain.from_iterable(found), int)
    return csr_array((np.ones(len(listed)), listed, starts), shape=(len(found), len(vocabulary)))
