"""Read the corpus's files into records, and none whose content was read before."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from kbbuild.corpus.readers.records import Reading, Record
from kbbuild.corpus.readers.registry import extension, needs_isolation
from kbbuild.files import replacing
from kbbuild.inputs.documents import read_file
from kbbuild.inputs.listing import InputFile
from kbbuild.isolation import LOST, Lost, isolated_map
from kbbuild.parallel import n_cores, with_progress

_RECORDS = pl.Schema(dict.fromkeys(["key", *Record._fields], pl.String) | {"year": pl.Int32})
_BATCH = 20_000  # records held as Python objects at a time


def read_files(
    files: Sequence[InputFile], reading: Reading, cache: Path | None
) -> tuple[pl.DataFrame, int]:
    """Give the records in the order of the files, each with its `file`, and how many were read.

    The cache goes by content, so a file that is moved or copied is not read again either.
    """
    keys = [file.digest + extension(file.name) for file in files]
    listed = pl.DataFrame(
        {"file": [file.name for file in files], "key": keys},
        dict.fromkeys(["file", "key"], pl.String),
    )
    cached = _cached(cache)
    parts = [cached.join(listed, on="key", how="semi", maintain_order="left")]
    known = set(parts[0]["key"])
    new = {key: file for key, file in zip(keys, files, strict=True) if key not in known}
    rows: list[tuple[object, ...]] = []
    try:
        for key, records in _read_all(new, reading):
            rows += [(key, *record) for record in records]
            if len(rows) > _BATCH:
                parts.append(pl.DataFrame(rows, _RECORDS, orient="row"))
                rows = []
    finally:  # what was read is kept, even if a later file stops the build
        found = pl.concat([*parts, pl.DataFrame(rows, _RECORDS, orient="row")])
        if cache and (new or len(found) < len(cached)):
            with replacing(cache) as aside:
                lasting = found.filter(~pl.col("status").str.starts_with(LOST))
                lasting.write_parquet(aside, compression="lz4", statistics=False)
    return listed.join(found, on="key", maintain_order="left_right").drop("key"), len(new)


def _cached(cache: Path | None) -> pl.DataFrame:
    if cache:
        with contextlib.suppress(OSError, pl.exceptions.PolarsError):
            return pl.read_parquet(cache, glob=False)
    return _RECORDS.to_frame()


def _read_all(files: dict[str, InputFile], reading: Reading) -> Iterator[tuple[str, list[Record]]]:
    apart = {key: file for key, file in files.items() if needs_isolation(file.name)}
    plain = {key: file for key, file in files.items() if key not in apart}
    # With fewer files than cores, each divides its own pages among those that are left.
    n_pdfs = sum(".pdf" in key for key in apart)
    read = partial(read_file, reading=replace(reading, cores=n_cores() // max(n_pdfs, 1)))
    results = chain(
        (read((file.path, file.digest)) for file in plain.values()),
        isolated_map(
            read, [(file.path, file.digest) for file in apart.values()], seconds=reading.max_seconds
        ),
    )
    for key, result in zip(
        [*plain, *apart], with_progress(results, len(files), "Reading"), strict=True
    ):
        yield key, [Record("", status=result.status)] if isinstance(result, Lost) else result
