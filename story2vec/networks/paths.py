"""Shortest-path centralities as one compiled function, which other kernels can call."""

import numpy as np

from story2vec.arrays import FloatArray, IntArray
from story2vec.compiling import compiled

# Unsigned indices spare the inner loops Numba's check for negative ones.
INDEX = np.uint32
ONE = INDEX(1)
UNSEEN = INDEX(2**31)


@compiled(nogil=True, error_model="numpy")
def path_centralities(size: int, one: IntArray, other: IntArray) -> tuple[FloatArray, FloatArray]:
    """Closeness and betweenness of nodes 0 to size - 1, over unweighted, undirected geodesics.

    The edges are (one[i], other[i]): each pair once, in either order, and no loops. The results are
    NetworkX's `closeness_centrality` (scaled by the share of nodes within reach, so 0 for a lone
    node) and `betweenness_centrality(normalized=False)`.

    A cast is mostly bit parts that hang off a small core. Those trees are folded into their roots
    and solved in closed form, so Brandes's search runs over the core alone.
    """
    degree, partner = np.zeros(size, np.int64), np.zeros(size, np.int64)
    for edge in range(len(one)):
        a, b = one[edge], other[edge]
        degree[a] += 1
        degree[b] += 1
        partner[a] ^= b  # the XOR of a node's neighbours is the last one left, once it is a leaf
        partner[b] ^= a

    # For each node: the size of its tree, the sum of its branches' squared sizes, and its sum of distances.
    mass, squares, farness = np.zeros(size), np.zeros(size), np.zeros(size)
    folded, count = np.zeros(size, np.int64), 0
    for node in range(size):
        mass[node] = 1
    for node in range(size):
        leaf = node
        while degree[leaf] == 1:
            root = partner[leaf]
            degree[leaf] = 0
            degree[root] -= 1
            partner[root] ^= leaf
            mass[root] += mass[leaf]
            squares[root] += mass[leaf] ** 2
            farness[root] += farness[leaf] + mass[leaf]
            folded[count] = leaf
            count += 1
            leaf = root

    reach, betweenness = np.zeros(size), np.zeros(size)
    for node in range(size):
        reach[node] = mass[node]
    _search_core(degree, one, other, mass, reach, farness, betweenness)
    for place in range(count - 1, -1, -1):
        leaf = folded[place]
        reach[leaf] = reach[partner[leaf]]
        farness[leaf] = farness[partner[leaf]] + reach[leaf] - 2 * mass[leaf]

    closeness = np.zeros(size)
    for node in range(size):
        others, outside = reach[node] - 1, reach[node] - mass[node]
        betweenness[node] += (others**2 - squares[node] - outside**2) / 2
        if others:
            closeness[node] = others**2 / (farness[node] * (size - 1))
    return closeness, betweenness


@compiled(nogil=True, error_model="numpy")
def _search_core(
    degree: IntArray,
    one: IntArray,
    other: IntArray,
    mass: FloatArray,
    reach: FloatArray,
    farness: FloatArray,
    betweenness: FloatArray,
) -> None:
    """Brandes's algorithm over the nodes that still have a degree, each standing for its whole tree."""
    nodes, size = len(degree), 0
    core, number = np.empty(nodes, INDEX), np.empty(nodes, INDEX)
    start, free = np.empty(nodes + 1, INDEX), np.empty(nodes, INDEX)
    weight, inner, through = np.zeros(nodes), np.zeros(nodes), np.zeros(nodes)
    start[0] = 0
    for node in range(nodes):
        if degree[node]:
            core[size], number[node], weight[size], inner[size] = node, size, mass[node], farness[node]
            free[size], start[size + 1] = start[size], start[size] + degree[node]
            size += 1
    neighbours = np.empty(2 * len(one), INDEX)
    for edge in range(len(one)):
        if degree[one[edge]] and degree[other[edge]]:
            a, b = number[one[edge]], number[other[edge]]
            neighbours[free[a]], neighbours[free[b]] = b, a
            free[a] += ONE
            free[b] += ONE

    queue, distance = np.empty(size + 1, INDEX), np.empty(size, INDEX)
    nearer, farther = np.empty(len(neighbours), INDEX), np.empty(len(neighbours), INDEX)
    paths, share = np.zeros(size), np.zeros(size)
    for source in range(size):
        for node in range(size):
            distance[node], paths[node], share[node] = UNSEEN, 0.0, 0.0
        queue[0], distance[source], paths[source] = source, 0, 1.0
        head, tail, steps = np.uint64(0), np.uint64(1), np.uint64(0)
        # Once every node is queued, the farthest level leads nowhere.
        while head < tail and (tail < size or distance[queue[head]] < distance[queue[size - 1]]):
            node = queue[head]
            head += ONE
            level = distance[node] + ONE
            for slot in range(start[node], start[node + ONE]):  # no branches: they would be mispredicted
                neighbour = neighbours[slot]
                known = distance[neighbour]
                queue[tail], nearer[steps], farther[steps] = neighbour, node, neighbour
                tail += np.uint64(known == UNSEEN)
                steps += np.uint64(known >= level)
                distance[neighbour] = min(known, level)

        for step in range(steps):
            paths[farther[step]] += paths[nearer[step]]
        reached, total = 0.0, 0.0
        for node in queue[:tail]:
            reached += weight[node]
            total += weight[node] * distance[node] + inner[node]
            share[node] = weight[node] / paths[node]
        for step in range(np.int64(steps) - 1, -1, -1):
            a, onward = nearer[np.uint64(step)], share[farther[np.uint64(step)]]
            share[a] += onward
            through[a] += onward * paths[a] * weight[source] * (a != source)
        reach[core[source]], farness[core[source]] = reached, total
    for node in range(size):
        betweenness[core[node]] = through[node] / 2
