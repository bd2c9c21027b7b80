"""Turn the mentions of terms and names into mentions of concepts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.concepts.drafts import Draft
from kbbuild.corpus.columns import Corpus

_SPAN = pl.Schema({"start": pl.UInt32, "end": pl.UInt32})


@dataclass(frozen=True)
class Occurrences:
    """Where the selected terms, their senses and the names stand in the corpus."""

    terms: pl.DataFrame
    senses: pl.DataFrame
    entities: pl.DataFrame
    corpus: Corpus


def concept_mentions(
    drafts: Sequence[Draft], ids: dict[Draft, int], occurrences: Occurrences
) -> pl.DataFrame:
    """Give every mention in reading order. `drafts` includes those merged into others."""
    corpus = occurrences.corpus
    owners = pl.DataFrame(
        [
            (ids[draft.final()], draft.term_id, draft.entity_id, draft.sense or 0)
            for draft in drafts
            if draft.final() in ids
        ],
        dict.fromkeys(["concept_id", "term_id", "entity_id", "sense"], pl.UInt32),
        orient="row",
    )
    senses = occurrences.senses.select("term_id", "start", "sense").cast(pl.UInt32)
    terms = (
        occurrences.terms.cast(_SPAN)
        .join(senses, on=["term_id", "start"], how="left")
        .with_columns(pl.col("sense").fill_null(0))
        .join(owners.filter(pl.col("entity_id").is_null()), on=["term_id", "sense"])
    )
    names = (
        occurrences.entities.select("entity_id", *_SPAN).cast(_SPAN).join(owners, on="entity_id")
    )
    term_outermost, name_outermost = _outermost(terms, names, len(corpus))
    columns = ["concept_id", "term_id", *_SPAN]
    mentions = pl.concat(
        [
            terms.select(*columns, outermost=pl.Series(term_outermost)),
            names.select(*columns, outermost=pl.Series(name_outermost)),
        ]
    ).sort("start", "end", "concept_id", descending=[False, True, False])
    start, end = mentions["start"].to_numpy(), mentions["end"].to_numpy()
    return mentions.with_columns(
        sentence_id=corpus.sentence[start],
        start_char=corpus.start_char[start],
        end_char=corpus.end_char[end - 1],
    )


def _outermost(
    terms: pl.DataFrame, names: pl.DataFrame, n_tokens: int
) -> tuple[np.ndarray, np.ndarray]:
    """A name outranks any term that overlaps it, but for a longer term that holds it whole."""
    start, end = terms["start"].to_numpy(), terms["end"].to_numpy()
    outermost = terms["outermost"].to_numpy().copy()
    owner = np.full(n_tokens, -1, dtype=np.int32)
    rows = np.flatnonzero(outermost)
    row, position = expand_ranges(start[rows], end[rows])
    owner[position] = rows[row]

    name_start, name_end = names["start"].to_numpy(), names["end"].to_numpy()
    holder = owner[name_start]
    held = (holder >= 0) & (holder == owner[name_end - 1])
    held[held] = (end - start)[holder[held]] > (name_end - name_start)[held]
    overlapped = owner[expand_ranges(name_start[~held], name_end[~held])[1]]
    outermost[overlapped[overlapped >= 0]] = False
    held[held] = outermost[holder[held]]
    return outermost, ~held
