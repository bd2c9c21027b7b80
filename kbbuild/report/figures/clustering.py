"""The figures of one type's clustering, after Rojas-Garcia and Faber (2019)."""

from typing import Any

import numpy as np
import polars as pl
from markupsafe import Markup

from kbbuild.entities.clustering.ward import members
from kbbuild.report.figures.axes import Scale, axes, curve, x_axis
from kbbuild.report.figures.labels import point_labels
from kbbuild.report.figures.svg import (
    ACCENT,
    ALERT,
    GOOD,
    HALO,
    INK,
    PALETTE,
    QUIET,
    element,
    figure,
    line,
    shortened,
    text,
)

WIDTH = 960
ROW = 18.0
_CRITERIA = {
    "frequency": "frequency",
    "variance": "variance",
    "variance_to_mean": "variance-to-mean ratio",
    "tf_idf": "tf-idf",
}


def dendrogram(leaves: pl.DataFrame, merges: pl.DataFrame) -> Markup:
    """Draw the tree, with AU and BP at each branch and the clusters boxed (Figures 5 and 6)."""
    groups = members(merges.select("left", "right").to_numpy())
    bottom = ROW * len(leaves) + 16
    heights = np.sqrt(merges["height"].to_numpy().clip(min=0))
    # The merges crowd into a narrow band of heights, so the axis starts a little below them.
    floor = max(0.0, heights.min() - 0.15 * np.ptp(heights))
    x = Scale(floor, heights.max(), 250, WIDTH - 20)
    at = {leaf: (x.first, ROW * row + 18) for row, leaf in enumerate(groups[-1])}
    parts = x_axis(x, 6, bottom, "Ward's distance")
    parts += [
        text(x.first - 6, y, shortened(leaves["label"][n]), "end") for n, (_, y) in at.items()
    ]
    values = []
    for merge, group, height in zip(merges.to_dicts(), groups, heights, strict=True):
        (left_x, left_y), (right_x, right_y) = at[merge["left"]], at[merge["right"]]
        here, middle = at[merge["node"]] = x(height), (left_y + right_y) / 2
        corners = [(left_x, left_y), (here, left_y), (here, right_y), (right_x, right_y)]
        parts.append(line(corners, INK))
        if len(group) < len(leaves):
            values.append(_support(here, middle, merge))
        if merge["cluster_id"] is not None:
            top = at[group[0]][1] - ROW / 2 + 1
            box = {"x": 2, "y": top, "width": here + 2, "height": ROW * len(group) - 2}
            parts.append(element("rect", **box, fill=ALERT, fill_opacity="0.05", stroke=ALERT))
            parts.append(text(6, top + 8, str(merge["cluster_id"]), fill=ALERT, font_weight="bold"))
    caption = (
        "Ward's dendrogram, with AU (red) / BP (green) in percent. Boxes mark the supported "
        "clusters. * marks a high AU that was set aside; point at it for the reason."
    )
    return figure(WIDTH, bottom + 40, [*parts, *values], caption)


def scatter(leaves: pl.DataFrame) -> Markup:
    """Plot the entities on their first two principal components (Figures 4 and 7)."""
    x = Scale(*_padded(leaves["x"].to_numpy()), 60, WIDTH - 20)
    y = Scale(*_padded(leaves["y"].to_numpy()), 560, 10)
    parts = axes(x, y, "First component", "Second component")
    ordered = leaves.sort(pl.col("cluster_id").is_null(), "entity_id")
    clustered = ordered.drop_nulls("cluster_id")
    spokes = clustered.select(
        "cluster_id", "x", "y", pl.col("x", "y").mean().over("cluster_id").name.suffix("_mean")
    )
    for cluster, left, up, middle_x, middle_y in spokes.rows():
        ends = [(x(left), y(up)), (x(middle_x), y(middle_y))]
        parts.append(line(ends, PALETTE[cluster % len(PALETTE)], stroke_width=3, opacity="0.25"))
    points = []
    for left, up, label, cluster in ordered.select("x", "y", "label", "cluster_id").rows():
        colour = QUIET if cluster is None else PALETTE[cluster % len(PALETTE)]
        label = shortened(label) + ("" if cluster is None else f" ({cluster})")
        style = {"fill": "#fff" if cluster is None else colour, "stroke": colour}
        parts.append(
            element("circle", element("title", label), cx=x(left), cy=y(up), r=3.5, **style)
        )
        points.append((x(left), y(up), label, colour))
    caption = (
        "The entities' weighted vectors in two dimensions, by singular value decomposition. "
        "Members of a cluster are filled, joined and numbered. Point at any for its name."
    )
    return figure(
        WIDTH,
        600,
        parts + point_labels(points, (x.first, 0, WIDTH, y.first), n_vital=len(clustered)),
        caption,
    )


def needed_lengths(terms: pl.DataFrame, longest: int) -> Markup:
    """Plot the document length that each term needs, against the longest there is (Figure 3)."""
    lengths, n_kept = terms["length"].to_numpy().clip(min=1), int(terms["kept"].sum())
    x = Scale(0, len(lengths), 70, WIDTH - 30)
    y = Scale(min(lengths[0], longest) / 1.3, max(lengths[-1], longest) * 1.3, 280, 10, True)
    parts = [
        *axes(x, y, "Context terms, by the length that they need", "Length needed, in terms"),
        line([(x.first, y(longest)), (x.last, y(longest))], ALERT),
        text(x.last, y(longest) + 10, f"longest context: {longest:,}", "end", fill=ALERT),
        *_cut(x, y, n_kept, f"{n_kept:,} terms kept"),
        curve(lengths, x, y, ACCENT),
    ]
    caption = (
        "The length of context needed to estimate each term's probability. An entity needs "
        f"{lengths[0]:,.0f} terms of context, which suffices for “{terms['term'][0]}”."
    )
    if lengths[n_kept - 1] > longest:
        caption += " Too few terms lie under the red line, so the next are kept too."
    return figure(WIDTH, 320, parts, caption)


def four_criteria(criteria: pl.DataFrame) -> Markup:
    """Plot the criteria for selecting terms, each standardised and sorted (Figure 8)."""
    values = criteria.select(*_CRITERIA).to_numpy()
    threshold = max(int(criteria["kept"].sum()), 1)
    x, y = Scale(1, len(values), 60, WIDTH - 30, True), Scale(*_padded(values), 280, 10)
    parts = axes(x, y, "Rank of the term by each criterion", "Standard score")
    for column, (name, colour) in enumerate(zip(_CRITERIA.values(), PALETTE, strict=False)):
        parts.append(curve(values[:, column], x, y, colour))
        parts.append(text(WIDTH / 2, 24 + 15 * column, f"— {name}", fill=colour))
    parts += _cut(x, y, threshold, f"rank {threshold:,}")
    caption = f"The four criteria. They select the terms within rank {threshold:,} by all four."
    return figure(WIDTH, 320, parts, caption)


def _support(x: float, y: float, merge: dict[str, Any]) -> Markup:
    doubt = merge["doubt"]
    # Rounded down, so that 94.7 does not look as if it had passed.
    percent = int(merge["au_p"] * 100 + 1e-6)
    au = element("tspan", f"{percent}{'*' if doubt else ''}/", fill=ALERT)
    bp = element("tspan", f"{merge['bp'] * 100:.0f}", fill=GOOD)
    title = [element("title", doubt)] if doubt else []
    return element("text", au, bp, *title, x=x - 3, y=y + 3, text_anchor="end", font_size=9, **HALO)


def _cut(x: Scale, y: Scale, rank: int, label: str) -> list[Markup]:
    anchor, gap = ("end", -5) if x(rank) > WIDTH / 2 else ("start", 5)
    return [
        line([(x(rank), y.first), (x(rank), y.last)], GOOD),
        text(x(rank) + gap, (y.first + y.last) / 2 + 60, label, anchor, fill=GOOD),
    ]


def _padded(values: np.ndarray) -> tuple[float, float]:
    margin = 0.06 * float(np.ptp(values))
    return float(values.min()) - margin, float(values.max()) + margin
