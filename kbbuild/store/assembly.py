"""Assemble the tables of the knowledge base from those of the stages."""

from collections.abc import Callable, Sequence

import polars as pl

from kbbuild.alignment.gaps import missing_terms
from kbbuild.inputs.ledger import Entry
from kbbuild.store.entries import group_entries
from kbbuild.store.identity import assign_slugs

Read = Callable[[str], pl.DataFrame]
Tables = dict[str, pl.DataFrame]

_AS_THEY_ARE = (
    "ingest/boilerplate",
    "select/term_forms",
    "space/vectors",
    "space/neighbours",
    "identify/labels",
    "identify/mentions",
    "identify/entities",
    "links/examples",
    "categories/categories",
    "categories/concept_categories",
    "hierarchy/relations",
    "hierarchy/evidence",
    "hierarchy/dropped_links",
    "clusters/entity_clusters",
    "clusters/cluster_terms",
    "frames/frames",
    "frames/frame_elements",
    "frames/frame_links",
    "frames/frame_evidence",
)
_TERM_COLUMNS = "term_id label frequency rank selected curated known n_documents n_words".split()


def knowledge_tables(
    read: Read,
    *,
    stages: Sequence[str],
    curation: pl.DataFrame,
    released: Sequence[Entry],
    base_iri: str,
    language: str,
    any_vocabulary: bool,
) -> Tables:
    """Give every table of `schema.sql` but `meta`."""
    tables = {name.partition("/")[2]: read(name) for name in _AS_THEY_ARE}
    documents, sentences = read("annotate/documents"), read("annotate/sentences")
    decisions = read("identify/decisions")
    notes = pl.concat(read(f"{s}/notes").with_columns(stage=pl.lit(s)) for s in stages)
    tables |= {
        "documents": documents,
        "sentences": sentences.with_columns(documents["document_id"].gather(sentences["document"])),
        "terms": _terms(read),
        "cluster_leaves": read("clusters/leaves"),
        "cluster_merges": read("clusters/merges"),
        "concepts": read("identify/concepts"),
        "matches": read("identify/matches").filter(pl.col("match") != "doubtful"),
        "definitions": _definitions(read, language),
        "scope_notes": _texts(decisions, "scope_note").unique(maintain_order=True),
        "decisions": _decisions(curation, read("identify/unused_decisions"), notes),
        "notes": notes,
        "suggestions": pl.concat(read(f"{stage}/suggestions") for stage in stages),
    }
    retired = [Entry.model_validate_json(entry) for entry in read("identify/retired")["entry"]]
    for name, kind in (("categories", "category"), ("frames", "frame")):
        before = [entry for entry in released if entry.kind == kind]
        identities = assign_slugs(group_entries(tables.__getitem__, name), before)
        tables[name] = tables[name].with_columns(pl.Series("slug", identities.slugs, pl.String))
        retired += identities.retired
    for name in ("concepts", "categories", "frames"):
        iri = pl.coalesce(pl.col("^own_iri$"), pl.lit(base_iri) + pl.col("slug"))
        tables[name] = tables[name].with_columns(iri=iri)
    iris = {
        slug: iri
        for name in ("concepts", "categories", "frames")
        for slug, iri in tables[name].select("slug", "iri").iter_rows()
    }
    tables["retired"] = pl.DataFrame(
        [
            (
                e.iri or base_iri + e.slug,
                e.kind,
                e.label,
                iris.get(e.replaced_by),
                e.model_dump_json(),
            )
            for e in retired
        ],
        dict.fromkeys(["iri", "kind", "label", "replaced_by", "entry"], pl.String),
        orient="row",
    )
    tables["missing_terms"] = missing_terms(tables, any_vocabulary=any_vocabulary)
    return tables


def _terms(read: Read) -> pl.DataFrame:
    terms = read("select/terms")
    measures = [name for name in read("score/scores").columns if name not in _TERM_COLUMNS]
    compositionality = read("senses/compositionality")
    terms = terms.select(*_TERM_COLUMNS, *measures)
    return terms.join(compositionality, on="term_id", how="left").sort("rank")


def _decisions(curation: pl.DataFrame, unused: pl.DataFrame, notes: pl.DataFrame) -> pl.DataFrame:
    """Say which decisions are in effect. Other stages note, by its place, one that they miss."""
    parts = pl.col("note").str.extract_groups(r"^(?<place>.+?, line \d+): (?<missed>.+)\.$")
    missed = notes.select(parts.struct.unnest()).unique("place", keep="first")
    return (
        curation.join(unused, on="line", how="left")
        .join(missed, on="place", how="left")
        .with_columns(reason=pl.coalesce("reason", "missed"))
        .with_columns(in_effect=pl.col("reason").is_null())
        .drop("missed")
        .sort("line")
    )


def _texts(decisions: pl.DataFrame, action: str) -> pl.DataFrame:
    return decisions.filter(action=action).select("language", concept_id="subject_id", text="value")


def _definitions(read: Read, language: str) -> pl.DataFrame:
    """Mark the best in each language: the curator's, the base vocabulary's, or the best found."""
    decisions, keys = read("identify/decisions"), ["concept_id", "language"]
    written = _texts(decisions, "define").unique().with_columns(confidence=1.0, curated=True)
    given = read("identify/vocabulary_definitions").with_columns(confidence=1.0, curated=False)
    found = read("links/definitions").with_columns(language=pl.lit(language), curated=False)
    order = (~pl.col("curated"), pl.col("sentence_id").is_not_null(), -pl.col("confidence"))
    return (
        pl.concat([found, given, written], how="diagonal_relaxed")
        .join(_texts(decisions, "remove_definition"), on=keys, how="anti")
        .sort(*keys, *order, "text", "sentence_id")
        .with_columns(best=pl.struct(keys).is_first_distinct())
    )
