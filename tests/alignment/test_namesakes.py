"""Labels that look like a term of the corpus, and may mean something else."""

import polars as pl
import pytest

TEXT = "The dam holds the debris. Debris fills the reservoir behind the dam. We saw the reservoir."


def matches(build, concepts, text=TEXT):
    lines = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    lines += [f"<http://v.test/{n}> skos:prefLabel {said} ." for n, said in enumerate(concepts)]
    tables = build("identify", text, files={"vocabularies/v.ttl": "\n".join(lines)})
    return dict(tables["identify/matches"]["label", "match"].rows())


def test_an_acronym_is_not_the_word_that_it_spells_and_a_clipped_label_is_not_exact(build):
    concepts = [
        '"DAM"; skos:definition "Data on a reservoir."',
        '"space debris"; skos:altLabel "debris"; skos:definition "What fills an orbit."',
        '"reservoir"',
    ]
    assert matches(build, concepts) == {"space debris": "close", "reservoir": "exact"}


def test_a_vocabulary_in_capitals_has_no_acronyms_for_that(build):
    assert matches(build, ['"DAM"', '"RESERVOIR"']) == {"DAM": "exact", "RESERVOIR": "exact"}


def test_one_word_shared_with_a_vocabulary_of_another_field_is_only_close(build):
    words = [f"{a}{b}lite" for a in ("ba", "ko", "mu", "ti", "ze", "fa") for b in "bdfgkmnp"]
    text = TEXT + "".join(f" The {word} fails. We saw the {word}." for word in words)
    concepts = [
        '"reservoir"; skos:definition "A dam holds it."',
        *(f'"star {number}"' for number in range(50)),
    ]
    assert matches(build, concepts, text) == {"reservoir": "close"}


@pytest.mark.parametrize(("decision", "counts"), [("accept", [4]), ("keep_apart", [2, 2])])
def test_synonyms_of_the_base_are_one_concept_unless_kept_apart(build, decision, counts):
    files = {
        "vocabularies/v.ttl": """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
            <http://v.test/1> skos:prefLabel "open cluster"; skos:altLabel "galactic cluster" .""",
        "curation.csv": f"subject,action,value\ngalactic cluster,{decision},open cluster",
    }
    text = "An open cluster shines. We saw the open cluster. "
    text += text.replace("An open", "A galactic").replace("open", "galactic")
    tables = build("identify", text, files=files, params={"vocabularies": {"base": "v.ttl"}})
    named = tables["identify/concepts"].filter(pl.col("label").str.ends_with(" cluster"))
    assert named["frequency"].to_list() == counts
    assert sorted(tables["identify/matches"]["match"]) == ["close", "exact"][-len(counts) :]
