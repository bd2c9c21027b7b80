"""Annotate the passages that no earlier build has, shard by shard."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from kbbuild.corpus.annotation import annotate_texts
from kbbuild.corpus.assembly import merge, rearranged
from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.conllu import read_conllu
from kbbuild.corpus.language_check import check_language
from kbbuild.corpus.settings import AnnotationSettings
from kbbuild.corpus.spacy_model import SpacyAnnotator
from kbbuild.files import digest
from kbbuild.parallel import with_progress
from kbbuild.stages.context import StageRun
from kbbuild.stages.shard_cache import Shard, read_shards, write_shard

# The annotator pays once a shard for each distinct word, so small shards are slow.
SHARD_BYTES = 3_000_000


def run(stage: StageRun) -> None:
    settings = stage.settings(AnnotationSettings)
    documents, passages = stage.read("ingest/documents"), stage.read("ingest/passages")
    names = documents["document_id"]
    corpus = _annotated(stage, passages.with_columns(name=names.gather(passages["document"])))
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


def _annotated(stage: StageRun, passages: pl.DataFrame) -> Corpus:
    """Give a corpus in which every passage is a document."""
    language, model = stage.language, stage.settings(AnnotationSettings).spacy_model
    spacy = SpacyAnnotator(model, language) if model else None
    version = spacy.version if spacy else ""
    contents = passages.select("format", "text").iter_rows()
    keys = [digest(f"{version} {kind} {text}".encode()) for kind, text in contents]
    shards = read_shards(stage.cache, set(keys), language) if stage.cache else []
    cached = pl.Series([key for shard in shards for key in shard.keys], dtype=pl.String)
    new = passages.with_columns(key=pl.Series(keys, dtype=pl.String)).filter(
        pl.col("key").is_first_distinct(), ~pl.col("key").is_in(cached.implode())
    )
    for shard in _new_shards(stage, new, spacy):
        shards.append(shard)
        if stage.cache:
            write_shard(stage.cache, shard)

    parts, stored = [], list[str]()
    for shard in shards:
        numbers = shard.corpus.sentence_document + np.uint32(len(stored))
        parts.append(replace(shard.corpus, sentence_document=numbers))
        stored += shard.keys
    pool = merge(language, parts)
    del parts, shards
    row = {key: at for at, key in enumerate(stored)}
    return pool if keys == stored else rearranged(pool, np.array([row[key] for key in keys]))


def _new_shards(
    stage: StageRun, passages: pl.DataFrame, spacy: SpacyAnnotator | None
) -> Iterator[Shard]:
    is_tagged = pl.col("format") == "conllu"
    for batch in _batches(passages.filter(is_tagged)):
        corpus = read_conllu(batch["text"], stage.language, batch["name"].to_list())
        yield Shard(batch["key"].to_list(), corpus)
    batches = _batches(passages.filter(~is_tagged))
    texts = [batch["text"] for batch in batches]
    if spacy:
        results = with_progress(map(spacy.annotate, texts), len(texts), "Annotating")
    else:
        annotate = partial(annotate_texts, language=stage.language)
        results = stage.map_shards(annotate, texts, label="Annotating")
    for batch, corpus in zip(batches, results, strict=True):
        yield Shard(batch["key"].to_list(), corpus)


def _batches(passages: pl.DataFrame) -> list[pl.DataFrame]:
    size = pl.col("text").str.len_bytes().cast(pl.Int64)
    return passages.with_columns(batch=(size.cum_sum() - size) // SHARD_BYTES).partition_by("batch")
