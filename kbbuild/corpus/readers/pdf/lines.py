"""Read a page's lines and their places from PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from kbbuild.corpus.readers.superscripts import raised

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

# PDFium ends a line with CR LF, or with U+FFFE in place of a hyphen.
_PIECE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?(?: ?[\ufffe\x02])?")
_WORD = re.compile(r"[^ ]+")
_NUMBER = re.compile(r"[0-9]+")
_HYPHENS = str.maketrans("\ufffe\x02", "--")
_TINY = 2.5  # points; smaller text is not meant to be read

# In ems, a gap that may divide cells or columns, and one that certainly does.
_WIDE, _CERTAIN = 1.1, 2.5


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


@cache
def _function(name: str, result: Any = None) -> Callable[..., Any]:
    """Give a function of PDFium without ctypes' checks of arguments, which triple its cost."""
    from pypdfium2 import raw

    address = ctypes.cast(getattr(raw, f"FPDFText_{name}"), ctypes.c_void_p).value
    return ctypes.PYFUNCTYPE(result)(address or 0)


class _Characters:
    """The places of a page's characters, turned so that most of the text reads left to right."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._xy = ctypes.byref(self._x), ctypes.byref(self._y)
        self._floats = (ctypes.c_float * 6)()
        self._origin, self._box = _function("GetCharOrigin"), _function("GetLooseCharBox")
        self._matrix, self._size = _function("GetMatrix"), _function("GetFontSize", ctypes.c_double)
        self.turn = 0  # quarter turns against the clock

    def font(self, at: int) -> tuple[float, float]:
        """Give the size in points, and the direction in quarter turns."""
        self._matrix(self._handle, at, self._floats)
        a, b, c, d = self._floats[:4]
        size = abs(self._size(self._handle, at) * (a * d - b * c)) / (math.hypot(a, b) or 1)
        return size, round(math.atan2(b, a) * 2 / math.pi, 1) % 4

    def origin(self, at: int) -> tuple[float, float]:
        self._origin(self._handle, at, *self._xy)
        x, y = self._x.value, self._y.value
        return (x, -y) if not self.turn else ((y, x), (-x, y), (-y, -x))[self.turn - 1]

    def right(self, at: int) -> float:
        self._box(self._handle, at, self._floats)
        side = self._floats[(2, 1, 0, 3)[self.turn]]
        return side if self.turn < 2 else -side


def read_page(page: "PdfPage") -> Page:
    """Give the lines that run in the page's main direction: no watermark or stamp in the margin."""
    text_page = page.get_textpage()
    text = text_page.get_text_range()
    if len(text) != (count := text_page.count_chars()):  # positions would not match
        code = _function("GetUnicode", ctypes.c_uint)
        text = "".join(chr(min(code(text_page.raw, at), 0x10FFFF) or 32) for at in range(count))
    characters = _Characters(text_page.raw)
    pieces = []
    directions: Counter[float] = Counter()
    for found in _PIECE.finditer(text):
        start, end = found.span()
        middle = (start + end) // 2
        # A space that PDFium adds has no font.
        size, direction = characters.font(start if text[middle] == " " else middle)
        if end - start > 8 and text[(other := (start + middle) // 2)] != " ":
            size = max(size, characters.font(other)[0])
        if size >= _TINY:
            pieces.append((start, end, size, direction))
            directions[direction] += end - start
    characters.turn = max(range(4), key=lambda turn: directions[turn])
    lines: list[Line] = []
    for start, end, size, direction in pieces:
        if abs(direction - characters.turn) < 0.15:
            for part in _parts(text, start, end, size, characters):
                _add(
                    lines, part, spaced=text[start - 1] == " " or text[start - 3 : start] == " \r\n"
                )
    left, bottom, right, top = page.get_bbox()
    edge = (-top, left, bottom, -right)[characters.turn]
    for line in lines:
        line.y -= edge
        line.text = line.text.translate(_HYPHENS)
    text_page.close()
    return Page(lines, right - left if characters.turn % 2 else top - bottom)


def _parts(text: str, start: int, end: int, size: float, characters: _Characters) -> list[Line]:
    """Cut a row at the gaps between cells or columns, and mark its raised numbers."""
    words = [found.span() for found in _WORD.finditer(text, start, end)]
    origins = [characters.origin(at) for at, _ in words]
    cuts = [0]
    for at in range(1, len(words)):
        # Most words are too near the last for a gap, which saves asking where that one ends.
        (first, last), x = words[at - 1], origins[at][0]
        if x - origins[at - 1][0] > size * (_WIDE + 0.38 * (last - first)):
            gap = x - characters.right(last - 1)
            if gap > _CERTAIN * size or (
                gap > _WIDE * size and gap > 2 * _least_gap(words, origins, characters)
            ):
                cuts.append(at)
    parts = []
    for first, last in zip(cuts, [*cuts[1:], len(words)], strict=True):
        left, right = words[first][0], words[last - 1][1]
        baselines = sorted(y for _, y in origins[first:last])
        y, content = baselines[len(baselines) // 2], text[left:right]
        for number in _NUMBER.finditer(content):
            high = number.end()
            while high > number.start() and characters.origin(left + high - 1)[1] < y - 0.2 * size:
                high -= 1
            if high < number.end():
                content = (
                    content[:high] + raised(content[high : number.end()]) + content[number.end() :]
                )
        parts.append(
            Line(content, origins[first][0], characters.right(right - 1), y, size, len(cuts) > 1)
        )
    return parts


def _least_gap(
    words: list[tuple[int, int]], origins: list[tuple[float, float]], characters: _Characters
) -> float:
    """Give the narrowest space, which is wide too in a line that is only stretched."""
    pairs = zip(words[:12], origins[1:], strict=False)
    return min(x - characters.right(end - 1) for (_, end), (x, _) in pairs)


def _add(lines: list[Line], part: Line, *, spaced: bool) -> None:
    """Add a part, to the last line if PDFium only broke that at a raised or lowered character."""
    if lines:
        line = lines[-1]
        size, gap, rise = max(line.size, part.size), part.left - line.right, line.y - part.y
        if abs(rise) < 0.65 * size and gap > -size:
            if gap < _WIDE * size:
                if rise > 0.2 * size and part.size < line.size:
                    part.text = raised(part.text)
                elif rise < -0.2 * size and line.size < part.size and len(line.text) < 4:
                    line.text = raised(line.text)
                if len(part.text) > len(line.text) or (
                    len(line.text) < 4 and part.size > line.size
                ):
                    line.y, line.size = part.y, part.size
                line.text += (
                    " " if gap > 0.15 * size or (spaced and gap > 0.08 * size) else ""
                ) + part.text
                line.right, line.beside = part.right, line.beside or part.beside
                return
            line.beside = part.beside = True
    lines.append(part)
