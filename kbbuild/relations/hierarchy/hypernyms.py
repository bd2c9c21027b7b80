"""Broader links that the English lexicon knows and the corpus takes for granted."""

import numpy as np
import polars as pl

from kbbuild.relations.hierarchy import lexicon
from kbbuild.relations.hierarchy.classes import CLASSES
from kbbuild.relations.hierarchy.profiles import Profiles
from kbbuild.relations.hierarchy.proposals import PAIR
from kbbuild.relations.hierarchy.word_classes import word_classes

_TRUST, _LIKELY = 0.95, 0.7
_MIN_BROADER_SENSE = 0.55
# The lexicon's upper levels and its abstractions fit no field: there, fishing is an event.
_CONCRETE = ["organism", "substance", "artefact", "place", "anatomy", "person", "discipline"]
_MIN_DEPTH, _MAX_STEPS = 6, 3


def lexicon_links(
    subjects: pl.Series, excluded: list[int], profiles: Profiles, probability: np.ndarray
) -> pl.DataFrame:
    """Link each subject to the nearest concept that its senses are listed under.

    Formula:
        P(sense) = P(class | words, contexts) * P(sense | class), and a link's confidence is the
        sum over the subject's senses that are under a main sense of the object.
    """
    usable = profiles.table.filter(
        pl.col("sense").is_null(),
        pl.col("label") != pl.col("label").str.to_uppercase(),
        ~pl.col("label").is_in(list(word_classes("en").vague)),
        pl.lit(profiles.language == "en"),
    )
    senses = profiles.senses.filter("whole").join(
        usable.select("concept_id", "is_name", "nominal"), on="concept_id"
    )
    column = senses["class"].replace_strict(CLASSES, range(len(CLASSES)), return_dtype=pl.UInt8)
    of_class = pl.Series(probability[senses["concept_id"].to_numpy(), column.to_numpy()])
    senses = senses.with_columns(
        weight=of_class * pl.col("share") / pl.col("share").sum().over("concept_id", "class")
    ).filter("nominal")
    above = senses.filter(
        pl.min_horizontal("weight", "share") >= _MIN_BROADER_SENSE,
        pl.col("class").is_in(_CONCRETE),
        ~pl.col("is_name"),
        ~pl.col("concept_id").is_in(excluded),
    ).select(object_id="concept_id", ancestor="synset")
    below = senses.filter(pl.col("concept_id").is_in(subjects.implode()), ~pl.col("is_name"))
    lineage = lexicon.lineage(pl.concat([below["synset"], above["ancestor"]]))
    depth = lineage.group_by(ancestor="synset").agg(depth=pl.len())
    return (
        below.select("synset", "weight", "class", subject_id="concept_id")
        .join(depth.select(synset="ancestor", own_depth="depth"), on="synset")
        .join(lineage.filter(pl.col("synset") != pl.col("ancestor")), on="synset")
        .join(above.join(depth, on="ancestor"), on="ancestor")
        .filter(
            pl.col("depth") >= _MIN_DEPTH,
            (pl.col("own_depth") <= pl.col("depth") + _MAX_STEPS) | (pl.col("class") == "organism"),
        )
        .sort(*PAIR, "synset", "depth")
        .unique([*PAIR, "synset"], keep="last", maintain_order=True)
        .group_by(PAIR)
        .agg(confidence=(pl.col("weight").sum() * _TRUST).round(3), depth=pl.col("depth").max())
        .filter(pl.col("subject_id") != pl.col("object_id"), pl.col("confidence") >= _LIKELY)
        .sort("subject_id", "depth", "object_id", descending=[False, True, False])
        .unique("subject_id", keep="first", maintain_order=True)
        .select(*PAIR, "confidence", source=pl.lit("lexicon"))
    )
