"""Results that several views need of the same stories, computed once while a model is fitted or extended."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from story2vec.corpus.story import Story

T = TypeVar("T")

_results: ContextVar[dict[Hashable, Any] | None] = ContextVar("results", default=None)


@contextmanager
def memoizing() -> Iterator[None]:
    """A block in which results are kept. They are freed when the outermost such block ends."""
    outer = _results.get()
    token = _results.set({} if outer is None else outer)
    try:
        yield
    finally:
        _results.reset(token)


def once(key: Hashable, compute: Callable[[], T]) -> T:
    """The result that is kept under a key, or else a new one. Callers share it, so they must not change it."""
    if (results := _results.get()) is None:
        return compute()
    if key not in results:
        results[key] = compute()
    result: T = results[key]
    return result


def memoized(function: Callable[[Sequence[Story]], T]) -> Callable[[Sequence[Story]], T]:
    """Make a function of stories run `once` for the same stories."""
    return wraps(function)(lambda stories: once((function, *stories), lambda: function(stories)))
