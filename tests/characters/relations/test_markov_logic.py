import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import logsumexp

from story2vec.characters.relations.line_polarity import LinePolarity
from story2vec.characters.relations.markov_logic import Groundings, GroundNetwork, Prior, infer, learn, probability
from story2vec.characters.relations.markov_logic import side_by_side as merged
from tests.scripts import script_of


def enumerate_worlds(network, weights, known):
    """The marginals, the expected true groundings and the log partition, from every possible world."""
    worlds = np.array([w for w in itertools.product([-1, 1], repeat=network.atoms) if (w * known >= 0).all()]) > 0
    counts = np.zeros((len(worlds), len(weights)))
    for world, row in zip(worlds, counts, strict=True):
        for part in network.groundings:
            for atoms, rule, count in zip(part.atoms, part.rule, part.count, strict=True):
                row[rule] += count * part.formula(*world[atoms])
    log_partition = logsumexp(counts @ weights)
    chances = np.exp(counts @ weights - log_partition)
    return chances @ worlds, chances @ counts, log_partition


TREE = GroundNetwork(
    6,
    [
        Groundings.of(lambda a: a, [np.array([0, 1, 4])], 0, np.array([1, 2, -0.5])),
        Groundings.of(lambda a: not a, [np.array([5])], 1),
        Groundings.of(lambda a, b: not a or b, [np.array([0, 1, 5]), np.array([2, 2, 4])], 2),
        Groundings.of(lambda a, b, c: not (a and b) or c, [np.array([2]), np.array([3]), np.array([4])], 3),
    ],
)


@given(st.lists(st.floats(-3, 3), min_size=4, max_size=4), st.lists(st.integers(-1, 1), min_size=6, max_size=6))
def test_inference_without_loops_is_exact(weights, known):
    weights, known = np.array(weights), np.array(known)
    found, exact = infer(TREE, weights, known), enumerate_worlds(TREE, weights, known)
    assert probability(found.log_odds) == pytest.approx(exact[0], abs=1e-5)
    assert found.true_groundings == pytest.approx(exact[1], abs=1e-5)
    assert found.log_partition == pytest.approx(exact[2], abs=1e-5)


def test_inference_with_loops_is_close():
    balanced = Groundings.of(lambda a, b, c: (a == b) == c, np.array([[0, 1, 2], [0, 3, 4], [1, 3, 5], [2, 4, 5]]).T, 1)
    network = GroundNetwork(6, [Groundings.of(lambda a: a, [np.arange(4)], 0, np.array([2, 1, -1, -2])), balanced])
    weights = np.array([1, 0.5])
    exact = enumerate_worlds(network, weights, np.zeros(6))[0]
    assert probability(infer(network, weights).log_odds) == pytest.approx(exact, abs=0.01)


def test_the_published_rules_match_their_formulas_written_out():
    script = script_of([("A", "good good"), ("B", "bad"), ("A", "bad, good")])
    observed = LinePolarity(script, {"bad": -0.5, "good": 1})
    likes, positive, if_positive, if_negative, word, bad, good = weights = np.array([0.3, -0.2, 1.5, 0.7, 1, 0.4, -0.1])
    lines = [(0, 2, 0), (1, 0, 1), (0, 1, 1)]  # whose Likes, how many "good" and how many "bad"
    worlds = np.array(list(itertools.product([False, True], repeat=5)))
    mass = np.exp(
        [
            likes * sum(world[:2])
            + sum(
                positive * p
                + (word + good) * goods * p
                + (word + bad) * bads * (not p)
                + if_positive * (not p or world[pair])
                + if_negative * (p or not world[pair])
                for p, (pair, goods, bads) in zip(world[2:], lines, strict=True)
            )
            for world in worlds
        ]
    )
    assert observed.scores(weights, np.ones(1))[0] == pytest.approx(mass @ worlds[:, :2] / mass.sum())


def test_learning_maximises_the_exact_likelihood_with_hidden_atoms():
    labels = [np.array([0, 0, 1, 0, -1, 0]), np.array([1, 0, 1, 0, 0, 0]), np.zeros(6)]

    def loss(weights):
        free = enumerate_worlds(TREE, weights, np.zeros(6))[2]
        return sum(free - enumerate_worlds(TREE, weights, known)[2] for known in labels) + sum((weights - 0.5) ** 2) / 8

    learned = learn(merged([TREE] * 3), np.concatenate(labels), [Prior(0.5, 2)] * 4)
    assert learned == pytest.approx(minimize(loss, np.zeros(4)).x, abs=0.01)
