"""A small SVG writer. Text and attribute values are escaped; numbers are rounded."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

INK, QUIET, RULE = "#1c2530", "#556170", "#d5dbe2"
ACCENT, ALERT, GOOD = "#2166ac", "#c0272d", "#1b7837"
# Colours that stay apart for colour-blind readers.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#7b3294", "#8c510a")
FONT_SIZE = 11
HALO: dict[str, Any] = {"stroke": "#fff", "stroke_width": 2.5, "paint_order": "stroke"}
CHARACTER_WIDTH = 6.2  # a generous mean, since the reader's font is unknown


def element(name: str, *content: str, **attributes: object) -> Markup:
    """Write an element. Underscores in attribute names become hyphens."""
    written = Markup("").join(
        Markup(' {}="{}"').format(key.replace("_", "-"), _value(value))
        for key, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, Markup("").join(content))


def text(x: float, y: float, words: str, anchor: str = "start", **attributes: object) -> Markup:
    """Write a line of text, with `y` at the middle of its small letters."""
    return element("text", words, x=x, y=y + FONT_SIZE * 0.33, text_anchor=anchor, **attributes)


def line(points: Iterable[tuple[float, float]], colour: str, **attributes: object) -> Markup:
    """Join points by straight lines."""
    written = " ".join(f"{_value(x)},{_value(y)}" for x, y in points)
    return element("polyline", points=written, fill="none", stroke=colour, **attributes)


def shortened(label: str, length: int = 34) -> str:
    """Cut a label that would crowd the figure."""
    return label if len(label) <= length else f"{label[: length - 1]}…"


def figure(width: float, height: float, parts: Iterable[Markup], caption: str) -> Markup:
    """Wrap a drawing with its caption."""
    drawing = element(
        "svg",
        *parts,
        viewBox=f"0 0 {_value(width)} {_value(height)}",
        width=width,
        height=height,
        role="img",
        aria_label=caption,
        font_family="sans-serif",
        font_size=FONT_SIZE,
        fill=INK,
    )
    return element("figure", drawing, element("figcaption", caption))


def _value(value: object) -> object:
    return f"{round(value, 1) + 0:g}" if isinstance(value, float) else value
