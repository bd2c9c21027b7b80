from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.cluster import hierarchy

from kbbuild.entities.clustering import bootstrap
from kbbuild.entities.clustering.bootstrap import SCALES, fit_scales, multiscale_bootstrap
from kbbuild.entities.clustering.ward import members, squared_distances, ward

COUNTS = np.loadtxt(Path(__file__).parent / "pvclust/counts.csv", delimiter=",")
EDGES = pl.read_csv(Path(__file__).parent / "pvclust/edges.csv")
SHARES = EDGES.select(r"^r\d+$").to_numpy() / 10_000


def tree_of(vectors):
    return ward(squared_distances(vectors)[None]).lowest_first()


def test_ward_by_hand():
    # Points 0, 1, 5. The pair merges at 1, then (2 * 25 + 2 * 16 - 1) / 3 = 27.
    tree = tree_of(np.array([[5.0], [0.0], [1.0]]))
    assert members(tree.children()) == [[1, 2], [0, 1, 2]]
    np.testing.assert_allclose(tree.height, [[1, 27]])


@pytest.mark.parametrize("n", [2, 3, 17, 60])
def test_each_tree_of_a_batch_is_scipys(n):
    batch = np.random.default_rng(n).normal(size=(8, n, 5))
    trees = ward(np.stack([squared_distances(vectors) for vectors in batch]))
    for vectors, prints in zip(batch, trees.fingerprints(), strict=True):
        tree, expected = tree_of(vectors), hierarchy.ward(vectors)
        np.testing.assert_allclose(np.sqrt(tree.height[0]), expected[:, 2])
        leaves = members(expected[:, :2].astype(int))
        assert list(map(sorted, members(tree.children()))) == list(map(sorted, leaves))
        assert set(prints) == set(tree.fingerprints()[0])


@pytest.mark.parametrize("vectors", [np.zeros((6, 3)), np.eye(6), np.eye(3).repeat(2, axis=0)])
def test_ties_still_give_a_whole_tree(vectors):
    assert sorted(members(tree_of(vectors).children())[-1]) == list(range(6))


def test_the_tree_is_pvclusts():
    tree = tree_of(COUNTS)
    found = [" ".join(map(str, sorted(leaves))) for leaves in members(tree.children())]
    assert found == EDGES["members"].to_list()
    np.testing.assert_allclose(np.sqrt(tree.height[0]), EDGES["height"])


def test_pvclusts_counts_give_its_p_values():
    fitted = [fit_scales(shares, np.array(SCALES), 10_000) for shares in SHARES]
    np.testing.assert_allclose(fitted, EDGES["au", "bp"].to_numpy(), atol=1e-9)


def test_resampling_agrees_with_pvclust():
    # A share of 10,000 runs has a standard error of at most .005, on either side.
    prints, sizes = tree_of(COUNTS).fingerprints()[0], list(range(40, 113, 8))
    shares = bootstrap.recurrence(COUNTS, prints, sizes, 10_000)
    np.testing.assert_allclose(shares.T, SHARES, atol=0.025)
    au, bp = multiscale_bootstrap(COUNTS, prints, 10_000)
    np.testing.assert_allclose(au, EDGES["au"], atol=0.03)
    np.testing.assert_allclose(bp, EDGES["bp"], atol=0.015)


def test_the_number_of_cores_changes_nothing(monkeypatch):
    monkeypatch.setattr(bootstrap, "BATCH_CELLS", 50_000)
    prints, results = tree_of(COUNTS).fingerprints()[0], []
    for n in (1, 3):
        monkeypatch.setattr("kbbuild.parallel.n_cores", lambda n=n: n)
        results.append(multiscale_bootstrap(COUNTS, prints, 200))
    np.testing.assert_array_equal(*results)
