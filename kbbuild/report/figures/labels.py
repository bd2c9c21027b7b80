"""Put labels beside points without letting them overlap."""

from collections.abc import Sequence

from markupsafe import Markup

from kbbuild.report.figures.svg import CHARACTER_WIDTH, FONT_SIZE, HALO, line, text

Box = tuple[float, float, float, float]
# Where a label may go: lines below its point, and to the right (1), left (-1) or centred (0).
_CLOSE = ((0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (-1, -1), (1, 1), (1, -1))
_FAR = tuple((rise, side) for rise in (-2, 2, -3, 3, -4, 4) for side in (1, -1))
_ANCHORS = {1: "start", -1: "end", 0: "middle"}


def point_labels(
    points: Sequence[tuple[float, float, str, str]],
    within: Box,
    others: Sequence[tuple[float, float]] = (),
    n_vital: int = 0,
) -> list[Markup]:
    """Label points (x, y, label, colour) in the order given, and skip those that find no room.

    Labels stay `within` a box (left, top, right, bottom), and off the `others` too. The first
    `n_vital` may lie far from their points, at the end of a line.
    """
    marked = [*(point[:2] for point in points), *others]
    taken: list[Box] = [(x - 3, y - 3, x + 3, y + 3) for x, y in marked]
    leaders, parts = [], []
    for number, (x, y, label, colour) in enumerate(points):
        length = len(label) * CHARACTER_WIDTH
        for rise, side in _CLOSE + _FAR if number < n_vital else _CLOSE:
            start, middle = x + side * (8 + 4 * abs(rise)), y + rise * (FONT_SIZE + 2)
            left, right = start + (side - 1) * length / 2, start + (side + 1) * length / 2
            box = (left, middle - FONT_SIZE / 2, right, middle + FONT_SIZE / 2)
            inside = all(within[n] <= box[n] and box[n + 2] <= within[n + 2] for n in (0, 1))
            if inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                if rise and side:
                    leaders.append(line([(x, y), (start, middle)], colour, stroke_width="0.5"))
                parts.append(text(start, middle, label, _ANCHORS[side], fill=colour, **HALO))
                break
    return leaders + parts


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
