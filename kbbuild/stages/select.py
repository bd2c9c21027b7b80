"""Choose the terms."""

import polars as pl

from kbbuild.relations.headwords import headwords
from kbbuild.stages.context import StageRun
from kbbuild.terms.languages import profile_of
from kbbuild.terms.selection.cutoff import rank_and_select
from kbbuild.terms.selection.decisions import apply_decisions
from kbbuild.terms.selection.mentions import entity_of_terms, term_mentions
from kbbuild.terms.selection.regrouping import TermTables
from kbbuild.terms.settings import SelectionSettings


def run(stage: StageRun) -> None:
    candidates, scores = stage.read("extract/candidates"), stage.read("score/scores")
    scores = scores.select("term_id", pl.exclude(candidates.columns))
    scored = candidates.join(scores, on="term_id", how="left", maintain_order="left")
    forms = stage.read("extract/forms")
    tables = TermTables(scored, forms, stage.read("extract/occurrences"))
    tables = apply_decisions(tables, stage.decisions(), stage.language, stage.corpus)

    n_tokens = int(stage.read("annotate/documents")["n_tokens"].sum())
    settings = stage.settings(SelectionSettings)
    defined = headwords(stage.read("annotate/sentences"), tables.forms, stage.language).to_list()
    terms = rank_and_select(tables.terms, settings, n_tokens, stage.released_keys(), defined)
    named = stage.read("names/entity_mentions")
    terms = terms.with_columns(entity_id=entity_of_terms(terms, tables.occurrences, named))
    head_first = profile_of(stage.language).head_first

    stage.write("terms", terms)
    stage.write("term_forms", tables.forms.drop("form_id", "preference"))
    stage.write(
        "term_mentions", term_mentions(terms, tables.occurrences, named, head_first=head_first)
    )
    stage.metric("selected", len(terms.filter("selected")))
    if len(terms) and not terms["selected"].any():
        stage.note(
            f"none of the {len(terms):,} candidates is selected: each is general language, a "
            "fragment, rejected, or cut off by terms.max_terms or terms.min_score."
        )
