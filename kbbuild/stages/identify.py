"""Make concepts and give them lasting identifiers."""

import polars as pl

from kbbuild.alignment.settings import VocabularySettings
from kbbuild.concepts.aligned import Alignment
from kbbuild.concepts.assembly import Selection, make_concepts
from kbbuild.concepts.named import Names
from kbbuild.curation.settings import CurationSettings
from kbbuild.errors import BuildError, choose_from
from kbbuild.inputs.vocabulary import is_vocabulary, read_vocabulary
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    selection = Selection(
        stage.read("select/terms"),
        stage.read("select/term_forms"),
        stage.read("select/term_mentions"),
        stage.read("senses/senses"),
        stage.read("senses/mention_senses"),
    )
    names = Names(
        stage.read("names/entities"),
        stage.read("names/entity_forms"),
        stage.read("names/entity_mentions"),
    )
    tables = make_concepts(
        selection,
        names,
        stage.corpus(),
        decisions=stage.curation(),
        released=stage.released(),
        alignment=_alignment(stage),
        only_approved=stage.settings(CurationSettings).only_approved,
    )
    for name, table in tables.items():
        stage.write(name, table)
    doubtful = tables["matches"].filter(match="doubtful")
    stage.suggest(
        doubtful.select(
            kind=pl.lit("match"),
            subject=tables["concepts"]["label"].gather(doubtful["concept_id"]),
            value="iri",
            score="support",
            reason=pl.format(
                "{} has `{}`, but the contexts do not settle it", "vocabulary", "label"
            ),
        )
    )
    if len(unused := tables["unused_decisions"]):
        lines = "; ".join(f"line {line}: {reason}" for line, reason in unused.head(10).iter_rows())
        stage.note(
            f"{len(unused)} of the curator's decisions have no effect now, and are kept ({lines}). "
            "The table `decisions` lists them all."
        )


def _alignment(stage: StageRun) -> Alignment:
    files = [file for file in stage.listing("vocabularies") if is_vocabulary(file.path)]
    names, base = [file.name for file in files], stage.settings(VocabularySettings).base
    if base is not None and (base := base.removeprefix("data/vocabularies/")) not in names:
        remedy = choose_from(base, names) if names else "Put the file there."
        raise BuildError(
            f"params.yaml: `vocabularies.base` is `{base}`, which data/vocabularies lacks. {remedy}"
        )
    return Alignment(
        {file.name: read_vocabulary(file.path) for file in files}, base, stage.language
    )
