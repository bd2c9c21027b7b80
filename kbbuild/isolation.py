"""Run work in child processes, so that a crash or a hang loses one item and no more.

`parallel_map` cannot do this: a process pool gives up all its work when one process dies.
"""

import contextlib
import faulthandler
import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from kbbuild.parallel import n_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

LOST = "not finished"
# A child finds modules where its parent does, and never in the current folder by itself.
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from kbbuild.isolation import serve; serve()"


class Lost(NamedTuple):
    """Stands for the result of an item whose process died."""

    status: str


def isolated_map(
    function: Callable[[Item], Result], items: Sequence[Item], *, seconds: float
) -> Iterator[Result | Lost]:
    """Apply a function on all cores, and give the results in order. Exceptions pass through."""
    children: dict[int, subprocess.Popen[bytes]] = {}

    def call(item: Item) -> Result | Lost:
        thread = threading.get_ident()
        if thread not in children:
            pipe, command = subprocess.PIPE, [sys.executable, "-c", _SERVE, *sys.path]
            children[thread] = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        child, start = children[thread], time.monotonic()
        assert child.stdin and child.stdout
        try:
            pickle.dump((function, item, seconds), child.stdin)
            child.stdin.flush()
            result, error = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(children.pop(thread))
            late = time.monotonic() - start >= seconds
            return Lost(
                f"{LOST}: {f'took over {seconds} seconds' if late else 'its reader crashed'}"
            )
        if error:
            raise error
        return result

    pool = ThreadPoolExecutor(n_cores())
    try:
        yield from pool.map(call, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for child in list(children.values()):
            child.kill()
        pool.shutdown()
        for child in children.values():
            _end(child)


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    with contextlib.suppress(OSError), child:  # closes the pipes and waits
        pass


def serve() -> None:
    """Answer the parent's calls until it closes the pipe."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the pipe
    gc.set_threshold(100_000)  # parsers make many small objects, and few cycles
    calls = os.fdopen(0, "rb")
    while calls.peek(1):
        function, item, seconds = pickle.load(calls)
        # This watchdog is a thread in C, so it also ends a hang outside Python.
        faulthandler.dump_traceback_later(seconds, exit=True)
        reply: tuple[Any, Exception | None]
        try:
            reply = function(item), None
        except Exception as error:
            reply = None, error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()
