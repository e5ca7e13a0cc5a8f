"""Loops that run as plain Python for a script or two, and are compiled by Numba for a corpus."""

import sys
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import numpy as np

MAX_INTERPRETED = 1_500_000
"""This many items are about five readings of a screenplay, so a command on one or two waits for no compiler."""
MAX_INTERPRETED_WITH_NUMBA = 20_000
"""The limit once Numba is loaded. It covers the word lists that modules read as they are imported."""

_items_seen = 0


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Interpret a function until this process has given all kernels enough work to repay compiling them.

    The length of the first argument measures a call's work. A kernel cannot call another. It fills arrays that its
    caller allocates, which keeps compiling quick. Both ways give exactly the same results.
    """

    @cache
    def machine_code() -> Any:
        from story2vec.compiling import compiled

        return compiled()(function)

    @wraps(function)
    def run(*arguments: Any) -> Any:
        global _items_seen
        _items_seen += len(arguments[0])
        if _items_seen > (MAX_INTERPRETED_WITH_NUMBA if "numba" in sys.modules else MAX_INTERPRETED):
            return machine_code()(*arguments)
        with np.errstate(over="ignore"):  # Hashes wrap around on purpose.
            return function(*map(_quick_to_index, arguments))

    return run


def _quick_to_index(argument: Any) -> Any:
    """A memoryview gives Python's own integers, which the interpreter handles several times as fast as NumPy's."""
    is_plain = isinstance(argument, np.ndarray) and argument.ndim == 1 and argument.flags.c_contiguous
    return argument.data if is_plain and argument.dtype.kind in "biu" else argument
