"""Read the corpus into documents and passages."""

import contextlib
from pathlib import Path

import polars as pl

from kbbuild.corpus.readers.passages import passages
from kbbuild.corpus.readers.records import Record
from kbbuild.corpus.readers.registry import READERS, read_records
from kbbuild.errors import BuildError
from kbbuild.files import digest, read_bytes, replacing, shown
from kbbuild.inputs.listing import InputFile
from kbbuild.parallel import with_progress
from kbbuild.stages.context import StageRun

_RECORDS = dict.fromkeys(["file", "digest", *Record._fields], pl.String) | {"year": pl.Int32}


def run(stage: StageRun) -> None:
    files = stage.listing("corpus")
    cache = stage.cache / "records.parquet" if stage.cache else None
    listed = pl.DataFrame(
        [(file.name, file.digest) for file in files],
        {"file": pl.String, "digest": pl.String},
        orient="row",
    )
    kept = _cached(cache).join(listed, on=["file", "digest"], how="semi", maintain_order="left")
    known = set(kept["file"])
    new = [file for file in files if file.name not in known]
    rows = [row for file in with_progress(new, len(new), "Reading") for row in _read(file)]
    records = pl.concat([kept, pl.DataFrame(rows, _RECORDS, orient="row")])
    records = records.sort("file", maintain_order=True)
    if cache:
        with replacing(cache) as aside:
            records.write_parquet(aside, compression="lz4")
        stage.say(f"ingest: read {len(new)} of {len(files)} files")

    name = pl.concat_str("file", "id", separator="#", ignore_nulls=True)
    documents = records.with_columns(document_id=name)
    if len(twice := documents.filter(pl.col("document_id").is_duplicated())):
        raise BuildError(
            f"{twice['file'][0]}: two records have the id `{twice['id'][0]}`. Give each its own."
        )
    for (status,), aside_rows in documents.group_by("status", maintain_order=True):
        if status != "read":
            names = ", ".join(aside_rows["document_id"].head(5))
            stage.note(f"set aside {len(aside_rows)} ({status}), such as {names}.")
    if "read" not in documents["status"]:
        raise BuildError(
            f"The corpus holds no text ({len(files)} files found). Put documents in it "
            f"(data/corpus in a workspace): {', '.join(READERS)}, gzipped or not."
        )
    digests = pl.Series([digest(text.encode())[:16] for text in documents["text"]], dtype=pl.String)
    stage.write(
        "documents",
        documents.select("document_id", "title", "year", "source", "status", digest=digests),
    )
    stage.write("boilerplate", pl.DataFrame(schema={"text": pl.String, "n_documents": pl.UInt32}))
    stage.write("passages", passages(documents))


def _cached(cache: Path | None) -> pl.DataFrame:
    if cache:
        with contextlib.suppress(OSError, pl.exceptions.PolarsError):
            return pl.read_parquet(cache, glob=False)
    return pl.DataFrame(schema=_RECORDS)


def _read(file: InputFile) -> list[tuple[str | None, ...]]:
    data = read_bytes(file.path)
    # The hash of what was really read, so that an edit during the build cannot spoil the cache.
    read = digest(data)
    return [(file.name, read, *r) for r in read_records(file.name, data, shown(file.path))]
