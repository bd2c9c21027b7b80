"""Label the lines of a concordance of one word."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbbuild.corpus.annotation import annotate_tokens
from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.languages import built_in
from kbbuild.corpus.model import load_model
from kbbuild.corpus.tokens import Gap, tokenise
from kbbuild.senses.clustering import by_size
from kbbuild.senses.evidence import find_senses
from kbbuild.senses.labeller import Labeller, space_of_words
from kbbuild.senses.sampling import MOST_USES, general_sample
from kbbuild.senses.settings import SenseSettings
from kbbuild.senses.surroundings import LookUp, Surroundings
from kbbuild.spaces.contexts import Spans

if TYPE_CHECKING:
    from kbbuild.encoder import Encoder

# No method looks further from the target, and a line may hold a whole document.
MOST_CHARS = 500
_FIRST_CUT, _FURTHER_CUT = 0.35, 0.5  # confidences


def concordance_corpus(lines: pl.DataFrame, language: str = "en") -> tuple[Corpus, Spans]:
    """Make each line (left, target, right) one sentence and document. No target may be blank."""
    built_in(language)
    cells = pl.concat_list(
        pl.col("left").str.tail(MOST_CHARS),
        pl.col("target").str.head(MOST_CHARS),
        pl.col("right").str.head(MOST_CHARS),
    )
    tokens = tokenise(lines.select(cells).to_series().explode(), language)
    line = tokens.text // 3
    starts = np.diff(line, prepend=-1) > 0
    gap = np.where(starts, Gap.PARAGRAPH, np.minimum(tokens.gap, Gap.SPACE)).astype(np.uint8)
    corpus = annotate_tokens(
        replace(tokens, gap=gap, text=line), starts, language, load_model(language)
    )
    targets = 3 * np.arange(len(lines)) + 1
    start, end = np.searchsorted(tokens.text, [targets, targets + 1])
    return corpus, Spans(np.zeros(len(lines), dtype=np.int32), start, end)


def fill_senses(
    lines: pl.DataFrame,
    look_up: LookUp,
    settings: SenseSettings,
    *,
    language: str = "en",
    n_senses: int | None = None,
    encoder: "Encoder | None" = None,
) -> pl.Series:
    """Give each line's sense: its own, or else one learnt from the lines that have one.

    If none has, senses are induced, `n_senses` of them or as many as the evidence shows, and
    named 1, 2, ... from the commonest.
    """
    given = lines["sense"]
    if (given != "").all():
        return given
    corpus, spans = concordance_corpus(lines, language)
    surroundings = Surroundings(corpus, look_up)
    space = partial(space_of_words, surroundings, without=corpus.lemma[spans.end - 1])
    labeller = Labeller(surroundings, spans, space, settings, encoder)
    names = given.filter(given != "").unique().sort()
    if len(names):
        sense = given.replace_strict(names, np.arange(len(names)), default=-1).to_numpy()
        return names.gather(labeller.classify(sense))
    if n_senses is None:
        sense = senses_shown(surroundings, spans)
        n_senses = int(sense.max()) + 1
        if n_senses > 1 and settings.clusterer == "consensus":
            return _numbered(by_size(labeller.classify(sense)))
    return _numbered(labeller.cluster(n_senses))


def senses_shown(surroundings: Surroundings, spans: Spans) -> np.ndarray:
    """Give a sample of the lines as many senses as the evidence supports, and the others -1."""
    each = np.arange(len(spans.row))
    rows = np.sort(np.random.default_rng(0).permutation(each)[:MOST_USES])
    sample = general_sample(surroundings, spans.where(rows))
    sense = np.full(len(each), -1)
    sense[rows] = find_senses(sample, "general", _FIRST_CUT, _FURTHER_CUT)[0]
    return sense


def _numbered(sense: np.ndarray) -> pl.Series:
    return pl.Series("sense", sense + 1).cast(pl.String)
