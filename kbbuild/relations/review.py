"""The relations that were left out and are most worth a curator's look."""

import polars as pl

from kbbuild.relations.hierarchy.decisions import TRIPLE
from kbbuild.relations.hierarchy.settling import CYCLE

_MAX_DOUBTFUL = 200
_MIN_CONFIDENCE = 0.45
_WHY = {
    CYCLE: "Dropped, because it closes a cycle of stronger broader links.",
    "low_confidence": "Too uncertain to publish.",
    "idiomatic": "Blocked, because the term is not used as its words suggest.",
    "contexts": "Blocked, because the two are used in unlike contexts.",
}


def review_list(
    *,
    doubtful: pl.DataFrame,
    dropped: pl.DataFrame,
    settled: pl.DataFrame,
    concepts: pl.DataFrame,
    sentences: pl.Series,
) -> pl.DataFrame:
    """Give suggestions: every link dropped from a cycle, then the likeliest doubtful ones.

    Triples in `settled` are published or decided already. Between equals, the link between the
    more frequent concepts comes first.
    """
    columns = [*TRIPLE, "confidence", "sentence_id", "reason"]
    links = pl.concat(
        [
            dropped.with_columns(relation=pl.lit("type_of")).select(columns),
            doubtful.with_columns(reason=pl.lit("low_confidence")).select(columns),
        ]
    ).join(settled, on=TRIPLE, how="anti", maintain_order="left")
    links = links.unique(TRIPLE, keep="first", maintain_order=True)
    subject, other = (concepts[links[end]] for end in ("subject_id", "object_id"))
    is_cycle = pl.col("reason") == CYCLE
    ranked = (
        links.with_columns(
            subject=subject["label"],
            value=other["label"],
            support=subject["frequency"].clip(upper_bound=other["frequency"]),
        )
        .filter(
            pl.col("reason").is_in(list(_WHY)), is_cycle | (pl.col("confidence") >= _MIN_CONFIDENCE)
        )
        .sort(
            is_cycle,
            pl.col("confidence").round(1),
            "support",
            *TRIPLE,
            descending=[True] * 3 + [False] * 3,
        )
        .filter(is_cycle | ((~is_cycle).cum_sum() <= _MAX_DOUBTFUL))
    )
    quoted = "“" + sentences.gather(ranked["sentence_id"]) + "”"
    return ranked.select(
        "subject",
        "value",
        kind="relation",
        score="confidence",
        reason=pl.concat_str(
            pl.col("reason").replace_strict(_WHY, return_dtype=pl.String),
            quoted,
            separator=" ",
            ignore_nulls=True,
        ),
    )
