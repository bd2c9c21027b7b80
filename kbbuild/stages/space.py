"""Build the term space and find each term's neighbours."""

import polars as pl

from kbbuild.spaces.settings import SpaceSettings
from kbbuild.spaces.tables import mention_spans, neighbour_table, vector_table
from kbbuild.spaces.term_space import build_space
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    settings, corpus = stage.settings(SpaceSettings), stage.corpus()
    terms = stage.read("select/terms").filter(pl.col("selected")).sort("term_id")
    mentions = stage.read("select/term_mentions")
    space = build_space(corpus, mention_spans(mentions, terms["term_id"]), len(terms), settings)
    neighbours = neighbour_table(terms["term_id"], space, settings.neighbours)
    if neighbours.is_empty():
        stage.note("no term has neighbours, because no two selected terms share a context.")
    stage.write("vectors", vector_table(terms["term_id"], space))
    stage.write("neighbours", neighbours)
