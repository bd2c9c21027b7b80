"""Countries and their divisions: names, rough extents and outlines, from two packages' data.

Both packages are read as data files, since their own interfaces import network clients.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from kbbuild.entities.keys import name_keys
from kbbuild.entities.placing.globe import distances, unit_vectors

MAX_DIVISION_RADIUS_KM = 800.0
MINOR_POPULATION = 1_500_000  # of a country's average division
_POSTAL_COUNTRIES = ("AU", "CA", "US")  # where prose abbreviates states
_OTHER_NAME = re.compile(r"(?:^|, )([^,()]+) \((?:eng|fra|spa|nld|deu)\)")


@dataclass(frozen=True, eq=False)
class Region:
    """A country (`US`) or a division (`US-FL`): a disc, and for a country its border too."""

    code: str
    centre: np.ndarray
    radius: float
    border: np.ndarray


@cache
def outlines() -> dict[str, list[np.ndarray]]:
    """Give each country's rings, as rows of longitude and latitude."""
    rings: dict[str, list[np.ndarray]] = {}
    for code, country in _countries().items():
        for feature in (country.get("geoJSON") or {}).get("features", []):
            geometry = feature["geometry"]
            polygons = geometry["coordinates"]
            for polygon in [polygons] if geometry["type"] == "Polygon" else polygons:
                rings.setdefault(code, []).append(np.array(polygon[0], dtype=np.float64))
    return rings


@cache
def region_names() -> pl.DataFrame:
    """Give each name's `key`, and the `code` of every region that it may well mean.

    `division` marks states and provinces, `minor` small ones, `adjective` words such as
    `Canadian`, and `postal` abbreviations such as `FL`. Of namesakes, the far less populous are
    left out: Florida is not the department of Uruguay.
    """
    rows = []
    for code, country in _countries().items():
        people = float(country.get("population") or 1)
        names = [country["name"], country.get("nativeName"), *country.get("altSpellings", [])]
        names += (country.get("translations") or {}).values()
        rows += [(name, code, people, "country") for name in names if name and len(name) > 3]
        rows.append((country.get("demonym") or "", code, people, "adjective"))
        divisions = _divisions().get(code, {})
        for part, division in divisions.items():
            share = people / len(divisions)
            known = [division["name"], *_OTHER_NAME.findall(division["localOtherName"] or "")]
            rows += [(name.partition(",")[0], part, share, "division") for name in known]
            if code in _POSTAL_COUNTRIES:
                rows.append((part[3:], part, share, "postal"))
    table = pl.DataFrame(rows, ["name", "code", "people", "kind"], orient="row")
    table = table.with_columns(key=name_keys(table["name"]), postal=pl.col("kind") == "postal")
    return (
        table.filter(pl.col("people") * 4 >= pl.col("people").max().over("key", "postal"))
        .filter(pl.col("key") != "")
        .select(
            "key",
            "code",
            "postal",
            minor=(pl.col("kind") == "division") & (pl.col("people") < MINOR_POPULATION),
            division=pl.col("kind") == "division",
            adjective=pl.col("kind") == "adjective",
        )
        .unique(["key", "code", "postal"], keep="first", maintain_order=True)
    )


@cache
def region(code: str) -> Region | None:
    """Give a region's extent, where the data have one."""
    country, divisions = _countries()[code[:2]], _divisions().get(code[:2], {})
    radius = float(np.sqrt((country.get("area") or 0) / np.pi))
    if len(code) > 2:
        centre = unit_vectors(*divisions[code]["latLng"])
        # The data give no areas, so a division reaches most of the way to its nearest siblings.
        nearest = np.sort(distances(centre, _division_centres(code[:2])))[1:4]
        reach = 0.8 * float(nearest.mean()) if len(nearest) else radius
        return Region(code, centre, min(reach, MAX_DIVISION_RADIUS_KM), np.zeros((0, 3)))
    points = np.concatenate(outlines().get(code, [np.zeros((0, 2))]))
    points = np.unique(np.round(points / 2) * 2, axis=0)
    border = unit_vectors(points[:, 1], points[:, 0])
    if country.get("latlng"):
        return Region(code, unit_vectors(*country["latlng"]), radius, border)
    if len(border) == 0:
        return None
    centre = border.sum(axis=0) / np.linalg.norm(border.sum(axis=0))
    return Region(code, centre, float(np.median(distances(centre, border))), border)


@cache
def _division_centres(country: str) -> np.ndarray:
    return unit_vectors(*np.array([part["latLng"] for part in _divisions()[country].values()]).T)


@cache
def _countries() -> dict[str, dict[str, Any]]:
    files = sorted(_package_path("countryinfo", "countryinfo/data").glob("*.json"))
    countries: dict[str, dict[str, Any]] = {}
    for country in (json.loads(file.read_bytes()) for file in files):
        if code := country.get("ISO", {}).get("alpha2"):
            countries[code] = country | countries.get(code, {})
    return countries


@cache
def _divisions() -> dict[str, dict[str, dict[str, Any]]]:
    return json.loads(_package_path("iso3166-2", "iso3166_2/iso3166-2.json").read_bytes())


def _package_path(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(name)))
