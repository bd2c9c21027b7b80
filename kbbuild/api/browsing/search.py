"""Search all labels, as they are being typed and with their typing errors."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import OSA

from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.preview import Preview

_LONGEST = 200
_FOLDED = pl.col("folded")
_MISSPELT = 5  # the tier of a match with one error; those below it have none


class Hit(NamedTuple):
    concept: Concept
    matched: str  # the label that was found


def folded(text: pl.Expr) -> pl.Expr:
    """Take out the differences that a searcher does not mean: case, accents and hyphens."""
    plain = text.str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase()
    return plain.str.replace_all("ß", "ss").str.replace_all(r"[\s\p{Pd}'’]+", " ").str.strip_chars()


def search(preview: Preview, text: str, limit: int) -> list[Hit]:
    """Find concepts, best first. Among equally good matches, the more frequent concept leads.

    A label matches if it is the text, starts with it, has words that start with the text's,
    or holds it; failing those, if it or a word of it starts nearly so.
    """
    query = pl.select(folded(pl.lit(text[:_LONGEST]))).item()
    if not query:
        return []
    labels = preview.cached("search", lambda: _index(preview))
    words = (pl.col("spaced").str.contains(f" {word}", literal=True) for word in query.split())
    tier = (
        pl.when(query == _FOLDED)
        .then(0)
        .when(_FOLDED.str.starts_with(query))
        .then(1)
        .when(pl.all_horizontal(words))
        .then(2)
        .when(_FOLDED.str.contains(query, literal=True))
        .then(3)
    )
    found = labels.with_columns(tier=tier).drop_nulls("tier")
    if found["concept_id"].n_unique() < limit and len(query) > 3:
        found = pl.concat([found, _misspelt(labels, query)], how="vertical_relaxed")
    best = found.sort("tier", "order", maintain_order=True).unique(
        "concept_id", keep="first", maintain_order=True
    )
    rows = best.head(limit).select("concept_id", "label").rows()
    hits = [Hit(preview.concepts[number], label) for number, label in rows]
    named = preview.find(text.strip()) if "://" in text else None
    return [Hit(named, named.label)] if named else hits


def search_candidates(preview: Preview, text: str, limit: int) -> list[Concept]:
    """Find terms that are no concepts and start with the text: itself, then the best ranked."""
    query = " ".join(text[:_LONGEST].lower().split())
    terms = preview.build.lower_case_terms
    found = terms.filter(pl.col("label").str.starts_with(query))
    gone = [preview.concepts[number].term_id for number in preview.rejected]
    found = found.filter(~pl.col("selected") | pl.col("term_id").is_in(gone))
    ids = found.sort(pl.col("label") != query, maintain_order=True)["term_id"].head(2 * limit)
    concepts = (preview.current(preview.build.of_term(term_id)) for term_id in ids)
    return [concept for concept in concepts if query and not concept.is_live][:limit]


def _index(preview: Preview) -> pl.DataFrame:
    """Give the labels an `order`: by their concept's frequency, and the preferred one first."""
    order = preview.live.select("concept_id").with_row_index("order")
    return (
        preview["labels"]
        .join(order, on="concept_id", maintain_order="left")
        .select(
            "concept_id",
            "label",
            order=2 * pl.col("order") + (pl.col("role") != "pref"),
            folded=folded(pl.col("label")),
        )
        .with_columns(spaced=" " + _FOLDED)
    )


def _misspelt(labels: pl.DataFrame, query: str) -> pl.DataFrame:
    """Allow one error, or two in a long text. Two swapped letters count as one.

    With as many errors, a whole label comes before its start, and that before its later words.
    """
    allowed = 1 if len(query) < 8 else 2
    # Of `allowed + 1` stretches with a letter between each two, the errors must spare one.
    cuts = np.linspace(0, len(query) + 1, allowed + 2).round().astype(int)
    stretches = [query[start : end - 1] for start, end in pairwise(cuts)]
    labels = labels.filter(_FOLDED.str.contains_any(stretches))
    later = _FOLDED.str.splitn(" ", 2).struct.field("field_1")
    pieces = [(0, _FOLDED), (2, later.str.head(len(query))), (2, later)]
    pieces += [(1, _FOLDED.str.head(len(query) + extra)) for extra in (-1, 0, 1)]
    tier = np.full(len(labels), np.inf)
    for penalty, piece in pieces:
        texts = labels.select(piece.fill_null("")).to_series().to_list()
        errors = process.cdist([query], texts, scorer=OSA.distance, score_cutoff=allowed)[0]
        tier = np.minimum(tier, np.where(errors <= allowed, 3 * errors + penalty, np.inf))
    near = np.isfinite(tier)
    return labels.filter(near).with_columns(tier=pl.Series(tier[near] + _MISSPELT, dtype=pl.Int32))
