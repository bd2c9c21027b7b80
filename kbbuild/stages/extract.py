"""Find candidate terms and gather their variants."""

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.stages.context import StageRun
from kbbuild.terms.candidates.extraction import extract
from kbbuild.terms.settings import CandidateSettings


def run(stage: StageRun) -> None:
    settings = stage.settings(CandidateSettings)
    listed = stage.user_table("terms", required=["term"], headerless=True)["term"]
    # To give examples of a word's senses is to say that it is a term.
    listed = pl.concat([listed, stage.user_table("senses", ["term", "sense", "example"])["term"]])
    listed = listed.filter(listed != "").unique(maintain_order=True)
    if settings.only_known and listed.is_empty():
        raise BuildError(
            "data/terms.csv: lists no terms, and terms.only_known is true. "
            "List them under the header `term`, or set only_known to false."
        )
    found = extract(stage.corpus(), listed, settings)
    stage.write("candidates", found.candidates)
    stage.write("forms", found.forms)
    stage.write("occurrences", found.occurrences)
    stage.write("nesting", found.nesting)
    stage.metric("candidates", len(found.candidates))
    if found.absent:
        examples = ", ".join(f"`{term}`" for term in found.absent[:3])
        stage.note(
            f"the corpus lacks {len(found.absent):,} of the {len(listed):,} known terms, "
            f"such as {examples}."
        )
    if found.candidates.is_empty() and not settings.only_known:
        stage.note(
            "no candidate terms: no phrase matches the tag patterns and reaches "
            f"terms.min_frequency ({found.min_frequency}). Add text, or check `language`."
        )
