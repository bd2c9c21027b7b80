from collections import defaultdict

import numpy as np
import polars as pl
import pytest

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.resources import Resources
from kbbuild.terms.ranking.settings import ScoringSettings

TAGS = {"the": Tag.DET, "of": Tag.ADP, "and": Tag.CCONJ, "turns": Tag.VERB, "stops": Tag.VERB}


def _tag(token):
    if token[0].isdigit():
        return Tag.NUM
    return TAGS.get(token, Tag.NOUN if token[0].isalpha() else Tag.PUNCT)


def _corpus(documents):
    sentences = [(d, s.split()) for d, text in enumerate(documents) for s in text.split("|")]
    tokens = [token for _, sentence in sentences for token in sentence]
    forms, form = np.unique(tokens, return_inverse=True)
    lemmas, lemma = np.unique([t.lower().removesuffix("s") for t in tokens], return_inverse=True)
    starts = [sum(len(t) + 1 for t in s[:i]) for _, s in sentences for i in range(len(s))]
    return Corpus(
        language="en",
        form=form.astype(np.uint32),
        lemma=lemma.astype(np.uint32),
        tag=np.array([_tag(token) for token in tokens], dtype=np.uint8),
        sentence=np.array([i for i, (_, s) in enumerate(sentences) for _ in s], dtype=np.uint32),
        start_char=np.array(starts, dtype=np.uint32),
        forms=pl.Series(forms),
        lemmas=pl.Series(lemmas),
        sentence_text=pl.Series([" ".join(sentence) for _, sentence in sentences]),
        sentence_document=np.array([d for d, _ in sentences], dtype=np.uint32),
    )


def _extract(corpus, terms):
    lemmas, forms = corpus.lemmas.gather(corpus.lemma), corpus.forms.gather(corpus.form)
    lemmas, forms = lemmas.to_list(), forms.to_list()
    candidates, occurrences, spellings = [], [], defaultdict(int)
    for term_id, term in enumerate(terms):
        words = term.split()
        n = len(words)
        starts = [
            at
            for at in range(len(lemmas))
            if lemmas[at : at + n] == words and corpus.sentence[at] == corpus.sentence[at + n - 1]
        ]
        occurrences += [(term_id, at, at + n) for at in starts]
        for at in starts:
            spellings[term_id, " ".join(forms[at : at + n])] += 1
        documents = len(set(corpus.document[starts]))
        candidates.append((term_id, term, term, len(starts), documents, n, words, False))
    nesting = [
        (short, long)
        for short, inner in enumerate(terms)
        for long, outer in enumerate(terms)
        if inner != outer and f" {inner} " in f" {outer} "
    ]
    columns = {
        "candidates": "term_id key label frequency n_documents n_words words known",
        "occurrences": "term_id start end",
        "forms": "term_id form frequency is_acronym",
        "nesting": "term_id longer_id",
    }
    rows = [candidates, occurrences, [(*k, n, False) for k, n in spellings.items()], nesting]
    return {
        f"extract/{name}": pl.DataFrame(table, names.split(), orient="row").cast(
            {pl.Int64: pl.UInt32, pl.Null: pl.UInt32}
        )
        for (name, names), table in zip(columns.items(), rows, strict=True)
    }


@pytest.fixture
def evidence_of():
    """Give evidence whose counts can be worked by hand, without the tagger or the extractor.

    Tokens are split at spaces and sentences at `|`. A lemma is the token without a final s, and a
    word is a noun unless TAGS has it. The candidates are the listed terms, in order.
    """

    def make(documents, terms, settings=None, **resources):
        corpus = _corpus([documents] if isinstance(documents, str) else documents)
        tables = {f"annotate/{name}": table for name, table in corpus.tables().items()}
        tables |= _extract(corpus, terms)
        chosen = ScoringSettings(**(settings or {}))
        return Evidence(tables.__getitem__, "en", chosen, resources=Resources(**resources))

    return make
