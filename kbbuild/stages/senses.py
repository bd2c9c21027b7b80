"""Give each term one sense."""

import polars as pl

from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    ids = dict.fromkeys(["term_id", "sense"], pl.UInt32)
    senses = {"qualifier": pl.String, "frequency": pl.UInt32, "context_words": pl.List(pl.String)}
    stage.write("senses", pl.DataFrame(schema=ids | senses))
    stage.write("mention_senses", pl.DataFrame(schema=ids | {"start": pl.UInt32}))
    measured = {"term_id": pl.UInt32, "compositionality": pl.Float64}
    stage.write("compositionality", pl.DataFrame(schema=measured))
