"""Scales, ticks and frames for plots."""

import math
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from kbbuild.report.figures.svg import QUIET, RULE, element, line, text


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto pixels from `first` to `last`."""

    low: float
    high: float
    first: float
    last: float
    logarithmic: bool = False

    def __call__(self, value: float) -> float:
        measure = math.log10 if self.logarithmic else float
        span = measure(self.high) - measure(self.low)
        share = (measure(value) - measure(self.low)) / span if span else 0.5
        return self.first + share * (self.last - self.first)

    def ticks(self) -> list[float]:
        """Give a handful of round values within the range."""
        if self.high <= self.low:
            return [self.low]
        if self.logarithmic:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            factors = (1,) if len(powers) > 4 else (1, 2, 5)
            values = [factor * 10.0**power for power in powers for factor in factors]
            return [value for value in values if self.low <= value <= self.high]
        rough = (self.high - self.low) / 7
        power = 10 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
        steps = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [round(number * step, 10) for number in steps]


def x_axis(x: Scale, top: float, bottom: float, title: str) -> list[Markup]:
    """Draw upright grid lines, with their values and a title below."""
    parts = [text((x.first + x.last) / 2, bottom + 30, title, "middle", fill=QUIET)]
    for value in x.ticks():
        parts.append(line([(x(value), top), (x(value), bottom)], RULE, stroke_width="0.6"))
        parts.append(text(x(value), bottom + 11, f"{value:,.10g}", "middle", fill=QUIET))
    return parts


def axes(x: Scale, y: Scale, x_title: str, y_title: str) -> list[Markup]:
    """Draw a grid with both scales."""
    parts = x_axis(x, y.last, y.first, x_title)
    for value in y.ticks():
        parts.append(line([(x.first, y(value)), (x.last, y(value))], RULE, stroke_width="0.6"))
        parts.append(text(x.first - 6, y(value), f"{value:,.10g}", "end", fill=QUIET))
    turn = f"translate(10 {round((y.first + y.last) / 2)}) rotate(-90)"
    return [*parts, element("g", text(0, 0, y_title, "middle", fill=QUIET), transform=turn)]


def curve(values: np.ndarray, x: Scale, y: Scale, colour: str) -> Markup:
    """Draw values against their ranks from 1, with no more points than the eye can tell."""
    n = len(values)
    ranks = np.unique(np.concatenate([np.geomspace(1, n, 100), np.linspace(1, n, 200)]).round())
    points = [(x(rank), y(values[int(rank) - 1])) for rank in ranks]
    return line(points, colour, stroke_width="1.6")
