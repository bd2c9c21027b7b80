import polars as pl
import pytest

from kbbuild.stages.memory import run_in_memory


@pytest.fixture
def select(tmp_path):
    """Run the stage on frequency as the score, and give its tables and its terms by label."""

    def run(text, *decisions, **terms):
        (tmp_path / "corpus").mkdir(exist_ok=True)
        for number, document in enumerate(text.split("\f")):
            (tmp_path / "corpus" / f"{number}.txt").write_text(document)
        (tmp_path / "curation.csv").write_text("\n".join(["subject,action,value", *decisions]))
        tables = run_in_memory("extract", "names", data=tmp_path)
        scores = tables["extract/candidates"].select("term_id", score=pl.col("frequency") * 1.0)
        tables["score/scores"] = scores
        tables = run_in_memory("select", data=tmp_path, tables=tables, params={"terms": terms})
        found, forms = tables["select/terms"], tables["select/term_forms"]
        assert found["term_id"].to_list() == list(range(len(found)))
        assert found["key"].is_unique().all()
        return tables, {
            row["label"]: row
            | {
                "forms": dict(forms.filter(term_id=row["term_id"])["form", "frequency"].rows()),
                "mentions": tables["select/term_mentions"].filter(term_id=row["term_id"]),
            }
            for row in found.to_dicts()
        }

    return run


def test_hyphens_inside_longer_terms(select):
    _, terms = select(
        "A horizontal-axis wind turbine is tall. A horizontal axis wind turbine is common. "
        "A vertical-axis wind turbine is rare."
    )
    assert {
        label: term["frequency"]
        for label, term in terms.items()
        if term["selected"] and label.endswith("wind turbine")
    } == {"horizontal axis wind turbine": 2, "vertical-axis wind turbine": 1, "wind turbine": 3}
    assert not terms["wind turbine"]["mentions"]["outermost"].any()


def test_accept_reject_and_prefer(select):
    _, terms = select(
        "The study saw a dune, a berm, a groyne and two groynes.",
        "Studies,accept,",
        "dunes,reject,",
        "groyne,prefer,groynes",
        "tombolo,reject,",
    )
    assert {label: (term["selected"], term["curated"]) for label, term in terms.items()} == {
        "study": (True, True),
        "dune": (False, True),
        "groynes": (True, True),
        "berm": (True, False),
    }


def test_merging_moves_forms_counts_and_mentions(select):
    _, terms = select(
        "The aerogenerator is old. The windmill is older.\fThe wind turbine is new.",
        "windmill,merge,aerogenerator",
        "aerogenerator,merge,wind turbine",
    )
    term = terms["wind turbine"]
    assert not {"aerogenerator", "windmill"} & set(terms)
    assert term["forms"] == {"aerogenerator": 1, "wind turbine": 1, "windmill": 1}
    assert (term["frequency"], term["n_documents"], len(term["mentions"])) == (3, 2, 3)
    assert term["merged_keys"] == ["aerogenerator", "windmill"]


def test_merging_a_term_into_one_that_holds_it_counts_each_use_once(select):
    _, terms = select("The wind turbine is new. The turbine is loud.", "turbine,merge,wind turbine")
    assert terms["wind turbine"]["forms"] == {"turbine": 1, "wind turbine": 1}
    assert terms["wind turbine"]["frequency"] == 2


@pytest.mark.parametrize(
    "decision", ["EF,keep_apart,ejection fraction", "ejection fraction,keep_apart,EF"]
)
def test_keeping_an_acronym_apart(select, decision):
    _, terms = select("The ejection fraction (EF) is low. Two EFs are high.", decision)
    assert terms["EF"]["forms"] == {"EF": 1, "EFs": 1}
    assert (terms["EF"]["key"], terms["EF"]["words"], len(terms["EF"]["mentions"])) == (
        "EF",
        ["ef"],
        2,
    )
    assert terms["ejection fraction"]["key"] == "ejectionfraction"
    assert terms["ejection fraction"]["frequency"] == 1


def test_keeping_spellings_apart_then_judging_one(select):
    _, terms = select(
        "A black bird is here. Two black birds are there. The blackbird is a thrush.",
        "black bird,keep_apart,blackbird",
        "black bird,reject,",
    )
    assert terms["black bird"]["forms"] == {"black bird": 1, "black birds": 1}
    assert (terms["black bird"]["selected"], terms["blackbird"]["selected"]) == (False, True)


def test_a_name_is_tied_to_its_entity_and_hides_its_words(select):
    tables, terms = select(
        "We sailed in Tampa Bay. We left Tampa Bay for a bay. The bay is calm. A bay is wet."
    )
    entity = tables["names/entities"].filter(label="Tampa Bay")["entity_id"].item()
    assert (terms["Tampa Bay"]["entity_id"], terms["bay"]["entity_id"]) == (entity, None)
    assert terms["bay"]["mentions"]["outermost"].to_list() == [False, False, True, True, True]


def test_an_empty_selection_is_explained(select):
    tables, _ = select("This study is new.")
    assert "none of the 2 candidates is selected" in tables["select/notes"].item()


def test_a_name_that_mostly_stands_in_longer_names_is_still_its_entity(build):
    longer = "She joined the Monterey Bay Aquarium. Fish fill the Monterey Bay Aquarium."
    tables = build(
        "identify", f"Kelp grows in Monterey Bay. {longer}", files={"terms.csv": "Monterey Bay"}
    )
    concepts = tables["identify/concepts"].filter(label="Monterey Bay")
    assert concepts["kind"].to_list() == ["entity"]
