"""Put senses into words: their typical context words, a qualifier and an example."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.senses.surroundings import WIDE, Surroundings
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.weighting import g_squared, unit_rows

N_WORDS = 10
_REACH = 8  # content words
_WORD = 10  # characters
_SNIPPET = 50  # characters on each side


class Wording:
    """Describes senses in the words of one corpus."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings

    def context_words(self, spans: Spans, sense: np.ndarray, n_senses: int) -> list[list[str]]:
        """Give the words that mark each sense, the one that best names it first.

        A word must stand out against the term's other senses and against the corpus. Of the best
        few, the name is a noun that is close in meaning to the rest.
        """
        around = self._surroundings
        windows = around.windows(spans)
        wide = np.where(windows.in_sentence & (np.abs(WIDE) <= _REACH), windows.wide, -1)
        use, slot = np.nonzero(wide >= 0)
        words, column = np.unique(wide[use, slot], return_inverse=True)
        counts = np.zeros((n_senses, len(words)))
        np.add.at(counts, (sense[use], column), 1)
        sizes = counts.sum(axis=1, keepdims=True)
        among_senses = g_squared(counts, sizes, counts.sum(axis=0), counts.sum())
        in_corpus = g_squared(
            counts, sizes, np.maximum(around.frequency[words], counts), 2 * len(around.corpus)
        )
        own = np.isin(words, around.corpus.lemma[around.positions_in(spans)[1]])
        scores = np.sqrt(among_senses * in_corpus) * ~own
        return [self._best(words, row) for row in scores]

    def _best(self, words: np.ndarray, scores: np.ndarray) -> list[str]:
        best = np.argsort(-scores, kind="stable")[: min(N_WORDS, np.count_nonzero(scores))]
        words, scores = words[best], scores[best]
        vectors = self._surroundings.general_vectors[words]
        centrality = vectors @ unit_rows((np.sqrt(scores) @ vectors)[None])[0]
        fitness = np.sqrt(scores) * np.maximum(centrality, 0.1) * (0.2 + self._noun_share[words])
        order = np.argsort(fitness < fitness.max(initial=0), kind="stable")
        return self._spellings.gather(words[order]).to_list()

    def example(self, spans: Spans, words: Sequence[str]) -> str:
        """Quote the use that has most of the words near it."""
        corpus = self._surroundings.corpus
        first = np.maximum(corpus.start_char[spans.start].astype(np.int64) - _SNIPPET, 0)
        length = corpus.start_char[spans.end - 1] + _WORD + _SNIPPET - first
        sentences = corpus.sentence_text.gather(corpus.sentence[spans.start])
        snippets = sentences.str.slice(pl.Series(first), pl.Series(length)).to_list()
        at = int(np.argmax([sum(word in snippet for word in words) for snippet in snippets]))
        # Drop the words that were cut through. A slash between spaces parts a reason's senses.
        pieces = snippets[at].replace(" / ", "/").split(" ")
        if first[at] > 0:
            pieces[0] = "…"
        if first[at] + length[at] < len(sentences[at]):
            pieces[-1] = "…"
        return " ".join(pieces)

    @cached_property
    def _noun_share(self) -> np.ndarray:
        corpus, frequency = self._surroundings.corpus, self._surroundings.frequency
        nouns = np.bincount(corpus.lemma[corpus.tag == Tag.NOUN], minlength=len(frequency))
        return nouns / np.maximum(frequency, 1)

    @cached_property
    def _spellings(self) -> pl.Series:
        """Each lemma as it is usually written: `DNA` and `data`, not `dna` and `datum`."""
        corpus = self._surroundings.corpus
        lemma = np.zeros(len(corpus.forms), dtype=np.uint32)
        lemma[corpus.form] = corpus.lemma
        forms = pl.DataFrame(
            {"form": corpus.forms, "lemma": lemma, "n": np.bincount(corpus.form)}
        ).with_columns(plain=corpus.lemmas.gather(lemma))
        # One capital may only open a sentence, and a regular ending is no part of the word.
        uncapitalised = pl.col("form").str.head(1).str.to_lowercase() + pl.col("form").str.slice(1)
        as_name = np.bincount(corpus.form[corpus.tag == Tag.PROPN], minlength=len(forms))
        forms = forms.with_columns(as_name=as_name).with_columns(
            regular=uncapitalised.str.starts_with(pl.col("plain"))
            & (pl.col("n") >= 2 * pl.col("as_name"))
        )
        usual = (
            forms.group_by("lemma", form=pl.when("regular").then("plain").otherwise("form"))
            .agg((pl.col("n") * (1 + 9 * pl.col("regular").cast(pl.Int64))).sum())
            .sort("n", "form")
            .unique("lemma", keep="last")
        )
        return corpus.lemmas.clone().scatter(usual["lemma"], usual["form"])


def qualifiers(words: list[list[str]], released: Mapping[str, Sequence[str]]) -> list[str]:
    """Name each sense by its first word, or as it was released, if its words are much the same."""
    names: dict[int, str] = {}
    overlaps = [
        (-len({*now} & {name, *before}), sense, name)
        for sense, now in enumerate(words)
        for name, before in released.items()
    ]
    for overlap, sense, name in sorted(overlaps):
        if overlap <= -2 and sense not in names and name not in names.values():
            names[sense] = name
    for sense, now in enumerate(words):
        unused = (word for word in now if word not in names.values())
        names.setdefault(sense, next(unused, str(sense + 1)))
    return [names[sense] for sense in range(len(words))]
