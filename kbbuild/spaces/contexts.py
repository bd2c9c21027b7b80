"""Count what stands around spans of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.counting import count_keys

Direction = Literal["left", "right", "around"]

# Window cells counted at once. It bounds memory, whatever the window's size.
BATCH_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Spans:
    """Half-open token spans, each counted towards one row. They may overlap, in any order."""

    row: np.ndarray
    start: np.ndarray
    end: np.ndarray

    def where(self, chosen: np.ndarray) -> "Spans":
        """Keep the spans that a mask or a list of positions picks."""
        return Spans(self.row[chosen], self.start[chosen], self.end[chosen])


@dataclass(frozen=True, eq=False)
class Units:
    """The text as a window sees it: single words and joined terms, in reading order."""

    column: np.ndarray  # each unit's context column; -1 takes room in a window but is not counted
    n_columns: int
    token_segment: np.ndarray  # each token's sentence or document
    segment_start: np.ndarray  # each segment's first unit, then the number of units
    n_ended: np.ndarray  # for each token position, the units that lie wholly before it
    n_started: np.ndarray  # for each token position, the units that start before it


def context_units(
    corpus: Corpus,
    *,
    tags: Sequence[Tag] | None = None,
    keep_gaps: bool = False,
    within: Literal["sentence", "document"] = "sentence",
    joined: Spans | None = None,
    n_joined: int = 0,
    words: np.ndarray | None = None,
) -> Units:
    """Choose what counts as context.

    Args:
        tags: Keep only words with these tags; None keeps all, and () keeps only joined terms.
        keep_gaps: Let the words that were not kept still take room in a window.
        within: The boundary that no window crosses.
        joined: Spans that do not overlap, each read as one unit whatever its tags. The unit's
            column is the span's row.
        n_joined: The number of columns set aside for them. A word's column is this plus its lemma.
        words: A number for each token to use instead of its lemma, such as its form or tag.
    """
    n_words = len(corpus.lemmas) if words is None else int(words.max(initial=0)) + 1
    column = (corpus.lemma if words is None else words).astype(np.int32) + np.int32(n_joined)
    if tags is not None:
        column[~corpus.has_tag(*tags)] = -1
    starts_unit = np.ones(len(corpus), dtype=bool) if keep_gaps else column >= 0
    ends_unit = starts_unit.copy()
    if joined is not None:
        depth = np.zeros(len(corpus) + 1, dtype=np.int8)
        depth[joined.start] += 1
        depth[joined.end] -= 1
        outside = np.cumsum(depth[:-1], dtype=np.int8) == 0
        starts_unit &= outside
        ends_unit &= outside
        starts_unit[joined.start] = True
        ends_unit[joined.end.astype(np.int64) - 1] = True
        column[joined.start] = joined.row
    segment = corpus.sentence if within == "sentence" else corpus.document
    segments = np.arange(int(segment.max(initial=0)) + 2, dtype=segment.dtype)
    n_started = _running_count(starts_unit)
    return Units(
        column=column[starts_unit],
        n_columns=n_joined + n_words,
        token_segment=segment,
        segment_start=n_started[np.searchsorted(segment, segments)],
        n_ended=n_started if joined is None else _running_count(ends_unit),
        n_started=n_started,
    )


def window_offsets(direction: Direction, size: int) -> list[int]:
    """List a window's positions in reading order: -1 is just before a span, 1 just after."""
    left = range(-size, 0) if direction != "right" else ()
    right = range(1, size + 1) if direction != "left" else ()
    return [*left, *right]


def window_columns(
    units: Units, start: np.ndarray, end: np.ndarray, offsets: Sequence[int]
) -> np.ndarray:
    """Give the column of the unit at each offset from each span, or -1 where there is none.

    A joined term that overlaps the span is no part of its context.
    """
    columns = np.full((len(start), len(offsets)), -1, dtype=np.int32)
    if len(units.column) == 0:
        return columns
    segment = units.token_segment[start]
    lowest, highest = units.segment_start[segment], units.segment_start[segment + 1]
    before, after = units.n_ended[start], units.n_started[end]
    for slot, offset in enumerate(offsets):
        unit = before + offset if offset < 0 else after + (offset - 1)
        inside = unit >= lowest if offset < 0 else unit < highest
        columns[:, slot] = np.where(inside, units.column.take(unit, mode="clip"), -1)
    return columns


def count_contexts(
    units: Units,
    spans: Spans,
    n_rows: int,
    *,
    direction: Direction = "around",
    size: int = 2,
    ordered: bool = False,
) -> sparse.csr_array:
    """Count the units within `size` of each row's spans, in time linear in the windows' cells.

    Without order, the result has `units.n_columns` columns. With it, it has that many for each
    of `window_offsets` in turn, so that a word counts separately at each position.

    Source:
        QasemiZadeh (2015), section 5.3.2.
    """
    offsets = window_offsets(direction, size)
    n_columns = units.n_columns * (len(offsets) if ordered else 1)
    slot_start = np.arange(len(offsets), dtype=np.int64) * (units.n_columns if ordered else 0)
    step = max(1, BATCH_CELLS // len(offsets))

    def cells(batch: slice) -> np.ndarray:
        columns = window_columns(units, spans.start[batch], spans.end[batch], offsets)
        row_start = spans.row[batch].astype(np.int64)[:, None] * n_columns
        return (row_start + slot_start + columns)[columns >= 0]

    cell, count = count_keys(cells(slice(at, at + step)) for at in range(0, len(spans.row), step))
    row_start = np.arange(n_rows + 1, dtype=np.int64) * n_columns
    starts = np.searchsorted(cell, row_start)
    column = cell - np.repeat(row_start[:-1], np.diff(starts))
    return sparse.csr_array(
        (count.astype(np.float32), column.astype(np.int32), starts.astype(np.int32)),
        shape=(n_rows, n_columns),
    )


def standing_free(spans: Spans, outermost: np.ndarray) -> Spans:
    """Keep the spans outside longer terms; all of a row's, if it has none such.

    Inside `sea level rise`, `sea level` has the longer term's contexts and not its own.
    """
    n_free = np.bincount(spans.row, outermost)
    return spans.where(outermost | (n_free[spans.row] == 0))


def thinned(spans: Spans, limit: int) -> Spans:
    """Keep about `limit` spans of each row that has more, spread evenly through the corpus."""
    frequency = np.bincount(spans.row).astype(np.float32)[spans.row]
    # Multiplying by the golden ratio of 2**32 scatters positions evenly, with no generator.
    draw = spans.start.astype(np.uint32) * np.uint32(0x9E3779B9)
    return spans.where((frequency <= limit) | (draw * frequency < limit * 2.0**32))


def _running_count(flags: np.ndarray) -> np.ndarray:
    counts = np.zeros(len(flags) + 1, dtype=np.int32)
    np.cumsum(flags, dtype=np.int32, out=counts[1:])
    return counts
