"""Progress bars and notices on standard error."""

import logging
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("story2vec")
"""Warnings say what was skipped or left out. At level INFO, which the command line sets, progress shows too."""


def track(steps: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield the steps under a progress bar. A log file gets one line instead of the bar."""
    if log.isEnabledFor(logging.INFO) and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track as bar

        yield from bar(steps, description, total=total, console=Console(stderr=True), transient=True)
    else:
        log.info("%s (%d)", description, total)
        yield from steps
