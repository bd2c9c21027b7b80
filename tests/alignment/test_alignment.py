import pytest

from kbbuild.errors import BuildError
from kbbuild.inputs.vocabulary import read_vocabulary

TEXT = """The river bank gave way. Water undercut the bank, and the river took the bank with it.
A dune is sand. The coastal dune grew. The dune moved. The shore is wide. The mole is long."""
VOCABULARY = """
@prefix : <http://v.test/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:land skos:prefLabel "Landforms"@en, "reliefs"@fr .
:dune skos:prefLabel "Dunes"@en, "dunes"@fr ; skos:broader :land ; skos:definition "A heap."@en .
:edge skos:prefLabel "bank"@en ; skos:broader :land ; skos:definition "The side of a river."@en .
:lender skos:prefLabel "bank"@en ; skos:definition "A firm that lends money."@en .
:coast skos:prefLabel "coast"@en ; skos:altLabel "shore"@en ; skos:broader :land .
:animal skos:prefLabel "mole (mammal)"@en .
:french skos:prefLabel "lagune"@fr ; skos:broader :coast, :land .
"""


@pytest.fixture
def aligned(workspace):
    workspace.write("data/corpus/a.txt", TEXT)
    workspace.write("data/terms.csv", "term\nbank\ndune\ncoastal dune\nshore\nmole")
    workspace.write("data/vocabularies/v.ttl", VOCABULARY)

    def build(base="null"):
        workspace.write(
            "params.yaml",
            f"terms: {{only_known: true}}\nvocabularies: {{base: {base}}}\n"
            "export: {base_iri: 'https://terms.test/kb/'}",
        )
        return workspace.build()

    return build


def matches(base):
    rows = base.sparql("""SELECT * { VALUES ?how { skos:exactMatch skos:closeMatch }
        [] skos:prefLabel ?label; ?how ?other }""")
    return {(r["label"], r["how"].split("#")[1], r["other"].split("/")[-1]) for r in rows}


def test_labels_match_and_context_decides_between_homonyms(aligned):
    base = aligned()
    assert matches(base) == {
        ("dune", "exactMatch", "dune"),
        ("bank", "exactMatch", "edge"),
        ("shore", "closeMatch", "coast"),
    }
    assert base.sql("SELECT subject, value FROM suggestions WHERE kind = 'match'").rows() == [
        ("mole", "http://v.test/animal")
    ]
    assert ("coastal dune", "http://v.test/dune") in base.sql(
        "SELECT label, parent_iri FROM missing_terms"
    ).rows()


def test_the_curator_has_the_last_word_on_matches(aligned, workspace):
    workspace.curate(
        "bank,match,http://v.test/lender",
        "dune,remove_match,http://v.test/dune",
        "mole,match,http://other.test/pier",
    )
    assert matches(aligned()) == {
        ("bank", "exactMatch", "lender"),
        ("mole", "exactMatch", "pier"),
        ("shore", "closeMatch", "coast"),
    }


def test_a_base_is_kept_whole_and_new_concepts_grow_under_it(aligned, workspace):
    old = aligned().sql("SELECT iri FROM concepts WHERE label = 'dune'").item()
    workspace.release("1")
    base = aligned("v.ttl")
    given, built = (
        read_vocabulary(workspace.root / name)
        for name in ("data/vocabularies/v.ttl", "exports/kb.ttl")
    )
    assert set(given.labels.rows()) <= set(built.labels.rows())
    assert set(given.definitions.rows()) <= set(built.definitions.rows())
    assert {link for link in built.broader.rows() if "v.test" in link[0]} == set(
        given.broader.rows()
    )
    assert base.sparql(f"""ASK {{
        [] skos:prefLabel "coastal dune"@en; skos:broader <http://v.test/dune> .
        <{old}> owl:deprecated true; dct:isReplacedBy <http://v.test/dune> }}""")
    workspace.release("2")
    assert aligned("v.ttl").meta["version"] == "2"


def test_a_misnamed_base_is_an_error(aligned):
    with pytest.raises(BuildError, match=r"`vocabularies.base` is `v.tl`.*`v.ttl`"):
        aligned("v.tl")


def test_tbx_of_either_edition_is_read(tmp_path):
    (tmp_path / "old.tbx").write_text("""<martif><text><body><termEntry id="e 1">
      <langSet xml:lang="en-GB"><descrip type="definition">A  wall.</descrip>
        <tig><term>groin</term>
          <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
        <ntig><termGrp><term>groyne</term></termGrp></ntig><tig><term>spur</term></tig>
      </langSet></termEntry></body></text></martif>""")
    vocabulary = read_vocabulary(tmp_path / "old.tbx")
    assert vocabulary.labels_in("en").select("label", "role").rows() == [
        ("groin", "hidden"),
        ("groyne", "pref"),
        ("spur", "alt"),
    ]
    assert vocabulary.definitions.rows() == [("urn:tbx:old:e%201", "A wall.", "en-gb")]


def test_tbx_saved_as_xml_gives_usage_statuses_and_an_entrys_own_definition(tmp_path):
    path = tmp_path / "terms.xml"
    path.write_text("""<tbx xml:lang="en"><conceptEntry id="c1">
        <descripGrp><descrip type="definition">A barrier.</descrip></descripGrp>
        <langSec xml:lang="en">
          <termSec><term>groin</term><termNote type="usageStatus">deprecated</termNote></termSec>
          <termSec><term>groyne</term><termNote type="usageStatus">preferred</termNote></termSec>
        </langSec></conceptEntry></tbx>""")
    vocabulary = read_vocabulary(path)
    assert vocabulary.labels["label", "role"].rows() == [("groin", "hidden"), ("groyne", "pref")]
    assert vocabulary.definitions["text", "language"].rows() == [("A barrier.", "en")]
