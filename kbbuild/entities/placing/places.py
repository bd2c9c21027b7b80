"""Merge the gazetteer rows that are one place."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from kbbuild.entities.placing.globe import distances, unit_vectors
from kbbuild.entities.types import LANDFORMS

DEFAULT_EXTENT_KM = 30.0
# A row with no country is open water or comes from a small-scale map: its point is rough.
OPEN_WATER_KM = 250.0
UNKNOWN_SOURCE_KM = 75.0  # a table with no countries at all may hold either kind of point
# GeoNames seldom lists a place twice, so two of its rows must be this many times closer.
GEONAMES_STRICTNESS = 10


class Entry(NamedTuple):
    """A gazetteer row, as one of its names finds it."""

    entry: int
    name: str
    type: str
    latitude: float | None
    longitude: float | None
    country: str | None  # None where the table has no countries
    region: str
    geonames_id: int | None
    own: bool  # it was found by its own name rather than an alternate


@dataclass(eq=False)
class Place:
    """Rows that are one place. The first gives its coordinates."""

    point: np.ndarray
    entries: list[Entry] = field(default_factory=list)

    @cached_property
    def codes(self) -> set[str]:
        """The countries and divisions that its rows name, such as `US` and `US-FL`."""
        countries = {(entry.country or "").upper() for entry in self.entries}
        return countries | {f"{entry.country}-{entry.region}".upper() for entry in self.entries}

    @property
    def is_open_water(self) -> bool:
        """Whether a row gives it no country, as for the features of a world map."""
        return any(entry.country == "" for entry in self.entries)

    @property
    def extent(self) -> float:
        return max(extent(entry.type) for entry in self.entries)

    def describe(self) -> str:
        first = self.entries[0]
        area = " ".join(filter(None, [first.country, first.region.strip("0")]))
        return f"{first.latitude}, {first.longitude}" + (f" ({area})" if area else "")


def entries_by_key(gazetteer: pl.DataFrame) -> dict[str, list[Entry]]:
    """Index a gazetteer's rows by the keys of their names."""
    rows = gazetteer.with_columns(own=pl.col("form") == pl.col("name").str.replace("^The ", ""))
    index: dict[str, list[Entry]] = {}
    for key, *entry in rows.select("key", *Entry._fields).iter_rows():
        index.setdefault(key, []).append(Entry(*entry))
    return index


def extent(type_name: str) -> float:
    """Say how far apart, in km, two sources may put one place of a type."""
    return LANDFORMS[type_name].extent if type_name in LANDFORMS else DEFAULT_EXTENT_KM


def merge_entries(entries: list[Entry]) -> list[Place]:
    """Group rows of one name around leaders, so that a string of namesakes never chains up.

    GeoNames rows lead, then rows with a country, whose points are surveyed.
    """
    located = {entry.entry: entry for entry in entries if entry.latitude is not None}
    ordered = sorted(
        located.values(), key=lambda entry: (entry.geonames_id is None, not entry.country, entry[0])
    )
    if not ordered:
        return []
    points = unit_vectors(*np.array([(entry.latitude, entry.longitude) for entry in ordered]).T)
    if len(ordered) == 1:
        return [Place(points[0], ordered)]
    roughness = {"": OPEN_WATER_KM, None: UNKNOWN_SOURCE_KM}
    reach = np.array([max(extent(e.type), roughness.get(e.country, 0)) for e in ordered], float)
    geonames = np.array([entry.geonames_id is not None for entry in ordered])
    open_water = np.array([entry.country == "" for entry in ordered])
    places: list[Place] = []
    leaders: list[int] = []
    for row, entry in enumerate(ordered):
        apart = distances(points[row], points[leaders])
        limit = np.maximum(reach[leaders], reach[row])
        if entry.country == "":
            # Two rough points may err in opposite directions.
            limit[open_water[leaders]] *= 2
        elif geonames[row]:
            limit[geonames[leaders]] /= GEONAMES_STRICTNESS
        if (apart <= limit).any():
            places[int(np.where(apart <= limit, apart, np.inf).argmin())].entries.append(entry)
        else:
            leaders.append(row)
            places.append(Place(points[row], [entry]))
    return places
