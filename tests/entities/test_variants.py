"""All the sentences are model-written."""

import pytest

# Table 1 of Rojas-Garcia and Faber (2019).
TABLE_1 = {
    "Paranagua Bay": ["Paranague Bay", "Paranagu Bay"],
    "Choctawhatchee Bay": ["Choctawatchee Bay"],
    "Bay of Fundy": ["Fundy Bay", "Funday Bay"],
    "Bay of Ingleses": ["Ingleses Bay"],
    "Josias Bay": ["Josiah's Bay", "Josiah Bay"],
    "Western Port Bay": ["Westernport Bay"],
    "Port Phillip Bay": ["Port Phillip"],
    "Greenwich Bay": ["Greenwich cove"],
    "Half Moon Bay": ["Halfmoon bay"],
}


def documents(*forms):
    return [f"Waves were measured in {form} last year." for form in forms]


@pytest.mark.parametrize("listed", [False, True])
def test_the_papers_variants_are_merged(names, listed):
    forms = [form for label, variants in TABLE_1.items() for form in [label] * 3 + variants]
    rows = [f"{label},bay,{n},{n}" for n, label in enumerate(TABLE_1)] if listed else []
    found = names(documents(*forms), rows)
    assert {label: found.forms(label) for label in found.counts} == {
        label: {label, *variants} for label, variants in TABLE_1.items()
    }


@pytest.mark.parametrize(
    "pair",
    [
        ("Naples Bay", "Bay of Naples"),
        ("East Bay", "West Bay"),
        ("North Bay", "South Bay"),
        ("Copper River", "Cooper River"),
        ("Limon Bay", "Lamon Bay"),
        ("Bay of Izmit", "Izmir Bay"),
        ("Mobile Bay", "Mobile River"),
        ("Monterey Bay", "Monterey Harbor"),
        ("Korea Bay", "East Korea Bay"),
    ],
)
def test_two_places_are_never_merged(names, pair):
    assert names(documents(*[pair[0]] * 2, pair[1])).counts == {pair[0]: 2, pair[1]: 1}


def test_the_gazetteer_parts_two_forms_of_one_name(names):
    rows = ["Naples Bay,bay,26.12,-81.79,US,FL", "Bay of Naples,bay,40.72,14.17,IT"]
    found = names("We compared Naples Bay with others. The Bay of Naples is deeper.", rows)
    assert found.position("Naples Bay") == (26.12, -81.79)
    assert found.position("Bay of Naples") == (40.72, 14.17)


def test_a_form_does_not_take_the_row_of_a_distant_place(names):
    found = names("Mangroves line Naples Bay, Florida.", ["Bay of Naples,bay,40.72,14.17,IT"])
    assert found.position("Naples Bay") == (None, None)


def test_the_text_parts_two_spellings(names):
    texts = ["Oysters grow in Barnesey Sound, Florida."] * 3
    found = names([*texts, "Oysters grow in Baynesey Sound, British Columbia."])
    assert found.counts == {"Barnesey Sound": 3, "Baynesey Sound": 1}


def test_a_doubtful_pair_is_for_review(names):
    found = names(documents("Naples Bay", "Naples Bay", "Bay of Naples", "East Bay", "West Bay"))
    assert found.review["kind", "subject", "value"].rows() == [
        ("merge", "Bay of Naples", "Naples Bay")
    ]


def test_alternate_names_join_the_main_name(names):
    rows = ["Sea of Japan,sea,40,135,,,East Sea|Japan Sea"]
    texts = ["Squid fill the Japan Sea, off Russia.", "Ships of Korea cross the East Sea."]
    found = names([*texts, *documents("the Sea of Japan")], rows)
    assert found.counts == {"Sea of Japan": 3}


def test_a_rivers_mouth_may_drop_the_word_river(names):
    forms = ["the Neuse River Estuary"] * 2 + ["the Neuse Estuary", "the Neuse River"]
    assert names(documents(*forms)).counts == {"Neuse River Estuary": 3, "Neuse River": 1}


def test_the_gazetteers_spelling_beats_a_slip(names):
    rows = ["Choctawhatchee Bay,bay,30.43,-86.31,US,FL"]
    found = names(documents("Choctawatchee Bay"), rows)
    assert found.position("Choctawhatchee Bay") == (30.43, -86.31)


def test_a_large_gazetteer_does_not_respell_the_corpus(names):
    rows = ["Cataluna Island,island,41,2,ES", "Andaman Island,island,50,-90,CA"]
    found = names(documents(*["Catalina Island", "the Andaman Islands"] * 4), rows)
    assert found.counts == {"Catalina Island": 4, "Andaman Islands": 4}
    assert found.position("Catalina Island") == (None, None)


def test_of_two_equal_spellings_the_real_word_is_the_label(names):
    found = names(documents("the Inaccessable Islands", "the Inaccessible Islands"))
    assert found.counts == {"Inaccessible Islands": 2}


def test_the_order_of_documents_changes_nothing(names):
    texts = documents("Fundy Bay", "Funday Bay", "the Bay of Fundy", "Naples Bay", "Bay of Naples")
    one, other = names(texts), names(texts[::-1])
    assert one.tables["names/entities"].equals(other.tables["names/entities"])
