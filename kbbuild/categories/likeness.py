"""How alike two terms are in kind, from all the views at once."""

import numpy as np

from kbbuild.categories.views import Views
from kbbuild.parallel import parallel_map
from kbbuild.spaces.measures import Vectors, dot

BLOCK_ROWS = 400


def term_likeness(
    views: Views, kind_vectors: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """Give a kernel over terms: about 1 for a term and itself, near 0 for unrelated ones.

    The head decides most. A term's shape and topic count only as far as the heads are alike, so
    that `sand` draws `gravel` and not `sand transport`. The weights were chosen by average
    precision over development tasks in two domains.
    """
    head = views.profiles.head
    row_heads, spread = np.unique(head[rows], return_inverse=True)

    def of_heads(view: Vectors) -> np.ndarray:
        return cosines(view, row_heads, head[columns])[spread]

    def of_terms(view: Vectors) -> np.ndarray:
        return cosines(view, rows, columns)

    usage, broadly = of_heads(views.head_usage), np.maximum(of_heads(views.head_kinds), 0)
    likeness = (
        0.29 * usage
        + 0.06 * of_heads(views.head_vectors)
        + 0.08 * of_heads(views.head_endings)
        + 0.13 * np.sqrt(usage) * of_terms(views.shapes)
        + 0.25 * broadly * of_terms(views.topics)
        + 0.08 * of_terms(views.contexts)
        + 0.2 * of_terms(kind_vectors)
    )
    if views.encode:
        # An encoder hears the topic more than the kind, so a larger share does harm.
        likeness += (0.05 + 0.1 * broadly) * of_terms(views.encodings)
        return (likeness + 0.04 * of_heads(views.head_encodings)) / 1.2
    return likeness


def head_likeness(views: Views, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Give a kernel over heads, on the same scale."""
    likeness = (
        0.81 * cosines(views.head_usage, rows, columns)
        + 0.12 * cosines(views.head_vectors, rows, columns)
        + 0.04 * cosines(views.head_endings, rows, columns)
        + 0.03 * cosines(views.head_shapes, rows, columns)
    )
    if views.encode:
        return 0.88 * likeness + 0.12 * cosines(views.head_encodings, rows, columns)
    return likeness


def cosines(view: Vectors, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Compare some rows of a view with others."""
    compare = dot(view[columns])
    blocks = np.array_split(rows, 1 + len(rows) // BLOCK_ROWS)
    return np.vstack(parallel_map(lambda block: compare(view[block]), blocks))
