"""A process that answers queries. The engine cannot be interrupted, but its process can."""

import faulthandler
import os
import signal
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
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
class Source:
    rdf: Path
    index: Path | None
    base_iri: str


@dataclass(frozen=True)
class Job:
    query: str
    table_type: str | None  # the media type for SELECT and ASK
    graph_type: str | None  # for CONSTRUCT and DESCRIBE
    path: Path
    rows: int
    seconds: float


def work(pipe: Connection) -> None:
    """Open each `Source` and answer each `Job`, until the other end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)  # pages stay quick beside a heavy query
    with suppress(EOFError, BrokenPipeError):
        while True:
            message = pipe.recv()
            try:
                if isinstance(message, Source):
                    source, store = message, load_store(message.rdf, message.index)
                    pipe.send(None)
                else:
                    faulthandler.dump_traceback_later(message.seconds + _GRACE, exit=True)
                    pipe.send(_answer(store, source, message))
            except BuildError as error:
                pipe.send(error)
            except RuntimeError as error:
                pipe.send(BuildError(f"query: {error}. Correct it and try again."))
            faulthandler.cancel_dump_traceback_later()


def _answer(store: ox.Store, source: Source, job: Job) -> tuple[str, int]:
    """Write the answer to the job's file, and give its media type and its number of rows."""
    answer = run_query(store, job.query, source.base_iri)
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
            names = None if syntax == ox.RdfFormat.JSON_LD else prefixes(source.base_iri)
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
