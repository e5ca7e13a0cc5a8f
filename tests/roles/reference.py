"""Social roles in plain Python, with NetworkX for centrality and nested tuples in place of hashes."""

import networkx as nx
import numpy as np

from story2vec.roles import tiers


def plain_roles(network, depth):
    """For each scene with an interaction: ({name: [role at each degree]}, {name: names addressed so far})."""
    graph, steps = nx.DiGraph(), []
    for scene in sorted(set(network.scene.tolist())):
        for row in np.flatnonzero(network.scene == scene):
            a, b = network.characters[network.source[row]], network.characters[network.target[row]]
            graph.add_edge(a, b, weight=graph.get_edge_data(a, b, {"weight": 0})["weight"] + network.weight[row])
        links = graph.to_undirected()
        parts = [dict(graph.degree(weight="weight")), nx.closeness_centrality(links), nx.betweenness_centrality(links)]
        centrality = np.array([sum(part[name] / (max(part.values()) or 1) for part in parts) for name in graph])
        labels = ["Mme"[tier] for tier in tiers(centrality)]
        labels[np.flatnonzero(np.isclose(centrality, centrality.max()))[0]] = "P"
        weights = np.array([weight for *_, weight in graph.edges(data="weight")])
        proximity = dict(zip(graph.edges, ("HML"[tier] for tier in tiers(weights)), strict=True))

        roles = {name: [label] for name, label in zip(graph, labels, strict=True)}
        for d in range(depth):
            for name, own in roles.items():
                own.append((own[d], tuple(sorted((proximity[name, other], roles[other][d]) for other in graph[name]))))
        steps.append((roles, {name: list(graph[name]) for name in graph}))
    return steps
