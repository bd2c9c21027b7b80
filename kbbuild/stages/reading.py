"""Read the corpus's files into records, and none whose content was read before."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from kbbuild.corpus.readers.records import Reading, Record
from kbbuild.corpus.readers.registry import extension, needs_isolation
from kbbuild.files import file_digest
from kbbuild.inputs.documents import Content, content_of, read_apart, read_file, read_shard
from kbbuild.inputs.listing import InputFile
from kbbuild.isolation import LOST
from kbbuild.parallel import n_cores, with_progress
from kbbuild.stages.context import StageRun

_RECORDS = pl.Schema(dict.fromkeys(["key", *Record._fields], pl.String) | {"year": pl.Int32})
_BATCH = 20_000  # records held as Python objects at a time
_SHARD, _SENT_BYTES = 8, 500 * 10**6  # files to a task on a cluster, and bytes sent at a time


def read_files(stage: StageRun, reading: Reading) -> tuple[pl.DataFrame, int]:
    """Give the records in the order of the files, each with its `file`, and how many were read.

    The cache goes by content, so a file that is moved or copied is not read again either.
    """
    files, cache = stage.listing("corpus"), stage.cache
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
        for key, records in _read_all(stage, new, reading):
            rows += [(key, *record) for record in records]
            if len(rows) > _BATCH:
                parts.append(pl.DataFrame(rows, _RECORDS, orient="row"))
                rows = []
    finally:  # what was read is kept, even if a later file stops the build
        found = pl.concat([*parts, pl.DataFrame(rows, _RECORDS, orient="row")])
        if cache and (new or len(found) < len(cached)):
            _store(cache, found)
    return listed.join(found, on="key", maintain_order="left_right").drop("key"), len(new)


def _cached(cache: Path | None) -> pl.DataFrame:
    """Read the cache, which is named after its hash so that any damage shows."""
    for path in sorted(cache.glob("[!.]*.parquet")) if cache else []:
        if file_digest(path) == path.stem:
            return pl.read_parquet(path, glob=False)
    return _RECORDS.to_frame()


def _store(cache: Path, records: pl.DataFrame) -> None:
    aside = cache / ".records"
    # A crash or a time-out may be the machine's fault, so that file is tried again.
    lasting = records.filter(~pl.col("status").str.starts_with(LOST))
    lasting.write_parquet(aside, compression="lz4", statistics=False)
    stored = aside.replace(cache / f"{file_digest(aside)}.parquet")
    for path in set(cache.glob("*.parquet")) - {stored}:
        path.unlink()


def _read_all(
    stage: StageRun, files: dict[str, InputFile], reading: Reading
) -> Iterator[tuple[str, list[Record]]]:
    apart = {key: (f.path, f.digest) for key, f in files.items() if needs_isolation(f.name)}
    plain = {key: (f.path, f.digest) for key, f in files.items() if key not in apart}
    if stage.params.execution.scheduler:
        results = _on_cluster(stage, list(apart.values()), reading)
    else:
        # With fewer PDFs than cores, each divides its pages among the cores that are left.
        cores = n_cores() // max(sum(".pdf" in key for key in apart), 1)
        results = read_apart(read_file, list(apart.values()), replace(reading, cores=cores))
    results = chain((read_file(file, reading) for file in plain.values()), results)
    return zip([*plain, *apart], with_progress(results, len(files), "Reading"), strict=True)


def _on_cluster(
    stage: StageRun, files: list[tuple[Path, str]], reading: Reading
) -> Iterator[list[Record]]:
    contents: list[Content] = []
    size = 0
    for count, file in enumerate(files, 1):
        contents.append(content_of(*file, reading))
        size += len(contents[-1][1] or b"")
        if size > _SENT_BYTES or count == len(files):
            shards = [contents[at : at + _SHARD] for at in range(0, len(contents), _SHARD)]
            for read in stage.map_shards(partial(read_shard, reading=reading), shards, label=None):
                yield from read
            contents, size = [], 0
