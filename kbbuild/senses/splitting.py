"""Divide the mentions of terms among their senses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbbuild.senses.evidence import bisect, find_senses
from kbbuild.senses.labeller import Labeller, space_of_words
from kbbuild.senses.sampling import Sampler, spans_of
from kbbuild.senses.settings import SenseSettings
from kbbuild.senses.surroundings import Surroundings
from kbbuild.senses.use_space import UseSpace
from kbbuild.senses.wording import Wording, qualifiers
from kbbuild.spaces.contexts import Spans

if TYPE_CHECKING:
    from kbbuild.encoder import Encoder

_CLEAR = 0.75  # the share of a word's uses that must lie on one side, for it to name that side


@dataclass(frozen=True, eq=False)
class Split:
    """A term's senses, in no particular order."""

    term_id: int
    start: np.ndarray  # of each mention
    sense: np.ndarray
    qualifiers: list[str]
    context_words: list[list[str]]


@dataclass(frozen=True, eq=False)
class Finding:
    """A sample of a term's mentions, cut in two or more."""

    term_id: int
    spans: Spans
    sense: np.ndarray
    confidence: float

    @property
    def smallest(self) -> int:
        """How many of the sample's uses the rarest sense has."""
        return int(np.bincount(self.sense).min())


class Splitter:
    """`nouns` are the terms that may be split unasked, and that the space is learnt from."""

    def __init__(
        self,
        surroundings: Surroundings,
        mentions: pl.DataFrame,
        nouns: pl.DataFrame,
        settings: SenseSettings,
        encoder: "Encoder | None" = None,
    ) -> None:
        self._surroundings, self._mentions = surroundings, mentions
        self._settings, self._encoder = settings, encoder
        self._wording = Wording(surroundings)
        # An acronym may stand for something else, which makes no second sense of the phrase.
        phrases = nouns.filter(pl.col("label").str.contains(" "))["term_id"]
        of_nouns = mentions.filter(
            pl.col("term_id").is_in(nouns["term_id"].implode()),
            (pl.col("end") - pl.col("start") > 1) | ~pl.col("term_id").is_in(phrases.implode()),
        )
        self._sampler = Sampler(surroundings, of_nouns)

    def findings(self, also: Sequence[int] = ()) -> Iterator[Finding]:
        """Judge the terms that may have several senses, and give those worth suggesting."""
        sampler, settings = self._sampler, self._settings
        judged = pl.concat([sampler.shortlist(), pl.Series(also, dtype=pl.UInt32)])
        first = min(settings.suggest_confidence, settings.split_confidence)
        for term_id, spans, sample in sampler.samples(judged):
            sense, confidence = find_senses(sample, sampler.basis, first, settings.split_confidence)
            if sense.any():
                yield Finding(term_id, spans, sense, confidence)

    def suggestion(self, finding: Finding) -> tuple[str, str]:
        """Give the value of the decision that would split the term, and the reason for it."""
        spans, sense = finding.spans, finding.sense
        words = self._wording.context_words(spans, sense, sense.max() + 1)
        names = qualifiers(words, {})
        reasons = [
            f"{name} ({(sense == at).mean():.0%}; {', '.join(words[at][1:5])}): "
            f"“{self._wording.example(spans.where(sense == at), words[at])}”"
            for at, name in enumerate(names)
        ]
        return " | ".join(names), " / ".join(reasons)

    def as_found(self, finding: Finding, released: Mapping[str, Sequence[str]]) -> Split:
        """Split a term as its sample is cut. `released` gives earlier qualifiers' context words."""
        spans = self._spans(finding.term_id)
        sense = self._labeller(spans).classify(_spread(finding.spans, finding.sense, spans))
        words = self._wording.context_words(spans, sense, sense.max() + 1)
        return Split(finding.term_id, spans.start, sense, qualifiers(words, released), words)

    def by_examples(self, term_id: int, examples: pl.DataFrame) -> Split:
        """Split a term by examples (sense, start, end) that follow the corpus's own text."""
        own, corpus = self._spans(term_id), self._surroundings.corpus
        names = examples["sense"].unique().sort()
        given = examples["sense"].replace_strict(names, np.arange(len(names))).to_numpy()
        start, end = (np.append(getattr(own, n), examples[n]) for n in ("start", "end"))
        spans = Spans(np.zeros(len(start), dtype=np.int32), start, end)
        # A mention in a sentence that was given as an example has that example's sense.
        texts = corpus.sentence_text.gather(corpus.sentence[start])
        texts = texts.str.replace_all(r"\W", "").str.to_lowercase()
        quoted = dict(zip(texts[len(own.row) :], given.tolist(), strict=True))
        sense = np.array([*(quoted.get(text, -1) for text in texts[: len(own.row)]), *given])
        sense = self._labeller(spans).classify(sense)
        words = self._wording.context_words(spans, sense, len(names))
        return Split(term_id, own.start, sense[: len(own.row)], names.to_list(), words)

    def by_cues(self, term_id: int, cues: list[str]) -> Split | str:
        """Split a term by one context word for each sense, or give a word that marks no mention."""
        spans, corpus = self._spans(term_id), self._surroundings.corpus
        texts = corpus.sentence_text.gather(corpus.sentence[spans.start]).to_list()
        patterns = [re.compile(rf"(?<!\w){re.escape(cue)}", re.IGNORECASE) for cue in cues]
        has = np.array([[bool(p.search(text)) for p in patterns] for text in texts])
        sense = np.where(has.sum(axis=1) == 1, has.argmax(axis=1), -1)
        if unseen := [cue for at, cue in enumerate(cues) if at not in sense]:
            return unseen[0]
        if len(cues) == 2:
            sense = self._as_suggested(term_id, spans, sense)
        sense = self._labeller(spans).classify(sense)
        words = self._wording.context_words(spans, sense, len(cues))
        return Split(term_id, spans.start, sense, cues, words)

    def _as_suggested(self, term_id: int, spans: Spans, cued: np.ndarray) -> np.ndarray:
        """Where two cues name the two sides of the term's best cut, take all of that cut."""
        for _, sampled, sample in self._sampler.samples(pl.Series([term_id], dtype=pl.UInt32)):
            side = _spread(sampled, bisect(sample.vectors).astype(np.int64), spans)
            for named in (side, np.where(side < 0, -1, 1 - side)):
                agreeing = [named[(cued == at) & (side >= 0)] == at for at in range(2)]
                if all(len(each) and each.mean() >= _CLEAR for each in agreeing):
                    return np.where(side >= 0, named, cued)
        return cued

    def _spans(self, term_id: int) -> Spans:
        return spans_of(self._mentions.filter(term_id=term_id).sort("start"))

    def _labeller(self, spans: Spans) -> Labeller:
        around = self._surroundings
        return Labeller(around, spans, lambda: self._space, self._settings, self._encoder)

    @cached_property
    def _space(self) -> UseSpace:
        return self._sampler.space or space_of_words(self._surroundings)


def _spread(sampled: Spans, sense: np.ndarray, spans: Spans) -> np.ndarray:
    """Give ascending spans the senses of those that were sampled, and the others -1."""
    spread = np.full(len(spans.row), -1)
    spread[np.searchsorted(spans.start, sampled.start)] = sense
    return spread
