import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import adjusted_rand_score
from sklearn.svm import LinearSVC

from kbbuild.senses import clustering
from kbbuild.senses.evidence import Sample, find_senses
from kbbuild.senses.linear import linear_scores
from kbbuild.senses.use_space import discriminant_axes
from kbbuild.senses.wording import qualifiers

SEEDS = pytest.mark.parametrize("seed", range(3))


def blobs(seed, sizes, noise=0.1, dimension=20):
    group = np.repeat(np.arange(len(sizes)), sizes)
    scatter = np.random.default_rng(seed).normal(0, noise, (len(group), dimension))
    return (np.eye(dimension)[group] + scatter).astype(np.float32), group


@SEEDS
def test_kmeans_goes_by_angle_alone_for_dense_and_sparse_rows(seed):
    vectors, group = blobs(seed, [30, 20, 10])
    vectors *= np.random.default_rng(seed).uniform(0.1, 50, (60, 1)).astype(np.float32)
    for form in (np.asarray, sparse.csr_array):
        found = clustering.cosine_kmeans(form(vectors), 3, restarts=10)
        assert clustering.by_size(found).tolist() == group.tolist()


def test_repeated_bisection_halves_the_largest_group():
    vectors, group = blobs(0, [20, 20], noise=0.01)
    found = clustering.repeated_bisection(vectors, 3)
    assert len(set(found)) == 3 and not set(found[group == 0]) & set(found[group == 1])


@SEEDS
def test_average_linkage_of_single_rows_is_scipys(seed):
    vectors = np.random.default_rng(seed).normal(size=(25, 3)).astype(np.float32)
    expected = fcluster(linkage(pdist(vectors, "sqeuclidean"), "average"), 4, "maxclust")
    assert adjusted_rand_score(expected, clustering.average_linkage(np.arange(25), vectors, 4)) == 1


@SEEDS
def test_consensus_keeps_a_dominant_sense_whole_across_its_wordings(seed):
    wordings, wording = blobs(seed, [90, 90, 20])
    meanings, sense = blobs(seed + 9, [180, 20], noise=0.3)
    assert len(set(wording[sense == 0])) == 2
    assert adjusted_rand_score(sense, clustering.consensus(wordings, [meanings], 2)) > 0.95


@SEEDS
def test_the_classifier_nearly_agrees_with_a_support_vector_machine(seed):
    vectors, sense = blobs(seed, [200, 100, 100], noise=0.4)
    known = np.arange(400) % 2 == 0
    views = [vectors[:, :2], sparse.csr_array(vectors[:, 2:])]
    found = linear_scores(views, np.where(known, sense, -1)).argmax(axis=1)
    expected = LinearSVC().fit(vectors[known], sense[known]).predict(vectors)
    assert (found == expected).mean() > 0.95


def test_the_first_axis_is_fishers_and_not_the_one_of_most_variance():
    generator, word = np.random.default_rng(0), np.repeat(np.arange(80), 50)
    features = generator.normal(size=(4000, 3)) * [2, 1, 1]
    features[:, 1] += generator.normal(size=80)[word]
    axis = discriminant_axes((features - features.mean(axis=0)).astype(np.float32), word, 1)[:, 0]
    expected = LinearDiscriminantAnalysis().fit(features, word).scalings_[:, 0]
    assert abs(axis @ expected) / np.linalg.norm(axis) / np.linalg.norm(expected) > 0.999


@SEEDS
@pytest.mark.parametrize("sizes", [[120], [80, 40], [60, 50, 40], [100, 4]])
def test_the_number_of_senses_follows_the_evidence(seed, sizes):
    (local, group), (topical, _) = blobs(seed, sizes, 0.2, 40), blobs(seed + 9, sizes, 0.2, 40)
    n = len(group)
    sample = Sample(local, topical, local * 0, np.arange(n), np.full((n, 2), -1))
    sense, _ = find_senses(sample, "corpus", 0.9, 0.9)
    expected = group if min(sizes) > 4 else group * 0
    assert adjusted_rand_score(expected, sense) > 0.9


def test_a_released_qualifier_stays_with_the_sense_that_shares_its_words():
    words = [["stream", "mud", "flood"], ["loan", "debt"], ["loan", "blood"], []]
    released = {"river": ["mud", "flood", "reed"], "data": ["debt", "file"]}
    assert qualifiers(words, released) == ["river", "loan", "blood", "4"]
