"""State the links between concepts, and the sentences behind links and definitions."""

from collections.abc import Iterable, Mapping

import polars as pl

from kbbuild.export.ontology import relation_property
from kbbuild.export.triples import Graph, decimal, integer, iri, text, true
from kbbuild.files import digest
from kbbuild.relations.inventory import RELATIONS
from kbbuild.relations.reach import Ancestors

Tables = Mapping[str, pl.DataFrame]

LINK = ["subject_id", "relation", "object_id"]
_MOST_SENTENCES = 5  # for each link; the database has them all


def with_iris(table: pl.DataFrame, tables: Tables, column: str = "iri") -> pl.DataFrame:
    """Add `concept`, `subject`, `object` and `hypernym` beside their identifiers."""
    names = [n for n in ("concept", "subject", "object", "hypernym") if f"{n}_id" in table.columns]
    values = tables["concepts"][column]
    return table.with_columns(values.gather(table[f"{name}_id"]).alias(name) for name in names)


def statements(tables: Tables) -> pl.DataFrame:
    """Give the relations, each with a lasting name for its statement."""
    relations = with_iris(tables["relations"], tables, "slug")
    name = pl.concat_str("subject", "relation", "object", separator="-")
    return with_iris(relations.with_columns(statement=name), tables)


def add_relations(graph: Graph, tables: Tables) -> None:
    """State each link plainly, and again as a `kb:Statement` with its confidence."""
    relations = statements(tables)
    subject, target, statement = iri("subject"), iri("object"), graph.own(pl.col("statement"))
    for name in relations["relation"].unique():
        rows = relations.filter(relation=name)
        graph.add(rows, subject, (relation_property(name), target))
        graph.add(rows, statement, ("kb:relation", relation_property(name)))
    graph.add(relations.filter(relation="type_of"), target, ("skos:narrower", subject))
    related = _related(relations)
    graph.add(related, subject, ("skos:related", target))
    graph.add(related, target, ("skos:related", subject))
    graph.add(
        relations,
        statement,
        ("a", "kb:Statement"),
        ("kb:subject", subject),
        ("kb:object", target),
        ("kb:confidence", decimal("confidence", 2)),
        ("kb:rule", text("source")),
    )
    graph.add(relations.filter("curated"), statement, ("kb:curated", true()))


def add_documentation(graph: Graph, tables: Tables, tag: pl.Expr, *, quotes: bool) -> None:
    """State definitions, notes, examples and evidence. Without quotes, sources remain."""
    own_text = text("text", pl.col("language"))
    definitions = with_iris(tables["definitions"].filter("best"), tables)
    written = definitions.filter("curated")
    graph.add(
        definitions.filter(pl.col("sentence_id").is_null() | quotes),
        iri("concept"),
        ("skos:definition", own_text),
    )
    graph.add(written, iri("concept"), ("kb:curatedDefinition", own_text))
    notes = with_iris(tables["scope_notes"], tables)
    graph.add(notes, iri("concept"), ("skos:scopeNote", own_text))
    if quotes:
        examples = with_iris(tables["examples"], tables).join(tables["sentences"], on="sentence_id")
        graph.add(examples, iri("concept"), ("skos:example", text("text", tag)))

    evidence = tables["evidence"].sort("sentence_id").group_by(LINK).head(_MOST_SENTENCES)
    evidence = evidence.join(statements(tables), on=LINK)
    cited = pl.concat(
        t.select(pl.col("sentence_id").cast(pl.UInt32)) for t in (evidence, definitions)
    )
    sentences = _add_sentences(graph, tables, cited.unique(), tag if quotes else None)
    sentence = graph.own(pl.col("sentence"))
    evidence, definitions = (t.join(sentences, on="sentence_id") for t in (evidence, definitions))
    graph.add(evidence, graph.own(pl.col("statement")), ("prov:wasDerivedFrom", sentence))
    graph.add(definitions, iri("concept"), ("kb:definitionSource", sentence))


def _add_sentences(
    graph: Graph, tables: Tables, cited: pl.DataFrame, tag: pl.Expr | None
) -> pl.DataFrame:
    """State the cited sentences and their documents, and give each sentence's name."""
    rows = (
        tables["sentences"]
        .join(cited, on="sentence_id")
        .select("sentence_id", "document_id", "page", "text")
    )
    rows = rows.with_columns(
        sentence=hashed_names("s", rows["document_id"] + "\n" + rows["text"]),
        document=hashed_names("d", rows["document_id"]),
    )
    sentence, document = graph.own(pl.col("sentence")), graph.own(pl.col("document"))
    graph.add(rows, sentence, ("a", "kb:Sentence"), ("dct:source", document))
    graph.add(rows, sentence, ("kb:page", integer("page")))
    if tag is not None:
        graph.add(rows, sentence, ("kb:text", text("text", tag)))
    graph.add(
        rows.select("document_id", "document").unique().join(tables["documents"], on="document_id"),
        document,
        ("a", "kb:Document"),
        ("dct:identifier", text("document_id")),
        ("dct:title", text("title")),
        ("dct:date", text(pl.col("year").cast(pl.String))),
        ("kb:publishedIn", text("source")),
    )
    return rows.select("sentence_id", "sentence")


def hashed_names(letter: str, texts: Iterable[str]) -> pl.Series:
    """Name resources after their content, so that every build names them alike."""
    return pl.Series([letter + digest(text.encode())[:14] for text in texts], dtype=pl.String)


def _related(relations: pl.DataFrame) -> pl.DataFrame:
    """Keep the typed links that may also be `skos:related`: none along the hierarchy (S27)."""
    broader = relations.filter(relation="type_of").select("subject_id", "object_id")
    ancestors = Ancestors(broader.iter_rows())
    asserting = [name for name, kind in RELATIONS.items() if not kind.negated and name != "type_of"]
    typed = relations.filter(pl.col("relation").is_in(asserting))
    pairs = typed.select("subject_id", "object_id").iter_rows()
    apart = [a != b and b not in ancestors.of(a) and a not in ancestors.of(b) for a, b in pairs]
    return typed.filter(pl.Series(apart, dtype=pl.Boolean))
