import pytest

from kbbuild.terms.variants.acronyms import expansion_start


@pytest.mark.parametrize(
    ("letters", "window", "expected"),
    [
        ("hsf", "the heat shock transcription factor", "heat shock transcription factor"),
        ("ttt", "a transient tracer test", "transient tracer test"),
        ("gom", "in the gulf of mexico", "gulf of mexico"),
        ("il2", "human interleukin - 2", "interleukin - 2"),
        ("wea", "eine windenergieanlage", "windenergieanlage"),
        ("dic", "dissolved organic carbon", None),
        ("usa", "held in boston", None),
        ("sst", "sea surface temperature maps", None),
        ("gis", "gis is", None),
    ],
)
def test_alignment(letters, window, expected):
    words = window.split()
    minor = [word in {"the", "a", "in", "of", "-", "eine"} for word in words]
    start = expansion_start(letters, words, minor)
    assert (None if start is None else " ".join(words[start:])) == expected


@pytest.mark.parametrize("definition", ["Ejection fraction (EF)", "EF (ejection fraction)"])
def test_an_acronym_joins_its_expansion(extracted, definition):
    found = extracted(f"{definition} falls. EF recovers.")
    assert found.forms("ejection fraction") == {"EF": 2, "ejection fraction": 1}
    assert "EF" not in found.terms
    assert found.tables.forms.filter("is_acronym")["form"].to_list() == ["EF"]


def test_two_expansions_are_resolved_by_document(extracted):
    found = extracted(
        "The ejection fraction (EF) is low. The EF is rising.",
        "An emission factor (EF) is a ratio. Two EFs are given.",
        "The emission factor is high, and this EF is new.",
        "The EF is unknown.",
    )
    assert found.forms("ejection fraction") == {"EF": 2, "ejection fraction": 1}
    assert found.forms("emission factor") == {"EF": 2, "EFs": 1, "emission factor": 2}
    assert found.forms("EF") == {"EF": 1}


def test_a_rare_definition_does_not_capture_a_common_acronym(extracted):
    definition, use = "A cellular automaton (CA) is a grid.", "They live in CA now."
    assert "CA" not in extracted(definition, use).terms
    assert extracted(definition, *[use] * 6).forms("CA") == {"CA": 6}


def test_an_expansion_needs_no_pattern(extracted):
    name = "Food and Agriculture Organization"
    found = extracted(f"The {name} (FAO) met. The {name} agreed.")
    assert found.forms(name) == {name: 2, "FAO": 1}


def test_a_word_is_not_the_acronym_that_spells_it(extracted):
    found = extracted("The Coastal Ocean Assessment Survey Team (COAST) saw the coast.")
    assert found.forms("coast") == {"coast": 1}
