"""The one rule by which a model's arrays are cut and joined by story.

Every array belongs to the stories unless it is in `MODEL_WIDE`, or under one of its names. It has a row a story, or,
in a group with `sizes` such as `terms/`, as many rows for each story as `sizes` says.
"""

import numpy as np

from story2vec.arrays import ArrayMapping, Arrays, IntArray
from story2vec.errors import Story2VecError

MODEL_WIDE = {"added", "blueprint", "catalog", "config", "contents", "format_version", "identity", "notes"}
MODEL_WIDE |= {"encoder", "map", "ratings", "state"}
SIZE_COLUMNS: dict[str, int | None] = {"casts/text": 1, "networks/names": 1, "networks/directed": None}
"""The column of its group's `sizes` that an array follows, where that is not the first. None is a row a story."""


class StoryRows:
    """Reads one story's rows of a model's arrays, in time that does not grow with the number of stories."""

    def __init__(self, arrays: ArrayMapping, stories: int) -> None:
        self.arrays, self.stories = arrays, stories
        self._names: dict[str, list[str]] = {}
        self._bounds: dict[str, IntArray] = {}

    def of_array(self, name: str, row: int) -> np.ndarray:
        """The story's rows of one array."""
        if name not in self._bounds:
            sizes = _sizes(self.arrays, name, self.stories)
            self._bounds[name] = np.column_stack([sizes.cumsum() - sizes, sizes.cumsum()])
        start, end = self._bounds[name][row]
        return self.arrays[name][start:end]

    def of_group(self, group: str, row: int) -> Arrays:
        """The story's rows of each array in a group such as `networks`, as its stage gave them."""
        if group not in self._names:
            self._names[group] = [name for name in self.arrays if name.startswith(f"{group}/")]
        return {name.removeprefix(f"{group}/"): self.of_array(name, row) for name in self._names[group]}


def story_array_names(arrays: ArrayMapping) -> list[str]:
    """The names of the arrays that hold something for each story."""
    return [name for name in arrays if name.partition("/")[0] not in MODEL_WIDE]


def joined(arrays: ArrayMapping, more: ArrayMapping) -> Arrays:
    """The stories' arrays with more stories at their end. An array that the model lacks stays absent."""
    if missing := [name for name in story_array_names(arrays) if name not in more]:
        raise Story2VecError(f"this release cannot give a new story its {missing[0]}. Train the model again.")
    return {name: np.concatenate([arrays[name], more[name]]) for name in story_array_names(arrays)}


def taken(arrays: ArrayMapping, rows: IntArray, stories: int) -> Arrays:
    """The stories' arrays with only these rows, in this order, of the `stories` that they hold."""
    kept = {}
    for name in story_array_names(arrays):
        sizes = _sizes(arrays, name, stories)
        if len(sizes) != stories or sizes.sum() != len(arrays[name]):
            raise Story2VecError(f"the model's array {name} does not divide among its stories. Train it again.")
        shifts = np.cumsum(sizes)[rows] - np.cumsum(sizes[rows])
        kept[name] = arrays[name][np.arange(sizes[rows].sum()) + np.repeat(shifts, sizes[rows])]
    return kept


def _sizes(arrays: ArrayMapping, name: str, stories: int) -> IntArray:
    counter, column = f"{name.rpartition('/')[0]}/sizes", SIZE_COLUMNS.get(name, 0)
    if counter not in arrays or counter == name or column is None:
        return np.ones(stories, np.int64)
    return arrays[counter].reshape(len(arrays[counter]), -1)[:, column].astype(np.int64)
