import polars as pl
import pytest

from kbbuild.categories.lexicon import kind_shares, kinds


@pytest.fixture(scope="module")
def found(categorise):
    return categorise()


def test_groups_are_kinds_of_thing_under_their_names(found, kinds):
    assert found.members("sediment or soil") == kinds["sediment"]
    assert found.members("instrument") == kinds["instrument"]  # `zorbometer` by its ending


def test_the_corpus_picks_the_sense(found, kinds):
    """A crane is also a machine."""
    assert found.members("bird") == kinds["bird"]
    assert found.hypernym("bird") == "bird"


def test_words_that_no_lexicon_has_are_grouped_and_named_by_example(found, kinds):
    name = found.rows.filter(label="blicket")["category"].item()
    assert found.members(name) == kinds["made up"]
    assert len(set(name.split(", ")) & kinds["made up"]) == 3


def test_a_topic_is_no_kind(found):
    assert found.rows.filter(label="sand transport").is_empty()


def test_seeded_and_discovered_categories_coexist_under_distinct_names(categorise, found, kinds):
    result = categorise("gull,Bird", "tern,Bird")
    assert result.categories.filter(kind="seeded")["category"].to_list() == ["Bird"]
    discovered = result.categories.filter(kind="discovered")
    assert set(discovered["key"]) == set(found.categories["key"])
    name = discovered.filter(pl.col("category").str.starts_with("bird ("))["category"].item()
    assert result.members(name) == kinds["bird"]


def test_the_limit_keeps_the_largest_groups(categorise):
    assert set(categorise(max_discovered=2).categories["category"]) == {"bird", "sediment or soil"}
    assert categorise(max_discovered=0).categories.is_empty()


def test_the_curator_can_rename_and_correct_a_group(categorise, kinds):
    result = categorise(curation=["bird,rename_category,fowl", "crane,remove_category,fowl"])
    assert result.members("fowl") == kinds["bird"] - {"crane"}


@pytest.mark.parametrize("text", ["Rotor.", "• • •", "The rotor turns. The rotor stops."])
def test_a_tiny_corpus_has_no_groups_and_says_so(build, text):
    tables = build("categories", [text, "It is so."])
    assert tables["categories/categories"].is_empty()
    assert "no groups were discovered" in tables["categories/notes"]["note"][-1]


def test_the_lexicon_is_english_only():
    """`pain` and `chair` are French words too."""
    words = pl.Series(["heron", "ground-water", "pain", "chair", "blicket"])
    shares = kind_shares(words, "en").toarray()
    assert [kinds().names[kind] for kind in shares[:2].argmax(axis=1)] == ["bird", "water"]
    assert shares.sum(axis=1).tolist() == pytest.approx([1, 1, 1, 1, 0])
    assert kind_shares(words, "fr").nnz == 0


def test_another_language_gets_groups_from_its_corpus(build):
    groups = [
        ("sable limon gravier galet schiste", ["Le fleuve dépose du {}.", "Un banc de {} cède."]),
        ("héron goéland canard cygne faucon", ["Ce {} plonge vite.", "On bague chaque {} ici."]),
    ]
    text = " ".join(
        f.format(t) for terms, frames in groups for t in terms.split() for f in frames * 3
    )
    known = "\n".join(["term", *(term for terms, _ in groups for term in terms.split())])
    params = {"language": "fr", "terms": {"only_known": True}}
    tables = build("categories", text, files={"terms.csv": known}, params=params)
    members = tables["categories/concept_categories"].join(
        tables["identify/concepts"], "concept_id"
    )
    found = members.group_by("category").agg("label")["label"].to_list()
    assert sorted(map(sorted, found)) == sorted(sorted(terms.split()) for terms, _ in groups)
