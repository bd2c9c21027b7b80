import math

import numpy as np
import polars as pl
import pytest

from kbbuild.frames.contexts import characteristic_terms, context_mentions
from kbbuild.frames.entity_frames import entity_frames
from kbbuild.frames.process_frames import process_frames
from kbbuild.frames.settings import FrameSettings
from kbbuild.frames.tables import combine

TYPES = {"outermost": pl.Boolean, "curated": pl.Boolean, "confidence": pl.Float64}
TYPES |= dict.fromkeys(["relation", "role", "kind", "label", "slug"], pl.String)
TRIPLE = "subject_id relation object_id"


def table(columns, *rows):
    schema = {name: TYPES.get(name, pl.UInt32) for name in columns.split()}
    return pl.DataFrame(rows, schema=schema, orient="row")


def mentions(*rows):
    spans = table("concept_id sentence_id start", *rows)
    return spans.with_columns(end=pl.col("start") + 1, outermost=True)


def concepts(*labels):
    return table(
        "concept_id entity_id kind label slug frequency",
        *(
            (n, n, "entity", label, label[0], 2)
            if label.istitle()
            else (n, None, "term", label, label, 2)
            for n, label in enumerate(labels)
        ),
    ).with_columns(is_name=pl.col("kind") == "entity")


def test_a_window_reaches_thirty_tokens_within_its_document_and_counts_a_mention_once():
    found = mentions((1, 0, 69), (2, 0, 70), (0, 1, 100), (0, 1, 102), (3, 1, 132), (4, 1, 133))
    members = table("frame_id concept_id", (0, 0))
    near = context_mentions(members, found, np.array([0, 0]), window=30)
    assert sorted(near["concept_id"]) == [0, 0, 2, 3]
    near = context_mentions(members, found, np.array([0, 1]), window=30)
    assert sorted(near["concept_id"]) == [0, 0, 3]


def test_characteristic_terms_by_hand():
    # All 4 mentions of term 1 are in the context, and none of the 4 others:
    # G² = 2 * (4 ln 2 + 4 ln 2). They lie in one document, so it counts sqrt(1/4) of that.
    found = mentions(*[(1, 0, n) for n in range(4)], *[(2, 1, n) for n in range(4, 8)])
    near = found.filter(concept_id=1).with_columns(frame_id=0)
    [(_, concept, score)] = characteristic_terms(near, found, np.array([0, 1])).rows()
    assert (concept, score) == (1, pytest.approx(math.log(1 + 8 * math.log(2)), abs=1e-3))


@pytest.fixture
def bays():
    """Two bays near `marsh`. Tides are said to affect it there, and storms far away."""
    found = mentions(
        *[(concept, n, 1000 * n + concept) for n in range(4) for concept in (n % 2, 2)],
        (3, 3, 3010),
        (2, 4, 4000),
        *[(4, 4, 4001 + n) for n in range(60)],
    )
    arguments = {
        "concepts": concepts("Alpha Bay", "Beta Bay", "marsh", "tide", "storm"),
        "mentions": found,
        "sentence_document": np.arange(5),
        "relations": table(
            f"{TRIPLE} confidence curated",
            (3, "affects", 2, 0.8, False),
            (4, "affects", 2, 0.9, False),
        ),
        "evidence": table(f"{TRIPLE} sentence_id", (3, "affects", 2, 3), (4, "affects", 2, 4)),
        "clusters": table("cluster_id entity_id", (0, 0), (0, 1)),
        "cluster_terms": table("cluster_id concept_id", (0, 2)),
    }
    return lambda **settings: combine(
        [entity_frames(**arguments, settings=FrameSettings(**settings))]
    )


def test_a_cluster_has_only_the_links_that_its_own_contexts_state(bays):
    tables = bays()
    assert tables["frames"]["kind", "label"].rows() == [("cluster", "Alpha Bay, Beta Bay")]
    assert tables["frame_elements"]["role", "concept_id"].rows() == [
        ("entity", 0),
        ("entity", 1),
        ("term", 2),
        ("term", 3),
    ]
    assert tables["frame_links"].rows() == [(0, 3, "affects", 2)]
    # The sentence that links the marsh is chosen before the earlier ones that only mention it.
    assert tables["frame_evidence"].filter(concept_id=2)["sentence_id"].to_list() == [0, 1, 3]


def test_frequent_entities_get_frames_of_their_own(bays):
    tables = bays(min_entity_frequency=2)
    assert tables["frames"]["key"][1:].to_list() == ["entity-A", "entity-B"]
    assert tables["frame_links"]["frame_id"].to_list() == [0, 2]


def processes(*removed):
    frames = process_frames(
        concepts=concepts("erosion", "dune erosion", "wave", "dune", "retreat", "wind"),
        event_roles=table(
            "process_id role concept_id sentence_id",
            (0, "agent", 2, 0),
            (1, "agent", 2, 1),
            (1, "patient", 3, 1),
        ),
        relations=table(TRIPLE, (1, "type_of", 0), (0, "causes", 4), (5, "does_not_affect", 0)),
        evidence=table(f"{TRIPLE} sentence_id"),
        removed=table(TRIPLE, *removed),
    )
    tables = combine([frames])
    [frame] = tables["frames"].filter(label="erosion")["frame_id"]
    return tables["frame_elements"].filter(frame_id=frame).drop("frame_id").rows()


def test_a_process_pools_its_roles_its_relations_and_those_of_its_kinds():
    assert processes() == [("agent", 2, 2), ("patient", 3, 1), ("process", 0, 1), ("result", 4, 1)]


def test_a_relation_that_the_curator_removed_fills_no_role():
    assert [role for role, _, _ in processes((2, "causes", 0))] == ["patient", "process", "result"]
