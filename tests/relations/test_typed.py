"""Model-written sentences, each with every link that it states between the known terms."""

import polars as pl
import pytest

from kbbuild.relations.inventory import RELATIONS
from kbbuild.relations.typed import pool

INVENTORY = {
    "Structures such as seawalls and groynes are costly.": (
        "seawall type_of structure, groyne type_of structure"
    ),
    "The turbine consists of a rotor and a tower.": "rotor part_of turbine, tower part_of turbine",
    "The seawall is made of concrete.": "seawall made_of concrete",
    "Nucleation is the first stage of freezing.": "nucleation phase_of freezing",
    "The reef is located in the lagoon.": "reef located_at lagoon",
    "Erosion takes place during storms.": "erosion takes_place_in storm",
    "The lagoon is bounded by a reef.": "lagoon delimited_by reef",
    "Porosity is a property of sand.": "porosity attribute_of sand",
    "Storms lead to erosion.": "storm causes erosion",
    "Salinity has a strong effect on oysters.": "salinity affects oyster",
    "The pump is used for dredging.": "pump has_function dredging",
    "An anemometer measures the wind.": "anemometer measures wind",
    "Sedimentology studies sand.": "sedimentology studies sand",
    "The chart depicts the reef.": "chart represents reef",
    "Salinity has no effect on granite.": "salinity does_not_affect granite",
    "Oysters are not found in the lagoon.": "oyster not_located_at lagoon",
    "Storms cause an increase in salinity.": "storm increases salinity",
    "Reefs reduce erosion.": "reef decreases erosion",
    "The pump belongs to the harbour.": "pump belongs_to harbour",
    "The turbine uses a pump.": "turbine uses pump",
    "The flume simulates waves.": "flume simulates wave",
    "The lagoon turns into a marsh.": "lagoon becomes marsh",
}
GRAMMAR = {
    "The dune, which lies north, was eroded by waves.": "wave affects dune",
    "Wind does not erode granite.": "wind does_not_affect granite",
    "The erosion of dunes by waves is rapid.": "wave affects dune",
    "Erosion has often been caused by storms.": "storm causes erosion",
    "They mapped the erosion caused by storms.": "storm causes erosion",
    "They mapped the erosion of the dunes caused by storms.": "storm causes erosion",
    "They fear storms, which cause erosion.": "storm causes erosion",
    "Storms in the lagoon cause erosion.": "storm causes erosion, storm takes_place_in lagoon",
    "Erosion is caused by storms at sea or by waves.": "storm causes erosion, wave causes erosion",
    "Exposure to waves causes erosion.": "wave causes erosion",
    "Salinity affects the growth of oysters.": "salinity affects oyster",
    "Storms lead to lower salinity.": "storm decreases salinity",
    "Low salinity causes erosion.": "salinity affects erosion",
    "Storms cause oysters to die.": "storm affects oyster",
    "This study shows that storms cause erosion.": "storm causes erosion",
    "Storms cause potentially fatal erosion.": "storm causes erosion",
    "Erosion is a process of the coast that damages dunes.": "erosion affects dune",
    "We ask whether the erosion caused by storms is fast.": "storm causes erosion",
    "The shell of the mollusc is thin.": "shell part_of mollusc",
    "Storms (see the chart) can cause erosion.": "storm causes erosion",
    "In the lagoon, storms and waves cause erosion.": "storm causes erosion, wave causes erosion",
    "Storms cause erosion and reefs reduce waves.": "storm causes erosion, reef decreases wave",
    "Storms damage reefs and cause erosion.": "storm affects reef, storm causes erosion",
    "Storms are known to cause erosion.": "storm causes erosion",
    "Storms not only cause erosion.": "storm causes erosion",
    "A series of storms caused the erosion.": "storm causes erosion",
    "They mapped the wave-induced erosion.": "wave causes erosion",
    "The rotor of the turbine turns.": "rotor part_of turbine",
    "They counted oysters and other molluscs.": "oyster type_of mollusc",
    "They counted molluscs (e.g., oysters).": "oyster type_of mollusc",
    "We will map the erosion caused by storms.": "storm causes erosion",
}
NOTHING = [
    "We will test whether storms cause erosion.",
    "Storms may cause erosion.",
    "Storms probably cause erosion.",
    "Storms do not cause erosion.",
    "No storm causes erosion.",
    "Storms may grow and cause erosion.",
    "Do storms cause erosion?",
    "There is no evidence that storms cause erosion.",
    "Our hypothesis is that storms cause erosion.",
    "If storms cause erosion, we must act.",
    "We will study the effects of salinity on oysters.",
    "Storms are thought to cause erosion.",
    "The effects of salinity on oysters will be measured.",
    "Storms cause the growth of oysters.",
    "Oysters were common in the lagoon.",
    "Storm warnings cause erosion.",
    "Fear of storms causes erosion.",
]
CASES = INVENTORY | GRAMMAR | dict.fromkeys(NOTHING, "")
TERMS = {
    term for links in CASES.values() for link in links.split(", ") for term in link.split()[::2]
}


def test_every_relation_has_a_case():
    assert {link.split()[1] for link in INVENTORY.values()} == set(RELATIONS)


def test_sentences_state_exactly_their_links(stated):
    expected = {text: set(filter(None, links.split(", "))) for text, links in CASES.items()}
    assert stated(CASES, TERMS) == expected


def test_passive_and_negation_in_one_document(stated):
    text = "The dune, which lies north, was eroded by waves. Wind does not erode granite."
    found = stated([text], ["dune", "wave", "wind", "granite"])
    assert found == {text: {"wave affects dune", "wind does_not_affect granite"}}


def test_a_modified_phrase_is_no_kind_of_anything(stated):
    text = "Stressors such as high temperature and ozone are common."
    assert stated([text], ["stressor", "temperature", "ozone"]) == {
        text: {"ozone type_of stressor"}
    }


def test_evidence_is_pooled_once_a_document():
    # Documents 0, 0, 1, 2, 3 give .8, .7, .7, .6 and .5. The second repeats a document and the
    # last is too weak, so the doubt is (1 - .8) * (1 - .7 / 2) * (1 - .6 / 4) = .1105.
    evidence = pl.DataFrame(
        {"sentence_id": range(5), "confidence": [0.8, 0.7, 0.7, 0.6, 0.5]}
    ).with_columns(
        subject_id=1, relation=pl.lit("causes"), object_id=2, source=pl.lit("pattern"), pattern=0
    )
    relations, kept = pool(evidence, pl.Series([0, 0, 1, 2, 3]), 0.6)
    assert relations["confidence"].to_list() == [pytest.approx(0.8895)]
    assert relations["n_documents"].to_list() == [3]
    assert kept["sentence_id"].to_list() == [0, 1, 2, 3]
