import random

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.relations.patterns.reading import read_patterns

TERMS = ["storm", "erosion", "dune", "wave", "rotor", "turbine"]
WORDS = (
    "storm erosion dunes waves rotor turbine the a of by in and , , ( ) - : causes caused is are "
    "not such as which that to other eroded called may consists ."
)


def word_salad(seed, count):
    choose = random.Random(seed)
    return [
        f"{' '.join(choose.choices(WORDS.split(), k=choose.randint(1, 14)))} w{number}"
        for number in range(count)
    ]


def test_a_tiny_corpus_gives_empty_tables_and_says_why(build):
    tables = build("links", ["", "• • •", "Rotor."])
    assert tables["links/relations"].columns[:3] == ["subject_id", "relation", "object_id"]
    assert tables["links/definitions"].is_empty()
    assert tables["links/event_roles"].is_empty()
    assert "No relations" in tables["links/notes"]["note"][0]


def test_links_join_concepts_of_their_own_sentence_whatever_the_text(linked):
    tables = linked(["\n\n".join(word_salad(1, 3000))], TERMS).tables
    evidence, link = tables["links/evidence"], ["subject_id", "relation", "object_id"]
    mentioned = set(tables["identify/mentions"].select("concept_id", "sentence_id").rows())
    assert len(evidence) > 20
    for column in ("subject_id", "object_id"):
        assert set(evidence.select(column, "sentence_id").rows()) <= mentioned
    assert tables["links/relations"].select(link).rows() == sorted(
        set(evidence.select(link).rows())
    )
    assert tables["links/relations"].select(pl.col("confidence").is_between(0.6, 1).all()).item()


def test_a_sentence_is_read_the_same_whatever_stands_around_it(stated):
    texts = ["Storms cause", "Erosion of dunes.", "Caused by waves.", "Turbines such as", "Rotors."]
    assert not any(stated(texts, TERMS).values())


def test_any_pattern_that_is_accepted_can_be_matched(linked):
    choose = random.Random(2)
    others = ["_", "_?", "of", ",?", "^", "[cause]", "[be]?", "<cause>", "_(is storm)", "the"]
    accepted = []
    for _ in range(150):
        elements = ["X", "Y(likely @plural)", *choose.choices(others, k=choose.randint(1, 3))]
        choose.shuffle(elements)
        line = f"uses .9 {' '.join(elements)}"
        try:
            read_patterns("fr", {"mine.txt": line})
        except BuildError:
            continue
        accepted.append(line)
    files = {"patterns/mine.txt": "\n".join(accepted)}
    tables = linked(["\n\n".join(word_salad(3, 500))], TERMS, files=files).tables
    mentioned = set(tables["identify/mentions"].select("concept_id", "sentence_id").rows())
    evidence = tables["links/evidence"].filter(relation="uses")
    assert len(evidence) > 5
    for column in ("subject_id", "object_id"):
        assert set(evidence.select(column, "sentence_id").rows()) <= mentioned


def test_min_confidence_drops_the_weaker_wordings(stated):
    texts = ["Storms cause erosion.", "The rotor of the turbine turns."]
    assert [len(links) for links in stated(texts, TERMS).values()] == [1, 1]
    assert [len(links) for links in stated(texts, TERMS, min_confidence=0.9).values()] == [1, 0]
