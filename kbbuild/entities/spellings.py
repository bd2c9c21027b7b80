"""Gather what is known of each spelling, before variants are merged."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.entities.placing.clues import Clues
from kbbuild.entities.placing.places import Entry, entries_by_key
from kbbuild.entities.recognition.word_lists import LINKS
from kbbuild.entities.types import LANDFORMS, Generic
from kbbuild.entities.variants import Name

_SHARED_LETTERS = 4


def mentioned_names(
    corpus: Corpus, mentions: pl.DataFrame, gazetteer: pl.DataFrame, clues: Mapping[int, Clues]
) -> list[Name]:
    """Give one name for each `row` of the mentions, in that order."""
    start = mentions["start"].to_numpy()
    # `PRYDZ BAY` and `Prydz bay` are labels of last resort, as is `Sandy` for Hurricane Sandy.
    odd = pl.col("type").is_in(list(LANDFORMS)) & pl.col("form").str.contains(
        r"^\P{Ll}+$|\s\p{Ll}+$"
    )
    rows = (
        mentions.with_columns(document=corpus.document[start], sentence=corpus.sentence[start])
        .with_columns(count=pl.len().over("row", "form"), odd=odd | (pl.col("shape") == "short"))
        .sort("row", "odd", "count", "form", descending=[False, False, True, False])
        .group_by("row", maintain_order=True)
        .agg(pl.col("key", "type", "specific", "form").first(), pl.len(), "document", "sentence")
    )
    entries = entries_by_key(gazetteer.filter(pl.col("key").is_in(rows["key"].implode())))
    return [
        Name(
            key,
            type_name,
            specific,
            label,
            frequency,
            _of_kind(entries.get(key, []), type_name),
            clues.get(row, Clues()),
            frozenset(documents),
            frozenset(sentences),
        )
        for row, key, type_name, specific, label, frequency, documents, sentences in rows.rows()
    ]


def listed_names(
    gazetteer: pl.DataFrame, generics: Mapping[str, Generic], mentioned: Sequence[Name]
) -> list[Name]:
    """Give the gazetteer's names that the corpus lacks, but of which it may have a variant."""
    words = "|".join(re.escape(key) for key in sorted(generics, key=lambda key: (-len(key), key)))
    links = "|".join(sorted(set[str]().union(*LINKS.values()), key=lambda key: (-len(key), key)))
    parts = pl.col("key").str.extract_groups(f"^(?:(.+?)({words})|({words})(?:{links})?(.+))$")
    starts = {
        f"{name.type} {name.specific[:_SHARED_LETTERS]}" for name in mentioned if not name.entries
    }
    types = {key: generic.type for key, generic in generics.items()}
    rows = (
        gazetteer.filter(~pl.col("key").is_in([name.key for name in mentioned]))
        .filter(pl.col("type").is_in(list(LANDFORMS)))
        .with_columns(
            specific=pl.coalesce(parts.struct[0], parts.struct[3]),
            named=pl.coalesce(parts.struct[1], parts.struct[2]).replace(types),
        )
        .filter(
            (pl.col("named") + " " + pl.col("specific").str.head(_SHARED_LETTERS)).is_in(starts)
        )
    )
    entries = entries_by_key(rows)
    firsts = rows.unique("key", keep="first", maintain_order=True)
    return [
        Name(key, type_name, specific, form, entries=entries[key])
        for key, type_name, specific, form in firsts["key", "named", "specific", "form"].rows()
    ]


def _of_kind(entries: list[Entry], type_name: str) -> list[Entry]:
    """One source's bay is another's estuary, so any landform's rows will do for a landform."""
    kinds = LANDFORMS if type_name in LANDFORMS else (type_name,)
    return [entry for entry in entries if entry.type in kinds]
