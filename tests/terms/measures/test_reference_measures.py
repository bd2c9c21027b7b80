from math import exp, log, log2, log10, sqrt

import polars as pl
import pytest
import wordfreq
from numpy.testing import assert_allclose

from kbbuild.errors import BuildError
from kbbuild.inputs.vocabulary import read_vocabularies
from kbbuild.terms.measures import phrases
from kbbuild.terms.measures.reference import general_proportions

# 10 words. wind turbine: 3 (2 + 1); wind: 3; turbine: 3; rotor: 1
DOCUMENTS = ["wind turbine turns | wind turbines", "the wind turbine rotor stops"]
TERMS = ["wind turbine", "rotor"]
# 20 words in 3 documents. wind turbine: 2, in one; wind: 4; turbine: 3; rotor: 0
REFERENCE = [
    "A Wind-Turbine stood by two wind turbines.",
    "It was the wind. Turbine noise came later",
    "Nothing but the wind",
]
SPECIFICITY = [(log(0.3 / (5 / 20)) + log(0.3 / (4 / 20))) / 2, log(0.1 / (1 / 20))]
WORKED = {
    "tf_ridf": [3 * log(5 / 2), log(5)],
    "domain_pertinence": [1, 1],
    "domain_relevance": [3 / 6, 1 / 2],
    "weirdness": [0.3 / (3 / 20), 0.1 / (1 / 20)],
    "relevance": [1 - 1 / log2(4), 1 - 1 / log2(3)],
    # [[3, 7], [2, 18]] for [[5/3, 25/3], [10/3, 50/3]]; [[1, 9], [0, 20]] for [[1/3, 29/3], ...]
    "keyness": [
        2 * (3 * log(9 / 5) + 7 * log(21 / 25) + 2 * log(6 / 10) + 18 * log(54 / 50)),
        2 * (log(3) + 9 * log(27 / 29) + 20 * log(60 / 58)),
    ],
    "domain_specificity": SPECIFICITY,
    "glossex": [0.2 * SPECIFICITY[0] + 0.8 * log10(3), 0.9 * SPECIFICITY[1]],
    "term_extractor": [(2 / 3 + 1 + 1) / 3, (2 / 3) / 3],
}


@pytest.mark.parametrize("name", WORKED)
def test_worked_values(evidence_of, name):
    evidence = evidence_of(DOCUMENTS, TERMS, texts=lambda: REFERENCE)
    assert_allclose(evidence.measure(name), WORKED[name])


def test_counts_do_not_depend_on_batches(evidence_of, monkeypatch):
    monkeypatch.setattr(phrases, "BATCH_CHARACTERS", 1)
    reference = evidence_of(DOCUMENTS, TERMS, texts=lambda: REFERENCE).outside.reference
    assert (reference.n_words, reference.n_documents) == (20, 3)
    assert (reference.frequency.tolist(), reference.hits.tolist()) == ([2, 0], [1, 0])


def test_no_match_runs_from_one_document_into_the_next(evidence_of):
    evidence = evidence_of(DOCUMENTS, TERMS, texts=lambda: ["the wind", "turbine halls"])
    assert evidence.outside.reference.frequency.tolist() == [0, 0]


def test_wordfreq_is_the_default_and_sums_a_words_forms(evidence_of):
    share = wordfreq.get_frequency_dict("en", "best")
    wind, turbine = share["wind"], share["turbine"] + share["turbines"]
    counts = [1e8 * sqrt(turbine * wind * turbine), 1e8 * share["rotor"]]
    reference = evidence_of(DOCUMENTS, TERMS).outside.reference
    assert_allclose(reference.frequency, counts)
    assert_allclose(reference.hits, [1e5 * (1 - exp(-count / 1e5)) for count in counts])
    chosen = evidence_of(DOCUMENTS, TERMS, {"reference": "wordfreq"}, texts=lambda: REFERENCE)
    assert_allclose(chosen.outside.reference.frequency, counts)


def test_proportions_agree_with_wordfreqs_own_look_up():
    words = ["Wind", "2010", "co2", "don't", "zzqqx", "-"]
    expected = [wordfreq.word_frequency(word, "en") for word in words]
    assert_allclose(general_proportions(pl.Series(words), "en"), expected, rtol=0.01)


def test_a_language_without_frequencies_says_what_to_supply():
    with pytest.raises(BuildError, match=r"none for `xx`.*data/reference"):
        general_proportions(pl.Series(["a"]), "xx")


def test_an_empty_reference_is_an_error(evidence_of):
    with pytest.raises(BuildError, match="holds no text"):
        evidence_of(DOCUMENTS, TERMS, texts=lambda: ["..."]).measure("weirdness")


def test_each_test_of_the_retrieval_filter(evidence_of):
    terms = ["rotor", "yaw", "tower", "pitch angle", "red car", "gear box"]
    texts = [
        "Rotor is a term. The yaw is a concept. A tower. Is a term.",
        "The angle of pitch.",  # 1 / min(1, 1) passes
        "A red car.",  # 1 / min(2, 2) does not
        *["Nothing."] * 70,
        "It is red.",
        "It is a car.",
    ]
    evidence = evidence_of(" | ".join(terms), terms, texts=lambda: texts)
    assert evidence.measure("retrieval_filter").tolist() == [1, 1, 0, 1, 0, 0]
    hits = evidence.outside.hits
    assert (hits.phrase[4], hits.all_words[4], hits.rarest_word[4]) == (1, 1, 2)


THESAURUS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:wind skos:prefLabel "Wind"@en, "vent"@fr ; skos:altLabel "breeze"@en ; skos:broader :weather ;
    skos:related :turbine .
:turbine skos:prefLabel "turbines"@en-GB ; skos:related :wind .
:weather skos:prefLabel "weather"@en ; skos:narrower :wind .
:rotor skos:prefLabel "rotor"@fr .
"""


def test_thesaurus_measures(evidence_of, tmp_path):
    # wind: 2 labels, 1 broader, 1 related. turbine: 1 label, 1 related. rotor is only French.
    (path := tmp_path / "thesaurus.ttl").write_text(THESAURUS)
    terms = ["wind turbine", "wind rotor", "turbine of wind", "rotor"]
    text = "wind turbines | wind rotor | turbine of wind"
    evidence = evidence_of(text, terms, vocabulary=lambda: read_vocabularies([path]))
    assert evidence.measure("syn_term").tolist() == [1, 0, 1, 0]
    assert evidence.measure("completeness").tolist() == [6, 4, 6, 0]

    evidence = evidence_of(text, terms, vocabulary=lambda: read_vocabularies([path]))
    evidence.language = "de"
    with pytest.raises(BuildError, match="syn_term: needs a thesaurus with labels in `de`"):
        evidence.measure("syn_term")
