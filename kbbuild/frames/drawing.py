"""Draw a frame as inline SVG: its subject in the middle, and branches to either side."""

import textwrap
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from kbbuild.frames.model import Frame
from kbbuild.frames.outline import Branch, outline

_ROW = 36
_BOX = 136
_BOX_HEIGHT = 30
_GAP = 112
_BEND = 24
_LINE_HEIGHT = 13
_CHARACTERS = 21
_HALF_WIDTH = _BOX // 2 + 2 * (_GAP + _BOX) + 4
_FILL = {"centre": "#1f4e79", "entity": "#cfe2f3", "term": "#ffffff", "role": "#fde9c9"}
_INK, _LINE = "#1c2530", "#667585"


def frame_svg(frame: Frame) -> Markup:
    """Draw a frame. Arrows are typed links; a dotted line leads to a characteristic term."""
    left, right = _balance(outline(frame))
    n_rows = max(sum(branch.n_rows for branch in side) for side in (left, right))
    height = max(n_rows, 3) * _ROW + 12
    shapes = [*_side(left, -1), *_side(right, 1), _box(0, 0, frame.label, "centre", max_lines=6)]
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{x} {y} {width} {height}" '
        'font-family="sans-serif" font-size="11.5" text-anchor="middle"><title>{title}</title>'
        '<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#f8fafc"/>{shapes}</svg>'
    ).format(
        x=-_HALF_WIDTH,
        y=-height // 2,
        width=2 * _HALF_WIDTH,
        height=height,
        title=f"Frame of {frame.label}",
        shapes=Markup().join(shapes),
    )


def _balance(branches: Sequence[Branch]) -> tuple[list[Branch], list[Branch]]:
    sides: tuple[list[Branch], list[Branch]] = ([], [])
    for branch in branches:
        min(sides, key=lambda side: sum(other.n_rows for other in side)).append(branch)
    return sides


def _side(branches: Sequence[Branch], sign: int) -> Iterator[Markup]:
    top = -sum(branch.n_rows for branch in branches) * _ROW // 2
    step = sign * (_BOX + _GAP)
    for branch in branches:
        middle = top + branch.n_rows * _ROW // 2
        yield from _limb(branch, (0, 0), (step, middle), sign)
        for row, child in enumerate(branch.children):
            yield from _limb(child, (step, middle), (2 * step, top + row * _ROW + _ROW // 2), sign)
        top += branch.n_rows * _ROW


def _limb(
    branch: Branch, parent: tuple[int, int], place: tuple[int, int], sign: int
) -> Iterator[Markup]:
    """Draw a box and the line to it, which ends in a level stretch that carries its label."""
    (x0, y0), (x, y) = parent, place
    start, end = x0 + sign * _BOX // 2, x - sign * _BOX // 2
    level = start + sign * _BEND
    knee = (start + level) // 2
    dotted = x0 == 0 and branch.style == "term" and not branch.edge
    yield Markup('<path d="M{} {}C{} {} {} {} {} {}H{}" fill="none" stroke="{}"{}/>').format(
        start,
        y0,
        knee,
        y0,
        knee,
        y,
        level,
        y,
        end,
        _LINE,
        Markup(' stroke-dasharray="2 3"' * dotted),
    )
    if branch.arrow:
        tip = end if branch.arrow > 0 else level
        base = tip - 8 * sign * branch.arrow
        yield Markup('<path d="M{} {}L{} {}V{}Z" fill="{}"/>').format(
            tip, y, base, y - 4, y + 4, _INK
        )
    if branch.edge:
        lines = _wrap(branch.edge, 16, 2)
        for number, line in enumerate(reversed(lines)):
            yield Markup('<text x="{}" y="{}" font-size="10" fill="#9a3b12">{}</text>').format(
                (level + end) // 2, y - 5 - 11 * number, line
            )
    yield _box(x, y, branch.label, branch.style, max_lines=2)


def _box(x: int, y: int, label: str, style: str, *, max_lines: int) -> Markup:
    lines = _wrap(label, _CHARACTERS, max_lines)
    central = style == "centre"
    height = len(lines) * _LINE_HEIGHT + 24 if central else _BOX_HEIGHT
    first = y + 4 - (len(lines) - 1) * _LINE_HEIGHT // 2
    texts = (
        Markup('<text x="{}" y="{}" fill="{}">{}</text>').format(
            x, first + number * _LINE_HEIGHT, "#ffffff" if central else _INK, line
        )
        for number, line in enumerate(lines)
    )
    return Markup(
        '<g><title>{}</title><rect x="{}" y="{}" width="{}" height="{}" rx="6" fill="{}" '
        'stroke="{}"/>{}</g>'
    ).format(
        label,
        x - _BOX // 2,
        y - height // 2,
        _BOX,
        height,
        _FILL[style],
        _LINE,
        Markup().join(texts),
    )


def _wrap(text: str, width: int, max_lines: int) -> list[str]:
    return textwrap.wrap(text, width, max_lines=max_lines, placeholder="…")
