"""A learned scorer for causes, for the English sentences that no pattern reads.

It weighs each pair of phrases around a causal word. `training/causes.py` fits the weights.
"""

from importlib.resources import files

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.grammar.units import Mark
from kbbuild.relations.inventory import RELATIONS
from kbbuild.relations.patterns.model import LEXICON_CLASSES
from kbbuild.relations.patterns.slots import slot_spans

WEIGHTS = files(__package__) / "causes.tsv"
_REACH = 6  # units on each side of the causal word
_MARGIN, _SURE, _MOST = 0.15, 0.6, 0.75
_UNASSERTED = Mark.NEGATED | Mark.HEDGED | Mark.DOUBTED | Mark.PLANNED
_CLASSES = ("@harm", "@emission", "@force", "@process", "@time", "@vague", *LEXICON_CLASSES)


def candidate_pairs(parse: Parse) -> pl.DataFrame:
    """Give the units `left`, `cue` and `right`: phrases around a causal word that has concepts."""
    units = parse.units
    is_open = (units.symbol != ord(".")) & (units.marks & _UNASSERTED == 0)
    is_cue = parse.words["@causal"][units.form] & among(units.symbol, "VDGpAc")
    # "From" follows half of all nouns, so it counts only after an effect.
    before = np.roll(units.form, 1)
    is_cue &= ~among(units.symbol, "pc") | parse.words["@effect"][before]
    cues = np.flatnonzero(is_cue & is_open)
    sides = []
    for name, step in (("left", -1), ("right", 1)):
        alive, found = cues, []
        for offset in range(step, step * (_REACH + 1), step):
            alive = alive[is_open[alive + offset] & ~among(units.symbol[alive + offset], "VD;")]
            near = alive[among(units.symbol[alive + offset], "N")]
            found.append(pl.DataFrame({"cue": near, name: near + offset}))
        sides.append(pl.concat(found))
    pairs = sides[0].join(sides[1], on="cue")
    left, right = (parse.holds[pairs[name].to_numpy()] for name in ("left", "right"))
    return _around_any(pairs, left & right).sort("left", "right", "cue")


def _around_any(pairs: pl.DataFrame, marked: np.ndarray) -> pl.DataFrame:
    """Keep all the pairs around each cue that has a marked one."""
    return pairs.filter(pl.col("cue").is_in(pairs["cue"].filter(marked).implode()))


def pair_features(parse: Parse, pairs: pl.DataFrame) -> pl.DataFrame:
    """Give a column for each template, and in it each pair's feature."""
    units, words = parse.units, parse.words
    left, cue, right = (pairs[name].to_numpy() for name in ("left", "cue", "right"))
    lemma = words.verb_lemma.fill_null(words.text).append(pl.Series([""]))
    noun = words.noun_lemma.fill_null(words.text)
    kind = np.zeros(words.none + 1, dtype=np.uint8)
    for number, name in reversed(list(enumerate(_CLASSES, 1))):
        kind[words[name]] = number
    kinds = pl.Series(["", *_CLASSES]).gather(kind)
    letters = pl.Series([chr(code) for code in range(128)])

    def shape(at: np.ndarray) -> pl.Series:
        """Spell out prepositions, and give any other unit's letter."""
        symbol = units.symbol[at]
        return lemma.gather(units.form[at]).zip_with(
            pl.Series(among(symbol, "op")), letters.gather(symbol)
        )

    def path(first: np.ndarray, last: np.ndarray) -> pl.Series:
        row, unit = expand_ranges(first, last + 1)
        steps = pl.DataFrame({"row": row, "step": shape(unit)}).group_by("row", maintain_order=True)
        return steps.agg(pl.col("step").str.join(" "))["step"]

    passive = pl.Series(units.marks[cue] & Mark.PASSIVE > 0).cast(pl.UInt8).cast(pl.String)
    follows = shape(cue + 1).zip_with(
        pl.Series(among(units.symbol[cue + 1], "op")), pl.Series([""] * len(cue), dtype=pl.String)
    )
    voice = letters.gather(units.symbol[cue]) + passive + follows
    word = lemma.gather(units.form[cue]) + " " + follows
    before, after = path(left, cue), path(cue, right)
    columns = {"word": word, "wording": word + voice, "before": before, "after": after}
    columns |= {
        "voice before": voice + before,
        "word after": word + after,
        "word before": word + before,
    }
    columns |= {"outside left": shape(left - 1) + before, "outside right": shape(right + 1)}
    columns |= {"left edge": shape(left - 1) + voice}
    for name, unit in (("left", left), ("right", right)):
        its_kind = kinds.gather(units.form[unit])
        columns |= {name: noun.gather(units.form[unit]), f"{name} kind": its_kind + voice}
        columns |= {f"{name} kind, word": its_kind + word}
    columns["kinds"] = kinds.gather(units.form[left]) + kinds.gather(units.form[right])
    return pl.DataFrame(columns)


def as_matches(parse: Parse, pairs: pl.DataFrame) -> pl.DataFrame:
    """Give the spans that `with_concepts` needs, for the units `x_unit` and `y_unit`."""
    units = parse.units
    x, y = pairs["x_unit"].to_numpy(), pairs["y_unit"].to_numpy()
    columns = slot_spans(parse, x, y)
    return pairs.with_columns(
        *(pl.Series(name, column, pl.Int64) for name, column in columns.items()),
        sentence_id=parse.corpus.sentence[units.head[x]],
    )


def learned_causes(parse: Parse, statements: pl.DataFrame) -> pl.DataFrame:
    """Give statements like those given, for the causal words that none of them has read.

    Formula:
        A multinomial logistic regression over no cause and the two directions. Of the pairs
        around one word, only the best and those within `_MARGIN` of it count.
    """
    pairs = candidate_pairs(parse)
    # Where a pattern has read the clause, in whatever relation, it knows better.
    read = statements.filter(pl.col("name").is_in(list(RELATIONS)), ~pl.col("compound"))
    read = read.filter(pl.col("confidence") >= _SURE)
    pairs = pairs.filter(~pl.col("cue").is_in(read["trigger"].implode()))
    words, form = parse.words, parse.units.form
    left, cue, right = (form[pairs[name].to_numpy()] for name in ("left", "cue", "right"))
    may_count = ~words["@faint"][cue] | words["@effect"][left] | words["@effect"][right]
    pairs = _around_any(pairs, may_count)
    if pairs.is_empty():
        return statements.clear()
    weights = pl.read_csv(WEIGHTS.read_bytes(), separator="\t", quote_char=None)
    bias = weights.filter(template="bias")["forward", "backward"].to_numpy()
    odds = np.tile(bias, (len(pairs), 1))
    for column in pair_features(parse, pairs):
        known = weights.filter(template=column.name)
        found = column.to_frame("feature").join(
            known, on="feature", how="left", maintain_order="left"
        )
        odds += found["forward", "backward"].fill_null(0).to_numpy()
    odds = np.exp(odds)
    forward, chance = pl.Series(odds[:, 0] >= odds[:, 1]), pl.col("confidence")
    scored = pairs.select(
        x_unit=pl.when(forward).then("left").otherwise("right"),
        y_unit=pl.when(forward).then("right").otherwise("left"),
        trigger="cue",
        confidence=pl.Series(odds.max(axis=1) / (1 + odds.sum(axis=1))).round(3),
    ).filter(chance >= chance.max().over("trigger") - _MARGIN)
    # The training pairs were picked by people, so they teach nothing about "Tacoma after Seattle".
    x, y, cue = (
        parse.units.form[scored[name].to_numpy()] for name in ("x_unit", "y_unit", "trigger")
    )
    is_odd = words["@proper"][y] | words["@place"][y] | words["@location"][x] | words["@place"][x]
    is_odd |= words["@faint"][cue] & ~(
        words["@effect"][y] & ~words["@parting"][y] & ~words["@proper"][x]
    )
    found = as_matches(parse, scored.filter(~is_odd)).with_columns(
        chance.clip(0, _MOST),
        name=pl.lit("causes"),
        pattern=pl.lit("learned"),
        **dict.fromkeys(["compound", "negated", "verbal"], False),
    )
    return pl.concat([statements.clear(), found], how="diagonal_relaxed").cast(statements.schema)
