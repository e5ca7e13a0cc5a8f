"""A sample of a text's shingles, its runs of twenty letters, by which drafts of one script are recognised."""

import unicodedata

import numpy as np

from story2vec.arrays import IntArray, code_points

MAX_SHINGLES = 2048
MAX_HASH = 2**32 // 8
"""Only an eighth of the shingles can be kept, so that those of a short text do not link up into its lines."""
FIRST_SYLLABIC = 0x3000
"""From this code point on stand Chinese, Japanese and Korean, where one sign says as much as three letters."""
HASH_STEPS = (1, 2, 4, 8, 4)
"""Each step joins the hashes of two runs that start so many letters apart, until a run has twenty."""
MULTIPLIER = np.uint32(0x9E3779B1)


def shingle_sketch(text: str) -> IntArray:
    """The smallest hashes of a text's shingles, sorted. Spaces, punctuation and letter case make no difference."""
    hashes = _letter_codes(text)
    for distance in HASH_STEPS:
        joined = hashes[:-distance] * MULTIPLIER
        joined += hashes[distance:]
        joined *= MULTIPLIER
        hashes = np.bitwise_xor(joined, joined >> 15, out=joined)
    sample = np.sort(hashes.compress(hashes < MAX_HASH))
    return np.delete(sample, np.flatnonzero(sample[1:] == sample[:-1]))[:MAX_SHINGLES]


def _letter_codes(text: str) -> IntArray:
    """The code points of a text's letters in lower case. A syllabic sign is given three times."""
    lower = unicodedata.normalize("NFKC", text).lower()
    signs = code_points(lower)
    is_letter, beyond_ascii = signs - ord("a") < 26, np.flatnonzero(signs > 127)
    # Asking this of every sign would be too slow.
    is_letter[beyond_ascii] = np.strings.isalpha(signs[beyond_ascii].astype("<u4").view("<U1"))
    codes = signs.compress(is_letter).astype(np.uint32)
    is_syllabic = codes >= FIRST_SYLLABIC
    return np.repeat(codes, np.where(is_syllabic, 3, 1)) if is_syllabic.any() else codes


def sampled_range(sketch: IntArray) -> int:
    """The hash up to which a sketch has all of its text's shingles."""
    return int(sketch[-1]) if len(sketch) == MAX_SHINGLES else MAX_HASH
