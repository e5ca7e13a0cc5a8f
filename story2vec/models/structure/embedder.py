"""The part of the `structure` view that a query needs."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.models.embedder import Embedder
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.story import Stage
from story2vec.models.structure.profile import structure_profiles


class StructureEmbedder(Embedder):
    """Projects a story's profile on the directions that a `StructureView` found."""

    network: dict[str, Any] | None
    random_state: RandomStateLike
    centre_: FloatArray
    projection_: FloatArray

    def stages(self) -> tuple[Stage, ...]:
        # Every call must name the same stage, so a RandomState is not advanced.
        seed = None if self.random_state is None else draw_seed(deepcopy(self.random_state))
        return (Stage.on_network(structure_profiles, self.network, seed=seed),)

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        return unit_rows((self._stack(stories, "profile") - self.centre_) @ self.projection_)

    def _stack(self, stories: Sequence[Story], name: str) -> FloatArray:
        (stage,) = self.stages()
        return np.array([story.features[stage][name] for story in stories])
