"""Long work as a generator, so that it can show progress and be dropped at any point."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")
# It yields the part that is done, from 0 to 1, and returns its result.
Task = Generator[float, None, T]


def finish(work: Task[T], report: Callable[[float], object] = float) -> T:
    with closing(work):
        while True:
            try:
                report(next(work))
            except StopIteration as end:
                result: T = end.value
                return result


def share_of(work: Task[None], start: float, end: float) -> Task[None]:
    """The work as one stage of a longer task."""
    with closing(work):
        for part in work:
            yield start + part * (end - start)
