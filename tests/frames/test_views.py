import xml.etree.ElementTree as ET

import networkx as nx
import polars as pl

from kbbuild.frames.drawing import frame_svg
from kbbuild.frames.graph import frame_graph, frame_graphml
from kbbuild.frames.model import Element, Frame, assemble
from kbbuild.frames.outline import Branch, outline
from kbbuild.frames.text import frame_text

SVG = "{http://www.w3.org/2000/svg}"


def test_a_process_prints_by_role_and_category(erosion):
    assert frame_text(erosion).splitlines() == [
        "erosion (process frame process-1)",
        "  agent       [water] wave (3), tide",
        "              ice (4)",
        "  patient     [landform] dune",
        "  result      [landform] dune",
    ]


def test_sentences_follow_their_element(erosion):
    assert frame_text(erosion, sentences=True).splitlines()[1:4] == [
        "  agent       [water] wave (3)",
        "                “Waves erode dunes.”",
        "              [water] tide",
    ]


def test_an_entity_prints_its_terms_and_links_without_control_characters(bay):
    assert frame_text(bay).splitlines()[1:] == [
        "  term        barrier, <b>shingle</b> &  sand, storm",
        "  links       barrier -[located at]-> Start Bay",
        "              barrier -[made of]-> <b>shingle</b> &  sand",
    ]


def test_the_graph_has_a_node_a_concept_and_an_edge_a_role_or_link(erosion):
    graph = frame_graph(erosion)
    assert graph.nodes[4] == {"label": "dune", "role": "patient result", "category": "landform"}
    assert sorted(graph.edges(data="label")) == [
        (0, 1, "agent"),
        (0, 2, "agent"),
        (0, 3, "agent"),
        (0, 4, "patient"),
        (0, 4, "result"),
        (2, 0, "causes"),
    ]


def test_graphml_reads_back_whatever_the_labels_hold(bay):
    text = frame_graphml(bay)
    graph = nx.parse_graphml(text)
    assert graph.nodes["2"]["label"] == "<b>shingle</b> &  sand"
    ids = [edge.get("id") for edge in ET.fromstring(text).iterfind(".//{*}edge")]
    assert len(set(ids)) == graph.number_of_edges() == 5


def test_a_network_unfolds_from_its_entity(bay):
    shingle = Branch(bay.elements[2].label, "term", "made of", 1)
    assert outline(bay) == [
        Branch("barrier", "term", "located at", -1, [shingle]),
        Branch("storm", "term"),
    ]


def test_a_drawing_keeps_labels_as_text_and_boxes_apart():
    terms = [Element("term", number, f"<script>{number}", 1) for number in range(1, 30)]
    links = tuple((number, "causes", number // 3) for number in range(1, 20))
    frame = Frame("k", "entity", "a & b", (Element("entity", 0, "a & b", 1), *terms), links)
    svg = ET.fromstring(frame_svg(frame))
    assert svg.find(f".//{SVG}script") is None
    assert "<script>1" in [text.text for text in svg.iter(f"{SVG}text")]
    left, top, width, height = map(int, svg.get("viewBox").split())
    boxes = [
        [int(rect.get(name)) for name in ("x", "y", "width", "height")]
        for rect in svg.iterfind(f"{SVG}g/{SVG}rect")
    ]
    assert len(boxes) > 20
    for number, (x, y, w, h) in enumerate(boxes):
        assert left <= x <= left + width - w and top <= y <= top + height - h
        assert all(abs(x - a) >= w or abs(y - b) >= h for a, b, _, _ in boxes[:number])


def test_rows_become_a_frame_with_each_fillers_best_assigned_category():
    def table(columns, *rows):
        return pl.DataFrame(rows, schema=columns.split(), orient="row")

    [frame] = assemble(
        frames=table("frame_id key kind label", (7, "k", "process", "erosion")),
        elements=table(
            "frame_id role concept_id score",
            (7, "agent", 1, 2.0),
            (7, "process", 0, 1.0),
            (8, "agent", 0, 1.0),
        ),
        links=table(
            "frame_id subject_id relation object_id", (7, 1, "causes", 0), (8, 0, "uses", 1)
        ),
        concepts=table("concept_id label", (0, "erosion"), (1, "wave")),
        categories=table(
            "concept_id category score assigned",
            (1, "animal", 0.9, False),
            (1, "force", 0.6, True),
            (1, "water", 0.8, True),
        ),
        sentences=table("frame_id role concept_id sentence_id text", (7, "agent", 1, 3, "Waves.")),
    )
    assert frame.elements == (
        Element("process", 0, "erosion", 1.0),
        Element("agent", 1, "wave", 2.0, "water", ("Waves.",)),
    )
    assert frame.links == ((1, "causes", 0),)
