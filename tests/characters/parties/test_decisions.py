import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.characters.parties.decisions import balancing_factors, distances_to, favourites, metric_space, votes_for

seeds = st.integers(0, 10_000)


def random_graph(seed, directed=False, size=8):
    random = np.random.default_rng(seed)
    weights = random.integers(1, 9, (size, size)) * (random.random((size, size)) < 0.25) * (1 - np.eye(size))
    return weights if directed else weights + weights.T


@given(seeds)
def test_the_metric_space_is_floyd_warshall_over_reciprocal_frequencies(seed):
    frequencies = random_graph(seed)
    graph = nx.from_numpy_array(frequencies)
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = 1 / edge["weight"]
    assert metric_space(frequencies) == pytest.approx(nx.floyd_warshall_numpy(graph))


@given(seeds, st.booleans())
def test_a_party_is_as_far_as_its_nearest_anchor(seed, directed):
    frequencies = random_graph(seed, directed)
    space = metric_space(frequencies)
    expected = np.column_stack([space[:, [0, 1]].min(axis=1), space[:, 2]])
    assert distances_to(frequencies, [[0, 1], [2]]) == pytest.approx(expected)


def test_voting_on_a_path_is_the_gamblers_ruin():
    votes = votes_for(nx.to_numpy_array(nx.path_graph(5)), [[0], [4]])
    assert votes[:, 1] == pytest.approx([0, 0.25, 0.5, 0.75, 1])


@given(seeds, st.booleans())
def test_votes_are_where_a_very_long_walk_ends(seed, directed):
    frequencies = random_graph(seed, directed)
    steps = frequencies / np.maximum(frequencies.sum(axis=1, keepdims=True), 1)
    steps[:3] = np.eye(8)[:3]
    ends = np.linalg.matrix_power(steps, 2**20)
    expected = np.column_stack([ends[:, 0] + ends[:, 1], ends[:, 2]])
    assert votes_for(frequencies, [[0, 1], [2]]) == pytest.approx(expected, abs=1e-7)


def test_rounding_does_not_break_a_tie():
    assert favourites(np.array([[0.1 + 0.2, 0.3], [0, 0], [1, 2]])).tolist() == [[1, 1], [0, 0], [0, 1]]


@given(seeds)
def test_balancing_two_parties_splits_at_the_median_ratio(seed):
    appeal = np.random.default_rng(seed).random((20, 2)) * [10, 1]
    ratio = appeal[:, 0] / appeal[:, 1]
    assert (favourites(appeal * balancing_factors(appeal))[:, 0] == (ratio > np.median(ratio))).all()


@given(seeds)
def test_balancing_evens_three_parties(seed):
    appeal = np.random.default_rng(seed).random((30, 3)) * [10, 3, 1]
    assert favourites(appeal * balancing_factors(appeal)).sum(axis=0) == pytest.approx([10, 10, 10], abs=1)
