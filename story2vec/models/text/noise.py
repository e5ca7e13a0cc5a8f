"""Words that tell how a script was typed or scanned, and not what it is about."""

from collections.abc import Sequence

import numpy as np

from story2vec.arrays import BoolArray, FloatArray
from story2vec.english import BRITISH_FORMS, regional_spellings
from story2vec.lookup import MIXER, Lookup

SPLIT_RATE, SHORT_SPLIT_RATE = 0.05, 0.15
"""A word is a fragment if splitting this share of all words would yield it as often. A bad scan splits 8%."""
PAGE_WORDS = frozenset(
    """
    angle beat cont contd continued continues continuing continuous cu cut cuts dissolve draft ecu ext exterior fade
    fades insert int intercut interior ls mcu ms omit omitted os pg pov rev revised revision revisions sc scene
    screenplay script shot shots vo
    """.split()  # noqa: SIM905
)
"""Model-written. How often a script has these depends on its writer's habits and on the stage of production."""


def is_noise(words: Sequence[str], counts: FloatArray, english: bool) -> BoolArray:
    """Which of a corpus's words to leave out.

    Args:
        words: Its vocabulary.
        counts: How often it uses each.
        english: Whether to leave out page furniture too, and both forms of a word that is spelled by region.
    """
    rates = np.array([SHORT_SPLIT_RATE if len(word) <= 3 else SPLIT_RATE for word in words])
    noise = counts < rates * counts_as_a_fragment(words, counts)
    if english:
        vocabulary, habits = set(words), set(PAGE_WORDS | BRITISH_FORMS)
        for word in words:
            if others := regional_spellings(word) & vocabulary:
                habits |= {word, *others}
        noise |= [word in habits for word in words]
    return noise


def counts_as_a_fragment(words: Sequence[str], counts: FloatArray) -> FloatArray:
    """How often each word would arise if every word of the corpus were split at a random place."""
    lengths = np.fromiter(map(len, words), int, len(words))
    shares, arising = counts / np.maximum(lengths - 1, 1), np.zeros(len(words))
    for spelled in (words, [word[::-1] for word in words]):  # A word's endings are the beginnings of its reverse.
        letters = np.array(spelled).view(np.uint32).reshape(len(words), -1)
        is_cut = np.arange(1, letters.shape[1] + 1) < lengths[:, None]
        # This is a polynomial hash of each beginning. The zeros that pad a word add nothing to it.
        hashes = np.cumsum(letters * np.cumprod(np.full(letters.shape[1], MIXER)), axis=1)
        fragments = Lookup(hashes[:, -1])(hashes[is_cut])
        arising += np.bincount(fragments + 1, np.repeat(shares, lengths - 1), len(words) + 1)[1:]
    return arising
