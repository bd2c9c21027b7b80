"""A ranker that classifies each occurrence, trained on cues in the text."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.ranking.combination import linear
from kbbuild.terms.ranking.features import EDGE, delimited, measure_matrix, nearby, spans
from kbbuild.terms.ranking.scores import Ranking
from kbbuild.terms.ranking.supervised import sample_of_each

# Frequency is left out, since it defines the negative examples.
FEATURES = ("domain_specificity", "dice")
FEWEST_POSITIVES = 50
_BLOCK = 200_000  # occurrences classified at once

_FIGURE = r"^(?i:fig|figs|figures?|figuras?|figuur|abb|abbildung|afb|afbeelding)\.?$"
_NUMERAL = r"^\d{1,3}[a-z]?$"
_ACRONYM = r"^\p{Lu}[\p{Lu}\d]+s?$"
_YEAR = r"^(?:1[89]|20)\d\d[a-z]?$"


def per_occurrence(evidence: Evidence) -> Ranking:
    """Classify each occurrence by logistic regression, and average over each candidate.

    Positive examples stand just before a reference to an illustration. Negative ones are the
    candidates seen once, citations, and units of measurement.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), the sixth method of inference.

    Departures:
        The source's cues suit patents alone. We add phrases before an acronym in brackets, and the
        user's known, accepted and rejected terms. With under 50 positive candidates, the best by
        `linear` make up the number. We use fewer features, and no conditional random field.
    """
    term_id, start, end = spans(evidence)
    positive, negative = _examples(evidence, term_id, start, end)
    if not positive.any() or not negative.any():
        evidence.note("per_occurrence found too few examples to learn from; it ranks as linear.")
        return linear(evidence)
    of_terms = np.column_stack(
        [
            measure_matrix(evidence, FEATURES),
            *(np.minimum(evidence.n_words, 4) == length for length in (1, 2, 3)),
            evidence.candidates["label"].str.contains(r"\p{Lu}"),
        ]
    )

    def features(rows: np.ndarray) -> sparse.csr_array:
        context = _context(evidence.corpus, start[rows], end[rows])
        return sparse.hstack([context, of_terms[term_id[rows]]], format="csr")

    rows = sample_of_each(np.flatnonzero(positive), np.flatnonzero(negative))
    # Each candidate weighs the same, however often it occurs.
    weight = 1 / np.bincount(term_id[rows])[term_id[rows]]
    model = LogisticRegression(max_iter=1000).fit(features(rows), positive[rows], weight)
    blocks = np.array_split(np.arange(len(start)), len(start) // _BLOCK + 1)
    probability = np.concatenate([model.predict_proba(features(b))[:, 1] for b in blocks])
    # The extra occurrence, of probability 0, keeps one lucky context from deciding.
    return Ranking(np.bincount(term_id, probability, len(evidence)) / (evidence.frequency + 1))


def cues(corpus: Corpus, start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mark the spans that the text points out as terms, and those that are citations or units."""
    form = {k: nearby(corpus, corpus.form, end - 1, k, -1) for k in (0, 1, 2, 3)}

    def has(offset: int, pattern: str) -> np.ndarray:
        return np.append(corpus.forms.str.contains(pattern).to_numpy(), False)[form[offset]]

    opens, closes = has(1, r"^\($"), has(3, r"^\)$")
    in_brackets = has(2, _FIGURE) | ((has(2, _NUMERAL) | has(2, _ACRONYM)) & closes)
    # A patent's bare numeral, as in "the rotor 12 turns", but not "the last 12 years".
    numbered = has(1, _NUMERAL) & has(2, r"^\p{Ll}") & delimited(corpus, end - 1, 2)
    after_article = nearby(corpus, corpus.tag, start, -1, EDGE) == Tag.DET
    pointed_out = (opens & in_brackets) | (numbered & after_article)
    cited = has(1, "^et$") | (has(1, "^[,(]$") & has(2, _YEAR) & has(0, r"^\p{Lu}"))
    after_number = nearby(corpus, corpus.tag, start, -1, EDGE) == Tag.NUM
    unit = after_number & (end - start == 1) & has(0, "^.{1,3}$")
    noise = cited | unit | has(0, _FIGURE)
    return pointed_out & delimited(corpus, start, -1) & ~noise, noise


def _examples(
    evidence: Evidence, term_id: np.ndarray, start: np.ndarray, end: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    pointed_out, noise = cues(evidence.corpus, start, end)
    # All of a cued candidate's occurrences count, so that the model learns more than the cue.
    is_term = np.bincount(term_id[pointed_out], minlength=len(evidence)) > 0
    is_term |= evidence.candidates["known"].to_numpy() | (evidence.decisions > 0)
    lacking = min(FEWEST_POSITIVES, len(evidence) // 10) - int(is_term.sum())
    if lacking > 0:
        is_term[best_rows(np.where(is_term, -np.inf, linear(evidence).score), lacking)] = True
    rejected = (evidence.decisions < 0)[term_id]
    positive = is_term[term_id] & ~noise & ~rejected
    return positive, ~positive & (noise | rejected | (evidence.frequency == 1)[term_id])


def _context(corpus: Corpus, start: np.ndarray, end: np.ndarray) -> sparse.csr_array:
    """Encode the tags at a span's two ends, and the two tags on either side of it."""
    places = [(start, -2), (start, -1), (start, 0), (end - 1, 0), (end - 1, 1), (end - 1, 2)]
    tags = np.column_stack([nearby(corpus, corpus.tag, at, k, EDGE) for at, k in places])
    columns = (tags + (EDGE + 1) * np.arange(len(places))).ravel()
    first = np.arange(0, len(columns) + 1, len(places))
    shape = (len(start), (EDGE + 1) * len(places))
    return sparse.csr_array((np.ones(len(columns)), columns, first), shape=shape)
