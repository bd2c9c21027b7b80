"""The three measures of compositionality of Maldonado (2015), section 8.3.

Departures:
    A term's tokens are its mentions, with no words between its parts. A term of more than two
    words takes its head as the node, and the sum of the others as the collocate.
"""

import numpy as np
from scipy import sparse

from kbbuild.senses.clustering import repeated_bisection, sums_by
from kbbuild.senses.compounds import Compounds
from kbbuild.senses.surroundings import Surroundings
from kbbuild.senses.thesis.token_vectors import WINDOW
from kbbuild.spaces.contexts import Spans, count_contexts, thinned
from kbbuild.spaces.weighting import unit_rows

N_FEATURES = 2000
N_WORD_VECTORS = 20_000
N_CLUSTERS = 4
_MOST_TOKENS = 100  # of a term or a word, to cluster


class WordSpace:
    """Counts of the commonest content words within ten tokens."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        corpus = surroundings.corpus
        at = np.flatnonzero(surroundings.is_content)
        self.tokens = Spans(corpus.lemma[at].astype(np.int32), at, at + 1)
        frequency = np.bincount(self.tokens.row, minlength=len(corpus.lemmas))
        self.commonest = np.argsort(-frequency, kind="stable")
        self.words = self.vectors(self.tokens, len(corpus.lemmas))

    def contexts(self, spans: Spans, n_rows: int) -> sparse.csr_array:
        """Count all content words."""
        counts = count_contexts(self._surroundings.spaced_content, spans, n_rows, size=WINDOW)
        counts.resize((n_rows, len(self.commonest)))
        return counts

    def vectors(self, spans: Spans, n_rows: int) -> sparse.csr_array:
        """Count the features."""
        return self.contexts(spans, n_rows)[:, self.commonest[:N_FEATURES]]


def by_constituents(surroundings: Surroundings, compounds: Compounds) -> np.ndarray:
    """Give c₁, the mean cosine of a term's vector with its collocate's and its node's (8.3.1)."""
    space = WordSpace(surroundings)
    terms = space.vectors(compounds.mentions, len(compounds))
    collocate, node = compounds.modifiers @ space.words, space.words[compounds.head]
    return (_cosines(terms, collocate) + _cosines(terms, node)) / 2


def by_head(surroundings: Surroundings, compounds: Compounds) -> np.ndarray:
    """Give c₂, the cosine between the node's vectors inside the term and elsewhere (8.3.4).

    A node that never occurs elsewhere gives no value.
    """
    space, mentions = WordSpace(surroundings), compounds.mentions
    word, position = surroundings.positions_in(mentions)
    row = mentions.row[word]
    is_node = surroundings.corpus.lemma[position] == compounds.head[row]
    inside = space.vectors(Spans(row, position, position + 1).where(is_node), len(compounds))
    elsewhere = space.words[compounds.head] - inside
    return np.where(elsewhere.sum(axis=1) > 0, _cosines(inside, elsewhere), np.nan)


def by_clusters(surroundings: Surroundings, compounds: Compounds) -> np.ndarray:
    """Give c₃: c₁ within each of four clusters of second-order vectors, weighted by size (8.3.5).

    Departures:
        At most about 100 tokens of the term and of each word are clustered.
    """
    space = WordSpace(surroundings)
    rare = space.commonest[N_WORD_VECTORS:]
    has_vector = np.isin(np.arange(len(space.commonest)), rare, invert=True)
    word_vectors = sparse.diags_array(has_vector.astype(np.float32)) @ space.words
    term_tokens, term_row = _tokens(space, compounds.mentions, len(compounds))
    word_tokens, word_row = _tokens(space, space.tokens, len(space.commonest))
    scores = np.zeros(len(compounds))
    for term, head in enumerate(compounds.head):
        parts = [
            term_tokens[term_row[[term]].indices],
            word_tokens[word_row[compounds.modifiers[[term]].indices].indices],
            word_tokens[word_row[[head]].indices],
        ]
        contexts = sparse.vstack(parts, format="csr")
        part = np.repeat(np.arange(3), [each.shape[0] for each in parts])
        cluster = repeated_bisection((contexts @ word_vectors).toarray(), N_CLUSTERS)
        features = contexts[:, space.commonest[:N_FEATURES]]
        vectors = unit_rows(sums_by(cluster * 3 + part, features, 3 * N_CLUSTERS))
        cosines = (vectors[0::3] * (vectors[1::3] + vectors[2::3])).sum(axis=1) / 2
        scores[term] = cosines @ np.bincount(cluster, minlength=N_CLUSTERS) / len(cluster)
    return scores


def _tokens(
    space: WordSpace, spans: Spans, n_rows: int
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Give the contexts of a sample of the spans, and which of them each row has."""
    spans = thinned(spans, _MOST_TOKENS)
    each = np.arange(len(spans.row))
    owners = sparse.csr_array((np.ones(len(each)), (spans.row, each)), shape=(n_rows, len(each)))
    return space.contexts(Spans(each, spans.start, spans.end), len(each)), owners


def _cosines(one: sparse.csr_array, other: sparse.csr_array) -> np.ndarray:
    return (unit_rows(one) * unit_rows(other)).sum(axis=1)
