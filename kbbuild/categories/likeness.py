"""How alike two terms are in kind, from all the views at once."""

from dataclasses import dataclass

import numpy as np

from kbbuild.categories.views import Views
from kbbuild.spaces.measures import Vectors, dense
from kbbuild.spaces.weighting import unit_rows

# The first components of the heads' vectors tell things from processes, places and substances.
BROAD_DIMENSIONS = 16
W = dict(hu=1.5, hus=1.5, vt=3, e=1.5, cx=1.5, ch=0.5, v=0, t=0, s=0, w=0)


@dataclass(frozen=True, eq=False)
class Likeness:
    """A kernel over terms: 1 for a term and itself, near 0 for unrelated ones.

    The head decides most. What a term is about counts only as far as the heads are alike, so
    that `sand` draws `gravel` and not `sand transport`.
    """

    views: Views

    def __call__(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        views, head = self.views, self.views.profiles.head
        row_heads, spread = np.unique(head[rows], return_inverse=True)

        def of_heads(view: Vectors) -> np.ndarray:
            return _cosines(view, row_heads, head[columns])[spread]

        def of_terms(view: Vectors) -> np.ndarray:
            return _cosines(view, rows, columns)

        usage = of_heads(views.head_usage)
        broad = of_heads(unit_rows(views.head_vectors[:, :BROAD_DIMENSIONS]))
        return (
            W["hu"] * usage
            + W["hus"] * np.sqrt(usage) * of_terms(views.shapes)
            + W["vt"] * broad * of_terms(views.topics)
            + W["e"] * of_heads(views.head_endings)
            + W["cx"] * of_terms(views.contexts)
        ) / 9


def _cosines(view: Vectors, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.maximum(dense(view[rows] @ view[columns].T), 0)
