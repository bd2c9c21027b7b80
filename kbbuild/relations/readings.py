"""What else a statement says, and what its modifiers make of it."""

import numpy as np
import polars as pl

from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among

_DIRECTED = ["causes", "increases", "decreases"]
_INDIRECT = 0.92  # the share of its confidence that a statement passes on to a complement


def with_examples(stated: pl.DataFrame) -> pl.DataFrame:
    """Extend what is said of "stressors" to those in "stressors such as heat and drought"."""
    is_kind = pl.col("relation") == "type_of"
    span = ("unit", "start", "head", "end", "limit")
    examples = stated.filter(is_kind, ~pl.col("verbal"), pl.col("y_unit") < pl.col("x_unit"))
    parts = [stated]
    for slot in "xy":
        columns = {f"{slot}_{name}": f"x_{name}" for name in span}
        substitutes = examples.select(kind="y_unit", share="confidence", **columns)
        extended = stated.filter(~is_kind, "verbal").with_columns(kind=f"{slot}_unit").drop(columns)
        parts.append(
            extended.join(substitutes, on="kind")
            .with_columns(pl.col("confidence") * pl.col("share"))
            .select(stated.columns)
        )
    return pl.concat(parts)


def with_complements(parse: Parse, stated: pl.DataFrame) -> pl.DataFrame:
    """Extend what is said of "exposure to oil" to oil, and of "the growth of kelp" to kelp.

    An amount stands for its stuff in any causal relation. An aspect does so only in `affects`:
    what causes the growth of kelp does not cause kelp.
    """
    units, words = parse.units, parse.words
    for slot, other in ("xy", "yx"):
        rows = stated.filter(pl.col("relation").is_in([*_DIRECTED, "affects"]), ~pl.col("compound"))
        at, beyond = (rows[f"{name}_unit"].to_numpy() for name in (slot, other))
        last = parse.clauses.list_bounds(at)[1]
        link, inner = last + 1, (last + 2) % len(units.symbol)
        is_amount = words["@amount"][units.form[at]] | (
            words["@intake"][units.form[at]] & (slot == "x")
        )
        is_amount &= ~parse.has(words["@lowered"], units.start[at], units.head[at])
        is_aspect = words["@aspect"][units.form[at]] & (rows["relation"] == "affects").to_numpy()
        governs = among(units.symbol[link], "o") | (
            (words["@changing"][units.form[at]] & words["@in"][units.form[link]])
            | (words["@contact"][units.form[at]] & words["@with"][units.form[link]])
        )
        fits = (is_amount | is_aspect) & governs & among(units.symbol[inner], "N")
        fits &= ((beyond < at) | (beyond > inner)) & ~words["@time"][units.form[inner]]
        rows, inner, beyond = rows.filter(fits), inner[fits], beyond[fits]
        limit = np.where(inner < beyond, units.start[beyond], len(parse.corpus))
        span = {"unit": inner, "start": units.content[inner], "head": units.head[inner]}
        span |= {"end": units.end[inner], "limit": limit}
        extended = rows.with_columns(
            *(pl.Series(f"{slot}_{name}", column, pl.Int64) for name, column in span.items()),
            pl.col("confidence") * _INDIRECT,
        )
        stated = pl.concat([stated, extended])
    return stated


def with_polarity(parse: Parse, stated: pl.DataFrame) -> pl.DataFrame:
    """Heed the modifiers that the concepts leave out, as `with_concepts` found them.

    What "leads to lower pH" decreases pH, and "low rainfall causes drought" is no claim about what
    rainfall causes.
    """
    units, words = parse.units, parse.words

    def modified(name: str, slot: str) -> pl.Series:
        at = stated[f"{slot}_unit"].to_numpy()
        first = stated[f"{slot}_first"].to_numpy()
        own = parse.has(words[name], np.minimum(units.start[at], first), first)
        # "Decreased pH and alkalinity"
        opener = parse.clauses.list_bounds(at)[0]
        shared = (opener < at) & (units.start[at] == first) & (slot == "y")
        return pl.Series(own | (shared & words[name][parse.corpus.form[units.content[opener]]]))

    relation, causes = pl.col("relation"), pl.col("relation") == "causes"
    # "Increased flooding" is flooding, but "increased salinity" is more than salinity.
    is_event = pl.Series(words["@event"][parse.corpus.form[stated["y_head"].to_numpy()]])
    return stated.with_columns(
        relation=pl.when(relation.is_in(_DIRECTED) & modified("@lowered", "x"))
        .then(pl.lit("affects"))
        .when(causes & modified("@lowered", "y"))
        .then(pl.lit("decreases"))
        .when(causes & modified("@raised", "y") & ~is_event)
        .then(pl.lit("increases"))
        .when(causes & modified("@altered", "y"))
        .then(pl.lit("affects"))
        .otherwise(relation)
    )
