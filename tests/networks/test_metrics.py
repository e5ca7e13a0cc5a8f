import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.networks import extract_network
from story2vec.networks.metrics import STATISTICS, character_metrics, global_metrics, network_statistics, undirected
from story2vec.networks.paths import path_centralities
from tests.scripts import script_of


@st.composite
def graphs(draw):
    size, seed = draw(st.integers(1, 30)), draw(st.integers(0, 10**6))
    graph = nx.gnm_random_graph(size, draw(st.integers(0, 2 * size)), seed)
    for (_, _, data), weight in zip(
        graph.edges(data=True), np.random.default_rng(seed).uniform(1, 9, 60), strict=False
    ):
        data["weight"] = weight
    return graph


def assert_paths_agree(graph):
    one, other = np.array(graph.edges, dtype=np.int64).reshape(-1, 2).T.copy()
    closeness, betweenness = path_centralities(len(graph), one, other)
    np.testing.assert_allclose(closeness, list(nx.closeness_centrality(graph).values()))
    np.testing.assert_allclose(
        betweenness, list(nx.betweenness_centrality(graph, normalized=False).values()), atol=1e-9
    )


@given(graphs())
def test_paths_agree_with_networkx(graph):
    assert_paths_agree(graph)


@pytest.mark.parametrize(
    "graph", [nx.empty_graph(0), nx.path_graph(9), nx.complete_graph(7), nx.lollipop_graph(4, 5), nx.cycle_graph(70)]
)
def test_paths_in_extreme_shapes(graph):
    assert_paths_agree(graph)


@given(graphs().filter(nx.number_of_edges))
def test_metrics_agree_with_networkx(graph):
    weights = nx.to_numpy_array(graph)
    graph.remove_nodes_from(list(nx.isolates(graph)))
    size, piece = len(graph), max(map(graph.subgraph, nx.connected_components(graph)), key=leading_eigenvalue)
    assert global_metrics(weights) == pytest.approx(
        {
            "size": size,
            "total_weight": graph.size("weight"),
            "density": nx.density(graph),
            "clustering": nx.transitivity(graph),
        }
    )
    expected = {
        "degree": dict(graph.degree(weight="weight")),
        "betweenness": nx.betweenness_centrality(graph, normalized=False),
        "eigenvector": nx.eigenvector_centrality(piece, 10**5, 1e-12, weight="weight"),
        "closeness": {node: value * size / (size - 1) for node, value in nx.closeness_centrality(graph).items()},
        "local_clustering": nx.clustering(graph),
    }
    for name, values in character_metrics(weights).items():
        np.testing.assert_allclose(values, [expected[name].get(node, 0) for node in range(len(weights))], atol=1e-6)


def leading_eigenvalue(graph):
    return np.linalg.eigvalsh(nx.to_numpy_array(graph))[-1]


def test_closeness_is_the_papers_size_over_the_sum_of_distances():
    closeness = character_metrics(nx.to_numpy_array(nx.path_graph(3)))["closeness"]
    np.testing.assert_allclose(closeness, [3 / 3, 3 / 2, 3 / 3])


def test_a_stack_is_measured_like_its_layers():
    stack = np.array([nx.to_numpy_array(nx.gnm_random_graph(8, edges, 1)) for edges in (0, 5, 20)])
    for measure in (global_metrics, character_metrics):
        for name, values in measure(stack).items():
            np.testing.assert_array_equal(values, [measure(layer)[name] for layer in stack])


def test_an_interaction_counts_once_whatever_the_direction():
    script = script_of("A B")
    assert undirected(extract_network(script, "cooccurrence"))[0, 1] == 1
    assert undirected(extract_network(script, "adjacent"))[0, 1] == 2


def test_the_statistics_of_a_star():
    network = extract_network(script_of("A B", "A C", "A D", "E"), "ab")
    statistics = dict(zip(STATISTICS, network_statistics(network), strict=True))
    expected = {"log_size": np.log(4), "density": 0.5, "clustering": 0, "degree_max": 1, "betweenness_mean": 0.25}
    assert {name: statistics[name] for name in expected} == pytest.approx(expected)
    assert not network_statistics(extract_network(script_of("A"))).any()
