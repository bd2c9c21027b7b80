"""Fit the judge that tells a word of two senses from a word of one.

    python training/senses_judge.py WORKSPACE...

Each workspace is an English corpus built up to `select`. Pairs of its terms are merged into
pseudowords (Yarowsky, 1993), whose cuts are the positive examples. The negative ones are the cuts
of terms to which WordNet gives at most two senses. Each corpus is used whole and cut short, since
the judge must serve corpora of any size. Only terms whose label has an even checksum take part,
which leaves the others for benchmarks/senses_pseudowords.py.
"""

import json
import sys
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.hierarchy.lexicon import look_up
from kbbuild.senses.evidence import WEIGHTS, cut
from kbbuild.senses.sampling import Sampler, general_sample
from kbbuild.senses.surroundings import Surroundings
from kbbuild.stages.disk import ParquetTables
from kbbuild.terms.ranker.lexicon import load_lexicon

SHARES = (1, 1, 1, 1 / 4, 1 / 4, 1 / 10)  # of a corpus; each time with other pseudowords
MIN_FREQUENCY = 15
MOST_UNEQUAL = 4  # the ratio of a pair's frequencies
PRIOR = 0.1  # the share of terms taken to be ambiguous


def beginning(corpus: Corpus, share: float) -> Corpus:
    n_sentences = int(len(corpus.sentence_text) * share)
    n_tokens = corpus.sentence_start[n_sentences]
    columns = ("form", "lemma", "tag", "sentence", "start_char")
    return replace(
        corpus,
        **{name: getattr(corpus, name)[:n_tokens] for name in columns},
        sentence_text=corpus.sentence_text[:n_sentences],
        sentence_document=corpus.sentence_document[:n_sentences],
    )


def pairs_of(words: pl.DataFrame, seed: int) -> dict[int, int]:
    """Pair off up to half of the words, so that most context words stay as they are."""
    rows = words.sort("term_id").sample(fraction=1, shuffle=True, seed=seed).rows()
    pairs = {}
    while len(rows) > len(words) // 2 + 1:
        one, n = rows.pop()
        if other := next((row for row in rows if max(n / row[1], row[1] / n) <= MOST_UNEQUAL), ()):
            rows.remove(other)
            pairs[other[0]] = one
    return pairs


def merged(corpus: Corpus, mentions: pl.DataFrame, pairs: dict[int, int]) -> Corpus:
    """Give the two words of each pair one lemma, which no dictionary has."""
    chosen = mentions.filter(
        pl.col("term_id").is_in(list(pairs.values())), pl.col("end") - pl.col("start") == 1
    )
    chosen = chosen.with_columns(lemma=corpus.lemma[chosen["start"].to_numpy()])
    shared = chosen.select(pl.col("lemma").mode().min().over("term_id")).to_series()
    lemma = corpus.lemma.copy()
    lemma[chosen["start"].to_numpy()] = shared
    return replace(
        corpus, lemma=lemma, lemmas=corpus.lemmas.clone().scatter(shared.unique(), "qzx")
    )


def cuts(workspace: Path) -> Iterator[dict]:
    tables = ParquetTables(workspace / "build")
    whole = Corpus.from_tables("en", lambda name: tables[f"annotate/{name}"])
    nouns = tables["select/terms"].filter(
        "selected", pl.col("entity_id").is_null(), ~pl.col("is_name"), head_tag=int(Tag.NOUN)
    )
    own = nouns.filter(pl.Series([zlib.crc32(n.encode()) % 2 == 0 for n in nouns["label"]]))
    listed = look_up(own.select(concept_id="term_id", word="label", rank=0))
    ambiguous = set(listed.filter(pl.len().over("concept_id") > 2)["concept_id"])
    labels = dict(own.select("term_id", "label").rows())
    for seed, share in enumerate(SHARES):
        corpus, generator = beginning(whole, share), np.random.default_rng(seed)
        mentions = tables["select/term_mentions"].filter(pl.col("end") <= len(corpus))
        mentions = mentions.join(nouns, on="term_id", how="semi")
        counts = mentions.join(own.filter(n_words=1), on="term_id", how="semi").group_by("term_id")
        pairs = pairs_of(counts.len().filter(pl.col("len") >= MIN_FREQUENCY), seed)
        mentions = mentions.with_columns(pl.col("term_id").replace(pairs))
        surroundings = Surroundings(merged(corpus, mentions, pairs), load_lexicon("en").look_up)
        sampler, pseudowords = Sampler(surroundings, mentions), set(pairs.values())
        wanted = pl.Series(sorted(set(labels) - ambiguous | pseudowords), dtype=pl.UInt32)
        for term_id, spans, sample in sampler.samples(wanted):
            some = generator.permutation(len(sample))[: int(2 ** generator.uniform(4.5, 8.5))]
            made = {"general": cut(general_sample(surroundings, spans.where(some)))}
            made |= {"corpus": cut(sample)} if sampler.space else {}
            about = {"ambiguous": term_id in pseudowords, "label": labels[term_id]}
            yield from (about | {"basis": basis} | m[1] for basis, m in made.items() if m)


def fit(table: pl.DataFrame) -> dict[str, float]:
    signs, ambiguous = table.drop("ambiguous", "label", "basis"), table["ambiguous"].to_numpy()
    mean, deviation = signs.to_numpy().mean(axis=0), signs.to_numpy().std(axis=0) + 1e-9
    weight = PRIOR / (1 - PRIOR) * (~ambiguous).sum() / ambiguous.sum()
    model = LogisticRegression(C=0.1, class_weight={True: weight, False: 1}, max_iter=500)
    model.fit((signs.to_numpy() - mean) / deviation, ambiguous)
    slopes = model.coef_[0] / deviation
    weights = {"intercept": model.intercept_[0] - slopes @ mean}
    weights |= dict(zip(signs.columns, slopes, strict=True))
    return {name: round(float(value), 3) for name, value in weights.items()}


def main(workspaces: list[str]) -> pl.DataFrame:
    table = pl.DataFrame([row for workspace in workspaces for row in cuts(Path(workspace))])
    print(table.group_by("basis", "ambiguous").len().sort("basis", "ambiguous"))
    weights = {basis: fit(table.filter(basis=basis)) for basis in ("corpus", "general")}
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")
    return table


if __name__ == "__main__":
    main(sys.argv[1:])
