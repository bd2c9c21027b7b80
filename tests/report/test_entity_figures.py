from itertools import combinations
from xml.etree import ElementTree

import polars as pl
import pytest

from kbbuild.report.figures import clustering
from kbbuild.report.figures.axes import Scale
from kbbuild.report.figures.labels import point_labels
from kbbuild.report.figures.places import entity_map, mention_counts
from kbbuild.report.figures.svg import CHARACTER_WIDTH, FONT_SIZE

AWKWARD = '<b>"A" & B</b> Bay'
LEAVES = pl.DataFrame(
    {
        "entity_id": [0, 1, 2, 3],
        "label": [AWKWARD, "Lyme Bay", "Start Bay", "Tor Bay"],
        "cluster_id": [0, None, 0, None],
        "x": [0.0, 1.0, 0.1, 0.5],
        "y": [0.0, 1.0, 0.1, 0.5],
        "frequency": [40, 20, 10, 1],
        "latitude": [60.0, 0.0, -60.0, 0.0],
        "longitude": [-170.0, 0.0, 170.0, 90.0],
    }
)
MERGES = pl.DataFrame(
    [
        (4, 0, 2, 1.0, 0.99, 0.9, 0, None),
        (5, 1, 3, 4.0, 0.947, 0.5, None, None),
        (6, 4, 5, 9.0, 1.0, 1.0, None, None),
    ],
    ["node", "left", "right", "height", "au_p", "bp", "cluster_id", "doubt"],
    orient="row",
)


def parsed(figure):
    return ElementTree.fromstring(str(figure))


def texts(figure):
    return {"".join(node.itertext()): node for node in figure.iter("text")}


def circles(figure):
    titled = (node for node in figure.iter("circle") if node.find("title") is not None)
    return {
        node.findtext("title"): (float(node.get("cx")), float(node.get("cy"))) for node in titled
    }


def test_ticks_are_round():
    assert Scale(0, 228, 0, 1).ticks() == [0, 50, 100, 150, 200]
    assert Scale(70, 900, 0, 1, True).ticks() == [100, 200, 500]


def test_the_dendrogram_boxes_just_the_clusters_members():
    figure = parsed(clustering.dendrogram(LEAVES, MERGES))
    (box,) = figure.iter("rect")
    top, height, written = float(box.get("y")), float(box.get("height")), texts(figure)
    boxed = [name for name in LEAVES["label"] if 0 < float(written[name].get("y")) - top < height]
    assert boxed == [AWKWARD, "Start Bay"]


def test_an_au_below_the_threshold_is_not_rounded_up_to_it():
    written = texts(parsed(clustering.dendrogram(LEAVES, MERGES)))
    assert [text for text in written if text[0].isdigit() and "/" in text] == ["99/90", "94/50"]


def test_the_map_puts_points_at_their_coordinates():
    # The whole globe is 960 by 480.
    points = circles(parsed(entity_map(LEAVES, 9)))
    assert points["Lyme Bay: 20"] == (480, 240)
    assert points["Tor Bay: 1"] == (720, 240)
    assert points[f"{AWKWARD}: 40"] == pytest.approx((26.7, 80))


def test_a_map_of_one_place_is_centred_on_it_and_has_land():
    figure = parsed(entity_map(LEAVES[1], 1))
    assert circles(figure) == {"Lyme Bay: 20": (480, 240)}
    assert figure.find("svg/path").get("d").count("M") > 5


def test_bars_are_in_proportion():
    figure = parsed(mention_counts(LEAVES, "bays"))
    widths = [float(bar.get("width")) for bar in figure.iter("rect")]
    assert [width / widths[0] for width in widths] == pytest.approx([1, 0.5, 0.25, 0.025], abs=1e-3)
    assert figure.findtext("figcaption") == "Mentions of all 4 bays."


@pytest.mark.parametrize("leaves", [LEAVES, LEAVES.with_columns(x=0.0, y=0.0)])
def test_the_scatter_labels_every_member_of_a_cluster(leaves):
    assert {f"{AWKWARD} (0)", "Start Bay (0)"} <= set(texts(parsed(clustering.scatter(leaves))))


def test_crowded_labels_never_overlap():
    points = [(200.0 + 7 * n, 100.0 + 3 * (n % 5), f"label {n:02}", "black") for n in range(30)]
    written = texts(parsed(f"<g>{''.join(point_labels(points, (0, 0, 600, 200), n_vital=20))}</g>"))
    width, shift = 8 * CHARACTER_WIDTH, {"start": 0, "middle": 0.5, "end": 1}
    corners = [
        (float(node.get("x")) - width * shift[node.get("text-anchor")], float(node.get("y")))
        for node in written.values()
    ]
    assert len(corners) > 10
    for (x, y), (other_x, other_y) in combinations(corners, 2):
        assert abs(x - other_x) >= width - 0.2 or abs(y - other_y) >= FONT_SIZE - 0.2


def test_the_samples_report_has_the_papers_six_figures(sample_exports):
    page = (sample_exports / "report.html").read_text(encoding="utf-8")
    for caption in (
        "entities that have coordinates",
        "Mentions of all 16 entities of type bay",
        "The length of context needed",
        "s dendrogram, with AU",
        "by singular value decomposition",
        "The four criteria",
    ):
        assert caption in page
