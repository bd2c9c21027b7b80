"""Build the term space and find each term's neighbours."""

import polars as pl

from kbbuild.spaces.settings import SpaceSettings
from kbbuild.spaces.tables import mention_spans, neighbour_table, vector_table
from kbbuild.spaces.term_space import build_space, with_encodings
from kbbuild.stages.context import StageRun
from kbbuild.stages.encoding import phrase_vectors


def run(stage: StageRun) -> None:
    settings, corpus = stage.settings(SpaceSettings), stage.corpus()
    terms = stage.read("select/terms").filter(pl.col("selected")).sort("term_id")
    ids = terms["term_id"]
    mentions = stage.read("select/term_mentions").filter(pl.col("term_id").is_in(ids.implode()))
    outermost = mentions["outermost"].to_numpy()
    space = build_space(corpus, mention_spans(mentions, ids), outermost, len(terms), settings)
    if stage.encoder and space.measure == "cosine":
        encodings = phrase_vectors(stage.encoder, terms["label"].to_list(), cache=stage.cache)
        space = with_encodings(space, encodings)
    elif stage.encoder:
        stage.note("the encoder has no part in the term space, because the measure is not cosine.")
    neighbours = neighbour_table(terms, space, settings.neighbours)
    if neighbours.is_empty():
        stage.note("no term has neighbours, because no two selected terms share a context.")
    stage.write("vectors", vector_table(ids, space))
    stage.write("neighbours", neighbours)
