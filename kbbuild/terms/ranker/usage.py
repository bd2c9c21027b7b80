"""How each candidate is used: what stands beside it, in which sentences, and how it is spread."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.terms.ranker.vocabulary import Columns

MOST_OCCURRENCES = 40  # shares change little after this many, and common terms have thousands

_NEIGHBOURS = {
    "determiner": (Tag.DET, Tag.PRON),
    "preposition": (Tag.ADP,),
    "noun": (Tag.NOUN,),
    "name": (Tag.PROPN,),
    "adjective": (Tag.ADJ,),
    "adverb": (Tag.ADV, Tag.PART),
    "verb": (Tag.VERB,),
    "auxiliary": (Tag.AUX,),
    "conjunction": (Tag.CCONJ,),
    "number": (Tag.NUM, Tag.SYM, Tag.X),
    "clause": (Tag.SCONJ, Tag.INTJ),
    "punctuation": (Tag.PUNCT,),
}
_MARKS = {"hyphen": ["-", "‐", "‑", "/"], "comma": [","], "bracket": ["(", "["]}
_KINDS = (*_NEIGHBOURS, *_MARKS, "edge")


class Sample:
    """Evenly spaced occurrences of each candidate, ordered by candidate and position."""

    def __init__(self, occurrences: pl.DataFrame, n_terms: int) -> None:
        term, start = occurrences["term_id"].to_numpy(), occurrences["start"].to_numpy()
        # Sorting packed integers is several times as fast as an argsort. Rows are in text order.
        order = np.sort((term.astype(np.int64) << 32) + np.arange(len(term))) & 0xFFFFFFFF
        self.frequency = np.bincount(term, minlength=n_terms)
        self.size = np.minimum(self.frequency, MOST_OCCURRENCES)
        self.term = np.repeat(np.arange(n_terms), self.size)
        self._first = np.cumsum(self.size) - self.size
        nth = np.arange(len(self.term)) - self._first[self.term]
        nth = nth * self.frequency[self.term] // self.size[self.term]
        row = (np.cumsum(self.frequency) - self.frequency)[self.term] + nth
        self.start = start[order[row]].astype(np.int64)
        self.end = occurrences["end"].to_numpy()[order[row]].astype(np.int64)
        # Tokens to the term's next occurrence; for the last, to the one before.
        other = np.where(nth + 1 < self.frequency[self.term], row + 1, row - (nth > 0))
        self.gap = np.abs(start[order[other]] - self.start)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.term, values, len(self.size)) / np.maximum(self.size, 1)

    def variety(self, values: np.ndarray) -> np.ndarray:
        """Give the log of the share of occurrences that bring a new value."""
        packed = np.sort((self.term << 32) + values)
        return np.log(np.maximum(self.mean(np.diff(packed, prepend=-1) > 0), 1e-3))


def neighbour_features(sample: Sample, corpus: Corpus) -> Columns:
    """Give the share of occurrences with each kind of token on each side, and their variety."""
    of_tag = np.zeros(len(Tag), dtype=np.int64)
    for number, tags in enumerate(_NEIGHBOURS.values()):
        of_tag[list(tags)] = number
    of_form = np.zeros(len(corpus.forms), dtype=np.int64)
    for name, marks in _MARKS.items():
        of_form[corpus.forms.is_in(marks).to_numpy()] = _KINDS.index(name)
    sentence, size = corpus.sentence[sample.start], np.maximum(sample.size, 1)[:, None]
    sides = {
        "left": (sample.start - 1, sample.start == corpus.sentence_start[sentence]),
        "right": (sample.end, sample.end == corpus.sentence_start[sentence + 1]),
    }
    features: Columns = {}
    for side, (position, at_edge) in sides.items():
        position = np.where(at_edge, 0, position)
        kind = np.maximum(of_tag[corpus.tag[position]], of_form[corpus.form[position]])
        kind[at_edge] = len(_KINDS) - 1
        counts = np.bincount(sample.term * len(_KINDS) + kind, minlength=size.size * len(_KINDS))
        shares = (counts.reshape(-1, len(_KINDS)) / size).astype(np.float32)
        features |= {f"{side}_{name}": shares[:, n] for n, name in enumerate(_KINDS)}
        features[f"{side}_variety"] = sample.variety(np.where(at_edge, 0, corpus.lemma[position]))
    return features


def spread_features(sample: Sample, n_tokens: int) -> Columns:
    """Measure burstiness by the gaps between occurrences, however documents are cut."""
    repeated = sample.frequency > 1
    even_gap = n_tokens / np.maximum(sample.frequency, 1)
    return {
        "gap": (sample.mean(np.log1p(sample.gap)) - np.log1p(even_gap)) * repeated,
        "close_repeats": sample.mean(sample.gap < 150) * repeated,
    }


def sentence_features(sample: Sample, corpus: Corpus, of_lemma: Columns) -> Columns:
    """Describe the sentences around each candidate, and average lemmas' values over them.

    Headings, reference lists and administrative passages differ from the prose of the subject.
    """
    first, sentence = corpus.sentence_start[:-1], corpus.sentence[sample.start]
    length = np.diff(corpus.sentence_start)

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, first, dtype=np.float32)

    n_content = total(corpus.has_tag(Tag.NOUN, Tag.PROPN, Tag.ADJ)) + 1
    of_sentence = {
        "length": np.log(length),
        "verbless": total(corpus.has_tag(Tag.VERB, Tag.AUX)) == 0,
        "names": total(corpus.tag == Tag.PROPN) / length,
        "figures": total(corpus.has_tag(Tag.NUM, Tag.SYM, Tag.X, Tag.PUNCT)) / length,
    }
    for name, values in of_lemma.items():
        of_sentence[name] = total(values.astype(np.float32)[corpus.lemma]) / n_content
    return {f"sentence_{k}": sample.mean(values[sentence]) for k, values in of_sentence.items()}
