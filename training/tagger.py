"""Train a language's tagger and lemmatiser. tagger.sh gives the inputs of each model.

python training/tagger.py LANGUAGE TREEBANK.conllu LEXICON.parquet [SILVER.parquet...]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import tagger_trees
from tagger_tags import universal_tags

from kbbuild.corpus.columns import Tag
from kbbuild.corpus.conllu import read_conllu
from kbbuild.corpus.features import NO_TAG, VERBAL, WORD_FEATURES, Features, history_rows
from kbbuild.corpus.model import N_TAGS, ROW_BITS, Model
from kbbuild.corpus.sentences import places, previous
from kbbuild.corpus.tagger import decode
from kbbuild.corpus.tokens import Tokens, encode
from kbbuild.corpus.words import describe, lower_case

MODELS = Path(__file__).parents[1] / "kbbuild" / "corpus" / "models"
BATCH = 128
# The right tag must win by this many updates, and this share of features is hidden each time.
# Both make the weights rely on more than the word itself.
MARGIN = 20
DROPOUT = 0.2
# The treebank is passed over until it makes up this share of each epoch.
GOLD_SHARE = 0.15
MAX_WEIGHTS = 450_000


def read_treebank(path: Path, language: str) -> pl.DataFrame:
    """Give one row a token."""
    corpus = read_conllu([path.read_text(encoding="utf-8")], language, [str(path)])
    return pl.DataFrame(
        {
            "starts": corpus.start_char == 0,
            "form": corpus.forms.gather(corpus.form),
            "tag": pl.Series([tag.name for tag in Tag]).gather(corpus.tag),
            "lemma": corpus.lemmas.gather(corpus.lemma),
        }
    )


def follow_treebank(silver: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """Learn nothing from a teacher's tag that the treebank never gives to a frequent word."""
    tags = gold.group_by("lower").agg(allowed=pl.col("tag").unique(), count=pl.len())
    joined = silver.join(tags.filter(pl.col("count") >= 12), "lower", "left", maintain_order="left")
    allowed, tag = pl.col("allowed"), pl.col("tag")
    closed = ~allowed.list.eval(pl.element().is_in(["NOUN", "PROPN"])).list.any()
    replacement = pl.when(allowed.list.len() == 1).then(allowed.list.first()).otherwise(pl.lit("X"))
    wrong = closed & ~allowed.list.contains(tag) & (pl.col("form") == pl.col("lower"))
    return joined.with_columns(tag=pl.when(wrong).then(replacement).otherwise(tag))


def attested_plurals(text: pl.DataFrame) -> pl.DataFrame:
    """Give the English nouns of the text whose singular is in it too: technical words, mostly."""
    nouns = text.filter(pl.col("form").str.contains(r"^[a-z]{4,}$"))
    counts = dict(nouns.filter(pl.col("fine_tag") == "NN")["form"].value_counts().rows())
    endings = [("s", ""), ("ies", "y"), ("ses", "sis"), ("ae", "a"), ("i", "us")]
    endings += [(ending + "es", ending) for ending in ("s", "x", "z", "ch", "sh", "o")]
    entries = []
    for form in nouns.filter(pl.col("fine_tag") == "NNS")["form"].unique().sort():
        singulars = [form.removesuffix(old) + new for old, new in endings if form.endswith(old)]
        lemma = max(singulars, key=lambda singular: counts.get(singular, 0), default=form)
        if counts.get(lemma, 0) > counts.get(form, 0):
            entries += [(form, "NOUN", lemma), (lemma, "NOUN", lemma)]
    return pl.DataFrame(entries, schema=["form", "tag", "lemma"], orient="row")


def short_clauses(text: pl.DataFrame) -> pl.DataFrame:
    """Cut sentences after an early main verb, or its object: abstracts lack "The rotor turns."."""
    tag, role, sentence = pl.col("tag"), pl.col("dependency"), pl.col("sentence")
    main_verb = (role == "ROOT") & (tag == "VERB") & pl.col("fine_tag").is_in(["VBZ", "VBP"])
    is_object = (role == "dobj") & (main_verb.cum_sum() > 0)
    place = pl.int_range(pl.len())
    verb_at = place.filter(main_verb).first()
    object_at = place.filter(is_object & (place <= verb_at + 3)).first()
    clauses = (
        text.with_columns(sentence=pl.col("starts").cum_sum())
        .with_columns(end=pl.coalesce(object_at, verb_at).over(sentence))
        .filter((place <= pl.col("end")).over(sentence), pl.col("end").is_between(1, 7))
        .filter(tag.is_in(["DET", "ADJ", "NOUN", "PROPN", "VERB", "ADP"]).all().over(sentence))
    )
    stop = pl.lit(".")
    stops = clauses.select(sentence.unique(maintain_order=True)).with_columns(
        starts=False, form=stop, lower=stop, tag=pl.lit("PUNCT")
    )
    return pl.concat([clauses, stops], how="diagonal").sort("sentence", maintain_order=True)


def fit(
    features: Features, starts: np.ndarray, gold: np.ndarray, examples: np.ndarray, epochs: int
) -> np.ndarray:
    """Train an averaged perceptron in small batches, and give its weights as int8."""
    columns = [row[word] for at, word in features.word_at.items() for row in features.word_rows(at)]
    static = np.stack([*columns, *features.context_rows()], axis=1)
    del columns
    states = features.history_states()
    random = np.random.default_rng(0)
    # The extra row takes the place of hidden features.
    hidden = 2**ROW_BITS
    weights = np.zeros((hidden + 1, N_TAGS), dtype=np.int32)
    timed = np.zeros(weights.shape, dtype=np.int64)
    tags, step = gold, 0
    for epoch in range(epochs):
        last = np.where(starts, NO_TAG, previous(tags)).astype(np.uint32)
        before_last = np.where(starts, np.uint32(NO_TAG), previous(last))
        n_verbs = np.cumsum(VERBAL[last])
        after_verb = n_verbs > n_verbs[np.arange(len(starts)) - places(starts)]
        history = history_rows(states, last, before_last, after_verb).T
        for batch in np.array_split(random.permutation(examples), len(examples) // BATCH):
            step += 1
            rows = np.concatenate([static[batch], history[batch]], axis=1).astype(np.intp)
            rows[random.random(rows.shape, dtype=np.float32) < DROPOUT] = hidden
            scores = weights.take(rows.T, axis=0).sum(axis=0, dtype=np.int32)
            scores[np.arange(len(batch)), gold[batch]] -= MARGIN
            guess = scores.argmax(axis=1)
            wrong = guess != gold[batch]
            for tag, sign in ((gold[batch], 1), (guess, -1)):
                cells = (rows[wrong] * N_TAGS + tag[wrong, None]).ravel()
                np.add.at(weights.reshape(-1), cells, np.int32(sign))
                np.add.at(timed.reshape(-1), cells, sign * step)
            weights[hidden] = 0
        averaged = quantise((weights - timed / step)[:hidden])
        # From now on the history is the tagger's own, mistakes included.
        tags = decode(features, starts, averaged)
        print(f"epoch {epoch + 1}: {np.mean(tags[examples] == gold[examples]):.4f}", flush=True)
    return averaged


def quantise(weights: np.ndarray) -> np.ndarray:
    """Round to small integers, and keep only the largest."""
    size = np.abs(weights)
    threshold = np.partition(size.ravel(), -MAX_WEIGHTS)[-MAX_WEIGHTS]
    scaled = np.round(weights * (63 / size.max()))
    return np.where(size > threshold, scaled, 0).astype(np.int8)


def trust_lexicon(weights: np.ndarray, features: Features, possible: np.ndarray) -> np.ndarray:
    """Weigh against a verb that the lexicon denies, which short sentences otherwise invite."""
    rows = list(features.word_rows(0))[WORD_FEATURES[0].index(("tags",))][:-1]
    weights[np.unique(rows[(possible > 0) & (possible & 1 << Tag.VERB == 0)]), Tag.VERB] -= 20
    return weights


def train(
    language: str, gold: pl.DataFrame, lexicon: pl.DataFrame, silver: list[Path], epochs: int
) -> Model:
    """Build the trees, then the weights that use them."""
    lower = pl.col("form").map_batches(lower_case, pl.String).alias("lower")
    text = gold = gold.with_columns(lower)
    # The treebank's lemmas are needed only for the words that lexicons treat unevenly.
    closed = gold.filter(pl.col("tag").is_in(["AUX", "DET"]) & (language != "en"))
    closed = closed.group_by("lower", "tag", "lemma").len().sort("len", "lower", "tag", "lemma")
    entries = [
        closed.reverse().select("tag", "lemma", form="lower").select(lexicon.columns),
        lexicon,
    ]
    if silver:
        taught = universal_tags(pl.read_parquet(silver), lexicon, language).with_columns(lower)
        if language == "en":
            entries.append(attested_plurals(taught))
            taught = pl.concat([taught, short_clauses(taught)], how="diagonal")
        text = pl.concat([gold, follow_treebank(taught, gold)], how="diagonal")
    model = Model(
        np.empty(0),
        tagger_trees.possible_tags(lexicon, text),
        tagger_trees.usual_case(lexicon, text, language),
        *tagger_trees.lemma_rules(pl.concat(entries)),
    )

    starts = text["starts"].to_numpy()
    tokens = Tokens(*encode(text["form"]), gap=np.ones(len(text)), text=np.zeros(len(text)))
    words, word = describe(tokens, starts, model)
    tags = text["tag"].replace_strict({tag.name: tag.value for tag in Tag}).to_numpy()
    repeats = np.ones(len(text), dtype=int)
    repeats[: len(gold)] = max(1, round(GOLD_SHARE * len(text) / len(gold)))
    # The teachers take the words of headings for names, which is what we set out to avoid.
    examples = np.repeat(np.arange(len(text)), repeats * ((tags != Tag.X) & (word == tokens.form)))
    features = Features(words, word, starts)
    weights = fit(features, starts, tags, examples, epochs)
    return replace(model, weights=trust_lexicon(weights, features, words.possible_tags))


def main() -> None:
    """Write the model into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("silver", type=Path, nargs="*")
    parser.add_argument("--epochs", type=int, default=8)
    arguments = parser.parse_args()
    language = arguments.language
    gold, lexicon = (
        read_treebank(arguments.treebank, language),
        pl.read_parquet(arguments.lexicon),
    )
    model = train(language, gold, lexicon, arguments.silver, arguments.epochs)
    np.savez_compressed(MODELS / f"{language}.npz", allow_pickle=False, **model.arrays())


if __name__ == "__main__":
    main()
