"""What the learning rankers see of a candidate and its occurrences."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.scaling import standardised

EDGE = len(Tag)  # stands for a tag beyond the end of the sentence
_WITHIN_PHRASES = (Tag.NOUN, Tag.PROPN, Tag.ADJ)


def measure_matrix(evidence: Evidence, default: Sequence[str]) -> np.ndarray:
    """Give a standardised column for each measure that the user chose, or else each default."""
    names = sorted(evidence.settings.weights) or default
    return np.column_stack([standardised(evidence.measure(name)) for name in names])


def spans(evidence: Evidence) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give each occurrence's term_id, start and end, as signed numbers."""
    term_id, start, end = (
        evidence.occurrences[name].to_numpy().astype(np.int64)
        for name in ("term_id", "start", "end")
    )
    return term_id, start, end


def nearby(
    corpus: Corpus, column: np.ndarray, position: np.ndarray, offset: int, beyond: int
) -> np.ndarray:
    """Give a token column's value at an offset from each position, within the same sentence."""
    at = position + offset
    inside = (at >= 0) & (at < len(corpus))
    inside &= corpus.sentence.take(at, mode="clip") == corpus.sentence[position]
    return np.where(inside, column.take(at, mode="clip").astype(np.int64), beyond)


def delimited(corpus: Corpus, position: np.ndarray, offset: int) -> np.ndarray:
    """Say whether the neighbouring token is a delimiter: anything but a noun or an adjective."""
    return ~np.isin(nearby(corpus, corpus.tag, position, offset, EDGE), _WITHIN_PHRASES)


def shares(row: np.ndarray, value: np.ndarray, n_rows: int) -> sparse.csr_array:
    """Give the share of each row's entries that has each value."""
    weight = 1 / np.bincount(row)[row]
    cells = (row.astype(np.int32), value.astype(np.int32))
    return sparse.csr_array((weight, cells), shape=(n_rows, int(value.max()) + 1))


def shape_matrix(evidence: Evidence) -> np.ndarray:
    """Describe each candidate's length, capitals, edge tags and freedom from longer phrases."""
    corpus, (term_id, start, end) = evidence.corpus, spans(evidence)
    left, right = delimited(corpus, start, -1), delimited(corpus, end - 1, 1)
    label = evidence.candidates["label"]
    return np.column_stack(
        [
            *(np.minimum(evidence.n_words, 4) == length for length in (1, 2, 3, 4)),
            *(label.str.contains(pattern) for pattern in (r"^\p{Lu}", r".\p{Lu}", r"\d", "-")),
            *(
                shares(term_id, values, len(evidence)).toarray()
                for values in (corpus.tag[start], corpus.tag[end - 1], 2 * left + right)
            ),
        ]
    )
