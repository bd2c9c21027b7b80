"""Draw a part of the concept network."""

from collections.abc import Callable, Collection, Iterator

import networkx as nx
import numpy as np
from markupsafe import Markup

from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.network import SIMILAR, Network
from kbbuild.relations.inventory import RELATIONS
from kbbuild.report.figures.svg import element, shortened, text

_STEP = np.array([300.0, 190.0])  # a link's length; labels are wide, so the layout is too
_GAP = np.array([22.0, 16.0])
_LETTER, _HEIGHT = 7.4, 28.0
_ROUNDS = 120


def network_svg(
    network: Network, centres: Collection[int], href: Callable[[Concept], str]
) -> Markup:
    """Draw concepts as boxes that link to `href`, and relations as arrows."""
    labels = [shortened(concept.label, 28) for concept in network.concepts]
    half = np.array([(len(label) * _LETTER / 2 + 10, _HEIGHT / 2) for label in labels])
    rows = {concept.id: row for row, concept in enumerate(network.concepts)}
    links = [(rows[a], name, rows[b]) for a, name, b in network.links]
    spokes = [(rows[a], rows[b]) for a, _, b in network.links if a in centres or b in centres]
    at = _apart(_layout(len(labels), spokes), half)
    lines, names = [], []
    for (a, name, b), ids in zip(links, network.links, strict=True):
        central = ids[0] in centres or ids[2] in centres
        start, end = _edge(at[a], at[b], half[a]), _edge(at[b], at[a], half[b] + 2)
        kind = {SIMILAR: SIMILAR, "type_of": "broader"}.get(name, "typed")
        words = RELATIONS[name].label if name in RELATIONS else "is used like"
        ends = dict(zip(("x1", "y1", "x2", "y2"), [*start.tolist(), *end.tolist()], strict=True))
        title = element("title", f"{labels[a]} {words} {labels[b]}")
        lines.append(element("line", title, **ends, **{"class": kind + " faint" * (not central)}))
        if kind == "typed" and central:
            x, y = (start + (end - start) * (0.68 if ids[0] in centres else 0.32)).tolist()
            names.append(text(x, y, words, "middle", **{"class": "name"}))
    boxes = _boxes(network.concepts, labels, at, half, centres, href)
    low, high = (at - half).min(axis=0) - 12, (at + half).max(axis=0) + 12
    width, height = (high - low).tolist()
    return element(
        "svg",
        element("defs", *map(_arrowhead, ("typed", "broader"))),
        *lines,
        *names,
        *boxes,
        viewBox=" ".join(f"{value:.0f}" for value in (*low, width, height)),
        width=width,
        role="group",
        aria_label="Concept network",
        **{"class": "network"},
    )


def _layout(n_nodes: int, links: list[tuple[int, int]]) -> np.ndarray:
    """Place nodes so that distances follow the graph's (Kamada and Kawai, 1989)."""
    if all(a == 0 or b == 0 for a, b in links):  # a star, which is clearest as one ring
        angles = np.linspace(0, 2 * np.pi, n_nodes - 1, endpoint=False)
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * _STEP
        return np.vstack([[0, 0], ring * max(0.75, n_nodes / 16)])
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(n_nodes))
    graph.add_edges_from(links)
    steps = np.minimum(nx.floyd_warshall_numpy(graph), 4)
    distances = {a: dict(enumerate(row)) for a, row in enumerate(steps)}
    at = np.array(list(nx.kamada_kawai_layout(graph, distances).values()))
    lengths = [float(np.linalg.norm(at[a] - at[b])) for a, b in links]
    return at / np.mean(lengths) * _STEP


def _apart(at: np.ndarray, half: np.ndarray) -> np.ndarray:
    """Push overlapping boxes apart, each pair along the axis on which it overlaps less."""
    order = np.sign(np.subtract.outer(np.arange(len(at)), np.arange(len(at))))[..., None]
    for _ in range(_ROUNDS):
        offset = at[:, None] - at[None]
        overlap = half[:, None] + half[None] + _GAP - np.abs(offset)
        clash = (overlap > 0.5).all(axis=2, keepdims=True) & (order != 0)
        if not clash.any():
            break
        less = overlap == overlap.min(axis=2, keepdims=True)
        direction = np.where(offset == 0, order, np.sign(offset))
        at = at + (clash * less * direction * overlap).sum(axis=1) * 0.5
    return at


def _edge(centre: np.ndarray, towards: np.ndarray, half: np.ndarray) -> np.ndarray:
    """Give the point at which a line leaves a box."""
    step = towards - centre
    return centre + step * (half / np.maximum(np.abs(step), 1e-9)).min()


def _boxes(
    concepts: list[Concept],
    labels: list[str],
    at: np.ndarray,
    half: np.ndarray,
    centres: Collection[int],
    href: Callable[[Concept], str],
) -> Iterator[Markup]:
    for concept, label, (x, y), (wide, high) in zip(
        concepts, labels, at.tolist(), half.tolist(), strict=True
    ):
        box = element("rect", x=x - wide, y=y - high, width=2 * wide, height=2 * high, rx=14)
        kind = {"class": "centre" if concept.id in centres else concept.kind}
        title = element("title", concept.label)
        yield element("a", title, box, text(x, y + 1, label, "middle"), href=href(concept), **kind)


def _arrowhead(kind: str) -> Markup:
    return element(
        "marker",
        element("path", d="M0 0L9 4L0 8Z"),
        id=f"tip-{kind}",
        markerWidth=9,
        markerHeight=8,
        refX=9,
        refY=4,
        orient="auto",
        markerUnits="userSpaceOnUse",
    )
