"""From a tagged corpus to the tables of candidates, forms, occurrences and nesting."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.counting import count_keys
from kbbuild.terms.candidates.counts import count_occurrences
from kbbuild.terms.candidates.hashing import first_rows, is_among, rows_among
from kbbuild.terms.candidates.nesting import find_fragments, find_nesting
from kbbuild.terms.candidates.spans import find_spans
from kbbuild.terms.candidates.structure import describe_labels
from kbbuild.terms.candidates.text import FORM, Text
from kbbuild.terms.candidates.words import find_words
from kbbuild.terms.languages import profile_of
from kbbuild.terms.settings import CandidateSettings
from kbbuild.terms.variants.case import Casing
from kbbuild.terms.variants.forms import choose_labels, find_usages, gather_forms
from kbbuild.terms.variants.stems import SHORT_ACRONYM

# `W. Fisher`, `Jenkins G.` and `J-C.`, from lists of references; but not `U.S. Navy` or `E. coli`.
_INITIALS = r"(?:[\p{Lu}--U](?:\. ?-?|-)){0,2}[\p{Lu}--U]\."
_SURNAME = r"\p{Lu}(?:\p{Ll}+|\p{Lu}{3,})"
_CITED_AUTHOR = rf"^(?:{_INITIALS}(?: {_SURNAME})?|{_SURNAME} {_INITIALS})$"


@dataclass(frozen=True)
class Extraction:
    """Terms are numbered in the order of their keys."""

    candidates: pl.DataFrame
    forms: pl.DataFrame
    occurrences: pl.DataFrame
    nesting: pl.DataFrame
    absent: list[str]  # known terms that the corpus lacks
    min_frequency: int


def automatic_min_frequency(n_tokens: int) -> int:
    """In a small corpus many terms occur once; in a large one, such phrases are mostly noise."""
    return 1 + (n_tokens > 250_000) + (n_tokens > 5_000_000)


def extract(corpus: Corpus, listed: pl.Series, settings: CandidateSettings) -> Extraction:
    """Find the candidate terms. `listed` holds the known terms."""
    profile = profile_of(corpus.language)
    text = Text(corpus, profile.with_stop_words(settings.stop_words, settings.allowed_words))
    casing = Casing(text)
    min_frequency = settings.min_frequency
    if min_frequency == "auto":
        min_frequency = automatic_min_frequency(len(corpus))
    threshold = None if settings.only_known else min_frequency
    # Array work releases the interpreter lock, so independent steps run on a second thread.
    with ThreadPoolExecutor(1) as aside:
        aside.submit(lambda: text.hashes)
        words = find_words(text)
        spans, known = find_spans(text, words, listed, settings, aside)
        aside.submit(lambda: casing.own_capital)
        spans, terms = _number_terms(text, spans, known, threshold)
        counts = aside.submit(count_occurrences, text, words, casing, spans, len(terms))
        usages, usage = find_usages(text, casing, spans)

    forms = gather_forms(usages, profile.poor_label).with_columns(
        listed=FORM.is_in(listed.implode())
    )
    usages = usages.join(
        forms.select("term_id", "form", "form_id"), on=["term_id", "form"], maintain_order="left"
    )
    labels = choose_labels(forms)
    examples = (
        usages.join(labels, on="form_id", how="semi")
        .sort("term_id", "weight", "start", descending=[False, True, False])
        .filter(pl.col("term_id").is_first_distinct())
    )
    candidates = terms.with_columns(
        labels["form"].alias("label"),
        *describe_labels(text, words, examples["start"].to_numpy(), examples["end"].to_numpy()),
        *counts.result(),
    )
    nesting = find_nesting(spans, usages)
    unlisted = ~pl.col("known")
    is_name = _is_name(profile.capitalises_nouns) & unlisted
    candidates = candidates.with_columns(is_name=is_name).with_columns(
        is_general=(pl.col("is_general") | pl.col("label").str.contains(_CITED_AUTHOR))
        & unlisted
        & ~pl.col("has_acronym")
    )
    candidates = candidates.with_columns(
        is_fragment=pl.lit(pl.Series(find_fragments(candidates, nesting))) & unlisted
    )
    absent = known.join(usages, on="variant", how="anti", maintain_order="left")
    return Extraction(
        candidates=candidates,
        forms=forms.select(
            "term_id",
            "form",
            "frequency",
            pl.col("is_acronym") | FORM.str.contains(SHORT_ACRONYM),
            "preference",
            "form_id",
        ),
        occurrences=spans.select("term_id", "start", "end")
        .cast(pl.UInt32)
        .with_columns(usages["form_id"].gather(usage)),
        nesting=nesting,
        absent=absent["term"].to_list(),
        min_frequency=min_frequency,
    )


def _number_terms(
    text: Text, spans: pl.DataFrame, known: pl.DataFrame, min_frequency: int | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Keep the terms that are known or frequent enough; give their spans in order, and keys."""
    start, end, variant, term = (
        spans[name].to_numpy() for name in ("start", "end", "variant", "term")
    )
    kept = listed = np.unique(term[is_among(variant, known["variant"].to_numpy())])
    if min_frequency is not None:
        kept = np.union1d(listed, count_keys([term], at_least=min_frequency)[0])
    group = rows_among(term, kept)
    # The key is spelt by an occurrence of the variant that the others were merged into.
    spells = group.copy()
    moved = np.flatnonzero(term != variant)
    spells[moved] = rows_among(variant[moved], kept)
    example = first_rows(spells, len(kept) + 1)[:-1]
    keys = text.keys(start[example], end[example])
    terms = pl.DataFrame({"key": keys, "known": is_among(kept, listed)}).with_row_index("group")
    terms = terms.sort("key").with_row_index("term_id")
    term_id = terms["group"].arg_sort()
    row = np.flatnonzero(group < len(kept))
    row = row[np.argsort((start[row].astype(np.int64) << 32) + end[row], kind="stable")]
    return spans.drop("term")[row].with_columns(term_id=term_id[group[row]]), terms.drop("group")


def _is_name(capitalises_nouns: bool) -> pl.Expr:
    """A name begins with a capitalised word and is tagged as proper, or ends in one as well."""
    label = pl.col("label")
    proper = pl.col("n_proper") * 2 > pl.col("frequency")
    titled = label.str.contains(r"(?:^|[ '’-])\p{Lu}\p{Ll}") & label.str.contains(r"^\p{Lu}")
    if capitalises_nouns:
        return titled & proper
    ends_titled = label.str.contains(r"[ '’-]\p{Lu}\p{Ll}+$")
    return titled & (ends_titled | (proper & ~label.str.contains(r" \p{Ll}+$")))
