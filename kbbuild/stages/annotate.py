"""Annotate the passages shard by shard, reusing the shards of earlier builds."""

import io
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.corpus.annotation import annotate_texts
from kbbuild.corpus.assembly import merge
from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.conllu import read_conllu
from kbbuild.corpus.language_check import check_language
from kbbuild.corpus.readers.passages import SHARD_CHARS
from kbbuild.corpus.settings import AnnotationSettings
from kbbuild.corpus.spacy_model import SpacyAnnotator
from kbbuild.files import digest, replacing
from kbbuild.parallel import with_progress
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    settings, language = stage.settings(AnnotationSettings), stage.language
    documents, passages = stage.read("ingest/documents"), stage.read("ingest/passages")
    names = documents["document_id"]
    corpus = merge(language, _annotate(stage, passages.with_row_index("passage"), names))
    places = passages.select("document", "page")[corpus.sentence_document]
    corpus = replace(corpus, sentence_document=places["document"].to_numpy())

    if settings.check_language:
        for note in check_language(corpus, names):
            stage.note(note)
    if not len(corpus):
        stage.note("there are no sentences: the documents hold only blanks or comments.")
    for name, table in corpus.tables().items():
        stage.write(name, table.with_columns(places["page"]) if name == "sentences" else table)
    n_tokens = np.bincount(corpus.document, minlength=len(documents)).astype(np.uint32)
    stage.write("documents", documents.with_columns(n_tokens=pl.Series(n_tokens)))


def _annotate(stage: StageRun, passages: pl.DataFrame, names: pl.Series) -> list[Corpus]:
    """Give a corpus for each batch, in which every passage is a document."""
    language, model = stage.language, stage.settings(AnnotationSettings).spacy_model
    spacy = SpacyAnnotator(model, language) if model else None
    batches = _batches(passages, spacy.version if spacy else "")
    distinct = {batch["key"][0]: batch for batch in batches}
    parts = _read_cache(stage.cache, set(distinct), language) if stage.cache else {}
    new = {key: batch for key, batch in distinct.items() if key not in parts}

    def keep(key: str, part: Corpus) -> None:
        parts[key] = part
        if stage.cache:
            _write_part(stage.cache / key, part)

    plain = {key: batch["text"] for key, batch in new.items() if batch["format"][0] != "conllu"}
    for key, batch in new.items():
        if key not in plain:
            places = names.gather(batch["document"]).to_list()
            keep(key, read_conllu(batch["text"], language, places))
    texts = list(plain.values())
    if spacy:
        results = with_progress(map(spacy.annotate, texts), len(texts), "Annotating")
    else:
        annotate = partial(annotate_texts, language=language)
        results = stage.map_shards(annotate, texts, label="Annotating")
    for key, part in zip(plain, results, strict=True):
        keep(key, part)

    # A part numbers its own passages, so it stays valid when other documents come and go.
    return [
        replace(part, sentence_document=batch["passage"].to_numpy()[part.sentence_document])
        for batch in batches
        for part in [parts[batch["key"][0]]]
    ]


def _batches(passages: pl.DataFrame, version: str) -> list[pl.DataFrame]:
    """Split passages by shard and format, and give each batch a key that fixes its content."""
    size = pl.col("text").str.len_bytes().cast(pl.Int64)
    # Equal shards have one name, so a run of one name is cut again to bound the memory used.
    placed = passages.with_columns(run=pl.col("shard").rle_id()).with_columns(
        row=pl.int_range(pl.len()).over("run"),
        part=((size.cum_sum() - size) // (2 * SHARD_CHARS)).over("run"),
    )
    lengths = placed.select(pl.struct("run", "part", "format").rle().struct.field("len"))["len"]
    batches = []
    for end, length in zip(lengths.cum_sum(), lengths, strict=True):
        batch = placed.slice(end - length, length)
        key = digest(f"{batch['shard'][0]} {batch['row'][0]} {length} {version}".encode())
        batches.append(batch.with_columns(key=pl.lit(f"{key}.shard")))
    return batches


def _read_cache(folder: Path, keys: set[str], language: str) -> dict[str, Corpus]:
    """Give the wanted parts that are whole, and delete the others."""
    parts = {}
    for path in folder.glob("*.shard"):
        stored = path.read_bytes() if path.name in keys else b""
        expected, _, data = stored.partition(b"\n")
        if digest(data).encode() == expected:
            row = pl.read_ipc(io.BytesIO(data))
            tables = {column.name: column[0].struct.unnest() for column in row}
            parts[path.name] = Corpus.from_tables(language, tables.__getitem__)
        else:
            path.unlink()
    return parts


def _write_part(path: Path, part: Corpus) -> None:
    """Keep a corpus as one Arrow row of tables, after a hash that reveals any damage."""
    row = pl.DataFrame({name: t.to_struct().implode() for name, t in part.tables().items()})
    data = row.write_ipc(None, compression="lz4").getvalue()
    with replacing(path) as aside:
        aside.write_bytes(digest(data).encode() + b"\n" + data)
