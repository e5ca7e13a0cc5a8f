import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from story2vec.characters.relations.line_polarity import LinePolarity
from story2vec.characters.relations.markov_logic import Prior, learn
from tests.scripts import script_of

OBSERVED = LinePolarity(script_of([("A", "good good"), ("B", "bad"), ("A", "bad, good")]), {"bad": -0.5, "good": 1})
LINES = [(0, 2, 0), (1, 0, 1), (0, 1, 1)]
"""Each line's pair, and its number of "good" and of "bad"."""
WORLDS = np.array(list(itertools.product([False, True], repeat=5)))
"""Likes of both pairs, and then the polarity of the three lines."""


def chances_of_worlds(weights, count=1):
    """The published rules, written out."""
    likes, if_positive, if_negative, positive, word, bad, good = weights
    mass = np.exp(
        [
            likes * sum(world[:2])
            + sum(
                positive * p
                + (word + good) * goods * p
                + (word + bad) * bads * (not p)
                + count * if_positive * (not p or world[pair])
                + count * if_negative * (p or not world[pair])
                for p, (pair, goods, bads) in zip(world[2:], LINES, strict=True)
            )
            for world in WORLDS
        ]
    )
    return mass / mass.sum()


@given(st.lists(st.floats(-3, 3), min_size=7, max_size=7), st.floats(0, 1))
def test_inference_agrees_with_weighing_every_world(weights, count):
    exact = chances_of_worlds(weights, count) @ WORLDS
    likes, lines = OBSERVED.scores(np.array(weights), np.array([count]))
    assert likes == pytest.approx(exact[:2])
    assert lines["positive lines"] == pytest.approx([count * (exact[2] + exact[4]), count * exact[3]])


def test_learning_maximises_the_exact_likelihood_with_the_lines_summed_out():
    labels = np.array([[1, -1], [0, -1], [0, 0], [-1, 0]])

    def loss(weights):
        fits = [((2 * WORLDS[:, :2] - 1) * own >= 0).all(axis=1) for own in labels]
        return -np.log(fits @ chances_of_worlds(weights)).sum() + sum((weights - 0.5) ** 2) / 8

    learned = learn([OBSERVED.network] * 4, labels, [Prior(0.5, 2)] * 7)
    assert learned == pytest.approx(minimize(loss, np.zeros(7)).x, abs=0.01)
