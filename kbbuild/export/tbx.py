"""The concepts in force as TBX-Basic (ISO 30042:2019), in the DCA style."""

from collections.abc import Mapping

import polars as pl

from kbbuild.export.settings import ExportSettings
from kbbuild.export.triples import NOT_XML

Tables = Mapping[str, pl.DataFrame]

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_PARTS_OF_SPEECH = {"ADJ": "adjective", "VERB": "verb", "ADV": "adverb"}
_FRAME = """<?xml version="1.0" encoding="UTF-8"?>
<tbx type="TBX-Basic" style="dca" xml:lang="{}" xmlns="urn:iso:std:iso:30042:ed-2">
<tbxHeader><fileDesc>
  <titleStmt><title>{}</title></titleStmt>
  <sourceDesc><p>{}</p><p>{}</p></sourceDesc>
</fileDesc></tbxHeader>
<text><body>
{}</body></text>
</tbx>
"""


def tbx_text(tables: Tables, meta: Mapping[str, str | None], settings: ExportSettings) -> str:
    """Write an entry for each concept. Inflected forms are left out."""
    concepts = tables["concepts"]
    broader = tables["relations"].filter(relation="type_of")
    broader = broader.join(concepts, left_on="object_id", right_on="concept_id")
    parts = [
        (concepts, _xml('<conceptEntry id="{}">\n', "slug")),
        (
            tables["concept_categories"].filter("assigned"),
            _xml('  <descrip type="subjectField">{}</descrip>\n', "category"),
        ),
        (
            broader.rename({"subject_id": "concept_id"}),
            _xml('  <ref type="crossReference" target="{}">broader: {}</ref>\n', "slug", "label"),
        ),
        (
            concepts.filter(pl.col("iri").str.contains("^https?://")),  # as TBX-Basic demands
            _xml('  <xref type="externalCrossReference" target="{}">IRI</xref>\n', "iri"),
        ),
        (_language_sections(tables, meta["language"], quotes=settings.quotes), pl.col("xml")),
        (concepts, pl.lit("</conceptEntry>\n")),
    ]
    body = _in_order(parts, ["concept_id"])["xml"].str.join("").item()
    made = f"Build {meta['build_id']} by kbbuild {meta['tool_version']}"
    about = [
        meta["language"],
        settings.title,
        settings.description,
        made + f", version {meta['version']}" * bool(meta["version"]),
    ]
    return _FRAME.format(*pl.DataFrame({"a": about}).select(_xml("{}", "a")).to_series(), body)


def _language_sections(tables: Tables, language: str | None, *, quotes: bool) -> pl.DataFrame:
    keys = ["concept_id", "language"]
    labels = tables["labels"].filter(
        (pl.col("role") != "hidden") | (pl.col("status") == "deprecated")
    )
    sections = labels.select(keys).unique()
    cited = pl.concat_str("document_id", "page", separator=", p. ", ignore_nulls=True)
    sentences = tables["sentences"].select("sentence_id", document_id=cited, context="text")
    definitions = tables["definitions"].filter("best", pl.col("sentence_id").is_null() | quotes)
    definitions = definitions.join(sentences, on="sentence_id", how="left")
    examples = tables["examples"].filter(quotes).unique("concept_id", keep="first")
    examples = examples.join(sentences, on="sentence_id").with_columns(
        language=pl.lit(language), role=pl.lit("pref")
    )
    labels = labels.join(examples, on=[*keys, "role"], how="left")
    labels = labels.join(tables["concepts"].select("concept_id", "part_of_speech"), on="concept_id")
    status = (
        pl.when(role="pref")
        .then(pl.lit("preferred"))
        .otherwise(pl.col("status").fill_null("admitted"))
    )
    term = pl.concat_str(
        _xml("    <termSec><term>{}</term>", "label"),
        _xml(
            '<termNote type="partOfSpeech">{}</termNote>',
            pl.col("part_of_speech").replace_strict(_PARTS_OF_SPEECH, default="noun"),
        ),
        _xml('<termNote type="administrativeStatus">{}Term-admn-sts</termNote>', status),
        pl.when("is_acronym").then(pl.lit('<termNote type="termType">acronym</termNote>')),
        _sourced("context", "context"),
        pl.lit("</termSec>\n"),
        ignore_nulls=True,
    )
    parts = [
        (sections, _xml('  <langSec xml:lang="{}">\n', "language")),
        (definitions, pl.format("    {}\n", _sourced("definition", "text"))),
        (tables["scope_notes"], _xml("    <note>{}</note>\n", "text")),
        (labels.filter(role="pref"), term),
        (labels.filter(pl.col("role") != "pref"), term),
        (sections, pl.lit("  </langSec>\n")),
    ]
    lines = _in_order(parts, keys).join(sections, on=keys, how="semi", maintain_order="left")
    return lines.group_by(keys).agg("xml").with_columns(pl.col("xml").list.join(""))


def _sourced(kind: str, column: str) -> pl.Expr:
    source = _xml('<admin type="source">{}</admin>', "document_id").fill_null("")
    return pl.format(
        "<descripGrp>{}{}</descripGrp>",
        _xml(f'<descrip type="{kind}">{{}}</descrip>', column),
        source,
    )


def _xml(template: str, *values: str | pl.Expr) -> pl.Expr:
    columns = (pl.col(value) if isinstance(value, str) else value for value in values)
    return pl.format(
        template, *(c.str.replace_all(NOT_XML, " ").str.replace_many(_ESCAPES) for c in columns)
    )


def _in_order(parts: list[tuple[pl.DataFrame, pl.Expr]], keys: list[str]) -> pl.DataFrame:
    """Interleave lines of XML by their keys, and within a key in the order of the parts."""
    numbered = (
        t.with_columns(xml=xml, part=at).select(*keys, "part", "xml")
        for at, (t, xml) in enumerate(parts)
    )
    return pl.concat(numbered, how="vertical_relaxed").sort(*keys, "part", "xml")
