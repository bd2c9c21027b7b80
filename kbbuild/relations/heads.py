"""Link each term to the longest sub-term that shares its head: `tidal inlet` to `inlet`."""

from collections.abc import Container, Iterator

import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.hierarchy.compounds import compound_heads
from kbbuild.relations.hierarchy.phrases import NOMINAL, broader_spans, head_index
from kbbuild.relations.hierarchy.usage import Phrase, content_words, free_terms, term_phrases

_PHRASE_CONFIDENCE = 0.9
# Dutch and German close every compound. English closes those that have come to mean something
# of their own (`breakwater`), so these links stand only if the contexts agree.
_COMPOUND_CONFIDENCE = {"de": 0.8, "nl": 0.8}
_LEXICALISED_CONFIDENCE = 0.5


def head_links(
    *, concepts: pl.DataFrame, mentions: pl.DataFrame, terms: pl.DataFrame, corpus: Corpus
) -> pl.DataFrame:
    """Give subject_id, object_id, confidence and source (`head` or `compound`), one row a subject.

    Takes identify/concepts, identify/mentions and select/terms. Proper names take no part: the
    Bay of Pigs is no pig, nor New York a York. A sub-term that never occurs without a modifier
    may be an accident of nesting (`level rise`), and is the last choice. Where the broader term has
    senses, the link goes to the sense that it has inside the narrower one.
    """
    nodes = (
        concepts.filter(pl.col("kind") == "term")
        .select("concept_id", "term_id", pl.col("sense").fill_null(0))
        .join(terms.select("term_id", "n_words", "known", "is_name"), on="term_id")
        .filter(~pl.col("is_name"))
    )
    mentions = mentions.select("concept_id", "sentence_id", "start", "end").join(
        nodes.select("concept_id", "term_id"), on="concept_id"
    )
    links = pl.DataFrame(
        list(_term_links(nodes, mentions, corpus)),
        schema={"term_id": pl.UInt32, "head_id": pl.UInt32, "source": pl.String},
        orient="row",
    )
    compound = _COMPOUND_CONFIDENCE.get(corpus.language, _LEXICALISED_CONFIDENCE)
    prior = pl.when(pl.col("source") == "head").then(_PHRASE_CONFIDENCE).otherwise(compound)
    return (
        _choose_senses(links, nodes, mentions)
        .with_columns(confidence=(prior * pl.col("share")).round(3))
        .select("subject_id", "object_id", "confidence", "source")
        .sort("subject_id")
    )


def _term_links(
    nodes: pl.DataFrame, mentions: pl.DataFrame, corpus: Corpus
) -> Iterator[tuple[int, int, str]]:
    language = corpus.language
    phrases = term_phrases(mentions, corpus)
    known = set(nodes.filter("known")["term_id"])
    free = known | free_terms(mentions, language)
    n_words = dict(nodes.select("term_id", "n_words").iter_rows())

    spellings: dict[tuple[str, ...], int] = {}
    analysed: dict[int, Phrase] = {}
    for term, variants in phrases.items():
        # Read the spelt-out variant: an acronym or a closed spelling hides the head.
        main = next((p for p in variants if len(p.words) >= max(n_words[term], 2)), variants[0])
        joined = frozenset().union(*(p.joined for p in variants if p.words == main.words))
        if term in known or main.tags[head_index(main.tags, joined, language)] in NOMINAL:
            analysed[term] = Phrase(main.words, main.tags, joined)
            for variant in variants:
                # Tagged as a verb, `modelling` has the lemma of another term.
                if variant.tags[-1] != Tag.VERB or variant.words == main.words:
                    spellings.setdefault(variant.words, term)

    attested = content_words(corpus)
    for term, phrase in analysed.items():
        nested_only = None
        for words, source in _broader_spellings(phrase, language, attested):
            head = spellings.get(words, term)
            if head != term and (head in free or len(words) == 1):
                yield term, head, source
                break
            if head != term:
                nested_only = nested_only or (term, head, source)
        else:
            if nested_only:
                yield nested_only


def _broader_spellings(
    phrase: Phrase, language: str, attested: Container[str]
) -> Iterator[tuple[tuple[str, ...], str]]:
    bare_head = phrase.words[0] if len(phrase.words) == 1 else ""
    for start, end in broader_spans(phrase.words, phrase.tags, phrase.joined, language):
        yield phrase.words[start:end], "head"
        if end - start == 1:
            bare_head = phrase.words[start]
    for head in compound_heads(bare_head, language, attested):
        yield (head,), "compound"


def _choose_senses(
    links: pl.DataFrame, nodes: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """Turn links of terms into links of concepts, with the share of mentions that agree."""
    pairs = links.join(nodes.select("term_id", subject_id="concept_id"), on="term_id").join(
        nodes.select("sense", head_id="term_id", object_id="concept_id"), on="head_id"
    )
    open_pairs = pairs.filter(pl.len().over("subject_id") > 1)
    inner = mentions.select("sentence_id", object_id="concept_id", first="start", last="end")
    votes = (
        open_pairs.join(mentions, left_on="subject_id", right_on="concept_id")
        .join(inner, on=["object_id", "sentence_id"])
        .filter(pl.col("first") >= pl.col("start"), pl.col("last") <= pl.col("end"))
        .group_by("subject_id", "object_id")
        .agg(votes=pl.len())
    )
    smoothed = pl.col("votes") + 0.25
    return (
        pairs.join(votes, on=["subject_id", "object_id"], how="left")
        .with_columns(pl.col("votes").fill_null(0))
        # With no vote, as in a closed compound, the dominant sense is the best guess.
        .with_columns(share=smoothed / smoothed.sum().over("subject_id"))
        .sort("subject_id", "votes", "sense", descending=[False, True, False])
        .unique("subject_id", keep="first", maintain_order=True)
    )
