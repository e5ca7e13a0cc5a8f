"""Gender as the text shows it: by pronouns, titles and forms of address, and never by a first name or by conduct."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray, logistic
from story2vec.encoder.reading import Reading
from story2vec.encoder.referents import PLACES, referents
from story2vec.encoder.tokens import SPACE, WordFlags, keys_of

# These model-written lists give the words for women and then those for men.
SIGNS = {
    "subject": ("she", "he"),
    "object": ("", "him"),
    "possessive": ("her", "his"),
    "reflexive": ("herself", "himself"),
    "title": (
        "mrs ms miss madam madame ma mistress lady queen princess duchess countess aunt frau señora mademoiselle",
        "mr mister sir lord king prince duke earl uncle herr señor monsieur friar",
    ),
    "noun": (
        """woman girl female mother mom mommy mama mum sister daughter wife grandmother grandma girlfriend niece widow
        waitress actress hostess maid nun bride stewardess blonde brunette redhead gal chick lass bitch mommie auntie
        granny sis businesswoman policewoman saleswoman housewife schoolgirl goddess wench""",
        """man boy guy male father dad daddy papa brother son husband grandfather grandpa boyfriend nephew gentleman
        fellow dude waiter priest monk groom lad bloke chap fella bro buddy pal bastard businessman policeman salesman
        schoolboy beard bearded mustache moustache balding""",
    ),
}
KINDS = (*SIGNS, "owned")
SIGN_WORDS = [
    (word, kind, is_male)
    for kind, lists in enumerate(SIGNS.values())
    for is_male, words in enumerate(lists)
    for word in words.split()
]
SIGN_KEYS = keys_of(word for word, _, _ in SIGN_WORDS)
SIGN_KIND, SIGN_IS_MALE = np.array([(kind, is_male) for _, kind, is_male in SIGN_WORDS]).T
AFTER_OBJECT, BEFORE_CALL, OWNER, POSSESSIVE, MA = 1, 2, 4, 8, 16
CONTEXT = WordFlags(
    {
        # Before one of these words, or a mark, "her" stands where "him" would and not "his".
        AFTER_OBJECT: """a an the and as at but by for from in into on onto off out over up down away with to toward
        towards around across through that this what when while again too now then so like if about""",
        BEFORE_CALL: "my good yes no dear young",
        # After one of these a noun is of the kind "owned": the "wife" of "Bo calls his wife" is not Bo.
        OWNER: "my your his her our their s",
        POSSESSIVE: "s",
        MA: "ma",
    }
)
IN_NAMES = np.repeat([place in ("in the cue", "in the name") for place in PLACES], len(KINDS))
"""Marks the columns of the evidence that would change if the cast were renamed."""
UNSEEN_PRESENCE = 2
"""A word may also mean someone outside the scene, who counts as this many speeches."""
SURPRISE = 0.3
"""A sign counts as the odds against it, raised to this power."""
MIN_LOG_ODDS = (0.01, 0.6)
"""An answer needs this much in a screenplay and in a play, where pronouns in talk often mean someone else."""


class GenderOdds(NamedTuple):
    """What a script shows of its main characters' genders.

    Attributes:
        overall: Each one's log-odds of being male.
        nameless: The same without the titles and nouns in their names, so that renaming the cast changes nothing.
        min_log_odds: Weaker odds than these give no answer.
    """

    overall: FloatArray
    nameless: FloatArray
    min_log_odds: float

    def genders(self) -> list[str | None]:
        """Each character's "female" or "male", or None where the text shows too little."""
        return [None if abs(odds) < self.min_log_odds else "male" if odds > 0 else "female" for odds in self.overall]


def gender_log_odds(reading: Reading) -> GenderOdds:
    """Weigh a script's signs. In another language than English, only the titles in its cues count."""
    weights = _weights() * (reading.in_english | (np.arange(len(IN_NAMES)) == KINDS.index("title")))
    evidence = Signs(reading).refined_evidence(weights)
    # Signs that are all in the cues are as good without action as with it.
    min_log_odds = float(np.interp(reading.staginess * reading.in_english, (0, 1), MIN_LOG_ODDS))
    return GenderOdds(evidence @ weights, evidence @ (weights * ~IN_NAMES), min_log_odds)


@cache
def _weights() -> FloatArray:
    """The weight of each column of the evidence, as benchmarks/gender.py fitted it."""
    weights = json.loads((files(__package__) / "gender.json").read_text(encoding="utf-8"))
    return np.array([weights[place][kind] for place in PLACES for kind in KINDS])


class Signs:
    """The gendered words of a script, with a row for each word and each main character whom it may mean.

    A sign counts by how surprising it is: "he" says little of someone in a scene full of men, and "she" says much.

    Attributes:
        character: Whom each row's word may mean.
        scene: Its scene. The words of cues have a scene of their own, in which nobody is present.
        feature: Its place and kind, as a column of `evidence`.
        is_male: Whether it is a word for men.
        male_share: The share of the script's gendered words that are for men.
        presence: (scenes, characters + 1) of how often each speaks or is named, with the minor characters last.
    """

    def __init__(self, reading: Reading) -> None:
        self.size, tokens = reading.size, reading.tokens
        signs, context = reading.words.places_in(SIGN_KEYS), CONTEXT.of(reading.words)
        (at,) = (signs >= 0).take(reading.word).nonzero()
        sign = signs[reading.word[at]]
        before, own, after = context[reading.word.take([at - 1, at, at + 1], mode="wrap")]
        after_mark, before_mark = tokens.pause[at - 1] != SPACE, tokens.pause[at] != SPACE
        kind = SIGN_KIND[sign]
        kind[(kind == KINDS.index("possessive")) & (before_mark | (after & AFTER_OBJECT > 0))] = KINDS.index("object")
        kind[(kind >= KINDS.index("title")) & (before & OWNER > 0)] = KINDS.index("owned")
        # "Ma'am" is two tokens, so "Ma" needs no mark after it.
        is_call = after_mark & (own & MA > 0) | before_mark & (after_mark | (before & BEFORE_CALL > 0))

        row, place, character = referents(reading, at, is_call)
        cue, cue_sign = _signs_in_cues(*reading.name_words, signs, context)
        scenes = reading.scene.max(initial=0) + 1
        self.character = np.concatenate([character, cue])
        self.scene = np.concatenate([reading.scene[tokens.piece[at]][row], np.full(len(cue), scenes)])
        self.feature = np.concatenate([place * len(KINDS) + kind[row], SIGN_KIND[cue_sign]])
        self.is_male = SIGN_IS_MALE[np.concatenate([sign[row], cue_sign])]
        outside_names = SIGN_IS_MALE[sign[~reading.is_name[at]]]
        self.male_share = (outside_names.sum() + 5) / (len(outside_names) + 10)
        where = np.concatenate([reading.scene[: reading.speeches], reading.scene[tokens.piece[reading.mentions.first]]])
        cells = where * (self.size + 1) + np.concatenate([reading.speaker, reading.mentions.character])
        self.presence = np.bincount(cells, minlength=(scenes + 1) * (self.size + 1)).reshape(scenes + 1, -1)

    def evidence(self, maleness: FloatArray | None = None) -> FloatArray:
        """The log-ratio of the signs of a man to those of a woman, as (characters, places × kinds).

        `maleness` is the chance, so far, that each main character is a man. A sign is then judged against the others
        in its scene, and not against the whole script.
        """
        expected = self.male_share
        if maleness is not None:
            chances = np.append(maleness, self.male_share)
            men, everyone = self.presence * chances, self.presence
            other_men, others = (counts.sum(1, keepdims=True) - counts for counts in (men, everyone))
            shares = (other_men + UNSEEN_PRESENCE * self.male_share) / (others + UNSEEN_PRESENCE)
            expected = shares[self.scene, self.character]
        expected = np.minimum(np.maximum(expected, 0.1), 0.9)
        surprise_at_woman = (expected / (1 - expected)) ** SURPRISE
        surprise = np.where(self.is_male, 1 / surprise_at_woman, surprise_at_woman)
        cell = (self.is_male * self.size + self.character) * len(IN_NAMES) + self.feature
        counts = np.bincount(cell, surprise, 2 * self.size * len(IN_NAMES))
        female, male = np.log1p(counts).reshape(2, self.size, len(IN_NAMES))
        return male - female

    def refined_evidence(self, weights: FloatArray) -> FloatArray:
        """The evidence once a first pass has judged who else in each scene is a man."""
        return self.evidence(logistic(self.evidence() @ (weights * ~IN_NAMES)))


def _signs_in_cues(
    character: IntArray, word: IntArray, signs: IntArray, context: IntArray
) -> tuple[IntArray, IntArray]:
    """The characters whose names hold a gendered word, and the first such word of each."""
    sign = signs[word]
    sign[:-1][context[word[1:]] & POSSESSIVE > 0] = -1  # "King's daughter" is no king.
    characters, first = np.unique(character[sign >= 0], return_index=True)
    return characters, sign[sign >= 0][first]
