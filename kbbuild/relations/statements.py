"""Turn the matches of patterns into what the text asserts, and about which concepts."""

import numpy as np
import polars as pl

from kbbuild.parallel import parallel_map
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.units import Mark
from kbbuild.relations.patterns.compounds import CompoundMatcher
from kbbuild.relations.patterns.matching import Matcher
from kbbuild.relations.patterns.model import Pattern
from kbbuild.relations.patterns.slots import MATCHES

_DESCRIPTION = pl.Schema(
    {
        "name": pl.String,
        "pattern": pl.String,
        "confidence": pl.Float64,
        "compound": pl.Boolean,
        "verbal": pl.Boolean,
        "nominal": pl.Boolean,
    }
)


def _marked(mark: Mark) -> pl.Expr:
    return pl.col("marks") & int(mark) > 0


def find_statements(parse: Parse, patterns: list[Pattern]) -> pl.DataFrame:
    """Match every pattern, and keep what is asserted or denied outright.

    Beside the columns of `MATCHES`: name, pattern, confidence, compound, negated and sentence_id.
    """
    if not len(parse.corpus):
        patterns = []
    phrases, compounds = Matcher(parse), CompoundMatcher(parse)
    found = parallel_map(lambda p: (compounds if p.compound else phrases).match(p), patterns)
    described = pl.DataFrame(
        [
            (
                each.name,
                each.text,
                each.confidence,
                each.compound,
                any(element.is_verb for element in each.elements),
                each.elements[0].kind == "phrase" and not each.elements[0].slot,
            )
            for each in patterns
        ],
        _DESCRIPTION,
        orient="row",
    )
    columns = {
        name: np.concatenate([empty, *(each[name] for each in found if each)])
        for name, empty in ((column.name, column.to_numpy()) for column in MATCHES.to_frame())
    }
    sizes = [len(each.get("trigger", ())) for each in found]
    matches = (
        pl.DataFrame(columns)
        .cast(MATCHES)
        .hstack(described[np.repeat(np.arange(len(found)), sizes)])
    )
    trigger = parse.units.symbol[matches["trigger"].to_numpy()]
    # "Whether pollutants such as lead harm fish" still takes lead to be a pollutant.
    presupposed = (pl.col("name") == "type_of") & ~pl.col("verbal")
    # So does "whether the erosion caused by waves is fast" take the cause for granted.
    first = parse.units.start[matches["x_unit", "y_unit"].to_numpy().min(axis=1)]
    is_given = (trigger == ord("D")) & parse.words["@definite"][parse.corpus.form[first]]
    presupposed |= pl.Series(is_given) & ~pl.col("main_clause") & ~_marked(Mark.HEDGED)
    # What is merely described inside a plan ("we will map erosion caused by waves") holds.
    planned = _marked(Mark.PLANNED) & (
        pl.col("main_clause") | pl.Series(np.isin(trigger, list(b"TG")))
    )
    planned &= pl.col("name") != "studies"
    # "The effect of salinity on oysters will be measured" leaves open whether there is one.
    planned |= pl.col("nominal") & _marked(Mark.NEAR_PLAN)
    return matches.filter(presupposed | ~(_marked(Mark.HEDGED | Mark.DOUBTED) | planned)).pipe(
        lambda kept: kept.with_columns(
            confidence=pl.col("confidence") * pl.col("certainty"),
            negated=_marked(Mark.NEGATED),
            sentence_id=parse.corpus.sentence[kept["x_head"].to_numpy()],
        )
    )


def with_concepts(parse: Parse, statements: pl.DataFrame, slot: str) -> pl.DataFrame:
    """Give each statement the concept that the phrase in a slot names; drop those with none.

    That is the longest mention that holds the phrase's head. A term that the user listed counts
    as well when it is shorter. Adds `<slot>_concept`, `<slot>_known`, `<slot>_is_name`, the
    mention's `<slot>_first` token, and `<slot>_whole`: whether it is all of the phrase.
    """
    corpus, words, units = parse.corpus, parse.words, parse.units
    unit, start, head, end, limit = (
        statements[f"{slot}_{column}"].to_numpy()
        for column in ("unit", "start", "head", "end", "limit")
    )
    found = parse.named_by(start, head, limit)
    found = found.filter(pl.col("row").is_first_distinct() | pl.col("known"))
    row, first, last, known = (found[name].to_numpy() for name in ("row", "start", "end", "known"))
    capitalised, form = words["@capitalised"], corpus.form
    # "Hole" in "Woods Hole" is no hole.
    in_name = (first > start[row]) & capitalised[form[first]] & capitalised[form[first - 1]]
    other = statements["y_unit" if slot == "x" else "x_unit"].to_numpy()[row]
    following = parse.clauses.list_bounds(unit[row])[1] + 1
    complemented = (units.symbol[following] == ord("o")) & (last == end[row])
    whole = (first == start[row]) & (last >= end[row])
    # "The duration of blooms" is not just duration, unless blooms are the other argument.
    dependent = complemented & ~((following < other) & (other <= following + 5))
    head_form = form[head[row]]
    incomplete = (dependent & ~words["@harm"][head_form]) | (
        ~whole & words["@relational"][head_form]
    )
    vague = (words["@vague"][head_form] | incomplete) & (last - first == 1)
    vague = (vague | words["@always_vague"][head_form]) & ~found["name"].to_numpy()
    whole &= ~complemented | (following > unit[row] + 1) & found["name"].to_numpy()
    columns = {
        f"{slot}_concept": found["concept_id"],
        f"{slot}_known": found["known"],
        f"{slot}_is_name": found["name"],
        f"{slot}_first": found["start"],
        f"{slot}_whole": pl.Series(whole),
    }
    return statements[row].with_columns(**columns).filter(known | ~(in_name | vague))
