"""Keep annotated shards between builds."""

import io
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.files import digest, replacing


class Shard(NamedTuple):
    keys: list[str]  # the content hash of each passage
    corpus: Corpus  # in which each passage is a document


def read_shards(folder: Path, wanted: set[str], language: str) -> list[Shard]:
    """Give the shards that are whole and at least half wanted, and delete the others."""
    shards = []
    for path in sorted(folder.glob("*.shard")):
        if digest(data := path.read_bytes()) == path.stem:
            tables = {c.name: c[0].struct.unnest() for c in pl.read_ipc(io.BytesIO(data))}
            keys = tables["passages"]["key"].to_list()
            if 2 * len(wanted.intersection(keys)) >= len(keys):
                shards.append(Shard(keys, Corpus.from_tables(language, tables.__getitem__)))
                continue
        path.unlink()
    return shards


def write_shard(folder: Path, shard: Shard) -> None:
    """Keep a shard as one Arrow row of tables, named after its hash so that any damage shows."""
    tables = shard.corpus.tables() | {"passages": pl.DataFrame({"key": shard.keys})}
    row = pl.DataFrame({name: table.to_struct().implode() for name, table in tables.items()})
    data = row.write_ipc(None, compression="lz4").getvalue()
    with replacing(folder / f"{digest(data)}.shard") as aside:
        aside.write_bytes(data)
