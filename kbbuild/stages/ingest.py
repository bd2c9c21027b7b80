"""Read the corpus into documents and passages of clean text."""

import polars as pl

from kbbuild.corpus.cleaning.repeats import BOILERPLATE, counted_once
from kbbuild.corpus.cleaning.texts import cleaned
from kbbuild.corpus.readers.passages import passages
from kbbuild.corpus.readers.records import EMPTY, READ, Reading
from kbbuild.corpus.readers.settings import ReadingSettings
from kbbuild.errors import BuildError
from kbbuild.files import digest
from kbbuild.stages.context import StageRun
from kbbuild.stages.reading import read_files
from kbbuild.stages.set_aside import failures, notes, refuse_losses


def run(stage: StageRun) -> None:
    settings, files = stage.settings(ReadingSettings), stage.listing("corpus")
    reading = Reading(
        language=stage.language,
        text_columns=settings.text_columns,
        max_bytes=settings.max_megabytes * 10**6,
        max_seconds=settings.max_seconds,
    )
    documents, n_read = read_files(stage, reading)
    if stage.cache:
        stage.say(f"ingest: read {n_read} of {len(files)} files")
    failed = failures(documents)
    refuse_losses(failed, stage.exports and stage.exports.parent, strict=settings.strict)

    documents = _cleaned(_named(documents), stage.language, settings)
    boilerplate = BOILERPLATE.to_frame()
    if settings.deduplicate:
        documents, boilerplate = counted_once(documents, settings)
    for note in notes(documents, failed):
        stage.note(note)
    if len(boilerplate):
        stage.note(
            f"counted {len(boilerplate):,} passages of boilerplate once, such as "
            f"“{boilerplate['text'][0][:80]}…”."
        )
    if READ not in documents["status"]:
        raise BuildError(
            f"The corpus holds no text ({len(files)} files found). Put documents in it "
            "(data/corpus in a workspace): text, PDF, DOCX, HTML, XML, Markdown, tables, RIS, TMX "
            "or JSON Lines, packed or not."
        )
    stage.write(
        "documents", documents.select("document_id", "title", "year", "source", "status", "digest")
    )
    stage.write("boilerplate", boilerplate)
    stage.write("passages", passages(documents))


def _named(documents: pl.DataFrame) -> pl.DataFrame:
    path = pl.concat_str("file", "member", separator="/", ignore_nulls=True)
    documents = documents.with_columns(
        document_id=pl.concat_str(path, "id", separator="#", ignore_nulls=True)
    )
    if len(twice := documents.filter(pl.col("document_id").is_duplicated())):
        raise BuildError(
            f"{twice['file'][0]}: two records have the id `{twice['id'][0]}`. Give each its own."
        )
    return documents


def _cleaned(documents: pl.DataFrame, language: str, settings: ReadingSettings) -> pl.DataFrame:
    """Clean titles and texts, and hash each text. Text that is annotated already stays as it is."""
    raw = documents.select(pl.when(pl.col("format") != "conllu").then("text")).to_series()
    text = cleaned(raw, language, drop_references=settings.drop_references)
    title = cleaned(documents["title"], language, drop_references=False)
    documents = documents.with_columns(title, text=text.fill_null(documents["text"]))
    is_emptied = (pl.col("status") == READ) & ~pl.col("text").str.contains(r"\S")
    digests = [digest(data)[:16] for data in documents["text"].cast(pl.Binary)]
    return documents.with_columns(
        status=pl.when(is_emptied)
        .then(pl.lit(f"{EMPTY}: only references or markup"))
        .otherwise("status"),
        digest=pl.Series(digests, dtype=pl.String),
    )
