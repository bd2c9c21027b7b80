"""Label open text with a slower teacher, for `tagger.py` to learn from.

    python training/tagger_silver.py LANGUAGE OUTPUT.parquet FILE:TOKENS...

Each FILE is JSON Lines with a `text` field, and a random TOKENS of it are labelled. The teachers
are spaCy's en_core_web_sm and de_core_news_sm, and HanTa for Dutch. They get our own tokens.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.corpus.sentences import split_sentences
from kbbuild.corpus.tokens import tokenise

Sentence = list[tuple[str, bool]]  # each form, and whether a space precedes it


def sample(path: Path, n_tokens: int, language: str) -> list[Sentence]:
    """Draw distinct sentences from all over a file."""
    texts = pl.read_ndjson(path)["text"].shuffle(seed=0).head(4000)
    tokens, starts = split_sentences(tokenise(texts, language), language)
    sentences = (
        pl.DataFrame(
            {
                "sentence": np.cumsum(starts),
                "form": tokens.forms.gather(tokens.form),
                "spaced": tokens.gap > 0,
            }
        )
        .group_by("sentence", maintain_order=True)
        .agg("form", "spaced")
        .unique("form", keep="first", maintain_order=True)
        .filter(pl.col("form").list.len().is_between(3, 80))
        .sample(fraction=1, shuffle=True, seed=0)
        .filter(pl.col("form").list.len().cum_sum() <= n_tokens)
    )
    return [list(zip(forms, spaced, strict=True)) for _, forms, spaced in sentences.iter_rows()]


def spacy_labels(sentences: list[Sentence], language: str) -> Iterator[list[tuple[str, str, str]]]:
    """Give each token's UPOS, finer tag and dependency."""
    import spacy
    from spacy.tokens import Doc

    if language == "en":  # the parser tells auxiliaries from verbs
        nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    else:
        nlp = spacy.load("de_core_news_sm", exclude=["ner", "lemmatizer", "parser"])
    documents = (
        Doc(nlp.vocab, [form for form, _ in words], [spaced for _, spaced in words[1:]] + [False])
        for words in sentences
    )
    for document in nlp.pipe(documents, batch_size=128):
        yield [(token.pos_, token.tag_, token.dep_) for token in document]


def hanta_labels(sentences: list[Sentence], language: str) -> Iterator[list[tuple[str, str, str]]]:
    """Give each token's CGN tag; `tagger_tags.py` maps them to UPOS."""
    from HanTa.HanoverTagger import HanoverTagger

    tagger = HanoverTagger("morphmodel_dutch.pgz")
    for words in sentences:
        yield [("", tag, "") for tag in tagger.tag_sent([form for form, _ in words], taglevel=0)]


def main() -> None:
    """Write one row a token."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["en", "de", "nl"])
    parser.add_argument("output", type=Path)
    parser.add_argument("sources", nargs="+", metavar="FILE:TOKENS")
    arguments = parser.parse_args()
    sentences = []
    for source in arguments.sources:
        path, n_tokens = source.rsplit(":", 1)
        sentences += sample(Path(path), int(n_tokens), arguments.language)
    teacher = hanta_labels if arguments.language == "nl" else spacy_labels
    rows = [
        (place == 0, *word, *label)
        for words, labels in zip(sentences, teacher(sentences, arguments.language), strict=True)
        for place, (word, label) in enumerate(zip(words, labels, strict=True))
    ]
    columns = ["starts", "form", "spaced", "tag", "fine_tag", "dependency"]
    pl.DataFrame(rows, schema=columns, orient="row").write_parquet(arguments.output)


if __name__ == "__main__":
    main()
