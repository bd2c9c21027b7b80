"""Give each term one sense."""

import polars as pl

from kbbuild.senses.compositionality import compositionality
from kbbuild.senses.settings import SenseSettings
from kbbuild.senses.surroundings import Surroundings
from kbbuild.stages.context import StageRun
from kbbuild.terms.ranker.lexicon import load_lexicon


def run(stage: StageRun) -> None:
    ids = dict.fromkeys(["term_id", "sense"], pl.UInt32)
    senses = {"qualifier": pl.String, "frequency": pl.UInt32, "context_words": pl.List(pl.String)}
    stage.write("senses", pl.DataFrame(schema=ids | senses))
    stage.write("mention_senses", pl.DataFrame(schema=ids | {"start": pl.UInt32}))
    terms = stage.read("select/terms").filter("selected", pl.col("entity_id").is_null())
    surroundings = Surroundings(stage.corpus(), load_lexicon(stage.language).look_up)
    mentions, measure = stage.read("select/term_mentions"), stage.settings(SenseSettings)
    common = terms.filter(~pl.col("is_name"))
    scores = compositionality(common, mentions, surroundings, measure.compositionality)
    stage.write("compositionality", scores)
