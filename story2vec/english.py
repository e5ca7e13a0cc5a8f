"""The forms of an English word, and whether a text is in English."""

import re
from typing import Any

COMMON_WORDS = frozenset(
    """
    and are be but for have i'm it it's my not of she that the thee they this thou thy we what with you you're your
    """.split()  # noqa: SIM905
)
"""About a fifth of an English script. The list leaves out "to", which is as common in Czech and Polish."""
MIN_COMMON_SHARE = 0.05

SHORT_SYLLABLE = re.compile(r"[^aeiou]+[aeiou][bdglmnprt]")
CONSONANT_AND_Y = re.compile(r".*[^aeiou]y")
BRITISH_FORMS = frozenset({"amongst", "burnt", "dreamt", "leant", "leapt", "learnt", "mum", "spelt", "whilst"})
BRITISH_SPELLINGS = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=\w\w[^ht])our|(?<=neighb)our", "or"),
        (r"(?<=\w{3}[iy])s(?=(e[sdr]?|ing|ingly|ations?)$)", "z"),
        (r"(?<=\w\w[bt])re(?=s?$)", "er"),
        (r"(?<=\w\w[^aeiou][aei]l)l(?=(ed|ing|ers?|ous|ery)$)", ""),
        (r"(?<=(def|off|lic))ence", "ense"),
        (r"(?<=log)ue(?=s?$)", ""),
        (r"^grey", "gray"),
        (r"^tyre", "tire"),
        (r"^kerb", "curb"),
        (r"^moust", "must"),
        (r"^pyj", "paj"),
        (r"^programme", "program"),
        (r"^cosy", "cozy"),
        (r"^scept", "skept"),
        (r"^((to|for|back|up|down|after|in|out|on)ward)s$", r"\1"),
    ]
]
ANY_BRITISH = re.compile(r"our|[iy]s|re|ll|ence|logue|^grey|^tyre|^kerb|^moust|^pyj|^programme|^cosy|^scept|wards")
"""A quick test that spares most words the patterns above."""


def is_english(common_count: Any, word_count: Any) -> Any:
    """Whether enough of a text's words are among `COMMON_WORDS`.

    Args:
        common_count: How often the text uses those words, in lower case. An array holds a count for each text.
        word_count: How many words it has in all, in the same shape.

    Returns:
        A bool, or an array of them. A text with no words is not English.
    """
    return (word_count > 0) & (common_count >= MIN_COMMON_SHARE * word_count)


def inflections(word: str) -> set[str]:
    """A word with its regular endings, present-day and early modern.

    Args:
        word: A noun, verb or adjective in lower case.

    Returns:
        The word and its forms. Some are not real words, which does no harm in a lookup.
    """
    if len(word) < 3:
        return {word}
    # Doubling the consonant keeps "starred" apart from "stared", and "cur" from "cured".
    stem = word + word[-1] if SHORT_SYLLABLE.fullmatch(word) else word.removesuffix("e")
    forms = {word, word + "s", word + "st", word + "'d", stem + "ing"}
    if CONSONANT_AND_Y.fullmatch(word):
        stem = word[:-1] + "i"
    if stem.endswith(("s", "x", "z", "ch", "sh", "i", "o")):
        forms.add(stem + "es")
    return forms | {stem + ending for ending in ("ed", "'d", "est", "eth")}


def regional_spellings(word: str) -> set[str]:
    """The other ways in which a British word may be spelled in America. Some are not real words.

    Args:
        word: In lower case.

    Returns:
        The spellings, without the word itself.
    """
    if not ANY_BRITISH.search(word):
        return set()
    return {pattern.sub(american, word) for pattern, american in BRITISH_SPELLINGS} - {word}
