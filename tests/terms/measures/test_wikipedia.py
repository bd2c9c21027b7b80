import bz2
from xml.sax.saxutils import escape

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from kbbuild.errors import BuildError
from kbbuild.terms.measures import phrases
from kbbuild.terms.measures.wikipedia.categories import count_paths, without_cycles
from kbbuild.terms.measures.wikipedia.dump import is_dump
from kbbuild.terms.measures.wikipedia.markup import article_texts

PAGES = {
    "Wind turbine": "A '''wind turbine''' has a [[rotor (machine)|rotor]] and a [[tower]]."
    "{{Box|{{inner|[[Cake]]}}}}<ref>[[Cake]]</ref><!-- [[Cake]] -->"
    "[[Kategorie:Turbines]] [[category:Towers|Wind]] [[fr:Éolienne]]",
    "Rotor (machine)": "A rotor turns. Each rotor drives [[aerogenerator|one]] of the "
    "[[wind_turbine#Parts|wind turbines]]. [[File:A.png|thumb|A [[tower]]]] [[Category:Turbines]]",
    "Tower": "A tower is tall. [[:Category:Energy]] [[Category:Towers]]",
    "Cake": "Cake, cake and more [[food]]s. [[Category:Everything]]",
    "Aerogenerator": "#REDIRECT [[Wind turbine]]",
    "Talk:Cake": "[[cake]] [[cake]]",
    "Kategorie:Turbines": "[[Category:Energy]]",
    "Kategorie:Energy": "[[Category:Everything]]",
    "Kategorie:Towers": "[[Category:Everything]]",
}
TERMS = ["wind turbine", "rotor", "tower", "cake", "aerogenerator", "gearbox"]
TEXT = "wind turbines | rotor | tower | cake | aerogenerator | gearbox"


def export(pages):
    redirect = '<redirect title="Wind turbine"/>'
    body = "".join(
        f"<page><title>{title}</title>{redirect if text.startswith('#') else ''}"
        f"<revision><text>[[cake]]</text></revision>"
        f"<revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    names = '<namespace key="0"/><namespace key="1">Talk</namespace>'
    names += '<namespace key="14">Kategorie</namespace>'
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
        f"<siteinfo><namespaces>{names}</namespaces></siteinfo>{body}</mediawiki>"
    ).encode()


@pytest.fixture(params=[1, 10_000], ids=["page by page", "one batch"])
def dump(tmp_path, monkeypatch, request):
    monkeypatch.setattr(phrases, "BATCH_CHARACTERS", request.param)
    (path := tmp_path / "wiki.xml.bz2").write_bytes(bz2.compress(export(PAGES)))
    return path


def test_markup_becomes_plain_text(dump):
    assert [" ".join(text.split()) for text in article_texts([dump])][::2] == [
        "A wind turbine has a rotor and a tower.",
        "A tower is tall.",
    ]


def test_link_probability(evidence_of, dump):
    # Captions of occurrences: wind turbine 1 of 2, rotor 1 of 3, tower 2 of 3, cake 0 of 2.
    evidence = evidence_of(TEXT, TERMS, dumps=[dump])
    assert_allclose(evidence.measure("link_probability"), [1 / 2, 1 / 3, 2 / 3, 0, 0, 0])
    strict = {"constants": {"link_probability": {"threshold": 0.4}}}
    assert evidence_of(TEXT, TERMS, strict, dumps=[dump]).measure("link_probability")[1] == 0


def test_key_concept_relatedness(evidence_of, dump):
    # Turbine, rotor and tower link to each other, so any two share one of two neighbours: Dice 1/2.
    # The three most frequent are the key concepts; each is 1 with itself: (1 + 1/2) / 2.
    evidence = evidence_of(TEXT + " | wind turbine | rotor | tower", TERMS, dumps=[dump])
    assert_allclose(evidence.measure("key_concept_relatedness"), [0.75, 0.75, 0.75, 0, 0.75, 0])


def test_category_measures(evidence_of, dump):
    # To the top, wind turbine has paths of 3 (Turbines) and 2 (Towers), and rotor one of 3.
    # To Energy, each has one path of 2.
    evidence = evidence_of(TEXT, TERMS, {"wikipedia_categories": ["energy"]}, dumps=[dump])
    assert_allclose(evidence.measure("category_paths"), [1 / 2, 1, 0, 0, 1 / 2, 0])
    assert_allclose(evidence.measure("category_path_length"), [3 / 5, 1 / 3, 0, 0, 3 / 5, 0])
    assert_allclose(evidence.measure("category_mean_path_length"), [0.2, 1 / 3, 0, 0, 0.2, 0])


def test_random_walk_agrees_with_networkx(evidence_of, dump):
    edges = "turbine-rotor turbine-tower rotor-tower cake-food turbine-T turbine-W rotor-T tower-W"
    graph = nx.Graph(edge.split("-") for edge in f"{edges} cake-All T-E E-All W-All".split())
    rank = nx.pagerank(graph, personalization={"turbine": 1}, tol=1e-12, max_iter=500)
    expected = [rank[page] for page in ("turbine", "rotor", "tower", "cake", "turbine")]
    evidence = evidence_of(TEXT, TERMS, {"wikipedia_articles": ["aerogenerator"]}, dumps=[dump])
    assert_allclose(evidence.measure("random_walk"), [*expected, 0], rtol=1e-5)


def test_seeds_and_borders_default_to_the_key_concepts(evidence_of, dump):
    evidence, notes = evidence_of("rotor | gearbox", ["rotor", "gearbox"], dumps=[dump]), []
    evidence.note = notes.append
    assert evidence.measure("category_paths").tolist() == [1, 0]
    assert evidence.measure("random_walk")[0] > 0.15
    assert "categories are: Turbines." in notes[0]
    assert "starts from: Rotor (machine)." in notes[1]


def test_an_article_passes_the_retrieval_filter(evidence_of, dump):
    evidence = evidence_of(TEXT, TERMS, dumps=[dump])
    assert evidence.measure("retrieval_filter").tolist() == [1, 1, 1, 1, 1, 0]


def test_a_dump_is_the_reference_only_on_request(evidence_of, dump):
    asked = evidence_of(TEXT, TERMS, {"reference": "wikipedia"}, dumps=[dump])
    assert asked.outside.reference.frequency.tolist() == [2, 3, 3, 2, 0, 0]
    assert evidence_of(TEXT, TERMS, dumps=[dump]).outside.reference.n_words == 100_000_000


def test_a_mistyped_title_is_an_error(evidence_of, dump):
    evidence = evidence_of(TEXT, TERMS, {"wikipedia_categories": ["Enegry"]}, dumps=[dump])
    with pytest.raises(
        BuildError, match=r"wikipedia_categories: .* Did you mean `Category:Energy`"
    ):
        evidence.measure("category_paths")


@pytest.mark.parametrize("pages", [{}, {"Stub": "No links."}])
def test_a_dump_without_links_scores_nothing(evidence_of, tmp_path, pages):
    (path := tmp_path / "wiki.xml").write_bytes(export(pages))
    evidence = evidence_of(TEXT, TERMS, dumps=[path])
    for name in ("key_concept_relatedness", "random_walk", "category_paths"):
        assert not evidence.measure(name).any()


def test_a_cut_off_dump_is_an_error(tmp_path):
    (path := tmp_path / "wiki.xml").write_bytes(export(PAGES)[:-200])
    assert is_dump(path)
    with pytest.raises(BuildError, match=r"wiki\.xml: damaged or incomplete"):
        list(article_texts([path]))


@pytest.mark.parametrize("seed", range(5))
def test_paths_are_counted_as_if_listed_once_cycles_are_cut(seed):
    marks = (np.random.default_rng(seed).random((12, 12)) < 0.2) & ~np.eye(12, dtype=bool)
    parents = sparse.csr_array(marks.astype(float))
    graph = nx.DiGraph(without_cycles(parents).toarray())
    assert nx.is_directed_acyclic_graph(graph)
    tops = {node for node in graph if graph.out_degree(node) == 0}
    paths = count_paths(parents, np.array([0]))
    for node in set(graph) - tops:
        lengths = [len(path) - 1 for path in nx.all_simple_paths(graph, node, tops)]
        assert (paths.to_top[node], paths.top_length[node]) == (len(lengths), sum(lengths))
