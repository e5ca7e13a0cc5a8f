"""One function over many items: here, or in worker processes."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

from story2vec.progress import log

T = TypeVar("T")
R = TypeVar("R")

PARALLEL_BYTES = 8_000_000
"""Less text than this is read sooner than workers start."""
PDF_COST = 10
"""A byte of a PDF takes this many times as long to read as a byte of text."""
MAX_WORKER_GROWTH = 2_000_000_000
"""A worker that grows by more bytes than this is replaced."""
MAX_THREADS = 4
"""More threads would only wait for the interpreter's lock."""


def collect_garbage_rarely() -> None:
    """Tune the memory management of a process that is ours alone.

    A script is thousands of tuples with no cycles, and the usual search for cycles takes a tenth of the reading time.
    """
    gc.set_threshold(100_000)
    bytes(30_000_000)  # Once it has freed a block this large, glibc keeps smaller ones for the next script's arrays.
    atexit.register(gc.freeze)  # the last collection would walk every module that was imported


def map_over_files(
    function: Callable[[T], R], items: Sequence[T], files: Iterable[Path], workers: int | None = None
) -> Iterator[R]:
    """The results in order, from `workers` processes: by default one a core, if the files repay starting them."""
    if len(items) < 2 or not _repay_workers(files, workers):
        return map(function, items)
    return _in_workers(function, items, workers)


@contextmanager
def workers_starting(files: Iterable[Path], workers: int | None, modules: Sequence[str]) -> Iterator[None]:
    """While the block runs, the workers that `map_over_files` will use for these files start and import modules."""
    if not _repay_workers(files, workers):
        yield
        return
    from joblib import effective_n_jobs

    started = _in_workers(_import, [modules] * effective_n_jobs(workers or -1), workers)
    try:
        yield
    finally:
        list(started)


def in_threads(function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """The results in order, for a function that spends its time in NumPy or a kernel, and so frees the interpreter."""
    if len(items) < 2:
        yield from map(function, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as threads:
        yield from threads.map(function, items)


def _repay_workers(files: Iterable[Path], workers: int | None) -> bool:
    if workers:
        return workers != 1
    sizes = (
        file.stat().st_size * (PDF_COST if file.suffix.lower() == ".pdf" else 1) for file in files if file.is_file()
    )
    return any(work >= PARALLEL_BYTES for work in accumulate(sizes))


def _in_workers(function: Callable[[T], R], items: Sequence[T], workers: int | None) -> Iterator[R]:
    from joblib import Parallel, delayed

    start = {"initializer": _follow, "initargs": (os.getpid(), tuple(sys.path), log.getEffectiveLevel())}
    run = Parallel(workers or -1, return_as="generator", max_nbytes=None, **start)
    with _interrupts_held():
        return run(map(delayed(function), items))


def _import(modules: Sequence[str]) -> None:
    from joblib.externals.loky import process_executor

    # loky takes growth after a worker's first task for a leak, and the libraries and kernels come after this one.
    process_executor._MAX_MEMORY_LEAK_SIZE = MAX_WORKER_GROWTH
    for module in modules:
        import_module(module)
    gc.freeze()  # Without psutil, loky collects garbage every second, and would walk all these modules each time.


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits for the end of this block. A worker that it met half started would print a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would lift the mask
    with ExitStack() as afterwards:
        # Workers inherit the mask. It does not cover this process's other threads, so the handler must wait too.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(signal.SIGINT)):
            # This sends it to the masked thread, where it waits.
            handler = signal.signal(signal.SIGINT, lambda number, _: signal.raise_signal(number))
            afterwards.callback(signal.signal, signal.SIGINT, handler)
        yield


def _follow(parent: int, import_path: Sequence[str], log_level: int) -> None:
    """Leave Ctrl-C to the parent, which stops its workers, and end with it if it is killed."""
    from multiprocessing import current_process

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    sys.path[:] = import_path  # it may have gained the folder of a user's view since the last workers started
    logging.basicConfig(format="%(message)s")
    # Each worker would give the same notices, such as that it is compiling, so only the first does.
    log.setLevel(log_level if current_process().name.endswith("-1") else max(log_level, logging.WARNING))
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
