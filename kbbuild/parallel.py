"""Run independent pieces of work on all cores, with a progress bar on a terminal."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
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
    processes: bool = False,
) -> list[Result]:
    """Apply a function to each item and give the results in order.

    Threads suit NumPy and polars, which release the interpreter lock. Processes cost a start-up
    each, and need a function and items that can be pickled. A label turns the progress bar on.
    """
    workers = min(n_cores(), len(items))
    if workers <= 1:
        return list(with_progress(map(function, items), len(items), label))
    pool: Executor
    if processes:
        # Forking a process that has used polars can deadlock.
        pool = ProcessPoolExecutor(workers, mp_context=multiprocessing.get_context("spawn"))
    else:
        pool = ThreadPoolExecutor(workers)
    try:
        return list(with_progress(pool.map(function, items), len(items), label))
    finally:
        pool.shutdown(cancel_futures=True)


def with_progress(results: Iterable[Result], total: int, label: str | None) -> Iterable[Result]:
    """Show a bar on standard error while results arrive, if a person is watching."""
    if label is None or total < 2 or not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, label, total=total, transient=True, console=Console(stderr=True))
