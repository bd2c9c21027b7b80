"""Lay the clusterings out as tables: the clusters, and all that the report's figures show."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from kbbuild.entities.clustering.description import Description
from kbbuild.entities.clustering.selection import CRITERIA
from kbbuild.entities.clustering.study import Study
from kbbuild.entities.clustering.windows import Stream
from kbbuild.spaces.svd import truncated_svd

ID, REAL, TEXT, FLAG = pl.UInt32(), pl.Float64(), pl.String(), pl.Boolean()
SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "entity_clusters": {"cluster_id": ID, "entity_id": ID, "au_p": REAL, "bp": REAL},
    "cluster_terms": {"cluster_id": ID, "concept_id": ID, "score": REAL, "source": TEXT},
    # A node is a leaf's number, or the number of leaves plus a merge's.
    "leaves": {"type": TEXT, "node": ID, "entity_id": ID, "length": ID, "x": REAL, "y": REAL},
    "merges": {"type": TEXT, "node": ID, "left": ID, "right": ID, "height": REAL}
    | {"au_p": REAL, "bp": REAL, "cluster_id": ID, "doubt": TEXT},
    "needed_lengths": {"type": TEXT, "term": TEXT, "length": REAL, "kept": FLAG},
    # Each criterion is sorted by itself, so a row is a rank and not a term.
    "term_criteria": {"type": TEXT, "rank": ID, "kept": FLAG} | dict.fromkeys(CRITERIA, REAL),
}


def cluster_tables(
    stream: Stream,
    studies: Sequence[Study],
    descriptions: Sequence[Description],
    entity_of: Mapping[int, int],
) -> dict[str, pl.DataFrame]:
    """Give every table of `SCHEMAS`. Clusters are numbered type by type, the tightest first."""
    parts = {name: [pl.DataFrame(schema=schema)] for name, schema in SCHEMAS.items()}
    first = 0
    for study, description in zip(studies, descriptions, strict=True):
        entities = np.array([entity_of[concept] for concept in study.concepts.tolist()])
        for name, columns in _columns(stream, study, description, entities, first):
            table = pl.DataFrame(columns, strict=False).with_columns(type=pl.lit(study.type))
            parts[name].append(table.select(*SCHEMAS[name]).cast(pl.Schema(SCHEMAS[name])))
        first += len(study.tree.chosen)
    return {
        name: pl.concat(part).with_columns(pl.col(REAL).round(4)) for name, part in parts.items()
    }


def _columns(
    stream: Stream, study: Study, description: Description, entities: np.ndarray, first: int
) -> Iterator[tuple[str, dict[str, Any]]]:
    tree, sample = study.tree, study.sample
    cluster_of = {merge: first + number for number, merge in enumerate(tree.chosen)}
    for merge, terms in zip(tree.chosen, description.terms, strict=True):
        cluster = {"cluster_id": cluster_of[merge]}
        support = {"au_p": tree.au[merge], "bp": tree.bp[merge]}
        members = {"entity_id": np.sort(entities[tree.members[merge]])}
        yield "entity_clusters", members | cluster | support
        if len(terms):
            yield "cluster_terms", terms.to_dict() | cluster
    x, y = truncated_svd(tree.vectors - tree.vectors.mean(axis=0), 2, iterations=8).rows().T
    n_leaves, merges = len(entities), range(len(tree.height))
    leaves = {
        "node": np.arange(n_leaves),
        "entity_id": entities,
        "length": sample.counts.sum(axis=1)[sample.kept_rows],
        "x": x,
        "y": y,
    }
    yield "leaves", leaves
    nodes = {
        "node": np.array(merges) + n_leaves,
        "left": tree.children[:, 0],
        "right": tree.children[:, 1],
        "height": tree.height,
        "au_p": tree.au,
        "bp": tree.bp,
        "cluster_id": [cluster_of.get(merge) for merge in merges],
        "doubt": [tree.doubts.get(merge) for merge in merges],
    }
    yield "merges", nodes
    order = np.argsort(sample.needed, kind="stable")
    lengths = {
        "term": stream.labels.gather(sample.columns[order]),
        "length": sample.needed[order],
        "kept": np.isin(order, sample.kept_columns),
    }
    yield "needed_lengths", lengths
    criteria = description.vocabulary.criteria
    spread = np.maximum(criteria.std(axis=1, keepdims=True), 1e-12)
    standard = -np.sort((criteria.mean(axis=1, keepdims=True) - criteria) / spread, axis=1)
    rank = np.arange(1, criteria.shape[1] + 1)
    kept = rank <= description.vocabulary.threshold
    yield "term_criteria", dict(zip(CRITERIA, standard, strict=True)) | {"rank": rank, "kept": kept}
