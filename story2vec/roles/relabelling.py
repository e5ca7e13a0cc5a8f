"""Proximity-aware Weisfeiler-Lehman relabelling, on 64-bit hashes that are the same everywhere."""

import numpy as np
from numpy.typing import NDArray

from story2vec.arrays import IntArray
from story2vec.compiling import compiled

Hashes = NDArray[np.uint64]


@compiled()
def mix(value: np.uint64) -> np.uint64:
    """The SplitMix64 scrambler: a bijection in which every input bit moves every output bit."""
    value += np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@compiled()
def relabel(labels: IntArray, source: IntArray, target: IntArray, edge_labels: IntArray, roles: Hashes) -> None:
    """Write each character's roles in one network into `roles`, (characters, depth + 1), which must start as zeros.

        role(i, d) = hash(role(i, d - 1), {(label(i → j), role(j, d - 1)) for each edge i → j})

    The paper sorts the multiset before hashing it. Summing its members' hashes is as blind to order.
    """
    for character in range(len(labels)):
        roles[character, 0] = mix(np.uint64(labels[character]))
    for d in range(roles.shape[1] - 1):
        for edge in range(len(edge_labels)):
            listener = roles[np.uint64(target[edge]), d]
            roles[np.uint64(source[edge]), d + 1] += mix(listener + np.uint64(edge_labels[edge] + 1))
        for character in range(len(labels)):
            roles[character, d + 1] = mix(mix(roles[character, d]) + roles[character, d + 1])


def by_first_appearance(keys: IntArray) -> tuple[IntArray, IntArray]:
    """Number 64-bit keys in order of appearance: where each distinct key first stands, and each key's number."""
    firsts, numbers = np.empty((2, len(keys)), np.int64)
    count = _number(keys.view(np.uint64), np.full(2 << len(keys).bit_length(), -1), firsts, numbers)
    return firsts[:count], numbers


@compiled()
def _number(keys: Hashes, slots: IntArray, firsts: IntArray, numbers: IntArray) -> int:
    """`slots` is an empty hash table with linear probing, whose size is a power of two."""
    count, mask = 0, np.uint64(len(slots) - 1)
    for place in range(len(keys)):
        slot = mix(keys[place]) & mask
        while slots[slot] >= 0 and keys[firsts[slots[slot]]] != keys[place]:
            slot = (slot + np.uint64(1)) & mask
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, place
            count += 1
        numbers[place] = slots[slot]
    return count
