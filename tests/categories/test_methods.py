import numpy as np
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge

from kbbuild.categories.nearest import bootstrap_weights, knn_weights
from kbbuild.categories.regression import NOISE, calibrated, ridge
from kbbuild.spaces.term_space import Space


def on_circle(*degrees):
    angle = np.radians(degrees)
    return Space(np.column_stack([np.cos(angle), np.sin(angle)]), "cosine", 2)


def test_equation_5_1_sums_the_similarities_of_the_members_among_the_nearest():
    # The last row is 60°, 30° and 90° from the seeds; the first and third are members.
    space, members = on_circle(0, 30, 150, 60), np.array([[1], [0], [1]])
    weight, share = knn_weights(space, np.arange(3), members, k=2)
    assert_allclose(weight[3], 0.5, atol=1e-6)
    assert_allclose(share[3], 0.5 / (0.5 + 3**0.5 / 2), atol=1e-6)
    assert knn_weights(space, np.arange(3), members, k=1)[0][3] == 0


def test_bootstrapping_makes_seeds_of_the_five_best_terms():
    # The last row is nearer the negative seed than the positive, but nearest the row at 40°.
    space = on_circle(0, 90, 10, 20, 30, 35, 40, 55)
    seeds, members = np.arange(2), np.array([[1], [0]])
    assert knn_weights(space, seeds, members, k=1)[0][-1] == 0
    weight, _ = bootstrap_weights(space, seeds, members, k=1, rounds=1)
    assert_allclose(weight[-1], np.cos(np.radians(15)), atol=1e-6)


def test_left_out_scores_equal_refitting_with_scikit_learn():
    random = np.random.default_rng(0)
    points, targets = random.normal(size=(8, 5)), random.random((8, 2))
    weight = random.uniform(0.5, 2, 8)
    _, left_out = ridge(points @ points.T, targets, weight)
    for row in range(8):
        rest = np.arange(8) != row
        model = KernelRidge(alpha=NOISE).fit(points[rest], targets[rest], weight[rest])
        assert_allclose(left_out[row], model.predict(points[[row]])[0])


def test_calibration_keeps_the_order_and_asks_more_of_a_narrow_category():
    scores = np.linspace(-0.2, 1.2, 15)[:, None].repeat(2, axis=1)
    probability = calibrated(scores, np.array([0.2, 0.9]))
    assert (np.diff(probability, axis=0) > 0).all()
    assert (probability[:, 0] > probability[:, 1]).all()
    assert probability.min() > 0
    assert probability.max() < 1
