"""Run queries side by side, each within limits of time, size and memory."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock, Semaphore
from typing import IO, Any

import psutil

from kbbuild.api.query_worker import Job, hold
from kbbuild.errors import BuildError
from kbbuild.files import file_stamp

_TICK = 0.25  # seconds between looks at a running query


class StoppedError(BuildError):
    """A query that was stopped before it had an answer."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    rows: int = 1_000_000
    memory: int = 2**31  # bytes
    workers: int = 16


@dataclass(frozen=True)
class Result:
    file: IO[bytes]  # deleted when it is closed
    media_type: str
    n_rows: int


class QueryPool:
    """Worker processes over one export, which they follow from build to build."""

    def __init__(self, rdf: Path, limits: Limits) -> None:
        self.limits, self._rdf = limits, rdf
        self._holder: _Holder | None = None
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False
        self._lock, self._places = Lock(), Semaphore(limits.workers)

    def run(
        self,
        query: str,
        base_iri: str,
        table_type: str | None,
        graph_type: str | None,
        abandoned: Callable[[], bool] = bool,
    ) -> Result:
        """Give the whole answer, in the media type for its kind, or raise an error."""
        limits = self.limits
        with ExitStack() as on_failure, self._worker() as worker:
            file = on_failure.enter_context(NamedTemporaryFile(prefix="kbbuild-answer-"))
            path = Path(file.name)
            job = Job(query, base_iri, table_type, graph_type, path, limits.rows, limits.seconds)
            result = Result(file, *worker.answer(job, limits.memory, abandoned))
            on_failure.pop_all()
            return result

    def close(self) -> None:
        """End every process."""
        with self._lock:
            self._closed = True
            self._retire()
            for worker in self._busy:
                worker.kill()

    @contextmanager
    def _worker(self) -> Iterator["_Worker"]:
        if not self._places.acquire(timeout=2 * self.limits.seconds):
            raise StoppedError("query: the server is busy with other queries. Try again shortly.")
        with ExitStack() as stack:
            stack.callback(self._places.release)
            with self._lock:
                holder = self._current()
                self._idle = [worker for worker in self._idle if worker.is_ready()]
                worker = self._idle.pop() if self._idle else holder.fork()
                self._busy.add(worker)
            stack.callback(self._put_back, worker, holder)
            yield worker

    def _put_back(self, worker: "_Worker", holder: "_Holder") -> None:
        with self._lock:
            self._busy.remove(worker)
            if holder is self._holder and worker.is_ready():
                self._idle.append(worker)
            else:
                worker.close()

    def _current(self) -> "_Holder":
        """Give the holder of the latest export; of the last one, if that has been deleted."""
        if self._closed:
            raise StoppedError("query: the server is stopping.")
        holder, stamp = self._holder, file_stamp(self._rdf)
        if holder is None or not holder.process.is_alive() or stamp not in (None, holder.stamp):
            holder = _Holder(self._rdf, stamp)
            self._retire()
            self._holder = holder
        return holder

    def _retire(self) -> None:
        while self._idle:
            self._idle.pop().close()
        if self._holder:
            self._holder.process.kill()
            self._holder.process.join()
            self._holder = None


class _Holder:
    def __init__(self, rdf: Path, stamp: str | None) -> None:
        context = multiprocessing.get_context("spawn")  # a process with threads must not fork
        self.stamp = stamp
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=hold, args=(rdf, theirs), daemon=True)
        with theirs:
            self.process.start()
        _reply(self._pipe)

    def fork(self) -> "_Worker":
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            send_handle(self._pipe, theirs.fileno(), self.process.pid)
        return _Worker(ours)


class _Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self.process = pipe, psutil.Process(_reply(pipe))
        self._at_rest, self._spent = self._memory(), False

    def is_ready(self) -> bool:
        # An idle worker's pipe has something to read only if the worker has ended.
        return not self._spent and not self._pipe.poll()

    def answer(self, job: Job, memory: int, abandoned: Callable[[], bool]) -> tuple[str, int]:
        with suppress(ConnectionError):  # it has just been killed, which `_reply` words
            self._pipe.send(job)
        started = time.monotonic()
        while not self._pipe.poll(_TICK):
            self._spent = True  # a long query may leave it holding much memory
            if time.monotonic() - started > job.seconds:
                reason = f"at the time limit of {job.seconds:g} seconds"
            elif self._memory() > self._at_rest + memory:
                reason = f"at the memory limit of {memory >> 20:,} MiB"
            elif abandoned():
                reason = "since its client has gone"
            else:
                continue
            raise StoppedError(
                f"query: stopped {reason}. Narrow it, and check that its patterns share variables."
            )
        return _reply(self._pipe)

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()

    def close(self) -> None:
        self.kill()
        self._pipe.close()

    def _memory(self) -> int:
        try:
            return self.process.memory_info().rss
        except psutil.NoSuchProcess:
            return 0


def _reply(pipe: Connection) -> Any:
    try:
        reply = pipe.recv()
    except (EOFError, ConnectionError):
        raise StoppedError(
            "query: the engine ended without an answer. Try again, or simplify the query."
        ) from None
    if isinstance(reply, Exception):
        raise reply
    return reply
