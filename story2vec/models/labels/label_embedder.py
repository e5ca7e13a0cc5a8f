"""The part of the `labels` and `themes` views that a query needs."""

import zlib
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from story2vec.arrays import FloatArray, IntArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.models.embedder import Embedder
from story2vec.models.labels.predictor import Predictor
from story2vec.models.story import Stage
from story2vec.models.terms import PREDICTED, Term
from story2vec.models.text.rows import words_checksum
from story2vec.models.text.words import WORDS, locate

TAG_WEIGHT, NUMBER_WEIGHT, ERA_WEIGHT = 1.0, 0.4, 0.13
KNOWN_TAGS, KNOWN_NUMBERS = 0.4, 0.8
"""The part of a labelled story's place that its labels decide. The rest is what its words predict."""
ERAS, ERA_YEARS = np.arange(1955, 2035, 10), 9
YEAR = "(year)"


class LabelEmbedder(Embedder):
    """Places a story by its tags, its numbers and its period, each known or predicted."""

    number_prefix: ClassVar[str] = "number"
    basis: str
    centre_: FloatArray
    scale_: FloatArray
    bounds_: FloatArray
    marks_: FloatArray
    """The value above which a label is given as a reason."""
    anchor_: FloatArray
    fingerprints_: IntArray
    known_: FloatArray
    """(labelled stories, labels) in the order of `fingerprints_`."""

    @property
    def predictor(self) -> Predictor:
        """What turns words into labels."""
        return Predictor.of(vars(self), "")

    def stages(self) -> tuple[Stage, ...]:
        return (WORDS,)

    def predict_labels(self, stories: Sequence[Story]) -> list[tuple[dict[str, float], dict[str, float]]]:
        """The labels that stories' words alone predict.

        Args:
            stories: Stories that were read with this view's stages.

        Returns:
            For each story, its numbers and its tags' probabilities by name. Both are empty if it cannot be read.
        """
        names, is_tag, is_number = self.predictor.names, self.predictor.is_tag, self._numbers

        def named(row: FloatArray, chosen: np.ndarray) -> dict[str, float]:
            return {} if np.isnan(row).any() else dict(zip(names[chosen].tolist(), row[chosen].tolist(), strict=True))

        return [(named(row, is_number), named(row, is_tag)) for row in np.clip(self.predictor(stories), *self.bounds_)]

    def known_and_predicted_numbers(self, stories: Sequence[Story]) -> tuple[FloatArray, FloatArray]:
        """The numbers, such as tone, that the table gives and that the words predict.

        Args:
            stories: Stories that were read with this view's stages.

        Returns:
            (stories, numbers) from the table, and the same from the words alone. A gap is NaN.
        """
        predicted = np.clip(self.predictor(stories), *self.bounds_)
        return self._known(stories)[:, self._numbers], predicted[:, self._numbers]

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        predicted, known = self.predictor(stories), self._known(stories)
        known = np.where(np.isnan(known), predicted, known)
        blocks = [
            (self._tag_rows, KNOWN_TAGS, TAG_WEIGHT),
            (self._number_rows, KNOWN_NUMBERS, NUMBER_WEIGHT),
            (self._era_rows, 1, ERA_WEIGHT),
        ]
        rows = [
            unit_rows(part * unit_rows(rows_of(known)) + (1 - part) * unit_rows(rows_of(predicted))) * np.sqrt(weight)
            for rows_of, part, weight in blocks
        ]
        is_described = np.hstack(rows[:-1]).any(axis=1, keepdims=True)  # a year alone says nothing of a story
        return unit_rows(np.hstack(rows) * is_described).astype(np.float32)

    def explain(self, stories: Sequence[Story], vectors: FloatArray) -> list[list[Term]]:
        """A story's tags, and the numbers that are high in it: from the table, or else predicted and likely."""
        known, names = self._known(stories), self.predictor.names
        values = np.where(np.isnan(known), self.predictor(stories), known)
        strengths = (values - self.centre_) / self.scale_ - 1000 * self._numbers  # tags come first
        marked = (values > self.marks_) & (names != YEAR)
        terms = []
        for given, order, is_marked in zip(known, np.argsort(-strengths, kind="stable"), marked, strict=True):
            terms.append(
                [Term(str(names[n]), PREDICTED if np.isnan(given[n]) else self.basis) for n in order[is_marked[order]]]
            )
        return terms

    def column_names(self) -> list[str]:
        names = self.predictor.names
        return [
            *(f"tag_{name}" for name in names[self.predictor.is_tag]),
            *(f"{self.number_prefix}_{name}" for name in names[self._numbers]),
            *["constant"] * len(self.anchor_),
            *(f"era_{year}" for year in ERAS if YEAR in names),
        ]

    @property
    def _numbers(self) -> np.ndarray:
        return ~self.predictor.is_tag & (self.predictor.names != YEAR)

    def _known(self, stories: Sequence[Story]) -> FloatArray:
        known = np.full((len(stories), len(self.centre_)), np.nan)
        places, found = locate(fingerprints(stories), self.fingerprints_)
        known[found] = self.known_[places[found]]
        known[:, self.predictor.names == YEAR] = years_of(stories)[:, None]
        return known

    def _tag_rows(self, values: FloatArray) -> FloatArray:
        """Roots of probabilities, as in the Hellinger distance, so that a story's second-likeliest tags count too."""
        is_tag = self.predictor.is_tag
        return np.nan_to_num((np.sqrt(values[:, is_tag]) - self.centre_[is_tag]) / self.scale_[is_tag])

    def _number_rows(self, values: FloatArray) -> FloatArray:
        deviations = ((values - self.centre_) / self.scale_)[:, self._numbers]
        return np.hstack([np.nan_to_num(deviations), ~np.isnan(deviations).all(axis=1, keepdims=True) * self.anchor_])

    def _era_rows(self, values: FloatArray) -> FloatArray:
        years = np.clip(values[:, self.predictor.names == YEAR], ERAS[0], ERAS[-1])
        return np.nan_to_num(np.exp(-0.5 * ((years[..., None] - ERAS) / ERA_YEARS) ** 2)).reshape(len(values), -1)


class ThemeEmbedder(LabelEmbedder):
    """A `LabelEmbedder` whose labels are the built-in scales of tone and tags."""

    number_prefix = "tone"


def years_of(stories: Sequence[Story]) -> FloatArray:
    """Each story's year, or NaN."""
    return np.array([story.year or np.nan for story in stories], float)


def id_checksum(id: str) -> int:
    """The upper half of the fingerprint of a story with this id."""
    return zlib.crc32(id.encode(errors="replace"))


def fingerprints(stories: Sequence[Story]) -> IntArray:
    """Labels belong to a story's id and words together, since a new draft may reuse an id."""
    return np.array([id_checksum(s.id) << 32 | words_checksum(s) for s in stories], np.uint64)
