"""Progress bars and notices on standard error."""

import logging
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("story2vec")
"""Warnings say what was skipped or left out. At level INFO, which the command line sets, progress shows too."""

SECONDS_BETWEEN_LINES = 10
_showing = threading.Lock()


def some(names: Sequence[str], shown: int = 3) -> str:
    """The first few names, and how many more there are."""
    return ", ".join(names[:shown]) + (f" and {len(names) - shown:,} more" if len(names) > shown else "")


def track(steps: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield the steps under a progress bar, or with a line now and then in a log file. Inner loops stay quiet."""
    if not log.isEnabledFor(logging.INFO) or not _showing.acquire(blocking=False):
        yield from steps
        return
    try:
        yield from (_with_bar if sys.stderr.isatty() else _with_lines)(steps, description, total)
    finally:
        _showing.release()


def _with_bar(steps: Iterable[T], description: str, total: int) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track as bar

    return bar(steps, description, total=total, console=Console(stderr=True), transient=True)


def _with_lines(steps: Iterable[T], description: str, total: int) -> Iterator[T]:
    log.info("%s (%d)", description, total)
    last = time.monotonic()
    for done, step in enumerate(steps, 1):
        yield step
        if time.monotonic() - last > SECONDS_BETWEEN_LINES:
            log.info("%s: %d of %d", description, done, total)
            last = time.monotonic()
