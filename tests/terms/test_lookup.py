import polars as pl
import pytest

from kbbuild.terms.lookup import TermLookup

FORMS = [
    (0, "wind turbine", 5),
    (1, "AIDS", 9),
    (2, "aids", 1),
    (3, "ejection fraction", 1),
    (3, "EF", 4),
    (4, "emission factor", 1),
    (4, "EF", 2),
    (5, "C++", 1),
    (6, "harbour", 1),
]
LABELS = ["wind turbine", "AIDS", "aids", "ejection fraction", "emission factor", "C++", "port"]
FOUND = {
    "wind turbine": 0,
    "  Wind-Turbines ": 0,
    "WIND TURBINES": 0,
    "AIDS": 1,
    "Aids": 2,
    "aid": 2,
    "ef": 3,
    "c++": 5,
    "harbors": 6,
    "port": 6,
    "C": None,
    "turbine": None,
    "": None,
}


@pytest.fixture
def lookup():
    forms = pl.DataFrame(FORMS, ["term_id", "form", "frequency"], orient="row")
    return TermLookup(pl.DataFrame({"term_id": range(7), "label": LABELS}), forms)


def test_any_form_finds_its_term(lookup):
    assert {text: lookup.find(text) for text in FOUND} == FOUND
    assert lookup.find_all(pl.Series(list(FOUND))).to_list() == list(FOUND.values())


def test_near_misses(lookup):
    assert lookup.near("wnd turbin") == ["wind turbine"]
    assert lookup.near("zzz") == []
