import polars as pl
import pytest

from kbbuild.corpus.annotation import annotate_texts
from kbbuild.corpus.conllu import read_conllu
from kbbuild.terms.candidates.extraction import extract
from kbbuild.terms.settings import CandidateSettings


class Extracted:
    """An extraction's tables, by label."""

    def __init__(self, corpus, known, settings):
        self.corpus = corpus
        self.tables = extract(
            corpus, pl.Series(known, dtype=pl.String), CandidateSettings(**settings)
        )
        self.terms = {row["label"]: row for row in self.tables.candidates.to_dicts()}

    def forms(self, label):
        forms = self.tables.forms.filter(term_id=self.terms[label]["term_id"])
        return dict(forms.select("form", "frequency").rows())

    def frequencies(self):
        return {label: row["frequency"] for label, row in self.terms.items()}


@pytest.fixture
def extracted():
    """Extract from plain documents, with the real tagger."""

    def run(*texts, language="en", known=(), **settings):
        return Extracted(annotate_texts(texts, language), known, settings)

    return run


@pytest.fixture
def extracted_tagged():
    """Extract from sentences written as `form/TAG` or `form/TAG/lemma`, without the tagger."""

    def line(number, word):
        form, tag, lemma = [*word.split("/"), "_"][:3]
        space = "SpaceAfter=No" if form.endswith("'") else "_"
        return "\t".join([str(number), form, lemma, tag, *"_" * 5, space])

    def run(*sentences, language="en", known=(), **settings):
        text = "\n\n".join(
            "\n".join(line(number, word) for number, word in enumerate(sentence.split(), 1))
            for sentence in sentences
        )
        return Extracted(read_conllu([text], language, ["test"]), known, settings)

    return run
