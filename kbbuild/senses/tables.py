"""Splits as tables."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kbbuild.senses.splitting import Split

_IDS = {"term_id": pl.UInt32(), "sense": pl.UInt32()}
SENSES = pl.Schema(
    _IDS | {"qualifier": pl.String(), "frequency": pl.UInt32(), "context_words": pl.List(pl.String)}
)
MENTION_SENSES = pl.Schema(_IDS | {"start": pl.UInt32()})


def sense_tables(splits: Sequence[Split]) -> dict[str, pl.DataFrame]:
    """Give `senses` and `mention_senses`. A term's sense 0 is its commonest."""
    senses, mentions = [], [MENTION_SENSES.to_frame()]
    for split in sorted(splits, key=lambda split: split.term_id):
        sizes = np.bincount(split.sense, minlength=len(split.qualifiers))
        order = np.lexsort((np.array(split.qualifiers), -sizes))
        senses += [
            (split.term_id, rank, split.qualifiers[at], int(sizes[at]), split.context_words[at])
            for rank, at in enumerate(order)
        ]
        term_id = np.full(len(split.sense), split.term_id)
        columns = [term_id, np.argsort(order)[split.sense], split.start]
        mentions.append(pl.DataFrame(columns, MENTION_SENSES, orient="col"))
    return {
        "senses": pl.DataFrame(senses, SENSES, orient="row"),
        "mention_senses": pl.concat(mentions),
    }
