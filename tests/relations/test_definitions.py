import polars as pl

DEFINED = {
    "A groyne is a rigid structure that traps sand.": "groyne",
    "In geology, a tombolo (from the Italian) is a bar that ties an island to land.": "tombolo",
    "Fetch refers to the distance over which the wind blows.": "fetch",
    "Salinity is defined as the mass of salt in a kilogram of water.": "salinity",
    "The zigzag movement of sand along a beach is known as drift.": "drift",
    "They built a revetment, a sloping wall that absorbs the energy of waves.": "revetment",
    "Berm: a flat terrace of sand on the upper beach.": "berm",
    "Erosion occurs when waves remove the sand.": "erosion",
    "A spit, or sandspit, is a ridge of sand that projects into the sea.": "spit",
}
UNDEFINED = [
    "The bay is a mess.",
    "This groyne is a rigid structure that traps sand.",
    "A groyne is not a structure that stops waves.",
    "A groyne may be a structure that traps sand.",
    "Salinity is a major problem for farmers.",
    "Salinity is high in summer.",
    "A wooden groyne is a cheap structure that rots.",
    "Salinity is the most variable property of the water.",
    "After they passed the groyne, a boat with two masts was seen.",
    "Is a groyne a structure that traps sand?",
]
TERMS = [*DEFINED.values(), "bay", "structure", "bar"]


def test_defining_sentences_and_no_others(linked):
    found = linked([*DEFINED, *UNDEFINED], TERMS).by_text("definitions", "concept_id")
    assert found == {text: {term} for text, term in DEFINED.items()} | {
        text: set() for text in UNDEFINED
    }


def test_the_genus_is_a_broader_concept_unless_it_names_a_part(stated):
    texts = [
        "A groyne is a structure that traps sand.",
        "A berm is the part of a beach that is dry.",
    ]
    assert list(stated(texts, ["groyne", "structure", "berm", "part", "beach"]).values()) == [
        {"groyne type_of structure"},
        {"berm part_of beach"},
    ]


def test_opposite_definitions_both_reach_the_hierarchy(stated):
    text = "A bribe is a kind of gift. A gift is a kind of bribe."
    assert stated([text], ["bribe", "gift"])[text] == {"bribe type_of gift", "gift type_of bribe"}


def test_the_best_definition_comes_first(linked):
    texts = [
        "They saw a groyne, a wall that traps sand.",
        "A groyne is defined as a wall that is built across a beach.",
    ]
    definitions = linked(texts, ["groyne"]).tables["links/definitions"]
    assert definitions["sentence_id"].to_list() == [1, 0]
    assert definitions["text"][0] == texts[1]


def test_the_example_is_a_whole_sentence_that_stands_alone(linked):
    texts = [
        "Groyne 4, 12.5 m (1987)",
        "A groyne is a low wall of timber or rock that is built across a beach to trap sand.",
        "We saw this groyne on our walk, and we think that it will soon need some new timber.",
        "Sand piles up against one side of a groyne while the beach on the far side grows thin.",
    ]
    examples = linked(texts, ["groyne"]).tables["links/examples"]
    assert examples["sentence_id"].to_list() == [3]
    examples = linked(texts, ["groyne"], examples=2).tables["links/examples"]
    assert examples.select(pl.col("sentence_id")).to_series().to_list() == [3, 2]
