"""All the sentences are model-written."""

import pytest

from kbbuild.entities.types import type_name

ORDINARY = "The water is used and elevated near the coast, at sea level, in the river basin."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We sampled Monterey Bay and the Bay of Fundy.", ["Monterey Bay", "Bay of Fundy"]),
        ("Surges hit Escambia and Pensacola bays.", ["Escambia Bay", "Pensacola Bay"]),
        (
            "Oil reached Barataria, Timbalier, and Terrebonne Bays.",
            ["Barataria Bay", "Timbalier Bay", "Terrebonne Bay"],
        ),
        ("In Florida, Tampa and Sarasota bays flooded.", ["Tampa Bay", "Sarasota Bay"]),
        ("Ice covers Lakes Erie and Huron.", ["Lake Erie", "Lake Huron"]),
        ("Tides fill the bays of Fundy and Quinte.", ["Bay of Fundy", "Bay of Quinte"]),
        ("We sampled in Upper Chesapeake Bay.", ["Chesapeake Bay"]),
        ("Boats left St. Joseph Bay and O'Brien Bay.", ["St. Joseph Bay", "O'Brien Bay"]),
        ("Boats left Cape Cod Bay and Long Island Sound.", ["Cape Cod Bay", "Long Island Sound"]),
        ("Corals grow in Salt River Bay.", ["Salt River Bay"]),
        ("The Cape Fear River floods.", ["Cape Fear River"]),
        ("Krill swarm in Prydz bay.", ["Prydz bay"]),
        ("Gliders cross the Mid-Atlantic Bight.", ["Mid-Atlantic Bight"]),
        ("We left Prince of Wales Island.", ["Prince of Wales Island"]),
        ("Used Heidemann Bay for the survey.", ["Heidemann Bay"]),
        ("Storms cross the Mississippi River delta.", ["Mississippi River"]),
    ],
)
def test_patterns_find_names_without_a_gazetteer(names, text, expected):
    assert sorted(names([text, ORDINARY]).counts) == sorted(expected)


def test_what_only_looks_like_a_name_is_left(names):
    texts = [
        "We visited the Monterey Bay Aquarium.",
        "She lives in the San Francisco Bay Area.",
        "Waves enter the bay. The Bay is shallow.",
        "We sampled River Bay twice.",
        "It is a Texas bay with Antarctic sea ice.",
        "They met in the town of Half Moon Bay.",
        "The M/V Windy Bay sank.",
        "The fishing vessel Knight Island capsized.",
        "He teaches at California State University, Monterey Bay.",
        "Elevated Bay temperatures killed the grass.",
        "Storms hit the Florida Gulf coast.",
        "She flew from Cape Town to Rhode Island.",
        "Reefs record the Holocene sea level.",
        "Reefs record Holocene sea-level rise. See Holocene Sea-Level Curves for more.",
        "Water runs down Shark River Slough.",
        "They hired Clean Bay, Inc. to skim oil.",
        "We surveyed the bays of Texas and Louisiana.",
        ORDINARY,
    ]
    assert names(texts).counts == {}


def test_a_listed_name_inside_an_institution_is_no_mention(names):
    text = "The Monterey Bay Aquarium Research Institute studies Monterey Bay."
    assert names(text, ["Monterey Bay,bay,36.8,-121.9"]).counts == {"Monterey Bay": 1}


def test_a_town_named_for_a_beach_is_no_beach(names):
    texts = [
        "The tanker docked at Long Beach.",
        "Crews came from Long Beach, CA.",
        "Sand was lost from Limantour Beach.",
    ]
    assert names(texts).counts == {"Limantour Beach": 1}


def test_the_gazetteer_finds_names_that_no_pattern_would(names):
    rows = ["Scapa Flow,bay,58.9,-3.05", "Port Phillip Bay,bay,-38.1,144.9,AU,,Port Phillip"]
    found = names("Ships anchor in Scapa Flow. Ships also anchor in Port Phillip.", rows)
    assert sorted(found.position(label) for label in found.counts) == [
        (-38.1, 144.9),
        (58.9, -3.05),
    ]


def test_a_dumps_bare_names_need_their_generic_word_and_must_be_rare(names, geonames_row):
    dump = "".join(
        geonames_row(number, name, 51.5, 0.5, "H.STM", "GB.ENG")
        for number, name in enumerate(["Thames", "Atlantic", "Severn"])
    )
    text = "The river joins the Thames and then the Atlantic. We walked by the Severn."
    assert names(text, files={"gazetteer/GB.txt": dump}).counts == {"Thames": 1}


def test_a_corpus_in_lower_case_has_its_listed_names(names):
    rows = ["Monterey Bay,bay,36.8,-121.9", "Bay of Fundy,bay,45,-66", "Shallow Bay,bay,49,-57"]
    found = names("otters live in monterey bay, a shallow bay, unlike the bay of fundy.", rows)
    assert found.counts == {"monterey bay": 1, "bay of fundy": 1}


def test_a_listed_name_may_once_lack_its_capitals(names):
    texts = ["We fish in Chesapeake Bay."] * 3 + ["Keywords: chesapeake bay, long bay."]
    rows = ["Chesapeake Bay,bay,38,-76.2", "Long Bay,bay,33.6,-79"]
    assert names(texts, rows).counts == {"Chesapeake Bay": 4}


def test_mentions_span_the_words_as_written(names):
    # Surges 0, hit 1, Escambia 2, and 3, Pensacola 4, bays 5
    mentions = names("Surges hit Escambia and Pensacola bays.").tables["names/entity_mentions"]
    assert mentions["start", "end"].rows() == [(2, 3), (4, 6)]


def test_types_select_what_is_found(names):
    text = "The Mobile River enters Mobile Bay below the Tensaw Glacier."
    assert names(text, types=["Rivers", "glacier"]).counts == {
        "Mobile River": 1,
        "Tensaw Glacier": 1,
    }
    assert names(text, types=[]).counts == {}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "fr",
            "La marée monte dans la baie de Somme et dans la baie du Mont-Saint-Michel. "
            "La baie est vaste. Le golfe de Gascogne et le lac Léman sont profonds. "
            "On pêche dans la baie d'Audierne et sur l'île de Ré.",
            "baie de Somme|baie du Mont-Saint-Michel|golfe de Gascogne|lac Léman|"
            "baie d'Audierne|île de Ré",
        ),
        (
            "fr",
            "On pêche dans les baies de Seine et de Somme.",
            "baie de Seine|baie de Somme",
        ),
        (
            "nl",
            "Het water van de Waddenzee stroomt naar de Noordzee. De baai is ondiep. "
            "Schepen varen door de Golf van Biskaje naar de Hudsonbaai. "
            "Wanneer het stormt, blijft Vermeer thuis.",
            "Waddenzee|Noordzee|Golf van Biskaje|Hudsonbaai",
        ),
        (
            "es",
            "El río Ebro no llega a la bahía de Cádiz ni al golfo de México. La bahía es amplia.",
            "río Ebro|bahía de Cádiz|golfo de México",
        ),
        (
            "de",
            "Das Wasser der Ostsee strömt in die Kieler Bucht. Die Bucht ist flach. "
            "Die Tiefsee ist dunkel, und der Bodensee ist klar.",
            "Ostsee|Kieler Bucht|Bodensee",
        ),
    ],
)
def test_other_languages(names, language, text, expected):
    assert sorted(names(text, language=language).counts) == sorted(expected.split("|"))


def test_listed_drugs_match_in_any_case_and_by_brand(names):
    text = (
        "Warfarin thins the blood. Patients took warfarin or Coumadin. Some took "
        "acetylsalicylic acid, and some aspirin. The drug failed. Most took warfarin-based care."
    )
    rows = ["Warfarin,drugs,,,,,Coumadin", "aspirin,Drug,,,,,acetylsalicylic acid|ASA"]
    found = names(text, rows, types=["drug"])
    assert found.counts == {"warfarin": 4, "aspirin": 2}
    assert found.position("aspirin") == (None, None)
    assert found.review.is_empty()


def test_similar_drugs_stay_apart(names):
    text = "We gave prednisone daily. We gave prednisolone weekly. We gave prednisone again."
    rows = ["prednisone,drug", "prednisolone,drug"]
    assert names(text, rows, types=["drug"]).counts == {"prednisone": 2, "prednisolone": 1}


def test_missions_need_no_gazetteer(names):
    text = (
        "The Cassini mission reached Saturn. Later, Cassini found geysers. The Apollo 11 mission "
        "landed. The Apollo 12 mission followed. The mission ended. It was a NASA mission. "
        "That was ESA's mission."
    )
    found = names(text, types=["missions"])
    assert {label.removesuffix(" mission"): n for label, n in found.counts.items()} == {
        "Cassini": 2,
        "Apollo 11": 1,
        "Apollo 12": 1,
    }


def test_companies_by_list_and_by_pattern(names):
    text = (
        "Oil from Shell reached a shell bed. It was sold to Acme Widgets Inc. in May, and then to "
        "Borealis Ltd for a time. Later AT&T and Procter & Gamble paid Acme Widgets."
    )
    rows = ["Shell,company", "AT&T,company", "Procter & Gamble,company"]
    found = names(text, rows, types=["company"], patterns={"company": ["X Inc", "X Ltd"]})
    assert {label.rstrip("."): n for label, n in found.counts.items()} == {
        "Shell": 1,
        "Acme Widgets Inc": 2,
        "Borealis Ltd": 1,
        "AT&T": 1,
        "Procter & Gamble": 1,
    }


def test_the_order_of_words_parts_two_universities(names):
    text = "She left Miami University for the University of Miami. Miami was warm."
    found = names(text, types=[], patterns={"university": ["X University", "University of X"]})
    assert found.counts == {"Miami University": 1, "University of Miami": 1}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Bays", "bay"),
        ("harbors", "harbour"),
        ("Companies", "company"),
        ("space  missions", "space mission"),
        ("churches", "church"),
        ("viruses", "virus"),
        ("diseases", "disease"),
        ("species", "species"),
        ("virus", "virus"),
        ("gas", "gas"),
    ],
)
def test_a_type_may_be_written_in_the_plural(written, meant):
    assert type_name(written) == meant


def test_unused_types_and_missing_coordinates_are_noted(names):
    assert "type drug were not used" in names("We took warfarin.", ["warfarin,drug"]).notes
    assert "data/gazetteer has no files" in names("We sailed on Tampa Bay.").notes


@pytest.mark.parametrize("text", ["Bay", "• • •", "Bay of", "bays and", "of Bay of the , and Bays"])
def test_scraps_give_a_note(names, text):
    assert "No named entities" in names([text, "Rotor."], ["Tampa Bay,bay,27.8,-82.5"]).notes
