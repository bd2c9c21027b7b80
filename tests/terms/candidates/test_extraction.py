import random

import polars as pl
import pytest

from kbbuild.corpus.columns import Tag
from kbbuild.errors import BuildError
from kbbuild.terms.candidates.extraction import automatic_min_frequency

TURBINES = (
    "The offshore wind turbine is tall. An offshore wind turbine was built. A wind turbine is loud."
)


def test_nested_terms_are_counted(extracted):
    found = extracted(TURBINES)
    assert found.terms["wind turbine"]["frequency"] == 3
    assert found.terms["wind turbine"]["n_whole"] == 1
    assert found.terms["offshore wind turbine"]["frequency"] == 2
    labels = found.tables.candidates["label"]
    around = found.tables.nesting.filter(term_id=found.terms["turbine"]["term_id"])
    assert {labels[longer]: count for _, longer, count in around.rows()} == {
        "wind turbine": 3,
        "offshore wind turbine": 2,
    }


def test_fragments_have_no_life_of_their_own(extracted):
    terms = extracted(TURBINES).terms
    assert terms["offshore wind"]["is_fragment"]
    assert not terms["wind turbine"]["is_fragment"]
    assert not terms["offshore wind turbine"]["is_fragment"]


@pytest.mark.parametrize(
    ("text", "label", "head", "head_tag"),
    [
        ("The angle of repose is steep.", "angle of repose", "angle", Tag.NOUN),
        ("They met in the Gulf of Mexico.", "Gulf of Mexico", "Gulf", Tag.PROPN),
        ("The dredged material is fine.", "dredged material", "material", Tag.NOUN),
        ("The wave run-up is high.", "wave run-up", "run", Tag.NOUN),
        ("A wave-driven current is strong.", "wave-driven", "driven", Tag.ADJ),
        ("The zone is intertidal.", "intertidal", "intertidal", Tag.ADJ),
        ("She has type 2 diabetes.", "type 2 diabetes", "diabetes", Tag.NOUN),
        ("The Na+/K+ pump is active.", "Na+/K+ pump", "pump", Tag.NOUN),
        ("The CO2 flux is small.", "CO2 flux", "flux", Tag.NOUN),
        ("He lacks vitamin A now.", "vitamin A", "vitamin", Tag.NOUN),
    ],
)
def test_kinds_of_candidate(extracted, text, label, head, head_tag):
    term = extracted(text).terms[label]
    assert (term["head"], term["head_tag"]) == (head.lower(), head_tag)


def test_a_mistagged_word_follows_its_other_uses(extracted_tagged):
    right = "the/DET sand/NOUN spit/NOUN"
    found = extracted_tagged(right, right, "the/DET sand/NOUN spit/VERB", "they/PRON spit/VERB")
    assert found.terms["sand spit"]["frequency"] == 2  # a noun in only half of its uses
    found = extracted_tagged(right, right, "the/DET sand/NOUN spit/VERB")
    assert found.terms["sand spit"]["frequency"] == 3
    assert (
        extracted_tagged("the/DET tidal/ADJ estuary/ADJ", "an/DET estuary/ADJ").terms[
            "tidal estuary"
        ]["tags"]
        == "ADJ NOUN"
    )


def test_general_language_is_marked(extracted):
    terms = extracted(
        "This study offers a new approach (Smith et al. 2010). The effect of salinity on a time "
        "series in New England is a case study."
    ).terms
    general = {label for label, term in terms.items() if term["is_general"]}
    assert general >= {"study", "new approach", "effect of salinity", "case study"}
    assert not general & {"salinity", "time series", "New England"}
    assert not [label for label in terms if {"et", "al", "al."} & set(label.split())]
    assert terms["New England"]["is_name"]
    assert not terms["salinity"]["is_name"]


def test_counts_for_rankers(extracted):
    term = extracted(
        'Berm crest is its name. The top (berm crest) is flat. We call it the "Berm Crest" here.',
        "The berm-crest height is low.",
    ).terms["berm crest"]
    expected = {"frequency": 4, "n_documents": 2, "n_whole": 3, "n_mid_sentence": 3}
    expected |= {"n_capitalised": 1, "n_bracketed": 1, "n_quoted": 1, "n_hyphenated": 1}
    assert {name: term[name] for name in expected} == expected


def test_minimum_frequency(build):
    def labels(**terms):
        return set(
            build("extract", TURBINES, params={"terms": terms})["extract/candidates"]["label"]
        )

    assert "offshore wind turbine" in labels(min_frequency=2)
    assert labels(min_frequency=3) == {"wind", "turbine", "wind turbine"}
    with pytest.raises(BuildError, match="min_frequncy"):
        labels(min_frequncy=3)
    assert [automatic_min_frequency(n) for n in (60_000, 2_000_000, 7_000_000)] == [1, 2, 3]


def test_nothing_found_is_explained_and_has_the_usual_columns(build):
    empty, full = build("extract", "It is so. • • •"), build("extract", TURBINES)
    assert "no candidate terms" in empty["extract/notes"].item()
    for name in ("candidates", "forms", "occurrences", "nesting"):
        assert empty[f"extract/{name}"].is_empty()
        assert empty[f"extract/{name}"].schema == full[f"extract/{name}"].schema


PIECES = """wind Wind WIND turbine turbines - - of the a ( ) WT WTs , . / 2 IL 's US us β C++ C#
    tidal dredged breaking – " A I é ﬂow \u00ad ² ’s al. |""".split()


@pytest.mark.parametrize("seed", range(8))
def test_tables_agree_on_any_text(extracted, seed):
    chance = random.Random(seed)

    def jumble(n):
        return "".join(chance.choice(PIECES) + chance.choice(["", " ", " "]) for _ in range(n))

    texts = [jumble(400) + " The wind turbine (WT) turns." for _ in range(3)]
    known = [jumble(chance.randint(1, 3)).strip() for _ in range(20)]
    found = extracted(*texts, known=known)
    terms, forms, occurrences = (
        found.tables.candidates,
        found.tables.forms,
        found.tables.occurrences,
    )
    assert terms["key"].is_unique().all() and terms["key"].is_sorted()
    assert not occurrences.select("start", "end").is_duplicated().any()
    for table in (forms, occurrences.with_columns(frequency=1)):
        counts = table.group_by("term_id").agg(pl.sum("frequency")).sort("term_id")
        assert counts.rows() == terms.select("term_id", "frequency").rows()
    written = found.corpus.text(occurrences["start"].to_numpy(), occurrences["end"].to_numpy())
    stored = forms["form"].gather(occurrences["form_id"])
    assert written.str.to_lowercase().to_list() == stored.str.to_lowercase().to_list()
    reordered = extracted(*texts[::-1], known=known).tables
    assert reordered.forms.equals(forms)
    assert reordered.candidates.select("key", "label").equals(terms.select("key", "label"))


def test_a_piece_of_several_names_is_a_fragment(extracted):
    terms = extracted("We saw San Diego, San Pedro and San Mateo.").terms
    assert terms["San"]["is_fragment"]
    assert not terms["San Diego"]["is_fragment"]


def test_a_noun_is_a_fragment_only_on_the_evidence_of_many_documents(extracted):
    text = "It holds carbon dioxide."
    assert not extracted(text * 8).terms["dioxide"]["is_fragment"]
    assert extracted(*[text] * 8).terms["dioxide"]["is_fragment"]


def test_a_name_runs_through_its_particle(extracted):
    terms = extracted("They sailed to Juan de Fuca. " * 3).terms
    assert (terms["Juan de Fuca"]["is_fragment"], terms["Fuca"]["is_fragment"]) == (False, True)
