"""The tags and numbers, such as tone, that the page shows of each story."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray
from story2vec.index.numbers import Scales, scales_of
from story2vec.index.story_index import StoryIndex
from story2vec.models.terms import PREDICTED

MAX_NUMBERS = 24


class Labelled(NamedTuple):
    """What one view that learns from labels says of all the page's stories."""

    view: str
    tag_heading: str
    number_heading: str
    basis: str
    """How the values of its table came about. It is empty for facts."""
    scales: Scales
    values: FloatArray
    """(stories, numbers), known or else predicted. A gap is NaN."""
    is_known: BoolArray

    def of_story(self, row: int) -> dict[str, Any]:
        """One story's numbers for the page. A number's `share` is how far it lies between its scale's ends."""
        columns = (self.scales.names, self.values[row].tolist(), self.is_known[row], *self.scales.bounds.tolist())
        numbers = [
            {
                "name": name,
                "value": float(f"{value:.7g}") if is_known else _to_hundredths(value, high - low),
                "share": round((value - low) / (high - low or 1), 2),
                "basis": self.basis if is_known else PREDICTED,
            }
            for name, value, is_known, low, high in zip(*columns, strict=False)
            if not math.isnan(value)
        ]
        headings = {"tagHeading": self.tag_heading, "numberHeading": self.number_heading}
        return {"view": self.view, "numbers": numbers, **headings}


def labelled_views(index: StoryIndex, unseen: Mapping[str, FloatArray], count: int) -> Iterator[Labelled]:
    """Each view that learns from labels. `unseen` is `pack_numbers` of the reader's stories, which `count` includes."""
    for view in index.views:
        if (scales := scales_of(index.arrays, view)) is None:
            continue
        key, both = f"numbers/{view}", np.full((count, 2, len(scales.names)), np.nan)
        if key in index.arrays:
            both[: len(index)] = index.arrays[key]
        both[len(index) :] = unseen.get(key, np.nan)
        known, predicted = both[:, 0, :MAX_NUMBERS], both[:, 1, :MAX_NUMBERS]
        saved, caption = index.blueprint["views"][view], index.captions[view]
        headings = ("Tags", "Tone") if saved["kind"] == "story2vec.ThemeView" else (caption, f"{caption}: numbers")
        basis, is_known = saved["parameters"].get("basis", ""), ~np.isnan(known)
        values: FloatArray = np.where(is_known, known, predicted)
        yield Labelled(view, *headings, basis, scales, values, is_known)


def _to_hundredths(value: float, span: float) -> float:
    """Round to about a hundredth of the scale, since more digits of a prediction would mean nothing."""
    return round(value, 1 - math.floor(math.log10(span or 1)))
