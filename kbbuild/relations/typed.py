"""Typed relations between concepts, pooled over their evidence."""

import polars as pl

from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.inventory import RELATIONS
from kbbuild.relations.readings import with_complements, with_examples, with_polarity
from kbbuild.relations.statements import with_concepts

LINK = ["subject_id", "relation", "object_id"]
_WORTH_REVIEW = 0.45
_DENIALS = {"affects": "does_not_affect", "located_at": "not_located_at"}


def _without_false_objects(parse: Parse, stated: pl.DataFrame) -> pl.DataFrame:
    """Read "causes corals to die" as affecting corals, and drop where things used to be."""
    units, relation = parse.units, pl.col("relation")
    x, y, trigger = (stated[name].to_numpy() for name in ("x_unit", "y_unit", "trigger"))
    after_list = units.symbol[parse.clauses.list_bounds(y)[1] + 1]
    made_to = pl.Series((after_list == ord("T")) & (y == trigger + 1) & (x < y))
    was = parse.words["@past"][units.form[trigger]]
    return stated.with_columns(
        relation=pl.when((relation == "causes") & made_to)
        .then(pl.lit("affects"))
        .otherwise(relation)
    ).filter(~(relation.is_in(["located_at", "part_of"]) & pl.Series(was)))


def _is_general(parse: Parse, stated: pl.DataFrame) -> pl.Expr:
    """Mark what holds of the concepts themselves, and not just of the phrases around them."""
    x_head, y_head = stated["x_head"].to_numpy(), stated["y_head"].to_numpy()
    # "Stressors such as high temperature" does not make temperature a stressor.
    is_kind = pl.col("x_whole") & ~pl.col("y_is_name")
    # "Tsunami waves consist of waves" links nothing.
    x_lemma, y_lemma = (
        parse.words.noun_lemma.gather(parse.corpus.form[at]) for at in (x_head, y_head)
    )
    is_bare = (pl.col("x_first") == pl.col("x_head")) | (pl.col("y_first") == pl.col("y_head"))
    is_circular = is_bare & (x_lemma == y_lemma).fill_null(False)
    # What the north wind spares, another wind may not; nor is "where it does not" a denial.
    opening = parse.corpus.sentence_start[stated["sentence_id"].to_numpy()]
    is_denied = (
        (pl.col("x_first") == pl.col("x_start"))
        & (pl.col("y_first") == pl.col("y_start"))
        & ~pl.Series(parse.has(parse.words["@when"], opening, x_head))
    )
    holds = pl.when(pl.col("name") == "type_of").then(is_kind).otherwise(~is_circular)
    return holds & (~pl.col("negated") | is_denied)


def typed_evidence(parse: Parse, statements: pl.DataFrame) -> pl.DataFrame:
    """Give a row for each relation that a sentence states, with its confidence and pattern."""
    name = pl.col("name")
    stated = statements.filter(name.is_in(list(RELATIONS))).with_columns(
        relation=pl.when("negated")
        .then(name.replace_strict(_DENIALS, default=None))
        .otherwise(name)
    )
    stated = _without_false_objects(parse, stated.drop_nulls("relation"))
    stated = with_complements(parse, with_examples(stated))
    stated = with_polarity(parse, with_concepts(parse, with_concepts(parse, stated, "x"), "y"))
    return stated.filter(_is_general(parse, stated)).select(
        subject_id="x_concept",
        relation="relation",
        object_id="y_concept",
        sentence_id="sentence_id",
        confidence="confidence",
        source=pl.lit("pattern"),
        pattern="pattern",
    )


def doubtful(evidence: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    """Give the links that sentences come close to stating, each with its best sentence."""
    return (
        evidence.filter(
            pl.col("confidence") >= _WORTH_REVIEW, pl.col("subject_id") != pl.col("object_id")
        )
        .join(relations, on=LINK, how="anti")
        .sort(*LINK, -pl.col("confidence"), "sentence_id")
        .unique(LINK, keep="first", maintain_order=True)
        .select(*LINK, pl.col("confidence").round(4), "sentence_id")
    )


def pool(
    evidence: pl.DataFrame, sentence_document: pl.Series, min_confidence: float
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Give the relations and the evidence for them, one row a sentence.

    Formula:
        The best evidence of each document counts. From the strongest down, the k-th (from 0)
        removes confidence / 2**k of the doubt that is left.

    Departures:
        A plain noisy-or takes documents to be independent, but a pattern that misreads a common
        wording misreads it in all of them. So the weights decay, and evidence below
        `min_confidence` does not count, however often it recurs.
    """
    evidence = (
        evidence.with_columns(pl.col("confidence").round(4))
        .filter(pl.col("subject_id") != pl.col("object_id"), pl.col("confidence") >= min_confidence)
        .sort(*LINK, -pl.col("confidence"), "sentence_id", "source", "pattern")
        .unique([*LINK, "sentence_id"], keep="first", maintain_order=True)
    )
    weight = pl.col("confidence") * 0.5 ** pl.int_range(pl.len()).over(LINK)
    relations = (
        evidence.with_columns(document=sentence_document.gather(evidence["sentence_id"]))
        .unique([*LINK, "document"], keep="first", maintain_order=True)
        .with_columns(doubt=1 - weight)
        .group_by(LINK)
        .agg(
            confidence=(1 - pl.col("doubt").product()).round(4),
            source=pl.col("source").first(),
            n_documents=pl.len(),
        )
    )
    return relations.sort(LINK), evidence.sort(*LINK, "sentence_id")
