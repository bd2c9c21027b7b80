from collections import Counter

import numpy as np
import polars as pl
import pytest

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.spaces import contexts
from kbbuild.spaces.contexts import Spans, context_units, count_contexts, window_offsets


def make_corpus(lemma, tag, sentence, sentence_document):
    names = pl.Series([f"w{n}" for n in range(8)])
    lemma = np.array(lemma, dtype=np.uint32)
    return Corpus(
        language="en",
        form=lemma,
        lemma=lemma,
        tag=np.array(tag, dtype=np.uint8),
        sentence=np.array(sentence, dtype=np.uint32),
        start_char=np.zeros(len(lemma), dtype=np.uint32),
        forms=names,
        lemmas=names,
        sentence_text=pl.Series([""] * len(sentence_document), dtype=pl.String),
        sentence_document=np.array(sentence_document, dtype=np.uint32),
    )


def spans(*rows):
    return Spans(*np.array(rows, dtype=np.uint32).reshape(-1, 3).T)


def cells(counts):
    return {(int(row), int(column)): int(n) for (row, column), n in counts.todok().items()}


# the(0) tidal(1) inlet(2) moves(3) sand(4) | waves(5) break(6)
TAGS = [Tag.DET, Tag.ADJ, Tag.NOUN, Tag.VERB, Tag.NOUN, Tag.NOUN, Tag.VERB]
TEXT = make_corpus(range(7), TAGS, [0, 0, 0, 0, 0, 1, 1], [0, 0])
SAND = spans((0, 4, 5))


def test_a_window_stops_at_the_sentence_or_the_document():
    assert cells(count_contexts(context_units(TEXT), SAND, 1, size=1)) == {(0, 3): 1}
    across = context_units(TEXT, within="document")
    assert cells(count_contexts(across, SAND, 1, size=1)) == {(0, 3): 1, (0, 5): 1}


def test_filtered_words_close_up_unless_gaps_are_kept():
    closed = context_units(TEXT, tags=[Tag.NOUN])
    assert cells(count_contexts(closed, SAND, 1, size=1)) == {(0, 2): 1}
    gapped = context_units(TEXT, tags=[Tag.NOUN], keep_gaps=True)
    assert cells(count_contexts(gapped, SAND, 1, size=1)) == {}


def test_a_joined_term_is_one_unit_and_no_context_of_its_own_parts():
    units = context_units(TEXT, joined=spans((0, 1, 3)), n_joined=1)
    # Column 0 is "tidal inlet", and each word's column is its number plus 1.
    assert cells(count_contexts(units, SAND, 1, size=3)) == {(0, 4): 1, (0, 0): 1, (0, 1): 1}
    assert cells(count_contexts(units, spans((0, 2, 3)), 1, size=1)) == {(0, 1): 1, (0, 4): 1}


def test_an_empty_corpus_gives_an_empty_matrix():
    assert count_contexts(context_units(make_corpus([], [], [], [])), spans(), 0).shape == (0, 8)


@pytest.mark.parametrize("direction", ["left", "right", "around"])
@pytest.mark.parametrize("ordered", [False, True])
def test_batched_counts_equal_a_plain_loop(direction, ordered, monkeypatch):
    monkeypatch.setattr(contexts, "BATCH_CELLS", 50)
    random = np.random.default_rng(1)
    lemma, sentence = random.integers(8, size=200), np.arange(200) // 10
    start = random.integers(20, size=80) * 10 + random.integers(9, size=80)
    targets = Spans(random.integers(5, size=80), start, start + random.integers(1, 3, size=80))
    expected = Counter()
    for row, first, end in zip(targets.row, targets.start, targets.end, strict=True):
        for slot, offset in enumerate(window_offsets(direction, 3)):
            position = first + offset if offset < 0 else end - 1 + offset
            if position // 10 == first // 10:
                expected[row, lemma[position] + 8 * slot * ordered] += 1
    units = context_units(make_corpus(lemma, [0] * 200, sentence, [0] * 20))
    counts = count_contexts(units, targets, 5, direction=direction, size=3, ordered=ordered)
    assert cells(counts) == expected
