import polars as pl

from kbbuild.relations.headwords import headwords
from kbbuild.terms.selection.cutoff import rank_and_select
from kbbuild.terms.settings import SelectionSettings


def defined(sentences, forms, language="en"):
    table = pl.DataFrame({"document": 0, "text": sentences})
    spellings = pl.DataFrame({"form": forms}).with_row_index("term_id")
    return [forms[term] for term in headwords(table, spellings, language)]


def test_a_copula_defines_only_where_a_document_opens():
    sentences = [
        "The swash zone (SZ) is a strip of beach.",
        "A berm is not a dune.",
        "The budget is a mess.",
        "The term fetch refers to a distance.",
        "Stock: A part of a fish population.",
        "Broader impacts: The public will benefit.",
    ]
    forms = ["swash zone", "zone", "berm", "budget", "fetch", "stock", "broader impacts"]
    assert defined(sentences, forms) == ["swash zone", "fetch", "stock"]


def test_a_language_without_wordings_has_no_headwords():
    assert defined(["La duna è una collina."], ["duna"], "it") == []


def test_an_elided_article_is_no_part_of_the_headword():
    assert defined(["L'estran est une partie du littoral."], ["estran"], "fr") == ["estran"]


def test_a_defined_phrase_is_selected_however_low_it_ranks():
    terms = pl.DataFrame({"term_id": range(80)}).with_columns(
        key=pl.col("term_id").cast(pl.String),
        score=-pl.col("term_id"),
        frequency=1,
        verdict=pl.lit(None, pl.Boolean),
        **dict.fromkeys(["known", "is_general", "is_fragment"], False),
    )

    def selected(**settings):
        ranked = rank_and_select(terms, SelectionSettings(**settings), 100, set(), [79])
        return ranked.filter("selected")["term_id"].to_list()

    assert selected() == [*range(50), 79]
    assert selected(max_terms=2) == [0, 1]
