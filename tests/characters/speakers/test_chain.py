from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.characters.speakers.chain import Chain, forward_backward
from story2vec.characters.speakers.fitting import Feature, decode, fit


def every_path(scores, affinity):
    """The plain reference: weigh each sequence of speakers, and each speaker before the first line."""
    lines, size = scores.speaker.shape
    total, marginals = 0, Chain(*map(np.zeros_like, scores))
    for partner, *speakers in product(range(size), repeat=lines + 1):
        weight, used = float(partner != speakers[0]), Chain(*map(np.zeros_like, scores))
        for line, speaker in enumerate(speakers):
            if line:
                last = speakers[line - 1]
                if speaker in (last, partner):
                    used.move[line, int(speaker != last)] = 1
                else:
                    weight *= affinity[last, speaker]
                partner = partner if speaker == last else last
            used.speaker[line, speaker] = used.partner[line, partner] = 1
        weight *= np.exp(sum(map(np.vdot, used, scores)))
        total += weight
        marginals = Chain(*(part + weight * flags for part, flags in zip(marginals, used, strict=True)))
    return np.log(total), Chain(*(part / total for part in marginals))


@given(st.integers(0, 1000), st.integers(1, 4), st.integers(2, 3))
def test_it_agrees_with_weighing_every_path(seed, lines, size):
    random = np.random.default_rng(seed)
    scores = Chain(*(random.normal(size=(lines, 2, width)) for width in (size, size, 2)))
    affinity = random.uniform(0.1, 1, (size, size))
    total, marginals = forward_backward(scores, affinity)
    expected = [every_path(Chain(*(part[:, n] for part in scores)), affinity) for n in range(2)]
    assert total == pytest.approx(expected[0][0] + expected[1][0])
    for n, (_, reference) in enumerate(expected):
        for found, part in zip(marginals, reference, strict=True):
            np.testing.assert_allclose(found[:, n], part, atol=1e-12)


def neutral(lines):
    return [Feature("habit", "partner", 0, np.zeros((lines, 2))), Feature("habit", "move", 0, np.zeros((lines, 2)))]


def test_a_feature_that_is_right_four_times_in_five_gets_the_log_odds_of_that():
    random = np.random.default_rng(0)
    speakers = random.integers(2, size=2000)
    feature = Feature("words", "speaker", 0, np.eye(2)[speakers ^ (np.arange(2000) % 5 == 0)])
    weights, _ = fit([feature, *neutral(2000)], np.ones((2, 2)), np.eye(2)[speakers], np.eye(3, 1), np.array([-np.inf]))
    assert weights[0] == pytest.approx(np.log(4), abs=0.02)


def test_a_label_outweighs_any_feature():
    feature = Feature("words", "speaker", 1e6, np.array([[1.0, 0.0]]))
    assert decode([feature, *neutral(1)], np.ones((2, 2)), np.array([[0.0, 1.0]])).tolist() == [[0, 1]]
