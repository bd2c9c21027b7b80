import polars as pl
import pytest

from kbbuild.errors import BuildError
from kbbuild.stages.memory import run_in_memory

CYCLE = "A bribe is a kind of gift. A gift is a kind of bribe."
SHORE = (
    "The tidal inlet is wide. An inlet is narrow. A wave causes erosion. "
    "A landform is large. The lagoon is shallow."
)
SHORE_TERMS = "tidal inlet", "inlet", "wave", "erosion", "landform", "lagoon"


@pytest.fixture
def settle(build):
    """Build the hierarchy of some known terms, and give its tables with labels for ids."""

    def run(text, terms, *decisions, files=None, **params):
        files = {
            "terms.csv": "\n".join(["term", *terms]),
            "curation.csv": "\n".join(["subject,action,value", *decisions]),
        } | (files or {})
        tables = build(
            "hierarchy", text, files=files, params={"terms": {"only_known": True}} | params
        )
        labels = dict(tables["identify/concepts"]["concept_id", "label"].rows())
        named = pl.col("subject_id", "object_id").replace_strict(labels, return_dtype=pl.String)
        return tables | {
            name: tables[f"hierarchy/{name}"].with_columns(named)
            for name in ("relations", "evidence", "dropped_links")
        }

    return run


def broader(tables):
    return set(tables["relations"].filter(relation="type_of")["subject_id", "object_id"].rows())


def reasons(tables):
    return set(tables["dropped_links"]["subject_id", "object_id", "reason"].rows())


def test_a_cycle_is_broken_and_the_dropped_link_has_its_sentence(settle):
    tables = settle(CYCLE, ["bribe", "gift"])
    [(narrow, broad)] = broader(tables)
    [dropped] = tables["dropped_links"].to_dicts()
    assert (dropped["subject_id"], dropped["object_id"], dropped["reason"]) == (
        broad,
        narrow,
        "cycle",
    )
    sentence = tables["annotate/sentences"]["text"][dropped["sentence_id"]]
    assert sentence == f"A {broad} is a kind of {narrow}."
    assert tables["evidence"]["subject_id"].to_list() == [narrow]


def test_hyphenated_modifiers_stay_whole(build):
    text = (
        "A horizontal-axis wind turbine is tall. The horizontal axis wind turbine is common. "
        "A vertical-axis wind turbine is rare. The wind turbine turns. "
    )
    tables = build("hierarchy", [text, text + "It is loud."])
    label = tables["identify/concepts"]["label"].str.replace("-", " ")
    links = tables["hierarchy/relations"].filter(relation="type_of")
    parent = {label[subject]: label[other] for subject, _, other, *_ in links.rows()}
    assert parent["horizontal axis wind turbine"] == "wind turbine"
    assert parent["vertical axis wind turbine"] == "wind turbine"


def test_false_heads_are_blocked(settle):
    terms = (
        "sea lion|lion|hot dog|dog|breakwater|groundwater|ground|water|killer whale|whale".split(
            "|"
        )
    )
    text = (
        " ".join(f"We saw the {term}." for term in terms)
        + " They break. It failed at the Bay of Pigs."
    )
    tables = settle(text, [*terms, "pig"])
    assert broader(tables) == {
        ("killer whale", "whale"),
        ("groundwater", "water"),
        ("Bay of Pigs", "bay"),
    }
    assert {("sea lion", "lion", "lexicon"), ("hot dog", "dog", "lexicon")} <= reasons(tables)


def test_a_link_that_a_longer_path_implies_is_dropped(settle):
    text = SHORE + " A tidal inlet is a kind of landform. An inlet is a kind of landform."
    tables = settle(text, SHORE_TERMS)
    assert broader(tables) == {("tidal inlet", "inlet"), ("inlet", "landform")}
    assert reasons(tables) == {("tidal inlet", "landform", "redundant")}


def test_the_curator_outranks_heads_and_patterns(settle):
    tables = settle(
        SHORE,
        SHORE_TERMS,
        "inlet,type_of,tidal inlet",
        "wave,remove_causes,erosion",
        "wave,affects,lagoon",
    )
    assert tables["relations"]["subject_id", "relation", "object_id", "source", "curated"].sort(
        "subject_id"
    ).rows() == [
        ("inlet", "type_of", "tidal inlet", "curator", True),
        ("wave", "affects", "lagoon", "curator", True),
    ]
    assert reasons(tables) == {("tidal inlet", "inlet", "cycle")}
    assert tables["evidence"].is_empty()


def test_a_removed_link_is_reported(settle):
    tables = settle(SHORE, SHORE_TERMS, "tidal inlet,remove_type_of,inlet")
    assert (broader(tables), reasons(tables)) == (set(), {("tidal inlet", "inlet", "removed")})


def test_a_curated_cycle_is_an_error_that_names_its_lines(settle):
    with pytest.raises(BuildError, match=r"curation.csv, lines 2, 4, 5: .*inlet > lagoon"):
        settle(
            SHORE,
            SHORE_TERMS,
            "inlet,type_of,lagoon",
            "wave,causes,erosion",
            "lagoon,type_of,landform",
            "landform,type_of,inlet",
        )


def test_a_vocabulary_adds_its_links(settle):
    vocabulary = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
    <urn:a> s:prefLabel "Lagoon"@en-GB ; s:broader <urn:b> .
    <urn:b> s:prefLabel "coastal feature"@en ; s:broader <urn:c> .
    <urn:c> s:prefLabel "landform"@en , "wave"@nl ."""
    tables = settle(SHORE, SHORE_TERMS, files={"vocabularies/own.ttl": vocabulary})
    found = tables["relations"].filter(source="vocabulary")
    assert found["subject_id", "object_id"].rows() == [("lagoon", "landform")]


def test_min_confidence_is_obeyed(settle):
    tables = settle(SHORE, SHORE_TERMS, hierarchy={"min_confidence": 0.99})
    assert (broader(tables), reasons(tables)) == (
        set(),
        {("tidal inlet", "inlet", "low_confidence")},
    )


def test_no_concepts_give_empty_tables_and_say_so(build):
    tables = build("frames", "• • •")
    for name in (
        "hierarchy/relations",
        "hierarchy/dropped_links",
        "frames/frames",
        "frames/frame_links",
    ):
        assert tables[name].is_empty()
    assert "no broader links" in tables["hierarchy/notes"]["note"][0]
    assert len(tables["frames/notes"]) == 2


def test_the_lexicon_places_orphans_under_the_nearest_concept(settle):
    terms = ["petrel", "seabird", "bird", "fishing", "event"]
    text = " ".join(f"We saw the {term}." for term in terms)
    assert broader(settle(text, terms)) == {("petrel", "seabird"), ("seabird", "bird")}
    assert ("petrel", "seabird") not in broader(settle(text, terms, hierarchy={"lexicon": False}))
    assert ("petrel", "seabird") not in broader(
        settle(text, terms, "petrel,remove_type_of,seabird")
    )


def test_a_species_is_no_kind_of_its_epithet(settle):
    tables = settle("We saw Balanus glandula. We saw a glandula.", ["Balanus glandula", "glandula"])
    assert broader(tables) == set()


def test_an_idiom_is_not_put_under_its_head(build):
    files = {"terms.csv": "term\ntidal inlet\ninlet"}
    tables = build("hierarchy", SHORE, files=files, params={"terms": {"only_known": True}})
    assert len(tables["hierarchy/relations"]) == 1
    given = {name: table for name, table in tables.items() if not name.startswith("hierarchy/")}
    given["senses/compositionality"] = given["select/terms"].select("term_id", compositionality=0.1)
    tables = run_in_memory("hierarchy", tables=given)
    assert tables["hierarchy/dropped_links"]["reason"].to_list() == ["idiomatic"]


def test_dropped_and_doubtful_links_go_to_review_until_they_are_decided(settle):
    text = CYCLE + " They saw a ridge near Japan that led to a flood."
    terms = ["bribe", "gift", "Japan", "flood"]
    cycle, doubtful = settle(text, terms)["hierarchy/suggestions"].to_dicts()
    assert cycle["kind"] == "type_of"
    assert f"“A {cycle['subject']} is a kind of {cycle['value']}.”" in cycle["reason"]
    assert (doubtful["subject"], doubtful["kind"], doubtful["value"]) == (
        "Japan",
        "causes",
        "flood",
    )
    decided = settle(text, terms, "Japan,remove_causes,flood")
    assert decided["hierarchy/suggestions"]["kind"].to_list() == ["type_of"]
