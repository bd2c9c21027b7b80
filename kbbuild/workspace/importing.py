"""Read decisions from a reviewed term sheet, or from an export edited in another tool."""

from pathlib import Path

import polars as pl

from kbbuild.api.knowledge_base import KnowledgeBase
from kbbuild.curation.edited import Edits, edits_between
from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.inputs.listing import TABLE_SUFFIXES
from kbbuild.inputs.rdf import read_triples
from kbbuild.inputs.tables import read_table
from kbbuild.locations import find_export
from kbbuild.namespaces import prefixes

_VERDICTS = {
    "accept": "y yes 1 true ✓ ✔ ok keep ja oui si sí".split(),
    "reject": "n no 0 false ✗ ✘ drop nee nein non".split(),
}
# Concepts whose label, as a subject, would name a term that they are not.
_MISLEADING = """SELECT iri FROM concepts JOIN term_forms AS forms ON lower(form) = lower(label)
    WHERE curated AND concepts.term_id IS NOT NULL
    GROUP BY iri HAVING NOT bool_or(forms.term_id = concepts.term_id)"""


def read_edits(root: Path, path: Path) -> Edits:
    """Read either kind of file, by its extension."""
    return _from_sheet(path) if path.suffix.lower() in TABLE_SUFFIXES else _from_rdf(root, path)


def _from_sheet(path: Path) -> Edits:
    sheet = read_table(path, ["label", "decision"], ["value", "note", "forms"])
    verdicts = {word: action for action, words in _VERDICTS.items() for word in words}
    action = pl.col("decision").str.to_lowercase().replace(verdicts)
    # A label that the curator or the reviewer wrote may be another term's, but a form is not.
    forms = pl.col("forms").str.split("|")
    attested = (pl.col("forms") == "") | forms.list.contains(pl.col("label"))
    subject = pl.when(attested).then("label").otherwise(forms.list.first())
    rows = sheet.select("place", "value", "note", subject=subject, action=action)
    undecided = rows.filter(pl.col("value") + pl.col("note") != "", action="")
    return Edits(
        rows.filter(pl.col("action") != "").to_dicts(),
        [
            f"{row['place']} (`{row['subject']}`) has a value or a note, and its decision is empty"
            for row in undecided.to_dicts()
        ],
    )


def _from_rdf(root: Path, path: Path) -> Edits:
    with KnowledgeBase(root) as base:
        meta, misleading = base.meta, set(base.sql(_MISLEADING)["iri"])
    names = prefixes(meta["base_iri"])
    theirs = read_triples(path, names)
    builds = theirs.texts("dct:identifier").filter(s=f"{meta['base_iri']}scheme")["text"]
    if meta["build_id"] not in builds:
        # Against another build, its own changes would be taken for the editor's.
        origin = f"build {builds[0]}" if len(builds) else "no build of this workspace"
        raise BuildError(
            f"{shown(path)}: comes from {origin}, and exports/ holds build {meta['build_id']}. "
            "Check out the revision that was exported, build it, and import there."
        )
    ours = read_triples(find_export(root, "kb.nt"), names)
    edits = edits_between(ours, theirs, meta["language"], misleading)
    for decision in edits.decisions:
        decision["place"] = f"{shown(path)}, `{decision['subject']}`"
    return edits
