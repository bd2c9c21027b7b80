"""The toy example of Maldonado (2015), section 4.2.4, against the values printed there."""

from typing import get_args

import numpy as np
import pytest
from scipy import sparse

from kbbuild.senses.settings import Representation, SenseSettings
from kbbuild.senses.thesis.geometry import angular_spread, parallelism
from kbbuild.senses.thesis.token_vectors import TokenMap, Tokens
from kbbuild.spaces.measures import dense
from kbbuild.spaces.weighting import unit_rows

WORDS = "human interface computer user system response time eps survey trees graph minors".split()
TITLES = [
    "human interface computer",
    "computer user system response time survey",
    "interface user system eps",
    "human system system eps",
    "user response time",
    "trees",
    "trees graph",
    "trees graph minors",
    "survey graph minors",
]
NEW = "user survey interface graph minors system"


def tokens(titles):
    """Each title as the context of `survey`."""
    segments = np.array([[t.split().count(word) for word in WORDS] for t in titles], np.float32)
    contexts = segments * (np.array(WORDS) != "survey")
    return Tokens(sparse.csr_array(contexts), sparse.csr_array(segments))


def vectors(name, titles=(TITLES[1], TITLES[8], NEW), dimension=2):
    settings = SenseSettings(representation=name, dimension=dimension)
    return dense(TokenMap(tokens(TITLES), settings)(tokens(titles)))


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        # The thesis prints 0.90, but its own vectors give 159 / √(245 · 132) = 0.88.
        ("I-W-UR", [0.14, 0.88, 0.47]),
        ("D-A-UR", [0.24, 0.50, 0.71]),
        ("D-A-R1", [0.39, 0.90, 0.75]),
        ("I-W-R1", [0.23, 0.98, 0.42]),
        ("I-A-R1", [0.14, 0.92, 0.53]),
        ("D-C-UR", [0.00, 0.40, 0.63]),
    ],
)
def test_experiments_a_to_f(name, printed):
    c2, m4, new = unit_rows(vectors(name))
    np.testing.assert_allclose([c2 @ m4, c2 @ new, m4 @ new], printed, atol=0.005)


def test_second_order_vectors_of_equations_4_2_13_and_4_2_14():
    c2, m4, _ = vectors("I-W-UR")
    assert c2.tolist() == [3, 3, 4, 7, 7, 6, 6, 4, 5, 0, 0, 0]
    assert m4.tolist() == [0, 0, 0, 0, 0, 0, 0, 0, 2, 3, 2, 2]


@pytest.mark.parametrize("name", get_args(Representation))
def test_every_representation_follows_its_equation_in_table_4_2_1(name):
    kind, source, projection = name.split("-")
    a, c = (dense(matrix).T for matrix in (tokens(TITLES).segments, tokens(TITLES).contexts))
    matrix = {"A": a, "C": c, "W": a @ a.T - np.diag(a.sum(axis=1))}[source]
    u, s, _ = np.linalg.svd(matrix)
    u, s = u[:, :2], np.diag(s[:2])
    maps = {
        "D-UR": np.eye(len(WORDS)), "D-R1": u.T, "D-R2": np.linalg.inv(s) @ u.T,
        "I-UR": matrix.T, "I-R1": s @ u.T, "I-R2": u.T,
    }  # fmt: skip
    expected = (maps[f"{kind}-{projection}"] @ (a if name.startswith("D-A") else c)).T
    found = vectors(name, TITLES)
    # Inner products do not depend on the signs of the singular vectors.
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, rtol=1e-3, atol=1e-3)


def test_r2_leaves_out_dimensions_beyond_the_rank():
    found = vectors("D-A-R2", TITLES, dimension=50)
    np.testing.assert_allclose(found @ found.T, np.eye(9), atol=1e-3)


def test_parallelism_and_spread_are_mean_cosines():
    senses = np.array([[1.0, 0], [0, 2], [3, 3]])
    # Each with (1, 0): 1, 0 and 1/√2. With one another: 0, 1/√2 and 1/√2.
    assert parallelism(senses, np.array([[5.0, 0]] * 3)) == pytest.approx((1 + 0.5**0.5) / 3)
    assert angular_spread(senses) == pytest.approx(2**0.5 / 3)
