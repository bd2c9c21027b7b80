import json

import pytest

from kbbuild.checks.files import check_file

SOUND = """
@prefix : <http://t.test/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
:s a skos:ConceptScheme ; skos:prefLabel "S"@en ; skos:hasTopConcept :a .
:a a skos:Concept ; skos:prefLabel "a \\"1\\""@en, "a"@fr ;
   skos:topConceptOf :s ; skos:narrower :b .
:b a skos:Concept ; skos:prefLabel "b"@en ; skos:altLabel "b"@fr ; skos:inScheme :s ;
   skos:broader :a ; skos:narrower :c .
:c a skos:Concept ; skos:prefLabel "c"@en ; skos:inScheme :s ; skos:broader :b .
"""


def codes(tmp_path, more, severity):
    (tmp_path / "v.ttl").write_text(SOUND + more)
    return {found.code for found in check_file(tmp_path / "v.ttl") if found.severity == severity}


def test_a_sound_vocabulary_and_our_own_export_have_no_finding(tmp_path, sample_exports):
    assert codes(tmp_path, "", "violation") == codes(tmp_path, "", "warning") == set()
    assert [f for f in check_file(sample_exports / "kb.ttl") if f.code != "shared-preflabel"] == []


@pytest.mark.parametrize(
    ("code", "more"),
    [
        ("S9", ":c skos:inScheme :b ."),
        ("S12", ":c skos:altLabel :b ."),
        ("S13", ':c skos:hiddenLabel "c"@EN .'),
        ("S13", ':c xl:altLabel :l . :l xl:literalForm "c"@en .'),
        ("S14", ':c skos:prefLabel "see"@en .'),
        ("S27", ":a skos:related :c ."),
        ("S27", ":c skos:broadMatch :x . :x skos:relatedMatch :c ."),
        ("S37", ":g skos:member :a . :c skos:broader :g ."),
        ("S46", ":c skos:exactMatch :x . :y skos:exactMatch :x ; skos:narrowMatch :c ."),
        ("S48", ':c xl:literalForm "c"@en .'),
        ("S52", ":l a xl:Label ."),
        ("cycle", ":c skos:narrower :a ."),
        ("cycle", ":c skos:broader :c ."),
    ],
)
def test_each_violation_is_found_alone(tmp_path, code, more):
    assert codes(tmp_path, more, "violation") == {code}


@pytest.mark.parametrize(
    ("expected", "more"),
    [
        ("no-preflabel unreachable not-in-scheme", ":d a skos:Concept ."),
        ("no-language", ':c skos:altLabel "see" .'),
        ("untidy-label", ':c skos:altLabel "s\\u0007ee"@en .'),
        ("shared-preflabel", ':c skos:prefLabel "a"@fr .'),
        ("several-definitions", ':c skos:definition "x"@en, "y"@en .'),
        ("top-with-broader", ":s skos:hasTopConcept :c . :c skos:topConceptOf :s ."),
        ("redundant-broader one-way-link", ":c skos:broader :a ."),
        ("related-to-itself", ":c skos:related :c ."),
        ("undefined-concept", ":c skos:related :x . :x skos:related :c ."),
        ("deprecated-in-tree", ":c owl:deprecated true ."),
        ("unnamed-scheme", ":t a skos:ConceptScheme ."),
        ("unknown-skos-term", ':c skos:preflabel "c"@en .'),
    ],
)
def test_each_quality_fault_is_a_warning(tmp_path, expected, more):
    assert codes(tmp_path, more, "warning") == set(expected.split())
    assert codes(tmp_path, more, "violation") == set()


def test_the_command_fails_on_a_violation_and_names_a_broken_file(tmp_path, cli):
    (tmp_path / "v.ttl").write_text(SOUND + ':c skos:altLabel "c"@en .')
    result = cli(tmp_path, "check", "v.ttl", "--json")
    assert result.exit_code == 1
    assert [(f["code"], f["resource"]) for f in json.loads(result.stdout)] == [
        ("S13", "http://t.test/c")
    ]
    (tmp_path / "v.ttl").write_text(SOUND + ":c skos:altLabel")
    assert "v.ttl: not valid Turtle" in cli(tmp_path, "check", "v.ttl").stderr
