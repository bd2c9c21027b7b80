"""Merge `erosion of beaches` into `beach erosion`, where the corpus supports it."""

import numpy as np
import polars as pl

from kbbuild.terms.candidates.hashing import BASE, Hashes
from kbbuild.terms.candidates.text import FORM, LOWER, Text, before


def find_permutations(text: Text, spans: pl.DataFrame) -> pl.DataFrame:
    """Give pairs of variant hashes: `variant`, an `X of Y`, and `target`, its `Y X`.

    `spans` has start, end, variant, and `closes` for those that end their noun phrase. The
    compound must do so at least twice, and half as often as the other form occurs. Names
    (`University of Washington`) and quantities (`number of waves`) are never turned round.
    """
    profile = text.profile
    link = text.where(LOWER.eq(profile.permutation_link)) & ~text.corpus.glued
    links = np.append(np.flatnonzero(link), [len(link)] * 2)
    n_before = np.cumsum(link, dtype=np.int32)
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    row = np.flatnonzero((n_before[end - 1] - n_before[start] == 1) & ~link[end - 1])
    start, end = start[row], end[row]
    at = links[n_before[start]]

    # The head's hash is shifted by the length of what now stands before it.
    lengths = Hashes(text.stems.str.len_bytes().to_numpy(), np.ones(len(text.stems), np.uint32))
    shift = BASE ** lengths.of_spans(text.stem, at + 1, end).astype(np.uint64)
    compound = text.hashes.of_spans(text.stem, at + 1, end)
    compound += shift * text.hashes.of_spans(text.stem, start, at)

    fixed_head = text.lemma_of_type.is_in(profile.containers + profile.academic).to_numpy()
    capital = text.where(FORM.str.contains(r"^\p{Lu}\p{Ll}")) & before(link)
    linked = (
        pl.DataFrame(
            {
                "variant": spans["variant"].gather(row),
                "compound": compound,
                "fixed": fixed_head[text.form[at - 1]] | capital[at + 1],
            }
        )
        .group_by("variant", "compound")
        .agg(pl.len(), pl.mean("fixed"))
        .filter(pl.col("fixed") < 0.5)
    )
    support = (
        spans.filter("closes", pl.col("variant").is_in(linked["compound"].implode()))
        .group_by(compound="variant")
        .len("support")
    )
    return (
        linked.join(support, on="compound")
        .filter(pl.col("support") >= 2, pl.col("support") * 2 >= pl.col("len"))
        .select("variant", target="compound")
        .sort("variant", "target")
        .unique("variant", keep="first", maintain_order=True)
    )
