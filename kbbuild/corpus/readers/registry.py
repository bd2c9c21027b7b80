"""Choose a file's reader by its extension."""

import gzip
import zlib
from collections.abc import Callable
from pathlib import PurePosixPath

from kbbuild.corpus.readers.records import Record
from kbbuild.corpus.readers.text import read_conllu, read_json_lines, read_plain
from kbbuild.errors import BuildError

READERS: dict[str, Callable[[bytes, str], list[Record]]] = {
    ".conllu": read_conllu,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".text": read_plain,
    ".txt": read_plain,
}


def read_records(name: str, data: bytes, place: str) -> list[Record]:
    """Read the documents of one file. A file that gives none keeps a row that says why."""
    path = PurePosixPath(name.lower())
    if path.suffix == ".gz":
        try:
            return read_records(path.stem, gzip.decompress(data), place)
        except (OSError, EOFError, zlib.error) as error:
            raise BuildError(f"{place}: not a whole gzip file ({error}). Copy it again.") from None
    if path.suffix not in READERS:
        return [Record("", status="unknown format")]
    records = READERS[path.suffix](data, place) or [Record("")]
    return [r if r.text.strip() else r._replace(status="empty") for r in records]
