"""What the encoder makes of a story's main characters."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray, unit_rows
from story2vec.encoder.calibration import Calibration, match_scores, split_gender
from story2vec.errors import Story2VecError

MIN_CHANCE = 0.5
"""A part is named only if its probability is higher than this."""


class Character(NamedTuple):
    """One main character. Only `name` and `speeches` are facts, and `gender` where `gender_basis` is "stated".

    Attributes:
        name: The character's name.
        speeches: How many speeches they have.
        gender: "female" or "male", or None where the text does not show it.
        gender_basis: "stated" by the file, as in a TEI header, or "inferred" from pronouns, titles and address.
        part: The predicted part, or None where none is likelier than not.
        parts: The probability of each part.
    """

    name: str
    speeches: int
    gender: str | None
    gender_basis: str | None
    part: str | None
    parts: dict[str, float]


@dataclass(frozen=True, eq=False)
class Cast:
    """A story's main characters, the busiest first. It holds no dialogue.

    Attributes:
        names: The characters' names.
        speeches: How many speeches each has.
        genders: "female", "male" or None for each.
        is_stated: Whether the file itself gives each gender.
        part_names: The parts that the encoder knows.
        probabilities: (characters, parts). What a row lacks of 1 is the chance of having no part.
        codes: The vectors as a model stores them, in a byte a number and with gender as one signed column.
        read_words: False where the words were not in the encoder's language, so that it went by the network alone.
        calibration: The encoder's, for that kind of script.
    """

    names: list[str]
    speeches: IntArray = field(repr=False)
    genders: list[str | None] = field(repr=False)
    is_stated: list[bool] = field(repr=False)
    part_names: tuple[str, ...] = field(repr=False)
    probabilities: FloatArray = field(repr=False)
    codes: IntArray = field(repr=False)
    read_words: bool
    calibration: Calibration = field(repr=False)

    @cached_property
    def vectors(self) -> FloatArray:
        """A unit row for each character. Rows of different stories can be compared if one encoder made them."""
        return unit_rows(split_gender(self.codes.astype(np.float32)))

    @cached_property
    def characters(self) -> list[Character]:
        """What is known and predicted of each character."""
        return [self._character(row) for row in range(len(self.names))]

    @cached_property
    def match_scale(self) -> FloatArray:
        """The cosines that earn `MATCH_SCORES` in a story of this length."""
        return self.calibration.match_scale(self.speeches.sum())

    def likeliest(self, part: str) -> str:
        """Find the best candidate for a part, however weak.

        Args:
            part: One of `part_names`.

        Returns:
            The character's name.
        """
        if part not in self.part_names:
            raise Story2VecError(f"the encoder has no part {part!r}. It has {', '.join(self.part_names) or 'none'}.")
        return self.names[self.probabilities[:, self.part_names.index(part)].argmax()]

    def match_scores(self, other: "Cast") -> FloatArray:
        """Score each of our characters against each of another story's.

        Args:
            other: A cast from the same encoder.

        Returns:
            (our characters, theirs), from 0 to 1. About one unrelated story in ten offers a character as much as 0.5.
        """
        return match_scores(self.vectors @ other.vectors.T, self.match_scale, other.match_scale)

    def _character(self, row: int) -> Character:
        chances = self.probabilities[row].astype(float)
        parts = dict(zip(self.part_names, chances.round(4).tolist(), strict=True))
        part = next((part for part, chance in parts.items() if chance > MIN_CHANCE), None)
        basis = self.genders[row] and ("stated" if self.is_stated[row] else "inferred")
        return Character(self.names[row], int(self.speeches[row]), self.genders[row], basis, part, parts)
