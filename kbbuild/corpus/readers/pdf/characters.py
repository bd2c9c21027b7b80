"""Ask PDFium where a page's characters are."""

import ctypes
import math
import struct
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any


@cache
def _function(name: str, result: Any = None) -> Callable[..., Any]:
    """Give a function of PDFium without ctypes' checks of arguments, which triple its cost."""
    from pypdfium2 import raw

    address = ctypes.cast(getattr(raw, f"FPDFText_{name}"), ctypes.c_void_p).value
    return ctypes.PYFUNCTYPE(result)(address or 0)


@lru_cache(maxsize=1000)
def _placing(matrix: bytes) -> tuple[float, float]:
    """Give the scale and the direction of a text matrix. A page has few."""
    a, b, c, d = struct.unpack("4f", matrix)
    return abs(a * d - b * c) / (math.hypot(a, b) or 1), round(
        math.atan2(b, a) * 2 / math.pi, 1
    ) % 4


class Characters:
    """The places of a page's characters, turned so that most of the text reads left to right."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._xy = ctypes.byref(self._x), ctypes.byref(self._y)
        self._floats = (ctypes.c_float * 6)()
        self._origin, self._box = _function("GetCharOrigin"), _function("GetLooseCharBox")
        self._matrix, self._size = _function("GetMatrix"), _function("GetFontSize", ctypes.c_double)
        self._ink = _function("GetCharBox")
        self._count, self._run = _function("CountRects", ctypes.c_int), _function("GetRect")
        self._is_generated = _function("IsGenerated", ctypes.c_int)
        self._sides = [ctypes.c_double() for _ in range(4)]
        self._side_pointers = [ctypes.byref(side) for side in self._sides]
        self.turn = 0  # quarter turns against the clock

    def code(self, at: int) -> int:
        return _function("GetUnicode", ctypes.c_uint)(self._handle, at)

    def is_added(self, at: int) -> bool:
        """Say whether PDFium inferred a space from a gap."""
        return bool(self._is_generated(self._handle, at) == 1)

    def gap(self, before: int, after: int) -> float:
        return self.origin(after)[0] - self.right(before)

    def font(self, at: int) -> tuple[float, float]:
        """Give the size in points, and the direction in quarter turns."""
        self._matrix(self._handle, at, self._floats)
        scale, direction = _placing(bytes(self._floats)[:16])
        return abs(self._size(self._handle, at)) * scale, direction

    def origin(self, at: int) -> tuple[float, float]:
        self._origin(self._handle, at, *self._xy)
        x, y = self._x.value, self._y.value
        return (x, -y) if not self.turn else ((y, x), (-x, y), (-y, -x))[self.turn - 1]

    def right(self, at: int) -> float:
        self._box(self._handle, at, self._floats)
        side = self._floats[(2, 1, 0, 3)[self.turn]]
        return side if self.turn < 2 else -side

    def foot(self, at: int) -> float:
        """Give the lowest point of the ink. Some fonts raise a digit without moving its origin."""
        self._ink(self._handle, at, *self._side_pointers)
        side = self._sides[(2, 1, 3, 0)[self.turn]].value
        return side if self.turn in (1, 2) else -side

    def runs(self, start: int, end: int, most: int) -> list[tuple[float, float]]:
        """Give the left and right of each run that is drawn in one go; none if there are many."""
        count = self._count(self._handle, start, end - start)
        found = []
        for at in range(count if count <= most and not self.turn else 0):
            self._run(self._handle, at, *self._side_pointers)
            found.append((self._sides[0].value, self._sides[2].value))
        return found
