import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.relations.hierarchy.families import family_links, shared_heads

KINDS = ["air", "water", "soil", "surface"]


def table(*labels):
    """Make terms of labels. A capital makes a name, and `of` ends the search for the head."""
    words = [label.lower().split() for label in labels]
    return pl.DataFrame(
        {
            "label": labels,
            "words": words,
            "head": [label.lower().split(" of ")[0].split()[-1] for label in labels],
            "n_words": [len(each) for each in words],
            "is_name": [label[0].isupper() for label in labels],
        }
    ).with_columns(head_tag=int(Tag.NOUN), selected=pl.col("n_words") > 1, entity_id=None)


def test_a_head_needs_four_terms_and_must_be_a_plain_noun():
    terms = table(
        *(f"{kind} {head}" for kind in KINDS for head in ("temperature", "type", "pacific")),
        *(f"{kind} pressure" for kind in KINDS[:3]),
        *("temperature", "type", "Pacific", "pressure"),
    )
    assert shared_heads(terms, "en") == ["temperature"]


def test_terms_and_designated_names_join_their_head():
    labels = (
        *("temperature", "university", "hill", "hurricane"),
        *("air temperature", "salinity and temperature"),
        *("University of Maine", "Ann Hill", "Hurricane Wilma"),
    )
    concepts = table(*labels).with_row_index("concept_id")
    concepts = concepts.with_columns(
        kind=pl.lit("term"), sense=None, term_id=pl.when(pl.col("concept_id") > 1).then(1)
    )
    links = family_links(concepts, pl.DataFrame(schema={"subject_id": pl.UInt32}), "en")
    assert [(labels[s], labels[o]) for s, o in links["subject_id", "object_id"].rows()] == [
        ("air temperature", "temperature"),
        ("University of Maine", "university"),
        ("Hurricane Wilma", "hurricane"),
    ]
