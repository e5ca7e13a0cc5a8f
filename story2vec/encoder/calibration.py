"""From the network's raw outputs to probabilities, vectors and match scores."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, unit_rows

MATCH_QUANTILES, MATCH_SCORES = (0.05, 0.5, 0.9), (0.0, 0.2, 0.5)
"""Half of all unrelated stories offer a character a match of 0.2 or more, and one in ten a match of 0.5."""
MIN_MATCH_SCORE = 0.2
"""A weaker match is not shown."""
SHORT_SPEECHES, FULL_SPEECHES = 80, 500
"""The main characters of a short story, and of a full-length one, have this many speeches in all."""
PLAY_SHARPNESS = 0.85
"""Parts are harder to tell in a script without action than in the screenplays on which they are calibrated."""
DICTION_WEIGHT, PART_WEIGHT, GENDER_WEIGHT = 0.5, 0.45, 0.5
"""These scale the blocks of a character's vector against its identity block, which has length 1."""
DICTION_DIMENSIONS = 32
"""The diction block has this many of the leading coordinates of what a character says."""


class Calibration(NamedTuple):
    """An encoder has one for scripts whose words it reads, and one for those that it knows by the network alone.

    Attributes:
        sharpness: Multiplies the parts' logits. It is the inverse of a temperature.
        offsets: What is then added to each logit.
        match_cosines: The `MATCH_QUANTILES` of the cosine between a character and their nearest in an unrelated story.
        short_match_cosines: The same between short stories, which show less of what sets a character apart.
    """

    sharpness: float = 1.0
    offsets: tuple[float, ...] = (0.0,)
    match_cosines: tuple[float, ...] = (0.35, 0.65, 0.8)
    short_match_cosines: tuple[float, ...] = (0.6, 0.85, 0.95)

    def probabilities(self, logits: FloatArray, staginess: float = 0) -> FloatArray:
        """The softmax of the calibrated logits, with the chance of having no part last. `staginess` is 1 for a play."""
        scaled = (self.sharpness * logits + np.array(self.offsets)) * PLAY_SHARPNESS**staginess
        odds = np.exp(scaled - scaled.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def vectors(self, logits: FloatArray, identity: FloatArray, says: FloatArray, gender: FloatArray) -> FloatArray:
        """Unit rows of identity, diction, parts and gender.

        The identity is learned within single stories, and the rest makes up for what changes between two. `says` is
        from `what_they_say`, and `gender` is the log-odds of being male by the text without its names.
        """
        diction = DICTION_WEIGHT * unit_rows(says[:, :DICTION_DIMENSIONS])
        parts = PART_WEIGHT * np.sqrt(self.probabilities(logits)[:, :-1])
        return unit_rows(np.column_stack([identity, diction, parts, GENDER_WEIGHT * np.tanh(gender / 2)]))

    def match_scale(self, speeches: int) -> FloatArray:
        """The cosines that earn `MATCH_SCORES`, for a story whose main characters have so many speeches."""
        fullness = np.interp(np.log(speeches), np.log([SHORT_SPEECHES, FULL_SPEECHES]), [0, 1])
        cosines = fullness * np.array(self.match_cosines) + (1 - fullness) * np.array(self.short_match_cosines)
        return 1 - (1 - cosines) * np.clip(speeches / SHORT_SPEECHES, 0.1, 1)  # Shorter stories look more alike still.


def split_gender(vectors: np.ndarray) -> np.ndarray:
    """Split the last column into one for women and one for men, which keeps each row's length.

    The same gender then still adds to a cosine, but opposite genders no longer subtract from it.
    """
    return np.column_stack([vectors[:, :-1], np.maximum(-vectors[:, -1], 0), np.maximum(vectors[:, -1], 0)])


def match_scores(cosines: FloatArray, scale: FloatArray, other_scale: FloatArray) -> FloatArray:
    """Scores from 0 to 1, which takes the same vector. The stricter scale applies only if both stories are short."""
    return np.interp(cosines, [*np.minimum(scale, other_scale), 1 - 1e-6], [*MATCH_SCORES, 1])
