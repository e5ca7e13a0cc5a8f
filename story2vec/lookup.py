"""Finding many 64-bit keys among known ones, several times as fast as a binary search does."""

import numpy as np

from story2vec.arrays import IntArray

MIXER = np.uint64(0x9E3779B97F4A7C15)
"""The multiplier of Fibonacci hashing, which is 2⁶⁴ over the golden ratio."""
FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
"""Masks that keep the first 0 to 8 bytes of a key."""
SHARED = -2
"""Marks a slot of the table that several keys share."""


class Lookup:
    """The positions of keys in a list, by a hash table with a sorted list behind it for the few that collide."""

    def __init__(self, keys: IntArray) -> None:
        self.keys = np.append(keys, np.uint64(0))  # Position -1 then holds a key, even if none was given.
        self.order = np.argsort(self.keys)
        self.sorted_keys = self.keys[self.order]
        self.bits = len(keys).bit_length() + 5
        slots = self._slots(keys)
        self.table = np.full(1 << self.bits, -1, np.int32)
        self.table[slots] = np.arange(len(keys))
        self.table[slots[self.table[slots] != np.arange(len(keys))]] = SHARED

    def __call__(self, keys: IntArray) -> IntArray:
        """Each key's position, or -1."""
        found = self.table.take(self._slots(keys))
        (shared,) = (found == SHARED).nonzero()
        if len(shared):
            found[shared] = self.order.take(self.sorted_keys.searchsorted(keys[shared]), mode="clip")
        found |= -(self.keys.take(found) != keys).view(np.int8)  # This is `np.where` without a branch for each key.
        return found

    def _slots(self, keys: IntArray) -> IntArray:
        return (keys * MIXER >> np.uint64(64 - self.bits)).view(np.int64)
