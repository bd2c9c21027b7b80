import numpy as np
import polars as pl

from kbbuild.corpus.tagged import TAGGED_WORDS, corpus_of_words
from kbbuild.senses.compositionality import compositionality
from kbbuild.senses.surroundings import Surroundings
from kbbuild.terms.ranker.lexicon import load_lexicon


def measure(name, *texts):
    """Score the first two words of the first text. Every word is a noun."""
    rows = [
        (number, at == 0, True, word, word, "NOUN")
        for number, text in enumerate(texts)
        for at, word in enumerate(text.split())
    ]
    corpus = corpus_of_words(pl.DataFrame(rows, TAGGED_WORDS, orient="row"), "en")
    words, term = [row[3] for row in rows], texts[0].split()[:2]
    start = np.array([at for at in range(len(words)) if words[at : at + 2] == term])
    mentions = pl.DataFrame({"term_id": 0, "start": start, "end": start + 2})
    terms = pl.DataFrame({"term_id": [0], "n_words": [2], "head": [term[1]]})
    scores = compositionality(
        terms, mentions, Surroundings(corpus, load_lexicon("en").look_up), name
    )
    return scores["compositionality"].to_list()


def test_the_first_two_measures_of_the_thesis():
    texts = "red tape office form", "tape glue office", "red paint"
    # red tape: office + form. red: tape + office + form + paint.
    # tape: red + office + form inside the term, and glue + office elsewhere.
    with_red, with_tape = 2 / (2 * 4) ** 0.5, 3 / (2 * 7) ** 0.5
    assert measure("constituents", *texts) == [round((with_red + with_tape) / 2, 3)]
    assert measure("head", *texts) == [round(1 / (3 * 2) ** 0.5, 3)]


def test_a_head_that_never_occurs_elsewhere_has_no_second_measure():
    assert measure("head", "red tape office") == []


def test_the_third_measure_weights_clusters_by_their_size(monkeypatch):
    # The tokens are the term, then red twice, then tape twice. Those in the term form one cluster.
    clusters = np.array([0, 0, 1, 0, 2])
    target = "kbbuild.senses.thesis.compositionality.repeated_bisection"
    monkeypatch.setattr(target, lambda vectors, k: clusters)
    # There the term is office, red is tape + office, and tape is red + office.
    found = measure("clusters", "red tape office", "red paint", "tape glue")
    assert found == [round(3 / 5 * 0.5**0.5, 3)]


def test_the_default_follows_what_the_contexts_are_about():
    [literal], [idiom] = (
        measure("blend", *[f"gold mine {words}"] * 20)
        for words in ("ore silver excavation", "archive historian anecdote")
    )
    assert idiom < 0.2 < 0.3 < literal


def test_a_term_of_unknown_words_gets_no_value():
    assert measure("blend", "qzxv wqkz bloom water") == []
