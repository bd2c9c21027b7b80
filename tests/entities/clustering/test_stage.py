"""The clusters stage on made-up corpora, whose words and concepts are given to it directly."""

import sys
from itertools import product

import numpy as np
import polars as pl
import pytest

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.errors import BuildError
from kbbuild.pipeline import stages_for
from kbbuild.stages.memory import run_in_memory

N_WORDS = 600
WORDS = ["".join(letters) for letters in product("bcdfghklm", "aeiou", "nprst", "aeiou")][:N_WORDS]
PLANTED = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {9, 10, 11}]


def cluster(documents, n_entities, **settings):
    """Cluster documents of one sentence. Entity e is number `N_WORDS + e`; each word is a term."""
    token = np.concatenate(documents).astype(np.uint32)
    sentence = np.repeat(np.arange(len(documents)), list(map(len, documents))).astype(np.uint32)
    labels = pl.Series([*WORDS, *(f"z{entity:04}" for entity in range(n_entities))])
    tag, text = np.full(len(token), Tag.NOUN, np.uint8), pl.Series([""] * len(documents))
    corpus = Corpus(
        "en", token, token, tag, sentence, token * 0, labels, labels, text, np.unique(sentence)
    )
    start = np.arange(len(token), dtype=np.uint32)
    concepts = pl.DataFrame(
        {"label": labels, "kind": ["term"] * N_WORDS + ["entity"] * n_entities, "is_name": False}
    ).with_row_index("concept_id")
    entities = concepts[N_WORDS:].with_row_index("entity_id")
    frequency = np.bincount(token, minlength=len(labels))[N_WORDS:]
    tables = {f"{stage.name}/notes": pl.DataFrame() for stage in stages_for("identify", "space")}
    tables |= {f"annotate/{name}": table for name, table in corpus.tables().items()}
    tables |= {
        "identify/concepts": concepts,
        "identify/entities": entities.with_columns(
            key="label", type=pl.lit("bay"), frequency=frequency
        ),
        "identify/mentions": pl.DataFrame(
            {"concept_id": token, "start": start, "end": start + 1, "outermost": True}
        ),
    }
    params = {"entities": {"bootstrap_runs": 200, **settings}}
    return run_in_memory("clusters", tables=tables, params=params, say=str)


def corpus_of(n_entities, seed, *, topical=0.0, n_mentions=10):
    """Entities 3t to 3t + 2 draw a share of their words from topic t: words 30t to 30t + 29."""
    generator, documents = np.random.default_rng(seed), []
    common = 1 / np.arange(N_WORDS + 10, 10, -1)
    for entity in np.repeat(np.arange(n_entities), n_mentions):
        words = generator.choice(N_WORDS, 41, p=common / common.sum())
        own = generator.random(41) < topical
        words[own] = 30 * (entity // 3) + generator.integers(30, size=own.sum())
        words[20] = N_WORDS + entity
        documents.append(words)
    return documents


def groups(tables):
    rows = tables["clusters/entity_clusters"].group_by("cluster_id").agg("entity_id")
    return sorted(map(set, rows["entity_id"].to_list()), key=min)


@pytest.mark.parametrize("weighting", ["log_likelihood", "mean_length"])
def test_planted_clusters_are_found(weighting):
    assert groups(cluster(corpus_of(12, 0, topical=0.4), 12, weighting=weighting)) == PLANTED


@pytest.mark.parametrize("method", ["four_criteria", "needed_length", "all"])
def test_planted_clusters_are_described_by_their_topics(method):
    documents = corpus_of(12, 0, topical=0.4)
    tables = cluster(documents, 12, term_selection=method, min_cluster_terms=0)
    pairs = tables["clusters/cluster_terms"].join(
        tables["clusters/entity_clusters"], on="cluster_id"
    )
    assert (pairs["concept_id"] // 30 == pairs["entity_id"] // 3).mean() > 0.95
    assert pairs.group_by("entity_id").len()["len"].sort()[-12] >= 10
    assert pairs["score"].min() > 0.4


def test_shared_contexts_fill_up_where_no_term_is_near_enough():
    tables = cluster(corpus_of(12, 0, topical=0.4), 12, min_cosine=0.99)
    pairs = tables["clusters/cluster_terms"].join(
        tables["clusters/entity_clusters"], on="cluster_id"
    )
    assert len(pairs) == 12 * 8
    assert (pairs["concept_id"] // 30 == pairs["entity_id"] // 3).all()


def test_almost_nothing_passes_on_noise():
    # Ten trees of 20 have 180 clusters below their roots.
    assert sum(len(groups(cluster(corpus_of(20, seed), 20))) for seed in range(10)) <= 4


def test_the_rest_are_no_cluster_for_lying_beside_one():
    # Beside the first three, each entity is the only one of its topic.
    documents = corpus_of(30, 0, topical=0.6)
    kept = [words for words in documents if (words[20] - N_WORDS) in (1, 2, *range(0, 30, 3))]
    tables = cluster(kept, 30)
    assert groups(tables) == [{0, 1, 2}]
    assert "only the remainder" in tables["clusters/merges"]["doubt"]


@pytest.mark.parametrize("together", [True, False])
def test_one_repeated_passage_is_no_support(together):
    """The passage names both entities, or is a form letter sent about each."""
    documents, passage = corpus_of(12, 0, n_mentions=6), np.arange(41)
    for entity in (0, 1) * 20:
        passage[20:22] = N_WORDS + entity if not together else (N_WORDS, N_WORDS + 1)
        documents.append(passage.copy())
    assert {0, 1} not in groups(cluster(documents, 12))


def test_the_threshold_is_a_setting():
    documents = corpus_of(12, 3, topical=0.06)
    strict, lax = (cluster(documents, 12, min_au=au) for au in (0.999, 0.8))
    assert (strict["clusters/entity_clusters"]["au_p"] >= 0.999).all()
    assert len(lax["clusters/entity_clusters"]) > len(strict["clusters/entity_clusters"])


def test_rare_entities_and_short_documents_are_left_out():
    # Entity 12 has five mentions, and entity 13 has six with two words of context each.
    documents = corpus_of(12, 0, topical=0.4) + corpus_of(13, 1, n_mentions=5)[-5:]
    documents += [np.array([599 - n, N_WORDS + 13, 590 - n]) for n in range(6)]
    assert cluster(documents, 14)["clusters/leaves"]["entity_id"].to_list() == list(range(12))


def test_of_a_thousand_entities_the_most_frequent_are_clustered():
    documents = corpus_of(1000, 0, n_mentions=6) + corpus_of(12, 1, topical=0.6)
    tables = cluster(documents, 1000, max_entities=12)
    assert groups(tables) == PLANTED
    assert "Of 1000 frequent entities" in tables["clusters/notes"]["note"][0]


def test_too_few_entities_is_a_note():
    tables = cluster(corpus_of(3, 0), 3)
    assert tables["clusters/entity_clusters"].is_empty()
    assert "Too few entities" in tables["clusters/notes"]["note"][0]


def test_umap_is_never_silently_replaced(monkeypatch):
    monkeypatch.setitem(sys.modules, "umap", None)
    with pytest.raises(BuildError, match="`umap` extra"):
        cluster(corpus_of(12, 0, topical=0.4), 12, term_selection="all_umap")
