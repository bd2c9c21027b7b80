"""Find terms that are listed together, as in "sand, silt and clay"."""

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.hierarchy.phrases import HEAD_FIRST_LANGUAGES
from kbbuild.spaces.contexts import Spans

# How many places apart in a list two members may stand and still be paired.
REACH = 3


def coordinated(corpus: Corpus, mentions: Spans, n_rows: int) -> sparse.csr_array:
    """Count, symmetrically, how often two rows are members of one list.

    The mentions are in reading order and do not overlap. Members are separated by a comma, a
    conjunction or both, with an optional determiner. A list needs a conjunction, since commas
    alone also set off appositions and clauses.
    """
    position, following = mentions.end[:-1].astype(np.int64), mentions.start[1:]
    comma = (corpus.lemmas == ",").to_numpy()[corpus.lemma[position]]
    position += comma
    conjunction = (position < following) & (corpus.tag[position] == Tag.CCONJ)
    position += conjunction
    if corpus.language in HEAD_FIRST_LANGUAGES:
        # French and Spanish repeat the preposition: `de sable et de gravier`.
        position += (position < following) & (corpus.tag[position] == Tag.ADP)
    position += (position < following) & (corpus.tag[position] == Tag.DET)
    linked = (comma | conjunction) & (position == following)
    linked &= corpus.sentence[mentions.start[:-1]] == corpus.sentence[following]

    run = np.concatenate([[0], np.cumsum(~linked)])[: len(mentions.row)]
    in_list = np.isin(run, run[1:][linked & conjunction])
    run, row = run[in_list], mentions.row[in_list]
    pairs = []
    for step in range(1, REACH + 1):
        paired = (run[step:] == run[:-step]) & (row[step:] != row[:-step])
        pairs.append(np.stack([row[:-step][paired], row[step:][paired]]))
    first, second = np.hstack(pairs)
    counts = sparse.csr_array(
        (np.ones(len(first), dtype=np.float32), (first, second)), shape=(n_rows, n_rows)
    )
    return (counts + counts.T).tocsr()


def noun_phrases(corpus: Corpus) -> Spans:
    """Find plain runs of nouns with their adjectives. A span's row is its head's lemma."""
    noun, adjective = corpus.has_tag(Tag.NOUN, Tag.PROPN), corpus.has_tag(Tag.ADJ)
    head_first = corpus.language in HEAD_FIRST_LANGUAGES
    inside = noun | adjective
    continues = inside[1:] & inside[:-1] & (corpus.sentence[1:] == corpus.sentence[:-1])
    start = np.flatnonzero(inside & np.concatenate([[True], ~continues]))
    end = np.flatnonzero(inside & np.concatenate([~continues, [True]])) + 1
    head = start if head_first else end - 1
    return Spans(corpus.lemma[head], start, end).where(noun[head])
