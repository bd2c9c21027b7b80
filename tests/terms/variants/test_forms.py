import pytest


def test_labels_are_attested_forms_not_lemmas(extracted):
    labels = set(extracted("Systematic reviews of AIDS use big data. " * 2).terms)
    assert labels >= {"AIDS", "big data", "systematic reviews"}
    assert not labels & {"aid", "big datum"}


def test_variants_are_counted_together(extracted):
    found = extracted(
        "Wind turbine is a name. A wind turbine is tall. The wind turbine is loud. "
        "One wind-turbine is idle."
    )
    assert found.forms("wind turbine") == {"wind turbine": 3, "wind-turbine": 1}


@pytest.mark.parametrize("order", [1, -1])
def test_the_common_variant_is_the_label_in_any_order(extracted, order):
    texts = ["The air flow is weak.", "The airflow is strong. " * 5]
    assert extracted(*texts[::order]).forms("airflow") == {"airflow": 5, "air flow": 1}


def test_the_key_does_not_depend_on_the_corpus(extracted):
    texts = {"airflow": "The airflow is weak.", "air flows": "The air flows are weak."}
    assert {extracted(text).terms[label]["key"] for label, text in texts.items()} == {"airflow"}


def test_the_singular_is_preferred_where_it_is_well_attested(extracted):
    assert "dune" in extracted("The dunes are high. " * 5 + "A dune is low.").terms
    assert "dunes" in extracted("The dunes are high. " * 40 + "A dune is low.").terms


def test_short_acronyms_are_not_words(extracted):
    found = extracted("Hearing aids are small. AIDS is a disease. The US told us about the aid.")
    assert found.forms("AIDS") == {"AIDS": 1}
    assert found.forms("aid") == {"aid": 1, "aids": 1}
    assert found.forms("US") == {"US": 1}


def test_a_number_stays_with_its_code(extracted):
    assert extracted("The IL-2 is high. The IL-2 is low. The IL 2 is gone.").forms("IL-2") == {
        "IL-2": 2,
        "IL 2": 1,
    }


def test_headings_give_no_capitals(extracted):
    found = extracted(
        "SALT MARSH\n\nSalt Marsh Ecology\n\nSalt marsh is wet. The salt marsh is flat."
    )
    assert found.forms("salt marsh") == {"salt marsh": 4}


def test_names_keep_their_capitals(extracted):
    found = extracted("Long Island is a long island. We saw Tampa Bay and Mobile Bay from a bay.")
    assert {"Tampa Bay", "bay"} <= set(found.terms)
    assert "Long Island" in extracted("Long Island is long. We saw Fire Island.").terms


def test_a_permutation_needs_the_support_of_the_corpus(extracted):
    of, compound = "The erosion of beaches is fast. ", "The beach erosion is slow. "
    assert extracted(of + compound * 2).forms("beach erosion") == {
        "beach erosion": 2,
        "erosion of beaches": 1,
    }
    assert "erosion of beaches" in extracted(of + compound).terms
    assert "erosion of beaches" in extracted(of * 5 + compound * 2).terms
    assert "erosion of beaches" in extracted(of + compound * 2, known=["erosion of beach"]).terms


@pytest.mark.parametrize(
    ("of", "compound"),
    [
        ("number of waves", "wave number"),
        ("University of Washington", "Washington University"),
        ("cup of coffee", "coffee cup"),
    ],
)
def test_permutations_that_change_the_meaning_stay_apart(extracted, of, compound):
    assert {of, compound} <= set(extracted(f"The {of} is big. The {compound} is small. " * 3).terms)
