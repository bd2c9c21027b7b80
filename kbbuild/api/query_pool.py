"""Run queries side by side, each within limits of time, size and memory."""

import multiprocessing
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, LifoQueue
from threading import Lock
from typing import IO, Any

import psutil

from kbbuild.api.query_worker import Job, Source, work
from kbbuild.errors import BuildError
from kbbuild.store.index import index_path

_TICK = 0.1  # seconds between looks at a running query
_PATIENCE = 0.5  # seconds to wait for a busy worker before starting another


class StoppedError(BuildError):
    """A query that was stopped before it had an answer."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    rows: int = 1_000_000
    memory: int = 2**31  # bytes
    workers: int = 12


@dataclass(frozen=True)
class Result:
    file: IO[bytes]  # deleted when it is closed
    media_type: str
    n_rows: int


class QueryPool:
    """Worker processes over one export, which they follow from build to build."""

    def __init__(self, rdf: Path, limits: Limits) -> None:
        self.limits, self._rdf = limits, rdf
        self._index: Path | None = None
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._workers: set[_Worker] = set()
        self._hiring, self._opening = Lock(), Lock()

    def run(
        self,
        query: str,
        base_iri: str,
        table_type: str | None,
        graph_type: str | None,
        abandoned: Callable[[], bool] = bool,
    ) -> Result:
        """Give the whole answer, in the media type for its kind, or raise an error."""
        file = tempfile.NamedTemporaryFile(prefix="kbbuild-answer-")  # noqa: SIM115
        limits = self.limits
        job = Job(query, table_type, graph_type, Path(file.name), limits.rows, limits.seconds)
        self._index = index_path(self._rdf) or self._index
        worker = self._take()
        try:
            if worker.source != (source := Source(self._rdf, self._index, base_iri)):
                with self._opening:  # the first writes the index, and the others find it
                    worker.open(source)
            return Result(file, *worker.answer(job, limits.memory, abandoned))
        except BaseException:
            file.close()
            raise
        finally:
            self._release(worker)

    def close(self) -> None:
        """End every worker."""
        for worker in list(self._workers):
            worker.stop()

    def _take(self) -> "_Worker":
        deadline = time.monotonic() + self.limits.seconds + 2 * _PATIENCE
        while time.monotonic() < deadline:
            with suppress(Empty):
                worker = self._idle.get(timeout=_PATIENCE if self._workers else 0)
                if worker.process.is_alive():
                    return worker
                self._release(worker)
            with self._hiring:
                if len(self._workers) < self.limits.workers:
                    self._workers.add(worker := _Worker())
                    return worker
        raise StoppedError("query: the server is busy with other queries. Try again shortly.")

    def _release(self, worker: "_Worker") -> None:
        if worker.process.is_alive():
            self._idle.put(worker)
        else:
            self._workers.discard(worker)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self.source: Source | None = None

    def open(self, source: Source) -> None:
        self._pipe.send(source)
        self._reply()
        self.source = source
        self._usage = psutil.Process(self.process.pid)
        self._at_rest = self._usage.memory_info().rss

    def answer(self, job: Job, memory: int, abandoned: Callable[[], bool]) -> tuple[str, int]:
        self._pipe.send(job)
        deadline = time.monotonic() + job.seconds
        while not self._pipe.poll(_TICK):
            if time.monotonic() > deadline:
                reason = f"at the time limit of {job.seconds:g} seconds"
            elif self._usage.memory_info().rss > self._at_rest + memory:
                reason = f"at the memory limit of {memory >> 20:,} MiB"
            elif abandoned():
                reason = "since its client has gone"
            else:
                continue
            self.stop()
            raise StoppedError(
                f"query: stopped {reason}. Narrow it, and check that its patterns share variables."
            )
        return self._reply()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()

    def _reply(self) -> Any:
        try:
            reply = self._pipe.recv()
        except (EOFError, ConnectionError):
            self.stop()
            raise StoppedError(
                "query: the engine ended without an answer. If the query is deeply nested, "
                "simplify it; otherwise try again."
            ) from None
        if isinstance(reply, BuildError):
            raise reply
        return reply
