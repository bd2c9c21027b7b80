import pytest

from kbbuild.errors import BuildError

GRAINS = ("sand,grain", "silt,grain", "clay,grain")
BIRDS = ("gull,bird", "tern,bird", "heron,bird")


def test_three_seeds_without_negatives_find_the_rest_and_nothing_else(categorise, kinds):
    result = categorise(*GRAINS)
    assert result.members("grain") == kinds["sediment"]
    scores = result.scores("grain")
    assert scores["sand"] == 1
    assert scores["sand transport"] < 0.1


def test_seeds_need_no_lexicon(categorise, kinds):
    assert (
        categorise("blicket,curio", "daxin,curio", "toma,curio").members("curio")
        == kinds["made up"]
    )


def test_every_term_has_a_score_in_each_category_and_may_fit_none(categorise):
    result = categorise(*GRAINS, *BIRDS)
    n_terms = len(result.tables["identify/concepts"].filter(kind="term"))
    assert len(result.scores("grain")) == len(result.scores("bird")) == n_terms
    assert result.rows["score"].is_between(0, 1).all()
    assert "barometer" not in result.members("grain") | result.members("bird")


def test_the_name_is_the_hypernym_and_no_member(categorise, kinds):
    result = categorise(*BIRDS)
    assert result.hypernym("bird") == "bird"
    assert result.members("bird") == kinds["bird"]


def test_a_concept_outside_the_text_joins_nothing(categorise, kinds):
    result = categorise(*GRAINS, curation=["grain,create,", "moonbeam,create,"])
    assert result.hypernym("grain") == "grain"
    assert result.scores("grain")["moonbeam"] == 0
    assert result.members("grain") == kinds["sediment"]


def test_a_concept_without_mentions_is_judged_by_its_word_in_the_text(categorise):
    assert "peat" in categorise(*GRAINS, curation=["peat,create,"]).members("grain")


def test_other_is_no_category_and_counts_against(categorise):
    plain, denied = categorise(*GRAINS), categorise(*GRAINS, "gravel,Other", "altimeter,other")
    assert "other" not in denied.categories["category"].str.to_lowercase()
    assert "gravel" not in denied.members("grain")
    assert denied.scores("grain")["barometer"] < plain.scores("grain")["barometer"]


def test_a_seed_may_be_in_two_categories(categorise):
    result = categorise(*GRAINS, *BIRDS, "sand,bird")
    assert "sand" in result.members("grain") & result.members("bird")


def test_seeds_and_names_are_found_however_they_are_written(categorise, kinds):
    result = categorise("Gulls,Sea fowl", "arctic-terns,sea_fowl", "HERON,sea fowl ")
    assert result.categories.filter(kind="seeded")["category"].to_list() == ["Sea fowl"]
    assert result.members("Sea fowl") == kinds["bird"]


def test_a_seed_outside_the_corpus_is_reported_with_near_matches(categorise):
    notes = categorise(*GRAINS, "gravle,grain", "unicorn,beast").notes
    assert "line 5: the seed `gravle` is not in the corpus. Near matches: `gravel`" in notes[0]
    assert "the category `beast` is left out" in notes[2]


def test_a_seed_that_occurs_but_is_no_term_is_used(categorise):
    result = categorise("quartz,mineral")
    assert not [note for note in result.notes if "seed" in note]
    assert result.categories.filter(kind="seeded")["category"].to_list() == ["mineral"]


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        (["gravle,grain"], r"(?s)no usable seed, because no category's seeds occur.*`gravel`"),
        ([""], "no usable seed, because it has no rows"),
        (["sand,other"], "no usable seed, because all are in `other`"),
        (["sand,grain", "silt,"], "line 3: the category is empty"),
    ],
)
def test_an_unusable_file_is_an_error_that_says_why(categorise, seeds, message):
    with pytest.raises(BuildError, match=message):
        categorise(*seeds)


def test_the_curator_has_the_last_word(categorise):
    decisions = ["clay,remove_category,grain", "crane,category,grain", "grain,rename_category,soil"]
    result = categorise(*GRAINS, curation=decisions)
    assert "clay" not in result.members("soil")
    assert "crane" in result.members("soil")


@pytest.mark.parametrize("method", ["knn", "bootstrap"])
def test_the_thesis_methods_are_selectable(categorise, kinds, method):
    result = categorise(*GRAINS, *BIRDS, method=method, k=3, rounds=1)
    assert kinds["sediment"] - {"coarse sand"} <= result.members("grain")
    assert not result.members("grain") & kinds["bird"]


def test_suggestions_are_distinct_unlabelled_terms_in_doubt(categorise, kinds):
    result = categorise("sand,grain", "gull,bird")
    rows = result.tables["categories/suggestions"].filter(kind="category")
    assert len(rows) == rows["subject"].n_unique() > 0
    assert not {"sand", "gull"} & set(rows["subject"])
    # One label speaks for a whole kind, so the first two come from different kinds.
    assert not any(set(rows["subject"][:2]) <= terms for terms in kinds.values())
    for term, category in rows.select("subject", "value").iter_rows():
        assert 0.02 < result.scores(category)[term] < 0.98
