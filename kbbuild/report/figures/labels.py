"""Put labels beside points without letting them overlap."""

from collections.abc import Sequence

from markupsafe import Markup

from kbbuild.report.figures.svg import CHARACTER_WIDTH, FONT_SIZE, line, text

Box = tuple[float, float, float, float]
_RISES = (0, -1, 1, -2, 2)


def point_labels(
    points: Sequence[tuple[float, float, str, str]], width: float, height: float
) -> list[Markup]:
    """Label points (x, y, label, colour) in the order given, and skip those that find no room."""
    taken: list[Box] = [(x - 3, y - 3, x + 3, y + 3) for x, y, _, _ in points]
    parts = []
    for x, y, label, colour in points:
        length = len(label) * CHARACTER_WIDTH
        for rise, side in ((rise, side) for rise in _RISES for side in (1, -1)):
            start, middle = x + side * (8 + 4 * abs(rise)), y + rise * (FONT_SIZE + 2)
            left, right = sorted((start, start + side * length))
            box = (left, middle - FONT_SIZE / 2, right, middle + FONT_SIZE / 2)
            inside = left >= 0 and right <= width and box[1] >= 0 and box[3] <= height
            if inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                if rise:
                    parts.append(line([(x, y), (start, middle)], colour, stroke_width="0.5"))
                parts.append(
                    text(start, middle, label, "start" if side > 0 else "end", fill=colour)
                )
                break
    return parts


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
