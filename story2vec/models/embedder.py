"""The half of a view that a query needs. It imports no scikit-learn, which takes longer than the query does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

from story2vec.arrays import Arrays, FloatArray
from story2vec.corpus.story import Story
from story2vec.models.story import Stage
from story2vec.models.terms import Term


class Embedder(ABC):
    """Places stories by what a view has learned. Its attributes are that view's parameters and arrays."""

    feature_version: ClassVar[int] = 1
    caption: ClassVar[str] = ""
    aligned_axes_: FloatArray | None = None
    """After `train --align`, the matrix that maps its vectors into the older model's space."""

    @abstractmethod
    def stages(self) -> tuple[Stage, ...]:
        """The per-script work that the view needs.

        Returns:
            The stages whose results it reads from `Story.features`.
        """

    @abstractmethod
    def embed(self, stories: Sequence[Story]) -> FloatArray:
        """Place any stories. A story's vector depends on no other story, and the view does not change.

        Args:
            stories: Stories that were read with the view's stages.

        Returns:
            (stories, dimensions), with zeros for a story that the view cannot see.
        """

    def explain(self, stories: Sequence[Story], vectors: FloatArray) -> Sequence[Sequence[str | Term]]:
        """Say what holds of each story.

        The terms are saved with the model, and those that two stories share are the reasons for their match.

        Args:
            stories: Stories that were read with the view's stages.
            vectors: (stories, dimensions) their vectors.

        Returns:
            Each story's terms, the most telling first.
        """
        return [[] for _ in stories]

    def column_names(self) -> list[str]:
        """What each dimension means.

        Returns:
            A name for each, or an empty list where the dimensions have no meanings of their own.
        """
        return []

    def restore(self, state: Arrays) -> Self:
        """Take back what was learned.

        Args:
            state: The arrays that `state` gave.

        Returns:
            This view, fitted.
        """
        for name, array in state.items():
            if name.endswith("_") and not name.startswith("_"):  # a model's file must not replace a method
                setattr(self, name, array.item() if array.ndim == 0 else array)
        return self
