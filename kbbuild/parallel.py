"""Run independent pieces of work on all cores, with a progress bar on a terminal."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def n_cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    label: str | None = None,
) -> list[Result]:
    """Apply a function to each item on this machine, and give the results in order."""
    return list(results_from(local_pool(len(items)), function, items, label))


@contextmanager
def local_pool(n_items: int, *, processes: bool = False) -> Iterator[Executor]:
    """Open a pool on this machine's cores.

    Threads suit NumPy and polars, which release the interpreter lock. Processes cost a start-up
    each, and need a function and items that can be pickled.
    """
    workers = max(min(n_cores(), n_items), 1)
    pool: Executor
    if processes and workers > 1:
        # Forking a process that has used polars can deadlock.
        pool = ProcessPoolExecutor(workers, mp_context=multiprocessing.get_context("spawn"))
    else:
        pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def results_from(
    pool: AbstractContextManager[Executor],
    function: Callable[[Item], Result],
    items: Sequence[Item],
    label: str | None,
) -> Iterator[Result]:
    """Give each item's result in order, as it arrives. A label turns the progress bar on."""
    with pool as executor:
        yield from with_progress(executor.map(function, items), len(items), label)


def with_progress(results: Iterable[Result], total: int, label: str | None) -> Iterable[Result]:
    """Show a bar on standard error while results arrive, if a person is watching."""
    if label is None or total < 2 or not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, label, total=total, transient=True, console=Console(stderr=True))
