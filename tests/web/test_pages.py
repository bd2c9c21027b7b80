import random
import re
from collections import Counter
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest

from kbbuild.api.browsing.search import search
from kbbuild.stages.runner import run_stages
from kbbuild.workspace.releasing import record


def crawl(client, start):
    """Follow links, two of each shape, and give each page."""
    shapes, waiting, pages = Counter(), list(start), {}
    while waiting:
        path = waiting.pop()
        pages[path] = client.page(path)
        for link in pages[path].select("a[href], [data-branch]"):
            target = urljoin(path, link.get("href") or link["data-branch"]).partition("#")[0]
            parts = urlsplit(target)
            shape = re.sub(r"/[cgf][a-z2-7]{10}", "", parts.path), *sorted(parse_qs(parts.query))
            is_page = not parts.netloc and "format" not in shape and "/exports/" not in target
            if is_page and shapes[shape] < 2 and target not in (*pages, *waiting):
                shapes[shape] += 1
                waiting.append(target)
    return pages


def test_every_link_of_the_sample_leads_to_a_page_that_loads_only_our_files(sample):
    pages = crawl(sample, ["/", "/search?q=wave"])
    views = {urlsplit(path).path.split("/")[1] for path in pages}
    assert views >= {
        *"concept concepts hierarchy branch categories category network frames frame".split(),
        *"entities clusters documents document concordance changes query review".split(),
    }
    loaded = {e.get("src") or e["href"] for p in pages.values() for e in p.select("[src], link")}
    assert all(name.startswith("/static/") and sample.get(name).is_success for name in loaded)


def test_the_figures_are_drawn(sample):
    assert "Monterey Bay" in sample.words("/entities", "svg")
    assert "Monterey Bay" in sample.words("/clusters", "svg")
    assert "erosion" in sample.words("/network", "svg", around="erosion")
    frame = sample.page("/frames").select_one(".columns a")
    assert frame.text in sample.words(frame["href"], "svg")


def test_a_concept_page_has_its_place_definition_links_and_lines(reader):
    page = reader.page("/term", name="breakwaters")
    assert page.h1.text.strip() == "breakwater"
    assert "shelters a harbour" in page.select_one(".definition").text
    assert page.select(".path a")[-1].text == "structure"
    assert page.select_one(".tree [aria-current]").text == "breakwater"
    assert [mark.text for mark in page.select(".kwic mark")] == ["breakwater"] * 2
    assert "defence" in page.dl.text
    assert "data/terms.csv lists it" in page.dl.text
    links = reader.words("/term", ".links", name="beach erosion")
    assert re.search("storm wave causes beach erosion .* Storm waves cause beach erosion", links)


def test_a_line_leads_to_its_sentence_in_the_document(reader):
    source = reader.page("/concordance", of="groin").select_one(".kwic .source")
    assert reader.words(source["href"], "#at") == "Each groin ends in deep water."


@pytest.mark.parametrize(
    ("order", "expected"),
    [("right", ["is a type of sediment.", "to storm waves."]), ("left", [".", "to storm waves."])],
)
def test_lines_sort_by_either_context(reader, order, expected):
    # To the left: "Bay loses" and "dune loses" come before "groyne traps".
    page = reader.page("/concordance", of="sand", order=order)
    assert [side.text.strip() for side in page.select(".right")[:2]] == expected


def test_a_candidate_and_any_text_have_a_concordance(reader):
    assert "candidate, not selected" in reader.words("/term", "h1", name="old promenade")
    assert reader.words("/term", "mark", name="old promenade") == "old promenade old promenade"
    assert reader.words("/concordance", "mark", text="LOSES  sand") == "loses sand loses sand"
    assert reader.words("/concordance", "mark", text="san") == ""
    assert reader.words("/concordance", "mark", text="(.*") == ""


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("bre", "breakwater"),
        ("EROSION", "erosion"),
        ("ero bea", "beach erosion"),
        ("storm-wave", "storm wave"),
        ("reseau cotier", "réseau côtier"),
        ("sedimnet", "sediment"),
        ("braekwa", "breakwater"),
        ("montery bey", "Monterey Bay"),
        ("old prom", "old promenade"),
    ],
)
def test_search_forgives_case_accents_order_and_typing_errors(reader, typed, first):
    assert reader.get("/suggest", params={"q": typed}).json()[0]["label"] == first


def test_any_one_typing_error_still_finds_the_label(sample):
    preview, generator = sample.site.desk.moment(curator=True).preview, random.Random(0)
    for concept in generator.sample([c for c in preview.concepts if len(c.label) > 7], 60):
        label, at = concept.label, generator.randrange(len(concept.label) - 1)
        errors = ["", "q", label[at] * 2]
        typed = [label[:at] + error + label[at + 1 :] for error in errors]
        typed.append(label[:at] + label[at + 1] + label[at] + label[at + 2 :])
        for text in typed:
            assert concept in [hit.concept for hit in search(preview, text, 50)], text


@pytest.mark.parametrize("typed", ["", " ", "qqqqzz", "%", "(", "\\", "x" * 5000, "\x00"])
def test_search_finds_nothing_for_nonsense(reader, typed):
    assert reader.get("/suggest", params={"q": typed}).json() == []
    assert not reader.page("/search", q=typed).select(".results li")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/concept/caaaaaaaaaa", 404),
        ("/term", 404),
        ("/category?name=nothing", 404),
        ("/frame/nothing", 404),
        ("/document?id=../params.yaml", 404),
        ("/exports/..%2Fparams.yaml", 404),
        ("/review/nothing", 404),
        ("/resource?iri=a> <b", 404),
        ("/resource?iri=http://[", 404),
        ("/concepts?page=x", 400),
        ("/concepts?order=x", 400),
        ("/concepts?page=999", 200),
        ("/entities?type=nothing", 200),
    ],
)
def test_a_wrong_address_is_explained(reader, path, status):
    answer = reader.get(path, headers={"Accept": "text/html"})
    assert (answer.status_code, "<h1>" in answer.text) == (status, True)


def test_markup_in_the_corpus_and_in_decisions_stays_text(client, root):
    markup = "</title></textarea>'\"><img src=x>"
    record(root, "1")
    client.decide(f"dune,prefer,{markup}", f"dune,define,{markup}", f"dune,category,{markup}")
    start = ["/", "/term?name=dune", "/decisions", f"/search?q={markup}", f"/query?query={markup}"]
    pending = [client.page(path) for path in [*start, "/categories", "/network?around=dune"]]
    run_stages(root, ())
    pages = [*pending, *crawl(client, start).values(), client.page("/exports/report.html")]
    assert not [page for page in pages if page.select("img")]
    assert all(markup in page.text for page in [*pending, pages[-1]])


def test_changes_since_the_release_are_listed_and_retired_iris_resolve(client, root):
    assert "no release" in client.words("/changes")
    iri = client.words("/term", "dd code", name="groin")
    record(root, "1.0")
    client.decide("groin,merge,groyne")
    run_stages(root, ())
    assert re.search("since 1.0 .*Merged 1 groin into groyne", client.words("/changes"))
    assert "groyne replaces it" in client.words(urlsplit(iri).path)
    report = client.words("/exports/report.html")
    assert re.search("Changes since 1.0 .*Merged 1 groin into groyne", report)


def test_a_build_with_no_concept_has_every_page(serve, workspace):
    workspace.write("data/corpus/a.txt", "It is.")
    workspace.build().close()
    assert len(crawl(serve(workspace.root), ["/", "/search?q=anything"])) > 12
