"""The processes that answer queries. The engine cannot be interrupted, but a process can.

One process loads the triples and forks the workers, which share its memory. In memory the engine
is several times as fast as on its disk index.
"""

import os
import signal
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

import pyoxigraph as ox

from kbbuild.api.results import answer_text
from kbbuild.api.sparql import run_query
from kbbuild.errors import BuildError
from kbbuild.namespaces import prefixes
from kbbuild.store.index import load_store

SHEET = "sheet"  # CSV in which no cell can run as a formula, as `kbbuild query` writes it
_MOST_BYTES = 2**30
_IN_MEMORY = 2**23
_GRACE = 5  # seconds after which a worker ends itself, should its server have died


class TooLargeError(BuildError):
    """An answer beyond the size limit."""


class NoFormatError(BuildError):
    """An answer of a kind for which the client takes no format."""


@dataclass(frozen=True)
class Job:
    query: str
    base_iri: str
    table_type: str | None  # the media type for SELECT and ASK
    graph_type: str | None  # for CONSTRUCT and DESCRIBE
    path: Path
    rows: int
    seconds: float


def hold(rdf: Path, pipe: Connection) -> None:
    """Load an export, then fork a worker for each connection that the pipe brings."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system clears ended workers away
    os.nice(5)  # pages stay quick beside a heavy query
    with suppress(EOFError, ConnectionError):
        try:
            store = load_store(rdf, None)
        except BuildError as error:
            pipe.send(error)
            return
        pipe.send(None)
        while True:
            with Connection(recv_handle(pipe)) as connection:
                if os.fork() == 0:
                    try:
                        pipe.close()
                        _work(store, connection)
                    finally:
                        os._exit(0)


def _work(store: ox.Store, pipe: Connection) -> None:
    pipe.send(os.getpid())
    while True:
        job = pipe.recv()
        signal.alarm(ceil(job.seconds) + _GRACE)
        try:
            pipe.send(_answer(store, job))
        except (BuildError, OSError) as error:
            pipe.send(error)
        except (RuntimeError, SyntaxError) as error:
            pipe.send(BuildError(f"query: {error}. Correct it and try again."))
        signal.alarm(0)


def _answer(store: ox.Store, job: Job) -> tuple[str, int]:
    """Write the answer to the job's file, and give its media type and its number of rows."""
    answer = run_query(store, job.query, job.base_iri)
    is_graph = isinstance(answer, ox.QueryTriples)
    if (media_type := job.graph_type if is_graph else job.table_type) is None:
        raise NoFormatError("graph" if is_graph else "table")
    # The engine streams without counting, so it first writes a format that has a line a row.
    with SpooledTemporaryFile(_IN_MEMORY) as lines, job.path.open("wb") as file:
        counter = _Counter(lines, job.rows, header=isinstance(answer, ox.QuerySolutions))
        counted = cast(IO[bytes], counter)
        if isinstance(answer, ox.QueryTriples):
            answer.serialize(counted, ox.RdfFormat.N_TRIPLES)
            lines.seek(0)
            triples = ox.parse(lines, ox.RdfFormat.N_TRIPLES, lenient=True)
            syntax = ox.RdfFormat.from_media_type(media_type)
            names = None if syntax == ox.RdfFormat.JSON_LD else prefixes(job.base_iri)
            ox.serialize(triples, file, syntax, prefixes=names)
        else:
            answer.serialize(counted, ox.QueryResultsFormat.TSV)
            lines.seek(0)
            table = ox.parse_query_results(lines, ox.QueryResultsFormat.TSV)
            if media_type == SHEET:
                file.write(answer_text(table, "csv", {}).encode())
            else:
                table.serialize(file, ox.QueryResultsFormat.from_media_type(media_type))
    return media_type, counter.n_rows


class _Counter:
    """A file that refuses to grow beyond the limits."""

    def __init__(self, file: IO[Any], most_rows: int, *, header: bool) -> None:
        self._file, self._most_rows, self.n_rows = file, most_rows, -header

    def write(self, data: bytes) -> int:
        self.n_rows += data.count(b"\n")
        if self.n_rows > self._most_rows or self._file.tell() > _MOST_BYTES:
            size = f"{self._most_rows:,} rows" if self.n_rows > self._most_rows else "1 GiB"
            raise TooLargeError(
                f"query: the answer is larger than the limit of {size}. Narrow the query, or "
                "page through it with ORDER BY, LIMIT and OFFSET."
            )
        return self._file.write(data)

    def flush(self) -> None:
        pass
