"""Move forms between terms, with their occurrences and counts."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.terms.candidates.hashing import first_rows
from kbbuild.terms.candidates.structure import describe_labels
from kbbuild.terms.candidates.text import Text
from kbbuild.terms.candidates.words import find_words
from kbbuild.terms.languages import profile_of
from kbbuild.terms.variants.forms import choose_labels


@dataclass(frozen=True)
class TermTables:
    """Terms and forms, whose ids are their row numbers, and occurrences in reading order."""

    terms: pl.DataFrame
    forms: pl.DataFrame
    occurrences: pl.DataFrame


def split_terms(tables: TermTables, pairs: list[tuple[str, str]], corpus: Corpus) -> TermTables:
    """Part each pair of forms that share a term.

    The form that was merged in (an acronym, an `X of Y`) leaves with its inflections, under the
    key that it would have had. Of two spellings with one key, the first named leaves.
    """
    text = Text(corpus, profile_of(corpus.language))
    terms, occurrences = tables.terms, tables.occurrences
    example = occurrences[first_rows(occurrences["form_id"].to_numpy(), len(tables.forms))]
    start, end = example["start"].to_numpy(), example["end"].to_numpy()
    forms = tables.forms.with_columns(key=text.keys(start, end))
    words = find_words(text)
    for pair in pairs:
        for term_id, leaving, key in _leavers(forms, terms, pair):
            terms = terms.with_columns(pl.col("curated") | (pl.col("term_id") == term_id))
            # An acronym may be a term already, where it was left unresolved.
            new_id = next(iter(terms.filter(key=key)["term_id"]), len(terms))
            moves = pl.col("form_id").is_in(leaving.implode())
            forms = forms.with_columns(
                pl.when(moves).then(new_id).otherwise("term_id").cast(pl.UInt32).alias("term_id")
            )
            if new_id == len(terms):
                copy = terms[term_id].with_columns(
                    term_id=pl.lit(new_id, pl.UInt32), key=pl.lit(key)
                )
                terms = pl.concat([terms, copy])
            parted = forms.filter(pl.col("term_id").is_in([term_id, new_id]))
            labels = choose_labels(parted.with_columns(listed=False))
            at = labels["form_id"].to_numpy()
            described = describe_labels(text, words, start[at], end[at])
            terms = terms.update(
                described.with_columns(labels["term_id"], label=labels["form"], curated=True),
                on="term_id",
            )
    return _recounted(terms, forms.drop("key"), occurrences, corpus)


def _leavers(
    forms: pl.DataFrame, terms: pl.DataFrame, pair: tuple[str, str]
) -> list[tuple[int, pl.Series, str]]:
    """For each term that has both forms, give its id, the forms that leave, and their key."""
    spelling = pl.col("form")
    if pair[0].lower() != pair[1].lower():
        spelling, pair = spelling.str.to_lowercase(), (pair[0].lower(), pair[1].lower())
    first, second = (forms.filter(spelling == form) for form in pair)
    found = []
    for term_id in sorted(
        set(first["term_id"]) & set(second["term_id"]) if len(set(pair)) > 1 else ()
    ):
        own = forms.filter(term_id=term_id)
        key, other_key = (side.filter(term_id=term_id)["key"][0] for side in (first, second))
        if key == other_key:
            # `green houses` goes with `green house`, unless number is the very difference.
            leaves = spelling.is_in([pair[0], *({pair[0] + "s", pair[0] + "es"} - {pair[1]})])
            found.append((term_id, own.filter(leaves)["form_id"], f"{key}|{pair[0]}"))
        else:
            key = other_key if key == terms["key"][term_id] else key
            found.append((term_id, own.filter(key=key)["form_id"], key))
    return found


def merge_terms(tables: TermTables, pairs: list[tuple[int, int]], corpus: Corpus) -> TermTables:
    """Merge the first term of each pair into the second, which keeps its key and label."""
    terms = tables.terms
    target = np.arange(len(terms), dtype=np.uint32)
    for absorbed, keeper in pairs:
        target[target == target[absorbed]] = target[keeper]
    stays = target == np.arange(len(terms))
    best = [name for name in ("score", "probability") if name in terms]
    merged = (
        terms.with_columns(target=target, absorbed=~stays)
        .filter(pl.col("absorbed").any().over("target"))
        .group_by(term_id="target")
        .agg(
            pl.max(*best),
            pl.col("known").any(),
            merged_keys=pl.col("key").filter("absorbed").sort(),
        )
        .with_columns(curated=True, is_fragment=False)
    )
    new_id = (np.cumsum(stays, dtype=np.uint32) - 1)[target]
    terms = terms.update(merged, on="term_id").with_columns(term_id=new_id).filter(stays)
    terms = terms.with_columns(pl.col("is_name") & ~pl.col("known"))
    forms = tables.forms.with_columns(term_id=new_id[tables.forms["term_id"].to_numpy()])
    return _recounted(terms, forms, tables.occurrences, corpus)


def _recounted(
    terms: pl.DataFrame, forms: pl.DataFrame, occurrences: pl.DataFrame, corpus: Corpus
) -> TermTables:
    """Let occurrences follow their forms, and count again for the curated terms."""
    forms = forms.with_columns(same=pl.col("form_id").min().over("term_id", "form"))
    moved = forms.select("term_id", form_id="same")[occurrences["form_id"]]
    occurrences = occurrences.with_columns(*moved)
    # Once `turbine` is merged into `wind turbine`, the one within the other is not a second use.
    reach = pl.col("end").cum_max().shift().over("term_id")
    changed = (
        occurrences.with_row_index()
        .filter(terms["curated"].gather(occurrences["term_id"]))
        .sort("start", "end", descending=[False, True])
        .with_columns(nested=(pl.col("end") <= reach).fill_null(False))
    )
    keep = np.ones(len(occurrences), dtype=bool)
    keep[changed.filter("nested")["index"].to_numpy()] = False
    occurrences, changed = occurrences.filter(keep), changed.filter(~pl.col("nested"))
    counts = (
        changed.with_columns(document=corpus.document[changed["start"].to_numpy()])
        .group_by("term_id")
        .agg(frequency=pl.len(), n_documents=pl.col("document").n_unique())
    )
    frequency = np.bincount(occurrences["form_id"].to_numpy(), minlength=len(forms))
    forms = (
        forms.with_columns(frequency=frequency.astype(np.uint32))
        .filter(pl.col("frequency") > 0)
        .sort("term_id", "frequency", "form", descending=[False, True, False])
    )
    new_id = np.zeros(len(frequency), dtype=np.uint32)
    new_id[forms["form_id"].to_numpy()] = np.arange(len(forms))
    return TermTables(
        terms.update(counts, on="term_id"),
        forms.drop("same").with_columns(form_id=pl.int_range(pl.len(), dtype=pl.UInt32)),
        occurrences.with_columns(form_id=new_id[occurrences["form_id"].to_numpy()]),
    )
