"""The map of entities, and their mention counts."""

from bisect import bisect_right

import numpy as np
import polars as pl
from markupsafe import Markup

from kbbuild.entities.placing.atlas import outlines
from kbbuild.report.figures.axes import Scale, x_axis
from kbbuild.report.figures.labels import point_labels
from kbbuild.report.figures.svg import ACCENT, INK, QUIET, element, figure, shortened, text

WIDTH = 960
MAX_POINTS, MAX_LABELS, MAX_BARS = 2000, 30, 40
MIN_SPAN = 40.0  # degrees; the outlines are too coarse for a closer view
_BANDS = (1, 2, 6, 21, 101)  # the fewest mentions in each
_COLOURS = ("#fed976", "#fd9a3c", "#f03b20", "#bd0026", "#54001a")


def entity_map(placed: pl.DataFrame, n_entities: int) -> Markup:
    """Map entities, most frequent first, coloured by their mentions (the paper's Figure 1)."""
    shown = placed.head(MAX_POINTS)
    (west, east), (south, north) = _view(shown)
    height = float(round(WIDTH * (north - south) / (east - west)))
    x, y = Scale(west, east, 0, WIDTH), Scale(south, north, height, 0)
    parts = [element("rect", width=WIDTH, height=height, fill="#e8f1f8"), _land(x, y)]
    rows = shown.select("longitude", "latitude", "label", "frequency").rows()
    for longitude, latitude, label, frequency in reversed(rows):
        title = element("title", f"{label}: {frequency:,}")
        parts.append(_marker(x(longitude), y(latitude), bisect_right(_BANDS, frequency) - 1, title))
    named = [(x(east), y(north), shortened(label), INK) for east, north, label, _ in rows]
    large = [point[:2] for point, row in zip(named, rows, strict=True) if row[3] >= _BANDS[2]]
    parts += point_labels(named[:MAX_LABELS], (0, 0, WIDTH, height), large)
    parts.append(element("rect", y=height, width=WIDTH, height=30, fill="#fff"))
    parts.append(text(0, height + 16, "Mentions", fill=QUIET))
    for band, (low, after) in enumerate(zip(_BANDS, [*_BANDS[1:], None], strict=True)):
        span = f"over {low - 1}" if not after else f"{low}–{after - 1}" if low > 1 else "1"
        parts += [
            _marker(80 + 80 * band, height + 16, band),
            text(91 + 80 * band, height + 16, span),
        ]
    caption = f"The {len(placed):,} of {n_entities:,} entities that have coordinates."
    if len(shown) < len(placed):
        caption += f" The {len(shown):,} most frequent are shown."
    return figure(WIDTH, height + 30, parts, caption)


def mention_counts(entities: pl.DataFrame, what: str) -> Markup:
    """Chart the most frequent entities' mentions (the paper's Figure 2)."""
    rows = entities.head(MAX_BARS).select("label", "frequency").rows()
    bottom = 15.0 * len(rows) + 4
    x = Scale(0, max(rows[0][1], 5), 220, WIDTH - 50)
    parts = x_axis(x, 0, bottom, "Mentions")
    for row, (label, frequency) in enumerate(rows):
        middle = 15.0 * row + 9
        width = x(frequency) - x.first
        parts += [
            text(x.first - 6, middle, shortened(label), "end"),
            element("rect", x=x.first, y=middle - 5, width=width, height=10, fill=ACCENT),
            text(x(frequency) + 4, middle, f"{frequency:,}", fill=QUIET),
        ]
    which = "all" if len(rows) == len(entities) else f"the {len(rows)} most frequent of"
    caption = f"Mentions of {which} {len(entities):,} {what}."
    return figure(WIDTH, bottom + 40, parts, caption)


def _view(placed: pl.DataFrame) -> tuple[tuple[float, float], tuple[float, float]]:
    """Frame the points at about two to one, within the globe."""
    longitude, latitude = placed["longitude"].to_numpy(), placed["latitude"].to_numpy()
    width = min(360.0, max(MIN_SPAN, 1.3 * np.ptp(longitude), 2.6 * np.ptp(latitude)))
    middle_x = np.clip((longitude.min() + longitude.max()) / 2, width / 2 - 180, 180 - width / 2)
    middle_y = np.clip((latitude.min() + latitude.max()) / 2, width / 4 - 90, 90 - width / 4)
    return (middle_x - width / 2, middle_x + width / 2), (
        middle_y - width / 4,
        middle_y + width / 4,
    )


def _land(x: Scale, y: Scale) -> Markup:
    zoom = (x.last - x.first) / (x.high - x.low)
    paths = []
    for ring in (ring for rings in outlines().values() for ring in rings):
        points = np.round((ring - [x.low, y.high]) * [zoom, -zoom]).astype(np.int64)
        if (points.max(axis=0) >= 0).all() and (points.min(axis=0) <= [x.last, y.first]).all():
            steps = np.diff(points, axis=0)
            moves = " ".join(map(str, steps[steps.any(axis=1)].ravel().tolist()))
            if moves:
                paths.append(f"M{points[0, 0]} {points[0, 1]}l{moves}z")
    return element("path", d="".join(paths), fill="#f7f5ef", stroke="#aab2bb", stroke_width="0.5")


def _marker(x: float, y: float, band: int, *content: Markup) -> Markup:
    style = {"fill": _COLOURS[band], "stroke": INK, "stroke_width": "0.4"}
    return element("circle", *content, cx=x, cy=y, r=2.2 + 0.9 * band, **style)
