"""Read a page's lines and their places from PDFium."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from kbbuild.corpus.readers.pdf.characters import Characters
from kbbuild.corpus.readers.superscripts import raised

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

# PDFium ends a line with CR LF, or with U+FFFE in place of a hyphen.
_PIECE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?(?: ?[\ufffe\x02])?")
_WORD = re.compile(r"[^ ]+")
_LONG_WORD = re.compile(r"[^ \ufffe\x02]{4,}")
_NUMBER = re.compile(r"[0-9]+")
_TINY = 2.5  # points; smaller text is not meant to be read

# In ems, a gap that may divide cells or columns, and one that certainly does.
_WIDE, _CERTAIN = 0.7, 2.0
_SPACE, _TIGHT = 0.11, 0.165  # the narrowest space, and the widest that PDFium may miss
_PROSE_CHARS, _PROSE_WIDTH = 40, 0.54  # at least so many characters, of at most so many ems each


@dataclass(slots=True)
class Line:
    """Text on one baseline, with no wide gap. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    beside: bool = False  # other text shares its row, as in a table


class Page(NamedTuple):
    lines: list[Line]  # in the order of drawing
    height: float


def read_page(page: "PdfPage") -> Page:
    """Give the lines that run in the page's main direction: no watermark or stamp in the margin."""
    text_page = page.get_textpage()
    text = text_page.get_text_range()
    characters = Characters(text_page.raw)
    if len(text) != (count := text_page.count_chars()):  # positions would not match
        text = "".join(chr(min(characters.code(at), 0x10FFFF) or 32) for at in range(count))
    pieces: list[tuple[int, int, float, float]] = []
    directions: Counter[float] = Counter()
    for found in _PIECE.finditer(text):
        start, end = found.span()
        middle = (start + end) // 2
        # A space that PDFium adds has no font.
        size, direction = characters.font(start if text[middle] == " " else middle)
        # A size unlike the last line's may be a subscript's.
        is_new = not pieces or size != pieces[-1][2]
        if is_new and end - start > 8 and text[(other := (start + middle) // 2)] != " ":
            size = max(size, characters.font(other)[0])
        if size >= _TINY:
            pieces.append((start, end, size, direction))
            directions[direction] += end - start
    characters.turn = max(range(4), key=lambda turn: directions[turn])
    lines: list[Line] = []
    for start, end, size, direction in pieces:
        if abs(direction - characters.turn) < 0.15:
            first, *others = _parts(text, start, end, size, characters)
            if not lines or not _extended(lines[-1], first):
                lines.append(first)
            lines += others
    left, bottom, right, top = page.get_bbox()
    edge = (-top, left, bottom, -right)[characters.turn]
    for line in lines:
        line.y -= edge
        line.text = line.text.replace("\ufffe", "-").replace("\x02", "-")
    text_page.close()
    return Page(lines, right - left if characters.turn % 2 else top - bottom)


def _parts(text: str, start: int, end: int, size: float, characters: Characters) -> list[Line]:
    """Cut a row at the gaps between cells or columns."""
    if line := _whole_line(text, start, end, size, characters):
        return [line]
    words = [found.span() for found in _WORD.finditer(text, start, end)]
    origins = [characters.origin(at) for at, _ in words]

    def gap(at: int) -> float:
        return (origins[at][0] - characters.right(words[at - 1][1] - 1)) / size

    cuts, beside = [0], False
    for at in range(1, len(words)):
        first, last = words[at - 1]
        # Most words are too near the last for a gap, which saves asking where that one ends.
        reach = (origins[at][0] - origins[at - 1][0]) / size - 0.42 * (last - first)
        if origins[at][0] < origins[at - 1][0] - 3 * size:
            cuts.append(at)  # PDFium misses a new line that starts with a superscript
        elif reach > _WIDE and (width := gap(at)) > _WIDE:
            # In a line that is only stretched, all spaces are wide, and widest after a stop.
            least = min(map(gap, range(1, min(len(words), 12))))
            if width > _CERTAIN or width > (4 if text[last - 1] in ".,:;?!" else 2.5) * least:
                cuts.append(at)
                beside = True
    parts = []
    for first, last in pairwise([*cuts, len(words)]):
        left, right = words[first][0], words[last - 1][1]
        y = sorted(y for _, y in origins[first:last])[(last - first) // 2]
        content = _spelt(text[left:right], left, y, size, characters)
        edges = origins[first][0], characters.right(right - 1)
        parts.append(Line(content, *edges, y, size, beside))
    return parts


def _whole_line(
    text: str, start: int, end: int, size: float, characters: Characters
) -> Line | None:
    """Take the short way for a line that plainly has no gap: one word, or closely set prose."""
    content = text[start:end]
    if " " not in content:
        (left, y), right = characters.origin(start), characters.right(end - 1)
        y = max(y, characters.origin((start + end) // 2)[1]) if content[0].isdigit() else y
    else:
        runs = characters.runs(start, end, most=8) if len(content) >= _PROSE_CHARS else []
        if not runs or any(abs(b[0] - a[1]) > _WIDE * size for a, b in pairwise(runs)):
            return None
        left, right = runs[0][0], runs[-1][1]
        if right - left > _PROSE_WIDTH * size * len(content):
            return None
        y = sorted(characters.origin(at)[1] for at in (start, (start + end) // 2, end - 3))[1]
    return Line(_spelt(content, start, y, size, characters), left, right, y, size)


def _spelt(text: str, start: int, y: float, size: float, characters: Characters) -> str:
    """Write raised digits as superscripts, and restore lost spaces."""
    lost = _lost_spaces(text, start, size, characters) if len(text) >= _PROSE_CHARS else []
    for number in _NUMBER.finditer(text):
        high = end = number.end()
        while high > number.start() and characters.foot(start + high - 1) < y - 0.2 * size:
            high -= 1
        if high < end:
            text = text[:high] + raised(text[high:end]) + text[end:]
    for at in reversed(lost):
        text = f"{text[:at]} {text[at:]}"
    return text


def _lost_spaces(text: str, start: int, size: float, characters: Characters) -> list[int]:
    """Find the spaces that PDFium misses in a tightly set line, in which none is drawn."""
    space = start + text.find(" ", len(text) // 3)
    if space < start or not characters.is_added(space):
        return []
    if characters.gap(space - 1, space + 1) > _TIGHT * size:
        return []
    inner = (at for word in _LONG_WORD.finditer(text) for at in range(word.start() + 1, word.end()))
    return [at for at in inner if characters.gap(start + at - 1, start + at) > _SPACE * size]


def _extended(line: Line, part: Line) -> bool:
    """Add a part to a line, if PDFium only broke that at a raised or lowered character."""
    size, gap, rise = max(line.size, part.size), part.left - line.right, line.y - part.y
    if abs(rise) > 0.65 * size or gap < -size:
        return False
    if gap > size:
        line.beside = part.beside = True
        return False
    is_mark = len(line.text) < 4 and (line.size < part.size or rise < -0.2 * size)
    if rise > 0.2 * size and part.size < line.size:
        part.text = raised(part.text)
    elif rise < -0.2 * size and is_mark:
        line.text = raised(line.text)
    if is_mark or len(part.text) > len(line.text):
        line.y, line.size = part.y, part.size
    line.text += " " * (gap > _SPACE * size) + part.text
    line.right, line.beside = part.right, line.beside or part.beside
    return True
