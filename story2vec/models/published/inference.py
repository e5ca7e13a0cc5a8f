"""Stories' vectors from trained roles: the same descent with the roles' vectors held still."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.models.published.examples import Examples
from story2vec.models.published.kernels import descend_stories
from story2vec.models.published.simd import as_rows, zero_table
from story2vec.models.published.training import ROUND_SIZE, Descent, draw_negatives
from story2vec.parallel import in_threads
from story2vec.progress import track

STORIES_AT_ONCE = 16


def infer(
    inputs: FloatArray, outputs: FloatArray, examples: Examples, story_count: int, descent: Descent, seed: int
) -> FloatArray:
    """(stories, dimensions) the vectors that the stories reach from zero.

    Step t of every story has the same negatives. So a vector depends neither on the other stories nor on the threads.
    """
    vectors = zero_table(story_count, outputs.shape[1])
    # joblib can hand over read-only arrays, for which the kernel would be compiled again.
    role_tables = [as_rows(np.require(table, np.float32, ["C", "W"])) for table in (inputs, outputs)]
    bounds = np.searchsorted(examples.stories, np.arange(story_count + 1))
    max_steps, random = descent.epochs * np.diff(bounds).max(), np.random.default_rng(seed)
    rounds, groups = range(0, max_steps, ROUND_SIZE), range(0, story_count, STORIES_AT_ONCE)

    def descend_group(first_step: int, negatives: IntArray, first: int) -> None:
        own_bounds = bounds[first : first + STORIES_AT_ONCE + 1]
        descend_stories(
            as_rows(vectors[first : first + STORIES_AT_ONCE]),
            *role_tables,
            own_bounds,
            *examples[1:],
            as_rows(zero_table(np.diff(own_bounds).max(), vectors.shape[1])),
            as_rows(zero_table(1, vectors.shape[1])),
            first_step,
            negatives,
            descent.epochs,
            float(descent.learning_rate),
            descent.flat_mean,
        )

    def descend_all() -> Iterator[None]:
        for first_step in rounds:
            negatives = draw_negatives(descent, min(ROUND_SIZE, max_steps - first_step), random)
            yield from in_threads(partial(descend_group, first_step, negatives), groups)

    list(track(descend_all(), "Embedding stories", len(rounds) * len(groups)) if groups[1:] else descend_all())
    return vectors
