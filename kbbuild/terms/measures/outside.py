"""Evidence from outside the corpus. Each piece is read, and its code imported, on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbbuild.terms.measures.reference import Reference, counted_reference, wordfreq_reference

if TYPE_CHECKING:
    from kbbuild.terms.measures.evidence import Evidence
    from kbbuild.terms.measures.retrieval import Hits
    from kbbuild.terms.measures.wikipedia.categories import Paths
    from kbbuild.terms.measures.wikipedia.graph import Wikipedia


class Outside:
    """The reference corpus, the thesaurus and Wikipedia, as they bear on the candidates."""

    def __init__(self, evidence: "Evidence") -> None:
        self._evidence = evidence
        self._resources = evidence.resources

    @cached_property
    def full_forms(self) -> pl.DataFrame:
        """The forms to look for. An acronym may mean something else outside the corpus."""
        spelled_out = self._evidence.forms.filter(~pl.col("is_acronym")).select("term_id", "form")
        return pl.concat([spelled_out, self._evidence.candidates.select("term_id", form="label")])

    @cached_property
    def general(self) -> Reference:
        """Counts estimated from wordfreq, whatever the user supplied."""
        return wordfreq_reference(self._evidence.words, self._evidence.language)

    @cached_property
    def wikipedia_text(self) -> Reference:
        """Counts in the dumps' articles."""
        return counted_reference(self._resources.articles(), self.full_forms, self._evidence.words)

    @cached_property
    def reference(self) -> Reference:
        """Counts in the reference corpus that the settings choose."""
        choice = self._evidence.settings.reference
        if choice == "auto" and self._resources.texts:
            return counted_reference(self._resources.texts(), self.full_forms, self._evidence.words)
        return self.wikipedia_text if choice == "wikipedia" else self.general

    @cached_property
    def hits(self) -> "Hits":
        from kbbuild.terms.measures.retrieval import search

        labels = self._evidence.candidates["label"]
        return search(self._resources, self.full_forms, labels, self._evidence.language)

    @cached_property
    def descriptor_sizes(self) -> np.ndarray:
        from kbbuild.terms.measures.thesaurus import descriptor_sizes

        vocabulary = self._resources.require_vocabulary()
        return descriptor_sizes(self._evidence.words, vocabulary, self._evidence.language)

    @cached_property
    def wikipedia(self) -> "Wikipedia":
        from kbbuild.terms.measures.wikipedia.graph import read_wikipedia

        return read_wikipedia(self._resources.require_dumps(), self.full_forms)

    @cached_property
    def has_article(self) -> np.ndarray:
        """Whether each candidate names a page; none does where there is no dump."""
        if not self._resources.dumps:
            return np.zeros(len(self._evidence), dtype=bool)
        return self.wikipedia.best(np.ones(len(self.wikipedia.numbers))) > 0

    @cached_property
    def key_concepts(self) -> np.ndarray:
        from kbbuild.terms.measures.wikipedia.links import key_concepts

        evidence = self._evidence
        return key_concepts(self.wikipedia, evidence.document_counts, evidence.corpus_documents)

    @cached_property
    def paths(self) -> "Paths":
        from kbbuild.terms.measures.wikipedia.categories import count_paths, domain_border

        titles = self._evidence.settings.wikipedia_categories
        border = domain_border(self.wikipedia, titles, self.key_concepts, self._evidence.note)
        return count_paths(self.wikipedia.parents, border)
