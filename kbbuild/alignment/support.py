"""How well a concept's contexts agree with the surroundings of a concept in a vocabulary."""

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.inputs.vocabulary import Vocabulary, in_language
from kbbuild.spaces.contexts import Spans, context_units, count_contexts

_WINDOW = 20
_CONTENT = (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB)
# In a small corpus, what surrounds a term is much of the text. A word's rate elsewhere is
# therefore reckoned as if there were this many more words, none of them that word.
_PRIOR_WORDS = 2000


def context_support(
    pairs: pl.DataFrame, mentions: pl.DataFrame, corpus: Corpus, vocabulary: Vocabulary
) -> np.ndarray:
    """Score each pair of `draft` and `iri`; 0 is no support. `mentions` has draft, start, end.

    Formula:
        The sum, over the words that surround the vocabulary's concept, of
        ln(1 + count) * max(0, ln(rate near the mentions / rate in the corpus)).

        Those words come from its qualifier, its definitions, and the labels of its parents,
        grandparents, children and related concepts. The shared label's own words do not count.
    """
    units = context_units(corpus, tags=_CONTENT, within="document")
    mentions = mentions.join(pairs, on="draft", how="semi")
    spans = Spans(*(mentions[name].to_numpy() for name in ("draft", "start", "end")))
    n_drafts = int(pairs["draft"].to_numpy().max(initial=0)) + 1
    counts = sparse.csr_array(count_contexts(units, spans, n_drafts, size=_WINDOW))
    overall = np.bincount(units.column, minlength=units.n_columns)

    pairs = pairs.with_row_index("pair")
    own = _lemmas(pairs.select("pair", text="matched"), corpus)
    words = _lemmas(_surroundings(pairs, vocabulary, corpus.language), corpus)
    words = pairs.join(words, on="iri").join(own, on=["pair", "lemma"], how="anti")
    if words.is_empty():
        return np.zeros(len(pairs))
    words = words.sort("pair", "lemma")
    pair, draft, lemma = (words[name].to_numpy() for name in ("pair", "draft", "lemma"))
    count = counts[draft, lemma]
    near = count / np.maximum(counts.sum(axis=1)[draft], 1)
    lift = near * (overall.sum() + _PRIOR_WORDS) / np.maximum(overall[lemma], 1)
    return np.bincount(pair, np.log1p(count) * np.log(np.maximum(lift, 1)), len(pairs)).round(3)


def _surroundings(pairs: pl.DataFrame, vocabulary: Vocabulary, language: str) -> pl.DataFrame:
    """Give iri and text."""
    up, across = (
        t.rename({t.columns[1]: "other"}) for t in (vocabulary.broader, vocabulary.related)
    )
    two_up = up.join(up, left_on="other", right_on="iri").select("iri", other="other_right")
    back = pl.concat([up, across]).select(iri="other", other="iri")
    near = pl.concat([up, two_up, across, back, pairs.select("iri", other="iri")])
    labels = vocabulary.labels_in(language).select(other="iri", text="label")
    texts = [near.join(labels, on="other"), in_language(vocabulary.definitions, language)]
    return pl.concat(t.select("iri", "text").join(pairs, on="iri", how="semi") for t in texts)


def _lemmas(texts: pl.DataFrame, corpus: Corpus) -> pl.DataFrame:
    """Replace `text` by a row for each lemma that the corpus has for one of its words."""
    seen = pl.DataFrame({"form": corpus.form, "lemma": corpus.lemma}).unique()
    lexicon = pl.concat(
        [
            seen.select(word=corpus.forms.str.to_lowercase().gather(seen["form"]), lemma="lemma"),
            corpus.lemmas.to_frame("word").with_row_index("lemma").select("word", "lemma"),
        ]
    ).unique()
    words = texts.with_columns(word=pl.col("text").str.to_lowercase().str.extract_all(r"\w{3,}"))
    return words.explode("word").join(lexicon, on="word").drop("text", "word").unique()
