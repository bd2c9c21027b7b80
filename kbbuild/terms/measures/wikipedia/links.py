"""Measures of Wikipedia's links. Equations are those of Astrakhantsev et al. (2015)."""

from collections.abc import Callable

import numpy as np
import polars as pl

from kbbuild.terms.measures.occurrence import tf_idf
from kbbuild.terms.measures.reference import Reference
from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.measures.wikipedia.graph import Wikipedia
from kbbuild.terms.ranking.settings import ScoringSettings

KEYS_PER_DOCUMENT = 3
KEY_CONCEPTS = 200
AUTOMATIC_SEEDS = 10
_BLOCK = 20_000  # concepts compared at once


def link_probability(
    *, wikipedia: Wikipedia, wikipedia_text: Reference, threshold: float = 0.018
) -> np.ndarray:
    """Give the share of a candidate's occurrences in Wikipedia that are captions of links.

    Formula:
        captions / occurrences; 0 below the threshold, or where it does not occur

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 19, with the threshold of ATR4S.

    Departures:
        Templates and footnotes are left out of both counts.
    """
    term_id, count = wikipedia.captioned.select("term_id", "count").to_numpy().T
    captions = np.bincount(term_id, count, wikipedia.n_terms)
    share = captions / np.maximum(np.maximum(wikipedia_text.frequency, captions), 1)
    return np.where(share < threshold, 0, share)


def key_concepts(
    wikipedia: Wikipedia, document_counts: pl.DataFrame, corpus_documents: int
) -> np.ndarray:
    """Give the pages that are most often among a document's three key concepts, best first.

    A document's key concepts are its best candidates by TF-IDF among those that name a page with
    links. Where a candidate names several, the one with most links is taken.
    """
    degree = np.diff(wikipedia.links.indptr)[wikipedia.named["page"].to_numpy()]
    linked = wikipedia.named.with_columns(degree=pl.Series(degree)).filter(pl.col("degree") > 0)
    page = linked.sort("degree", "page", descending=[True, False]).unique("term_id", keep="first")
    found = document_counts.join(page, on="term_id").with_columns(spread=pl.len().over("term_id"))
    weight = tf_idf(
        frequency=found["count"].to_numpy(),
        n_documents=found["spread"].to_numpy(),
        corpus_documents=corpus_documents,
    )
    keys = (
        found.with_columns(weight=pl.Series(weight))
        .sort("weight", "page", descending=[True, False])
        .unique(["document", "page"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("document") < KEYS_PER_DOCUMENT)
    )
    times = np.bincount(keys["page"].to_numpy())
    return best_rows(times, min(KEY_CONCEPTS, int(np.count_nonzero(times))))


def key_concept_relatedness(
    *, wikipedia: Wikipedia, key_concepts: np.ndarray, k: float = 2
) -> np.ndarray:
    """Give how closely a candidate's best concept is related to the corpus's key concepts.

    Formula:
        max over its concepts of the mean of the k highest Dice coefficients with a key concept

        Dice is taken over the articles that link to or from each of the two. A candidate's
        concepts are the pages that have it as title, or as the caption of a link to them.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 20, with the k of ATR4S.

    Departures:
        The source leaves open how a document's key concepts are found; see `key_concepts`.
    """
    concepts = pl.concat([wikipedia.named, wikipedia.captioned.drop("count")])
    pages = np.unique(concepts["page"].to_numpy())
    degree = np.diff(wikipedia.links.indptr)
    keys = wikipedia.links[key_concepts].T.tocsr()
    nearest = max(1, int(k))
    relatedness = np.zeros(len(degree))
    for first in range(0, len(pages), _BLOCK):
        block = pages[first : first + _BLOCK]
        shared = (wikipedia.links[block] @ keys).toarray().astype(float)
        dice = 2 * shared / np.maximum(degree[block, None] + degree[key_concepts], 1)
        relatedness[block] = np.sort(dice, axis=1)[:, -nearest:].sum(axis=1) / nearest
    return wikipedia.best(relatedness, concepts)


def random_walk(
    *,
    wikipedia: Wikipedia,
    key_concepts: np.ndarray,
    settings: ScoringSettings,
    note: Callable[[str], None],
    restart: float = 0.15,
) -> np.ndarray:
    """Give the share of its time that a walk from the domain's articles spends on a candidate's.

    Formula:
        p = restart * seeds + (1 - restart) * (p after one step along a random edge)

        Nodes are articles and categories; edges are links and categorisations, in both directions.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), the first method based on Wikipedia.

    Departures:
        The source names neither the walk nor its weights: ours is personalised PageRank with equal
        weights. Without `terms.wikipedia_articles`, the best key concepts are the seeds.
    """
    if settings.wikipedia_articles:
        seeds = wikipedia.find(settings.wikipedia_articles, "wikipedia_articles")
    else:
        seeds = key_concepts[:AUTOMATIC_SEEDS]
        start = wikipedia.titles(seeds) or "nothing, since no candidate names an article"
        note(f"random_walk starts from: {start}. Set terms.wikipedia_articles to choose.")
    edges = wikipedia.links + wikipedia.parents + wikipedia.parents.T
    degree = np.maximum(edges.sum(axis=1), 1)
    home = np.bincount(seeds, minlength=len(degree)) / max(len(seeds), 1)
    visits = home
    for _ in range(200):
        before, visits = visits, restart * home + (1 - restart) * (edges @ (visits / degree))
        if np.abs(visits - before).sum() < 1e-9:
            break
    return wikipedia.best(visits)
