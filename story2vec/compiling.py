"""The decorator for every Numba kernel."""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from story2vec.progress import log


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function with these options of `numba.njit`, and keep the machine code on disk where possible.

    Kernels are best written as plain loops. NumPy's reductions and assignments to slices take seconds to compile, and
    make each process that loads the kernel import SciPy.
    """
    options["no_cfunc_wrapper"] = True  # No kernel is passed as an argument, and the wrapper takes time to compile.

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            kernel = njit(cache=True, **options)(function)
            kernel._cache = _Cache(function)
        except RuntimeError:  # Numba has no folder to write in, as in a read-only container, so each process compiles.
            return njit(**options)(function)
        return kernel

    return decorate


class _Cache(FunctionCache):
    """Numba's own cache first imports the whole compiler and SciPy, which takes five times as long as the loading."""

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            rtsys.initialize(target_context)  # Machine code needs only the allocator.
            return self._load_overload(signature, target_context)
        except (AttributeError, TypeError, OSError):  # Numba's insides have changed, or the file is busy.
            return super().load_overload(signature, target_context)


class _Notice(event.Listener):
    """Explains the wait, once, when one of our kernels is not on disk yet."""

    is_given = False

    def on_start(self, started: event.Event) -> None:
        if not self.is_given and started.data["dispatcher"].py_func.__module__.startswith("story2vec."):
            self.is_given = True
            log.info("Compiling for this machine, which takes some seconds on first use")

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _Notice())
