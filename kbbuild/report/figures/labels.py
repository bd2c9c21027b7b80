"""Put labels beside points without letting them overlap."""

from collections.abc import Sequence

from markupsafe import Markup

from kbbuild.report.figures.svg import CHARACTER_WIDTH, FONT_SIZE, HALO, line, text

Box = tuple[float, float, float, float]
_RISES = (0, -1, 1, -2, 2, -3, 3, -4, 4)


def point_labels(
    points: Sequence[tuple[float, float, str, str]],
    within: Box,
    others: Sequence[tuple[float, float]] = (),
) -> list[Markup]:
    """Label points (x, y, label, colour) in the order given, and skip those that find no room.

    Labels stay `within` a box (left, top, right, bottom), and off the `others` too.
    """
    marked = [*(point[:2] for point in points), *others]
    taken: list[Box] = [(x - 3, y - 3, x + 3, y + 3) for x, y in marked]
    leaders, parts = [], []
    for x, y, label, colour in points:
        length = len(label) * CHARACTER_WIDTH
        for rise, side in ((rise, side) for rise in _RISES for side in (1, -1)):
            start, middle = x + side * (8 + 4 * abs(rise)), y + rise * (FONT_SIZE + 2)
            left, right = sorted((start, start + side * length))
            box = (left, middle - FONT_SIZE / 2, right, middle + FONT_SIZE / 2)
            inside = all(within[n] <= box[n] and box[n + 2] <= within[n + 2] for n in (0, 1))
            if inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                if rise:
                    leaders.append(line([(x, y), (start, middle)], colour, stroke_width="0.5"))
                anchor = "start" if side > 0 else "end"
                parts.append(text(start, middle, label, anchor, fill=colour, **HALO))
                break
    return leaders + parts


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
