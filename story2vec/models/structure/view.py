"""The `structure` view."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray, unit_rows
from story2vec.models.story import Stage, Story
from story2vec.models.structure.profile import structure_profile
from story2vec.models.view import View


class StructureView(View):
    """Who talks to whom and how that changes. It never sees words, names or the length of a speech."""

    def __init__(self, dimensions: int = 128, network: dict[str, Any] | None = None, random_state: int = 0) -> None:
        self.dimensions = dimensions
        self.network = network
        self.random_state = random_state

    def stages(self) -> tuple[Stage, ...]:
        return (Stage.of(structure_profile, **(self.network or {})),)

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        profiles = self._profiles(stories)
        self.centre_ = profiles.mean(axis=0)
        self.scale_ = profiles.std(axis=0) + 1e-3
        return self.embed(stories)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        return unit_rows(((self._profiles(stories) - self.centre_) / self.scale_)[:, : self.dimensions])

    def _profiles(self, stories: Sequence[Story]) -> FloatArray:
        (stage,) = self.stages()
        return np.array([story.features[stage]["profile"] for story in stories])
