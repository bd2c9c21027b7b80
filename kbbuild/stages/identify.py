"""Make concepts and give them lasting identifiers."""

from kbbuild.concepts.assembly import Selection, make_concepts
from kbbuild.concepts.named import Names
from kbbuild.curation.settings import CurationSettings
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
        only_approved=stage.settings(CurationSettings).only_approved,
    )
    for name, table in tables.items():
        stage.write(name, table)
    if len(unused := tables["unused_decisions"]):
        lines = "; ".join(f"line {line}: {reason}" for line, reason in unused.head(10).iter_rows())
        stage.note(
            f"{len(unused)} of the curator's decisions have no effect now, and are kept ({lines}). "
            "The table `decisions` lists them all."
        )
