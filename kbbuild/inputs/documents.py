"""Read one file of documents. Child processes import this, so it stays light."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kbbuild.corpus.readers.records import Reading, Record
from kbbuild.corpus.readers.registry import is_readable, read_records
from kbbuild.errors import BuildError
from kbbuild.files import digest, read_bytes, shown, unreadable
from kbbuild.isolation import Lost, isolated_map

Content = tuple[str, bytes | None]  # a file as messages name it, and its bytes unless too large


def read_file(listed: tuple[Path, str | None], reading: Reading) -> list[Record]:
    """Read a file, given with the hash that its content must still have, if any."""
    return read_content(content_of(*listed, reading), reading)


def content_of(path: Path, expected: str | None, reading: Reading) -> Content:
    """Load a file, unless its name or size shows that it will be set aside."""
    if not is_readable(path.name):
        return shown(path), b""
    try:
        if path.stat().st_size > reading.max_bytes:
            return shown(path), None
    except OSError as error:
        raise unreadable(path, error) from None
    data = read_bytes(path)
    if expected and digest(data) != expected:
        raise BuildError(f"{shown(path)}: changed during the build. Build again.")
    return shown(path), data


def read_content(content: Content, reading: Reading) -> list[Record]:
    place, data = content
    if data is None:
        remedy = "split it, or raise `corpus.max_megabytes`"
        return [Record("", status=f"too large: over {reading.max_bytes // 10**6} MB; {remedy}")]
    return read_records(place, data, replace(reading, place=place))


def read_apart(
    read: Callable[..., list[Record]], items: Sequence[object], reading: Reading
) -> Iterator[list[Record]]:
    """Read in child processes, so that a file that crashes or hangs its parser is set aside."""
    for found in isolated_map(partial(read, reading=reading), items, seconds=reading.max_seconds):
        yield [Record("", status=found.status)] if isinstance(found, Lost) else found


def read_shard(contents: Sequence[Content], reading: Reading) -> list[list[Record]]:
    """Read files that were sent to a worker of a cluster."""
    return list(read_apart(read_content, contents, reading))
