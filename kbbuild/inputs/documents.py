"""Read one file of documents. Child processes import this, so it stays light."""

from dataclasses import replace
from pathlib import Path

from kbbuild.corpus.readers.records import Reading, Record
from kbbuild.corpus.readers.registry import is_readable, read_records
from kbbuild.errors import BuildError
from kbbuild.files import digest, read_bytes, shown, unreadable


def read_file(listed: tuple[Path, str | None], reading: Reading) -> list[Record]:
    """Read a file, given with the hash that its content must still have, if any."""
    path, expected = listed
    if not is_readable(path.name):
        return read_records(path.name, b"", reading)
    try:
        size = path.stat().st_size
    except OSError as error:
        raise unreadable(path, error) from None
    if size > reading.max_bytes:
        limit = reading.max_bytes // 10**6
        return [
            Record(
                "", status=f"too large: over {limit} MB; split it, or raise `corpus.max_megabytes`"
            )
        ]
    data = read_bytes(path)
    if expected and digest(data) != expected:
        raise BuildError(f"{shown(path)}: changed during the build. Build again.")
    return read_records(path.name, data, replace(reading, place=shown(path)))
