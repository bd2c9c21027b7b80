"""Find lemmas from a word, its case and its tag alone, so that no corpus can change them."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.corpus.model import Case, Model
from kbbuild.corpus.suffixes import Spellings
from kbbuild.corpus.words import Shape, Words

# Ends a word in the tree of rules, so that each class of words has its own branch.
TAG_MARKS = {Tag.NOUN: "N", Tag.ADJ: "A", Tag.VERB: "V", Tag.AUX: "V", Tag.DET: "D"}


def lemmatise(
    words: Words, word: np.ndarray, tag: np.ndarray, model: Model
) -> tuple[pl.Series, np.ndarray]:
    """Give the lemmas, some of them repeated, and each token's row among them."""
    pair = word * len(Tag) + tag
    seen = np.zeros(len(words.form) * len(Tag), dtype=bool)
    seen[pair] = True
    pairs = np.flatnonzero(seen)
    row = np.empty(len(seen), dtype=np.uint32)
    row[pairs] = np.arange(len(pairs))
    word, tag = np.divmod(pairs, len(Tag))

    shape, lower = words.shape[word], words.lower.gather(word)
    # "Marine Protected Areas" has the lemmas of "marine protected areas"; "Andes" stays whole.
    ordinary = np.isin(words.usual_case[word], [Case.LOWER, Case.NOUN])
    tag[(tag == Tag.PROPN) & ordinary] = Tag.NOUN
    marks = pl.Series([TAG_MARKS.get(each, "-") for each in Tag]).gather(tag)
    rule = model.lemma_rule.look_up(Spellings.of(lower + marks))
    # Rule 0 changes nothing: acronyms and formulas do not inflect, but for a plural s.
    rule[~np.isin(shape, [Shape.LOWER, Shape.TITLE, Shape.OTHER])] = 0

    length = lower.str.len_chars().to_numpy().astype(np.int64)
    kept = length - model.cut[rule]
    plural = shape == Shape.ACRONYMS
    kept[plural] -= 1 + lower.filter(plural).str.ends_with("'s").to_numpy()
    lemmas = lower.str.head(pl.Series(kept)) + model.add.gather(rule)
    return lemmas.zip_with(lemmas != "", lower), row[pair]
