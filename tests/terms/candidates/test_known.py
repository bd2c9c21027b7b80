import pytest

from kbbuild.errors import BuildError


def test_symbols_keep_terms_distinct_and_labels_intact(extracted):
    known = ["C++", "C#", "C", "Na+/K+ pump", "β-blocker"]
    found = extracted(
        "We use C++, C# and C here. A β-blocker slows the Na+/K+ pump. Two β blockers failed.",
        known=known,
        only_known=True,
    )
    assert found.frequencies() == {"C++": 1, "C#": 1, "C": 1, "Na+/K+ pump": 1, "β-blocker": 2}


def test_known_terms_ignore_tags_frequency_and_hyphens(extracted):
    found = extracted(
        "Waves slowly erode it. The IL-2-induced study is done. A so-called cut and cover tunnel.",
        known=["slowly erode", "il-2", "study", "cut and cover", "groynes"],
        min_frequency=5,
    )
    assert set(found.terms) == {"slowly erode", "IL-2", "study", "cut and cover"}
    assert all(term["known"] and not term["is_general"] for term in found.terms.values())
    assert found.tables.absent == ["groynes"]


def test_a_known_term_is_counted_once_and_is_no_name(extracted):
    found = extracted(
        "The Gulf Stream meets a wind turbine.", known=["wind turbines", "Gulf Stream"]
    )
    assert found.forms("wind turbine") == {"wind turbine": 1}
    assert found.terms["wind turbine"]["known"]
    assert not found.terms["Gulf Stream"]["is_name"]


@pytest.mark.parametrize(
    ("known", "text", "expected"),
    [
        (["WHO"], "The WHO says who is ill.", {"WHO": 1}),
        (["AIDS"], "Hearing aids help. AIDS kills.", {"AIDS": 1}),
        (["dna"], "The DNA is long.", {"DNA": 1}),
        (
            ["SAND", "BARRIER ISLAND"],
            "The sand left a barrier island.",
            {"sand": 1, "barrier island": 1},
        ),
        (["information", "asymmetric"], "Geese in formation make a symmetric shape.", {}),
        (["sand bar"], "There is sand. Bar the door.", {}),
        (["air flow"], "The airflow is fast.", {"airflow": 1}),
    ],
)
def test_what_a_listed_term_matches(extracted, known, text, expected):
    assert extracted(text, known=known, only_known=True).frequencies() == expected


def test_a_long_list(extracted):
    known = [f"protein x{number} kinase" for number in range(100_000)]
    found = extracted("Protein X99999 kinases and protein x7 bind.", known=known, only_known=True)
    assert [term["key"] for term in found.terms.values()] == ["proteinx99999 kinase"]


def test_the_stage_reports_absent_terms_and_a_missing_list(build):
    tables = build("extract", "A dune.", files={"terms.csv": "term\ndune\nberm\n"})
    assert (
        tables["extract/notes"].item() == "the corpus lacks 1 of the 2 known terms, such as `berm`."
    )
    with pytest.raises(BuildError, match=r"data/terms\.csv: lists no terms"):
        build("extract", "A dune.", params={"terms": {"only_known": True}})
