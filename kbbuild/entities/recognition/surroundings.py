"""Drop the landforms' names that the words around them show to mean something else."""

import numpy as np
import polars as pl

from kbbuild.entities.recognition.word_lists import COMPANIES, SEA_COMPOUNDS, SETTLEMENTS, VESSELS
from kbbuild.entities.recognition.words import Kind, Words
from kbbuild.entities.types import LANDFORMS

TOWN_SHARE = 0.15  # of an unlisted beach's mentions that, written as a town's, make it one


def misread(words: Words, mentions: pl.DataFrame, listed: pl.Series) -> pl.Series:
    """Mark the mentions of ships, towns, campuses and firms named after a landform.

    `listed` holds the keys of the gazetteer's landforms.
    """
    start, end = mentions["start"].to_numpy(), mentions["end"].to_numpy()

    def has(at: np.ndarray, keys: frozenset[str]) -> np.ndarray:
        return words.key_at(at, start).is_in(sorted(keys)).to_numpy()

    def is_a(at: np.ndarray, kind: Kind) -> np.ndarray:
        return words.kind.take(at, mode="clip") == kind

    comma_before, comma_after = is_a(start - 1, Kind.COMMA), is_a(end, Kind.COMMA)
    town = has(start - 2, SETTLEMENTS) & is_a(start - 1, Kind.LINK)
    ship = has(start - 1, VESSELS) | (words.key_at(start - 1, start) == "v").to_numpy()
    campus = has(start - 2, frozenset({"university"})) & comma_before
    firm = has(end + comma_after, COMPANIES)
    # `Holocene sea-level rise`, `the Florida Gulf coast`
    compound = is_a(end, Kind.JOIN) & has(end + 1, SEA_COMPOUNDS) & has(end - 1, frozenset({"sea"}))
    coast = has(end - 1, frozenset({"gulf"})) & has(end, frozenset({"coast", "coasts"}))
    unlisted = ~mentions["key"].is_in(listed.implode()).to_numpy()
    following = words.corpus.forms.gather(words.corpus.form.take(end + 1, mode="clip"))
    address = comma_after & following.str.contains("^[A-Z]{2}$").to_numpy()
    # Most places called Beach that have a postal address are towns, in all their mentions.
    beach_town = (pl.col("type") == "beach") & (pl.col("as_town").mean().over("key") >= TOWN_SHARE)
    other = pl.Series(town | ship | campus | firm | (unlisted & (compound | coast)))
    return (
        mentions.with_columns(as_town=unlisted & (town | address))
        .select(pl.col("type").is_in(list(LANDFORMS)) & (other | beach_town))
        .to_series()
    )
