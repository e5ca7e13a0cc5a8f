"""The descent compiled for the CPU. It takes one example after another, so one seed gives one result."""

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.compiling import compiled
from story2vec.models.published.simd import Rows, add_scaled, dot, load, prefetch, store, zero_row

STEPS_AHEAD, NEIGHBOURS_AHEAD = 2, 48
"""Rows are fetched this long before their use, since they lie all over tables too large for the cache."""
ONE, MAX_MARGIN, KNOTS_PER_UNIT = np.float32(1), np.float32(16), np.float32(64)

_MARGINS = np.arange(2 * MAX_MARGIN * KNOTS_PER_UNIT + 2) / KNOTS_PER_UNIT - MAX_MARGIN
_VALUES = np.column_stack([1 / (1 + np.exp(_MARGINS)), np.log1p(np.exp(-_MARGINS))])
LOGISTIC = np.hstack([_VALUES[:-1], np.diff(_VALUES, axis=0)]).astype(np.float32)
"""σ(-m) and -log σ(m) at evenly spaced margins m, and how much each rises to the next."""


@compiled(inline="always")
def _error_and_loss(margin: np.float32) -> tuple[np.float32, np.float32]:
    """σ(-margin) and -log σ(margin), interpolated to within 1e-5."""
    clipped = margin if margin > -MAX_MARGIN else -MAX_MARGIN  # A NaN is clipped too, so it cannot leave the table.
    place = ((clipped if clipped < MAX_MARGIN else MAX_MARGIN) + MAX_MARGIN) * KNOTS_PER_UNIT
    knot = np.uint32(place)
    part = place - np.float32(knot)
    return LOGISTIC[knot, 0] + part * LOGISTIC[knot, 2], LOGISTIC[knot, 1] + part * LOGISTIC[knot, 3] + clipped - margin


@compiled(inline="always")
def _find_errors(room: Rows, outputs: Rows, rows: IntArray, rate: np.float32, errors: FloatArray) -> float:
    """Fill `errors` with how far to move along each of the `rows`, of which the first is the role to predict.

    The hidden vector is the first row of `room`. Return the loss.
    """
    total_loss = 0.0
    for k in range(len(rows)):
        errors[k] = dot(load(room, 0), load(outputs, rows[k]))
    for k in range(len(rows)):
        sign, counts = -ONE if k else ONE, k == 0 or rows[k] != rows[0]
        error, loss = _error_and_loss(sign * errors[k])
        errors[k] = sign * rate * error if counts else 0
        total_loss += loss if counts else 0
    return total_loss


@compiled(inline="always")
def _shares(neighbour_count: int, flat_mean: bool) -> tuple[np.float32, np.float32]:
    """The weights of the story and of each neighbour in the hidden vector."""
    share = ONE / np.float32(neighbour_count + 1 if flat_mean or not neighbour_count else neighbour_count)
    return share if flat_mean else ONE, share


@compiled(nogil=True, fastmath={"contract"}, error_model="numpy")
def descend(
    story_vectors: Rows,
    inputs: Rows,
    outputs: Rows,
    stories: IntArray,
    roles: IntArray,
    starts: IntArray,
    neighbours: IntArray,
    order: IntArray,
    negatives: IntArray,
    rates: FloatArray,
    flat_mean: bool,
    room: Rows,
) -> float:
    """`Backend.step`, on the arrays of `Weights` and `Examples`.

    Without AVX-512 one row fills the registers, so each loop holds only one, and the hidden vector waits in `room`.
    """
    candidates = negatives.shape[1] + 1  # The role to predict is candidate 0.
    rows, errors, total_loss = np.empty(candidates, np.int32), np.empty(candidates, np.float32), 0.0
    for turn in range(len(order)):
        later_turn = turn + STEPS_AHEAD if turn + STEPS_AHEAD < len(order) else turn
        example, later = np.uint32(order[turn]), np.uint32(order[later_turn])
        story, role, first, end = stories[example], roles[example], starts[example], starts[example + 1]
        story_share, share = _shares(end - first, flat_mean)
        hidden = zero_row(inputs)
        for slot in range(first, end):
            hidden = add_scaled(hidden, share, load(inputs, neighbours[np.uintp(slot)]))
        store(room, 0, add_scaled(hidden, story_share, load(story_vectors, story)))

        for k in range(candidates):
            rows[k] = negatives[turn, k - 1] if k else role
            prefetch(outputs, negatives[later_turn, k - 1] if k else roles[later])
        total_loss += _find_errors(room, outputs, rows, rates[turn], errors)

        change = zero_row(inputs)
        for k in range(candidates):
            change = add_scaled(change, errors[k], load(outputs, rows[k]))
        store(story_vectors, story, add_scaled(load(story_vectors, story), story_share, change))
        for slot in range(first, end):
            row = neighbours[np.uintp(slot)]
            store(inputs, row, add_scaled(load(inputs, row), share, change))
            prefetch(inputs, neighbours[np.uintp(min(slot + NEIGHBOURS_AHEAD, len(neighbours) - 1))])
        hidden = load(room, 0)
        for k in range(candidates):
            store(outputs, rows[k], add_scaled(load(outputs, rows[k]), errors[k], hidden))
    return total_loss


@compiled(nogil=True, fastmath={"contract"}, error_model="numpy")
def descend_stories(
    story_vectors: Rows,
    inputs: Rows,
    outputs: Rows,
    bounds: IntArray,
    roles: IntArray,
    starts: IntArray,
    neighbours: IntArray,
    contexts: Rows,
    room: Rows,
    first_step: int,
    negatives: IntArray,
    epochs: int,
    learning_rate: float,
    flat_mean: bool,
) -> None:
    """The same descent for the stories' vectors alone: one step of each story for each row of `negatives`.

    Story s has the examples from `bounds[s]` up to `bounds[s + 1]`, and goes through them `epochs` times at a falling
    rate. `contexts` is room for a row for each example of one story, and `room` is as for `descend`.
    """
    candidates = negatives.shape[1] + 1
    rows, errors = np.empty(candidates, np.int32), np.empty(candidates, np.float32)
    for story in range(len(story_vectors)):
        first, size = bounds[story], bounds[story + 1] - bounds[story]
        steps = epochs * size
        if steps <= first_step:
            continue
        for place in range(size):
            prefetch(outputs, roles[first + place])
            start, end = starts[first + place], starts[first + place + 1]
            context, share = zero_row(inputs), _shares(end - start, flat_mean)[1]
            for slot in range(start, end):
                context = add_scaled(context, share, load(inputs, neighbours[np.uintp(slot)]))
            store(contexts, place, context)

        place = first_step % size
        for turn in range(min(len(negatives), steps - first_step)):
            later_turn = np.uintp(turn + STEPS_AHEAD if turn + STEPS_AHEAD < len(negatives) else turn)
            example = np.uint32(first + place)
            role, story_share = roles[example], _shares(starts[example + 1] - starts[example], flat_mean)[0]
            rate = story_share * np.float32(learning_rate - (first_step + turn) * (learning_rate / steps))
            store(room, 0, add_scaled(load(contexts, place), story_share, load(story_vectors, story)))
            rows[0] = role
            for k in range(1, candidates):
                rows[k] = negatives[turn, k - 1]
                prefetch(outputs, negatives[later_turn, k - 1])
            _find_errors(room, outputs, rows, rate, errors)
            vector = load(story_vectors, story)
            for k in range(candidates):
                vector = add_scaled(vector, errors[k], load(outputs, rows[k]))
            store(story_vectors, story, vector)
            place = place + 1 if place + 1 < size else 0
