"""Tag all sentences at once with a greedy averaged perceptron (Collins 2002)."""

import numpy as np

from kbbuild.corpus.features import NO_TAG, VERBAL, Features, history_rows
from kbbuild.corpus.model import N_TAGS


def decode(features: Features, starts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Give each token the best tag, given the words around it and the tags before it."""
    of_words = []
    for offset, word in features.word_at.items():
        rows = np.stack(list(features.word_rows(offset)))
        of_words.append((weights.take(rows, axis=0).sum(axis=0, dtype=np.int16), word))
    scores = np.zeros((len(starts), N_TAGS), dtype=np.int16)
    for block in features.blocks():
        for table, word in of_words:
            scores[block] += table.take(word[block], axis=0)
        for rows in features.context_rows(block):
            scores[block] += weights.take(rows, axis=0)
    states = features.history_states()

    # With the longest first, the sentences that are still running are always a prefix.
    first = np.flatnonzero(starts)
    sizes = np.diff(first, append=len(starts))
    first = first[np.argsort(-sizes, kind="stable")]
    n_running = len(first) - np.cumsum(np.bincount(sizes))[:-1]

    tags = np.empty(len(starts), dtype=np.uint8)
    last = before_last = np.full(len(first), NO_TAG, dtype=np.uint32)
    after_verb = np.zeros(len(first), dtype=bool)
    for step, count in enumerate(n_running):
        token = first[:count] + step
        last, before_last, after_verb = last[:count], before_last[:count], after_verb[:count]
        rows = history_rows(states.take(token, axis=1), last, before_last, after_verb)
        total = scores.take(token, axis=0) + weights.take(rows, axis=0).sum(axis=0, dtype=np.int16)
        before_last, last = last, total.argmax(axis=1).astype(np.uint32)
        after_verb |= VERBAL[last]
        tags[token] = last
    return tags
