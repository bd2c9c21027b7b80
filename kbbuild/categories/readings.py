"""Look each term up in the lexicon: as a whole, by its last two words, or by its head."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.categories.lexicon import closed, kind_shares, kinds
from kbbuild.categories.views import Views

# An unlisted noun is read as a listed one that ends it, if both parts have this many letters.
MIN_PREFIX, MIN_ENDING = 3, 4
LONGEST_PREFIX = 12


@dataclass(frozen=True, eq=False)
class Readings:
    """One row a term. `shares` has a column for each kind, and sums to 1, or to 0 if unlisted."""

    shares: np.ndarray
    is_whole: np.ndarray  # the lexicon has the compound or the name itself, and not just its head
    is_guess: np.ndarray  # it has only the end of the head: `coral`, for `octocoral`
    is_name: np.ndarray
    singular: pl.Series  # the label, closed up as in the lexicon


def read_terms(views: Views) -> Readings:
    """Give the kinds of thing that each term can name, in the shares of general text."""
    language, head = views.corpus.language, views.profiles.head
    forms = _forms(views.profiles.labels, views.head_words.gather(head))
    is_name, compound, symbol = (forms[flag].to_numpy() for flag in ("name", "compound", "symbol"))
    listed = kind_shares(views.head_words, language).toarray()
    unlisted = ~listed.any(axis=1)
    listed[unlisted] = _by_ending(views.head_words.filter(unlisted), language)
    shares, is_whole = listed[head], np.zeros(len(head), dtype=bool)
    shares[symbol & ~compound] = 0
    # `Spartina` is a genus, but `Savannah` no grassland.
    is_organism = shares @ kinds().same_realm[kinds().names.index("organism")] > 0.99
    is_whole |= is_name & ~compound & is_organism & ~unlisted[head]
    shares[is_name & ~is_whole & (~compound | unlisted[head])] = 0
    for column, proper, allowed in (
        ("ending", False, compound & ~is_name),
        ("singular", False, compound),
        ("label", True, is_name & ~symbol),
    ):
        found = kind_shares(forms[column], language, proper=proper)
        rows = np.flatnonzero((found.sum(axis=1) > 0) & allowed)
        shares[rows], is_whole[rows] = found[rows].toarray(), True
    is_guess = unlisted[head] & ~is_whole
    return Readings(shares, is_whole, is_guess, is_name, closed(forms["singular"]))


def _forms(labels: pl.Series, heads: pl.Series) -> pl.DataFrame:
    label, head = pl.col("label"), pl.col("head")
    last = label.str.extract(r"([^\s-]*)$")
    head_is_last = last.str.to_lowercase().str.starts_with(head.str.head(3))
    singular = pl.when(head_is_last).then(label.str.strip_suffix(last) + head)
    return pl.DataFrame({"label": labels, "head": heads}).with_columns(
        singular=singular.otherwise(label),
        ending=singular.str.extract(r"([^\s-]+[\s-][^\s-]+)$").fill_null(""),
        name=label.str.contains(r"^\p{Lu}") & last.str.contains(r"^\p{Lu}"),
        compound=label.str.contains(r"[\s-]"),
        symbol=~label.str.contains(r"\p{Ll}{2}"),
    )


def _by_ending(words: pl.Series, language: str) -> np.ndarray:
    cuts = range(MIN_PREFIX, LONGEST_PREFIX + 1)
    endings = pl.concat([words.str.slice(cut) for cut in cuts])
    found = kind_shares(endings, language)
    usable = (found.sum(axis=1) > 0) & (endings.str.len_chars() >= MIN_ENDING).to_numpy()
    usable = usable.reshape(len(cuts), len(words))
    longest = found[usable.argmax(axis=0) * len(words) + np.arange(len(words))]
    return longest.toarray() * usable.any(axis=0)[:, None]
