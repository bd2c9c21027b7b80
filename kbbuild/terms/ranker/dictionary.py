"""Which phrases a general dictionary lists. Only English has one: WordNet's compound nouns."""

from functools import cache

import numpy as np
import polars as pl

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.ranker.lexicon import WEIGHTS
from kbbuild.terms.ranker.vocabulary import Columns

COMPOUNDS = WEIGHTS / "compounds-en.parquet"


def spelt_solid(phrases: pl.Series) -> pl.Series:
    """Give phrases as they are matched: `Sea-Level` and `sea level` are one."""
    return phrases.str.to_lowercase().str.replace_all(r"[ _'’-]", "")


def dictionary_features(evidence: Evidence) -> Columns:
    """Say whether each phrase is listed, holds one that is, or is a piece of one."""
    spelt = spelt_solid(evidence.candidates["words"].list.join(""))
    listed = spelt.is_in(_compounds().implode()).to_numpy()
    listed = listed & (evidence.n_words > 1) & (evidence.language == "en")
    inner, outer, within = (
        evidence.nesting[name].to_numpy() for name in ("term_id", "longer_id", "frequency")
    )
    inside = np.bincount(inner, within * listed[outer], len(listed)) / evidence.frequency
    return {
        "entry": listed,
        "holds_entry": np.bincount(outer, listed[inner], len(listed)) > 0,
        "inside_entry": np.minimum(inside, 1),
    }


@cache
def _compounds() -> pl.Series:
    return pl.read_parquet(COMPOUNDS)["entry"]
