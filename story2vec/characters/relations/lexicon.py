"""Words, their sentiment scores, and the check that a script is in the language of our word lists."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import as_file, files
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from story2vec.errors import FileError, UnsupportedStoryError
from story2vec.files.tables import parse_number
from story2vec.files.text import read_text
from story2vec.script import Script

Lexicon = Mapping[str, float]

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
ENTRY = re.compile(r"([^:\t]+)[:\t](?:.*[:\t])?([^:\t]+)")
COMMON_ENGLISH = frozenset(
    "and are be but have i'm it it's my not that the thee this thou thy what with you you're your".split()  # noqa: SIM905
)
"""About a fifth of English dialogue, and next to nothing in other languages."""
LEAST_ENGLISH_SHARE = 0.05


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


@cache
def afinn() -> Lexicon:
    """AFINN-111, from Finn Årup Nielsen's own package."""
    with as_file(files("afinn") / "data" / "AFINN-111.txt") as path:
        return read_lexicon(path)


def read_lexicon(path: str | os.PathLike[str]) -> Lexicon:
    """Read lines of `word:POS:score` (Takamura's layout) or word, tab, score (AFINN's).

    A word that is listed under several parts of speech gets the mean of its scores. Phrases are left out.
    """
    scores: dict[str, list[float]] = defaultdict(list)
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        entry = ENTRY.fullmatch(line.strip())
        score = entry and parse_number(entry[2])
        if entry is None or score is None:
            if not scores and entry and entry[2].strip().casefold() == "score":
                continue
            raise FileError(path, f"line {number} is {line[:40]!r}. Write each line as word:POS:score, like good:a:1.")
        if len(words := words_of(entry[1])) == 1:
            scores[words[0]].append(score)
    lexicon = {word: sum(values) / len(values) for word, values in scores.items() if sum(values)}
    if len({score > 0 for score in lexicon.values()}) < 2:
        raise FileError(path, "it needs words with scores above 0 and words with scores below 0.")
    return lexicon


def is_english(script: Script) -> bool:
    """A script of a few lines may lack the common words by chance, so any listed word will do there."""
    words = [word for speech in script.speeches() for word in words_of(speech.text)]
    if len(words) < 50:
        return not COMMON_ENGLISH.isdisjoint(words) or 5 * sum(word in afinn() for word in words) > len(words)
    return sum(word in COMMON_ENGLISH for word in words) >= LEAST_ENGLISH_SHARE * len(words)


def lexicon_for(script: Script, lexicon: Lexicon | None) -> Lexicon:
    """The user's lexicon, in any language, or else AFINN. Either must be able to read the script."""
    if lexicon is None:
        require_english(script)
        return afinn()
    if not any(word in lexicon for speech in script.speeches() for word in words_of(speech.text)):
        raise UnsupportedStoryError(f"{script.id} has no word of the lexicon. Give a lexicon in its language.")
    return lexicon


def require_english(script: Script) -> None:
    if not is_english(script):
        raise UnsupportedStoryError(
            f"{script.id} does not seem to be in English, and the built-in word lists are English only. "
            "Give a lexicon in its language to the method markov-logic or random-indexing."
        )


def word_counts(script: Script, vocabulary: Sequence[str]) -> csr_array:
    """(speeches, vocabulary)"""
    columns = {word: column for column, word in enumerate(vocabulary)}
    found = [[columns[word] for word in words_of(speech.text) if word in columns] for speech in script.speeches()]
    starts = np.cumsum([0, *map(len, found)])
    listed = np.fromiter(chain.from_iterable(found), int)
    return csr_array((np.ones(len(listed)), listed, starts), shape=(len(found), len(vocabulary)))
