"""All that measures and rankers may ask for, each piece computed on first use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.errors import BuildError, choose_from
from kbbuild.terms.measures.nesting import independent_frequency
from kbbuild.terms.measures.outside import Outside
from kbbuild.terms.measures.registry import MEASURES, constants_of, inputs_of, measure_function
from kbbuild.terms.measures.resources import MissingResourceError, Resources
from kbbuild.terms.measures.words import Words
from kbbuild.terms.ranking.settings import ScoringSettings

if TYPE_CHECKING:
    from kbbuild.terms.measures.association import Pairs


@dataclass(eq=False)
class Evidence:
    """Unless it says otherwise, an array has one value a candidate, in the order of `term_id`."""

    read: Callable[[str], pl.DataFrame]  # the tables of `annotate` and `extract`, by name
    language: str
    settings: ScoringSettings = field(default_factory=ScoringSettings)
    encode: Callable[[list[str]], np.ndarray] | None = None  # phrases to vectors
    resources: Resources = field(default_factory=Resources)
    note: Callable[[str], None] = lambda _: None
    suggest: Callable[[pl.DataFrame], None] = lambda _: None  # adds to the review list
    computed: dict[str, np.ndarray] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, constants in self.settings.constants.items():
            known = list(constants_of(name))
            for key in sorted(constants.keys() - known):
                remedy = choose_from(key, known) if known else "It has none; remove the key."
                raise BuildError(f"terms.constants: {name} has no constant `{key}`. {remedy}")

    def __len__(self) -> int:
        return len(self.candidates)

    def measure(self, name: str) -> np.ndarray:
        """Compute a measure, once."""
        if name not in self.computed:
            try:
                given = {key: self._input(key) for key in inputs_of(name)}
            except MissingResourceError as error:
                raise MissingResourceError(error.need, name) from None
            values = measure_function(name)(**given, **self.settings.constants.get(name, {}))
            self.computed[name] = np.asarray(values, dtype=float)
        return self.computed[name]

    def _input(self, name: str) -> object:
        if name in MEASURES:
            return self.measure(name)
        return getattr(self.outside if hasattr(Outside, name) else self, name)

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus.from_tables(self.language, lambda name: self.read(f"annotate/{name}"))

    @cached_property
    def candidates(self) -> pl.DataFrame:
        return self.read("extract/candidates")

    @cached_property
    def forms(self) -> pl.DataFrame:
        return self.read("extract/forms")

    @cached_property
    def occurrences(self) -> pl.DataFrame:
        return self.read("extract/occurrences")

    @cached_property
    def nesting(self) -> pl.DataFrame:
        return self.read("extract/nesting")

    @cached_property
    def frequency(self) -> np.ndarray:
        return self.candidates["frequency"].to_numpy().astype(float)

    @cached_property
    def n_words(self) -> np.ndarray:
        return self.candidates["n_words"].to_numpy().astype(float)

    @cached_property
    def n_documents(self) -> np.ndarray:
        return self.candidates["n_documents"].to_numpy().astype(float)

    @cached_property
    def n_longer(self) -> np.ndarray:
        """How many candidates contain each one."""
        return np.bincount(self.nesting["term_id"].to_numpy(), minlength=len(self))

    @cached_property
    def n_shorter(self) -> np.ndarray:
        """How many candidates each one contains."""
        return np.bincount(self.nesting["longer_id"].to_numpy(), minlength=len(self))

    @cached_property
    def independent_frequency(self) -> np.ndarray:
        """The frequency less the mean frequency of the candidates that contain this one."""
        longer = self.frequency[self.nesting["longer_id"].to_numpy()]
        total = np.bincount(self.nesting["term_id"].to_numpy(), longer, len(self))
        return independent_frequency(
            frequency=self.frequency, n_longer=self.n_longer, longer_frequency=total
        )

    @cached_property
    def corpus_words(self) -> int:
        """The number of tokens, punctuation apart."""
        return max(1, int(np.count_nonzero(self.corpus.tag != Tag.PUNCT)))

    @cached_property
    def corpus_documents(self) -> int:
        """The number of documents that have text."""
        return int(np.count_nonzero(np.bincount(self.corpus.sentence_document)))

    @cached_property
    def document_counts(self) -> pl.DataFrame:
        """The `count` of each `term_id` in each `document` that has it."""
        document = pl.Series(self.corpus.document[self.occurrences["start"].to_numpy()])
        found = self.occurrences.select("term_id", document=document)
        return found.group_by("term_id", "document").len("count").sort("term_id", "document")

    @cached_property
    def words(self) -> Words:
        return Words(self.candidates, self.corpus)

    @cached_property
    def pairs(self) -> "Pairs":
        from kbbuild.terms.measures.association import count_pairs

        return count_pairs(self.frequency, self.words, self.corpus_words)

    @cached_property
    def outside(self) -> Outside:
        """What the reference corpus, the thesaurus and Wikipedia say."""
        return Outside(self)

    @cached_property
    def decisions(self) -> np.ndarray:
        """1 where the curator's last word was accept, -1 where it was reject, and otherwise 0."""
        from kbbuild.terms.ranking.labels import decided

        return decided(self.resources.decisions, self.candidates, lambda: self.forms, self.language)
