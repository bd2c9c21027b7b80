"""The participants of processes, whether a process is named by its noun or by its verb."""

import numpy as np
import polars as pl

from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.patterns.model import ROLES
from kbbuild.relations.statements import with_concepts

_FILLER = ["process_id", "role", "concept_id", "sentence_id"]


def _single_word_processes(parse: Parse) -> pl.DataFrame:
    """Give the start, concept and verb of each mention like "erosion"."""
    mentions = parse.mentions
    form = parse.corpus.form[mentions.start]
    single = (mentions.end - mentions.start == 1) & parse.words["@process"][form] & ~mentions.name
    single &= ~parse.words["@vague"][form] | mentions.known
    return pl.DataFrame(
        {
            "x_head": mentions.start[single].astype(np.int64),
            "process_id": mentions.concept[single],
            "verb": parse.words.verb_of.gather(form[single]),
        }
    )


def event_roles(parse: Parse, statements: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """Give process_id, role, concept_id, sentence_id and confidence.

    "Coastal erosion of dunes" fills the frames of both `coastal erosion` and `erosion`. A verb
    stands for the most frequent noun that derives from it.
    """
    found = statements.filter(
        pl.col("name").is_in(ROLES), ~pl.col("negated"), pl.col("confidence") >= min_confidence
    )
    found = with_concepts(parse, found, "y").rename({"name": "role", "y_concept": "concept_id"})
    as_verb = among(parse.units.symbol[found["x_unit"].to_numpy()], "VDGT")
    nouns, verbs = found.filter(~as_verb), found.filter(as_verb)

    processes = _single_word_processes(parse)
    noun_of_verb = (
        processes.group_by("verb", "process_id")
        .len()
        .sort("len", "process_id", descending=[True, False])
        .unique("verb", keep="first")
    )
    lemma = parse.words.verb_lemma.gather(parse.corpus.form[verbs["x_head"].to_numpy()])
    parts = [
        with_concepts(parse, nouns, "x")
        .filter(~pl.col("x_is_name"))
        .rename({"x_concept": "process_id"}),
        nouns.join(processes, on="x_head"),
        verbs.with_columns(verb=lemma).join(noun_of_verb, on="verb"),
    ]
    roles = pl.concat(part.select(*_FILLER, "confidence", "compound") for part in parts)
    # "Wave erosion" and "dune erosion" look alike, so a role that is spelt out elsewhere wins.
    pair = ("process_id", "concept_id")
    spelt_out = ~pl.col("compound")
    agrees = spelt_out.any().over(*pair, "role") | ~spelt_out.any().over(pair)
    return (
        roles.filter(agrees, pl.col("process_id") != pl.col("concept_id"))
        .sort(*pair, "sentence_id", -pl.col("confidence"), "role")
        .unique([*pair, "sentence_id"], keep="first")
        .select(*_FILLER, pl.col("confidence").round(4))
        .sort(_FILLER)
    )
