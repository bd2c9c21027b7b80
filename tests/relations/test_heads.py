import re

import numpy as np
import polars as pl
import pytest

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.heads import head_links

TAGS = {"a": Tag.ADJ, "p": Tag.ADP, "c": Tag.CCONJ, "d": Tag.DET, "": Tag.NOUN}


def tables(phrases, language="en", names=()):
    """Make each phrase a term and a sentence. `word:a` is an adjective; `a|b` are variants."""
    sentences = [
        (term, re.findall(r"([^\s:-]+|-)(?::(\w))?", variant))
        for term, phrase in enumerate(phrases)
        for variant in phrase.split("|")
    ]
    tokens = [token for _, sentence in sentences for token in sentence]
    lemmas, lemma = np.unique([word for word, _ in tokens], return_inverse=True)
    lengths = np.array([len(sentence) for _, sentence in sentences])
    corpus = Corpus(
        language=language,
        form=lemma,
        lemma=lemma,
        tag=np.array([Tag.PUNCT if word == "-" else TAGS[tag] for word, tag in tokens], np.uint8),
        sentence=np.repeat(np.arange(len(sentences)), lengths),
        start_char=np.zeros(len(tokens), np.uint32),
        forms=pl.Series(lemmas),
        lemmas=pl.Series(lemmas),
        sentence_text=pl.Series([""] * len(sentences)),
        sentence_document=np.zeros(len(sentences), np.uint32),
    )
    labels = [re.sub(r":\w", "", phrase.split("|")[0]) for phrase in phrases]
    terms = pl.DataFrame({"label": labels}).with_row_index("term_id")
    terms = terms.with_columns(
        n_words=pl.col("label").str.count_matches(r"[^\s-]+"),
        known=False,
        is_name=pl.col("label").is_in(list(names)),
    )
    concepts = terms.select(
        "term_id", "label", concept_id="term_id", kind=pl.lit("term"), sense=pl.lit(None, pl.UInt32)
    )
    mentions = pl.DataFrame(
        {
            "concept_id": pl.Series([term for term, _ in sentences], dtype=pl.UInt32),
            "start": lengths.cumsum() - lengths,
            "end": lengths.cumsum(),
            "sentence_id": range(len(sentences)),
        }
    )
    return {"concepts": concepts, "mentions": mentions, "terms": terms, "corpus": corpus}


def links(*phrases, **options):
    given = tables(phrases, **options)
    labels = given["concepts"]["label"]
    return {labels[row[0]]: labels[row[1]] for row in head_links(**given).iter_rows()}


def test_a_term_links_to_its_longest_sub_term():
    assert links("offshore:a wind turbine", "wind turbine", "turbine", "wind") == {
        "offshore wind turbine": "wind turbine",
        "wind turbine": "turbine",
    }


def test_a_hyphenated_modifier_is_not_cut_even_where_the_hyphen_is_mostly_left_out():
    found = links(
        "horizontal:a axis wind turbine|horizontal:a-axis wind turbine",
        "axis wind turbine",
        "wind turbine",
    )
    assert found["horizontal axis wind turbine"] == "wind turbine"


@pytest.mark.parametrize(("others", "head"), [(["rise"], 2), ([], 1)])
def test_a_sub_term_that_never_stands_alone_is_the_last_choice(others, head):
    given = tables(["sea level rise", "level rise", *others])
    given["mentions"][1, "start"], given["mentions"][1, "end"] = 1, 3
    assert head_links(**given)["object_id"][0] == head


def test_the_head_comes_before_a_preposition_unless_hyphens_bind_it():
    assert links(
        "rate of:p erosion", "time-of:p-flight camera", "rate", "erosion", "camera", "time"
    ) == {
        "rate of erosion": "rate",
        "time-of-flight camera": "camera",
    }


def test_an_acronym_can_be_the_head_but_is_not_itself_analysed():
    assert links("mean:a sst", "sea temperature|sst|sst", "temperature") == {
        "mean sst": "sea temperature",
        "sea temperature": "temperature",
    }


@pytest.mark.parametrize(
    "phrases",
    [
        ("non-metal", "metal"),
        ("non native:a fish", "native:a fish"),
        ("sub-surface", "surface"),
        ("ebb and:c flow", "flow"),
        ("semi-diurnal:a", "diurnal:a"),
        ("friendship", "friend", "ship"),
        ("pseudoscience", "science"),
    ],
)
def test_what_is_not_a_kind_of_its_last_word(phrases):
    assert links(*phrases) == {}


def test_names_take_no_part():
    assert links("bay of:p pig", "bay", "pig", names=["bay of pig"]) == {}


def test_french_and_spanish_put_the_head_first():
    assert links(
        "insuffisance cardiaque:a chronique:a",
        "insuffisance cardiaque:a",
        "insuffisance",
        "fraction de:p éjection",
        "fraction",
        "éjection",
        language="fr",
    ) == {
        "insuffisance cardiaque chronique": "insuffisance cardiaque",
        "insuffisance cardiaque": "insuffisance",
        "fraction de éjection": "fraction",
    }
    assert links("alta:a presión", "presión", language="es") == {"alta presión": "presión"}


def test_closed_compounds_need_an_attested_first_part():
    words = "küstenschutz", "küste", "schutz", "schiffsmotor", "schiff", "motor", "promotor"
    assert links(*words, "wissenschaft", "wissen", "schaft", language="de") == {
        "küstenschutz": "schutz",
        "schiffsmotor": "motor",
    }
    assert links("chronisch:a hartfalen", "hart", "falen", language="nl") == {
        "chronisch hartfalen": "falen"
    }


def test_the_link_goes_to_the_sense_that_the_head_has_inside_the_term():
    given = tables(["river bank", "bank"])
    minor_sense = given["concepts"][1].with_columns(
        concept_id=pl.lit(2, pl.UInt32), sense=pl.lit(1, pl.UInt32)
    )
    given["concepts"] = pl.concat([given["concepts"], minor_sense])
    nested = pl.DataFrame([(2, 1, 2, 0)], schema=given["mentions"].schema, orient="row")
    given["mentions"] = pl.concat([given["mentions"], nested])
    # One vote of one, smoothed over two senses: 0.9 * 1.25 / 1.5.
    assert head_links(**given).rows() == [(0, 2, 0.75, "head")]


def test_no_concepts_give_no_links():
    given = tables(["inlet"])
    given["concepts"] = given["concepts"].clear()
    assert head_links(**given).columns == ["subject_id", "object_id", "confidence", "source"]
    assert head_links(**given).is_empty()
