"""Annotate the passages shard by shard, reusing the shards of earlier builds."""

import contextlib
import io
from collections.abc import Callable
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
from kbbuild.parallel import parallel_map, with_progress
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    settings, language = stage.settings(AnnotationSettings), stage.language
    documents, passages = stage.read("ingest/documents"), stage.read("ingest/passages")
    names = documents["document_id"]
    spacy = SpacyAnnotator(settings.spacy_model, language) if settings.spacy_model else None
    annotate = spacy.annotate if spacy else partial(annotate_texts, language=language)

    def annotate_batch(batch: pl.DataFrame) -> Corpus:
        if batch["format"][0] == "conllu":
            return read_conllu(batch["text"], language, names.gather(batch["document"]).to_list())
        return annotate(batch["text"])

    def cached_batch(batch: pl.DataFrame) -> Corpus:
        path = stage.cache / batch["key"][0] if stage.cache else None
        part = _cached(path, language, partial(annotate_batch, batch))
        # A part numbers its own passages, so it stays valid when other documents come and go.
        return replace(part, sentence_document=batch["passage"].to_numpy()[part.sentence_document])

    batches = _batches(passages.with_row_index("passage"), spacy.version if spacy else "")
    if spacy:
        parts = list(with_progress(map(cached_batch, batches), len(batches), "Annotating"))
    else:
        parts = parallel_map(cached_batch, batches, label="Annotating")
    corpus = merge(language, parts)
    del parts
    places = passages.select("document", "page")[corpus.sentence_document]
    corpus = replace(corpus, sentence_document=places["document"].to_numpy())
    if stage.cache:
        used = {batch["key"][0] for batch in batches}
        for path in stage.cache.glob("*.shard"):
            if path.name not in used:
                path.unlink(missing_ok=True)

    if settings.check_language:
        for note in check_language(corpus, names):
            stage.note(note)
    if not len(corpus):
        stage.note("there are no sentences: the documents hold only blanks or comments.")
    for name, table in corpus.tables().items():
        stage.write(name, table.with_columns(places["page"]) if name == "sentences" else table)
    n_tokens = np.bincount(corpus.document, minlength=len(documents)).astype(np.uint32)
    stage.write("documents", documents.with_columns(n_tokens=pl.Series(n_tokens)))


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


def _cached(path: Path | None, language: str, compute: Callable[[], Corpus]) -> Corpus:
    """Keep a corpus as one Arrow row of tables, after a hash that reveals any damage."""
    if path is None:
        return compute()
    with contextlib.suppress(OSError):
        expected, _, data = path.read_bytes().partition(b"\n")
        if digest(data).encode() == expected:
            row = pl.read_ipc(io.BytesIO(data))
            return Corpus.from_tables(language, lambda name: row[name][0].struct.unnest())
    corpus = compute()
    row = pl.DataFrame({name: t.to_struct().implode() for name, t in corpus.tables().items()})
    data = row.write_ipc(None, compression="lz4").getvalue()
    with replacing(path) as aside:
        aside.write_bytes(digest(data).encode() + b"\n" + data)
    return corpus
