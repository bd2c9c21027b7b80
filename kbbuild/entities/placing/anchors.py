"""Anchors: the countries, regions, towns and placed entities that a text names."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import polars as pl

from kbbuild.entities.gazetteer import TOWN
from kbbuild.entities.keys import name_keys
from kbbuild.entities.placing import atlas
from kbbuild.entities.placing.globe import unit_vectors
from kbbuild.entities.recognition.phrases import count_in, find_phrases, without_overlaps
from kbbuild.entities.recognition.word_lists import AREA_WORDS, COMPASS_WORDS, PART_WORDS
from kbbuild.entities.recognition.words import Kind, Words

BORDER_KM = 100.0
ADJECTIVE_WEIGHT = 0.25
MINOR_WEIGHT = 0.5  # for towns and small divisions, whose names recur the world over


@dataclass(frozen=True, eq=False)
class Anchor:
    """One or more discs on the globe. The first `n_centres` are the middles of places."""

    points: np.ndarray
    radius: np.ndarray
    n_centres: int = 1
    codes: frozenset[str] = frozenset()
    weight: float = 1.0


def named_regions(
    words: Words, gazetteer: pl.DataFrame, in_entity: np.ndarray
) -> tuple[pl.DataFrame, list[Anchor]]:
    """Find region names outside the entities' own: their `start`, `end` and `anchor` number."""
    regions = atlas.region_names()
    local = _gazetteer_regions(gazetteer).filter(~pl.col("key").is_in(regions["key"].implode()))
    name = (words.kind == Kind.NAME) & ~in_entity
    keys = pl.concat([regions.filter(~pl.col("postal"))["key"], local["key"]])
    spans = without_overlaps(find_phrases(words, keys, name))
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    # `Western` and `Lakes` are provinces, and `Washington Post` and `George Washington` no state.
    vague = words.having(words.generic_keys | PART_WORDS | COMPASS_WORDS | AREA_WORDS)
    telling = count_in(name & ~vague & ~words.ordinary, start, end) > 0
    telling |= (end - start > 1) & (count_in(name & ~vague, start, end) > 0)
    alone = ~np.append(name & ~words.initial, False)[end]
    part = words.having(PART_WORDS | COMPASS_WORDS) | words.initial
    alone &= ~np.roll(name & ~part, 1)[start] | words.initial[start]
    spans = spans.filter(telling & name[end - 1] & alone)
    # `Neah Bay, WA`
    after_name = np.roll(words.kind == Kind.COMMA, 1) & np.roll(words.capitalised, 2)
    at = np.flatnonzero(words.matching(r"^[A-Z]{2,3}$") & after_name & ~in_entity)
    postal = pl.DataFrame(
        {"start": at, "end": at + 1, "key": words.keys.gather(words.corpus.form[at])}
    )
    spans = pl.concat([spans.with_columns(postal=False), postal.with_columns(postal=True)])
    named = pl.concat([regions, local.with_columns(postal=False)], how="diagonal").join(
        spans, on=["key", "postal"], how="semi", maintain_order="left"
    )
    named = named.filter(~_stray(named))
    anchors: list[Anchor] = []
    numbers = []
    for (key, is_postal), rows in _grouped(named.sort("key", "postal", maintain_order=True)):
        if anchor := _anchor(rows):
            numbers.append((key, is_postal, len(anchors)))
            anchors.append(anchor)
    schema = {"key": pl.String, "postal": pl.Boolean, "anchor": pl.Int64}
    spans = spans.join(pl.DataFrame(numbers, schema, orient="row"), on=["key", "postal"])
    return spans.select("start", "end", "anchor").sort("start", "anchor"), anchors


def _stray(named: pl.DataFrame) -> pl.Series:
    """Mark the divisions whose name must mean something else, since their country never comes up.

    `Santa Rosa` is a department of Guatemala only to a corpus that mentions Guatemala.
    """
    countries = named.filter(~pl.col("division") & ~pl.col("postal"))["code"].implode()
    stray = pl.col("minor") & ~pl.col("code").str.head(2).is_in(countries)
    return named.select(stray.fill_null(False)).to_series()


def _grouped(named: pl.DataFrame) -> list[tuple[tuple[str, bool], list[dict[str, Any]]]]:
    groups = groupby(named.iter_rows(named=True), lambda row: (row["key"], row["postal"]))
    return [(key, list(rows)) for key, rows in groups]


def _gazetteer_regions(gazetteer: pl.DataFrame) -> pl.DataFrame:
    """Give the points of a dump's towns, and of the regions that the user's table spells out."""
    placed = gazetteer.drop_nulls("latitude")
    towns = placed.filter(type=TOWN)
    spelt = placed.filter(pl.col("geonames_id").is_null() & (pl.col("region").str.len_chars() > 3))
    spelt = spelt.with_columns(key=name_keys(spelt["region"]))
    return pl.concat([towns, spelt]).select("key", "latitude", "longitude")


def _anchor(rows: Sequence[dict[str, Any]]) -> Anchor | None:
    if rows[0]["code"] is None:
        points = unit_vectors(*np.array([(row["latitude"], row["longitude"]) for row in rows]).T)
        return Anchor(points, np.full(len(points), 20.0), min(len(points), 5), weight=MINOR_WEIGHT)
    regions = [region for row in rows if (region := atlas.region(row["code"]))]
    if not regions:
        return None
    border = np.concatenate([region.border for region in regions])
    radius = [region.radius for region in regions]
    weights = [
        ADJECTIVE_WEIGHT if row["adjective"] else MINOR_WEIGHT if row["minor"] else 1.0
        for row in rows
    ]
    return Anchor(
        points=np.concatenate([[region.centre for region in regions], border]),
        radius=np.concatenate([radius, np.full(len(border), BORDER_KM)]),
        n_centres=len(regions),
        codes=frozenset(region.code for region in regions),
        weight=max(weights),
    )
