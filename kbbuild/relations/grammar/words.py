"""Sets of words as masks over a corpus's forms, so that no test touches a string."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.hierarchy.lexicon import class_shares
from kbbuild.relations.patterns.model import LEXICON_CLASSES, PatternSet, WordSet

# The notation itself uses these marks, so files cannot list them.
_PUNCTUATION = {"@open": "( [ {", "@close": ") ] }", "@question": "?", "@break": "-- ---"}


class Words:
    """Turns word sets into masks with a row for each form, and a last row for "no word".

    A plain word matches a form, whatever its case, or a lemma that the form takes in the corpus.
    A wildcard matches forms alone, so `*ing` does not match "sang".
    """

    def __init__(self, corpus: Corpus, patterns: PatternSet, concept_forms: np.ndarray) -> None:
        self.none = len(corpus.forms)
        self.text = corpus.forms.str.to_lowercase().str.replace_all("\u2019", "'", literal=True)
        self._classes = patterns.classes
        self.noun_lemma = _lemmas(corpus, corpus.has_tag(Tag.NOUN, Tag.PROPN))
        self.verb_lemma = _lemmas(corpus, corpus.has_tag(Tag.VERB, Tag.AUX))
        spellings = pl.concat([self.text, self.noun_lemma, self.verb_lemma]).to_frame("word")
        index = (
            spellings.with_columns(form=pl.int_range(pl.len()) % max(self.none, 1))
            .filter(pl.col("word").is_in(list(patterns.spellings())))
            .group_by("word")
            .agg("form")
        )
        self._forms: dict[str, list[int]] = dict(index.iter_rows())
        self._masks: dict[WordSet | str, np.ndarray] = {}
        self.define("@plural", (self.noun_lemma != self.text).fill_null(False))
        capitalised = corpus.forms.str.contains(r"^\p{Lu}")
        named = np.bincount(corpus.form[corpus.tag == Tag.PROPN], minlength=self.none)
        proper = capitalised & pl.Series(2 * named > np.bincount(corpus.form, minlength=self.none))
        self.define("@proper", proper)
        # German gives every noun a capital.
        self.define("@capitalised", proper if corpus.language == "de" else capitalised)
        for name, marks in _PUNCTUATION.items():
            self.define(name, self.text.is_in(marks.split()))
        if corpus.language == "en":
            self._consult_lexicon(corpus.forms)

        self.verb_of = _verbs_of_nouns(self, patterns.derivations)
        derived = self.verb_of.is_not_null().to_numpy() & self["@process_like"][:-1]
        self.define("@process", pl.Series(derived & ~self["@not_process"][:-1]))
        # Only a process that is a concept has a frame for its verb to fill.
        is_concept = np.bincount(concept_forms, minlength=self.none) > 0
        verbs = self.verb_of.filter(self["@process"][:-1] & is_concept).drop_nulls()
        self.define("@process_verb", self.verb_lemma.is_in(verbs.implode()).fill_null(False))
        self._masks["@trigger"] = self[patterns.active_verbs()]

    def _consult_lexicon(self, forms: pl.Series) -> None:
        """Put each noun in the class that has most of its uses. Its own capitals come first."""
        written = class_shares(forms.filter(self["@capitalised"][:-1]))
        rows = pl.Series(np.flatnonzero(self["@capitalised"]), dtype=pl.UInt32)
        written = written.with_columns(row=rows.gather(written["row"]))
        common = class_shares(self.noun_lemma.fill_null(self.text))
        shares = pl.concat([written, common.join(written, on="row", how="anti")])
        for name, classes in LEXICON_CLASSES.items():
            within = shares.filter(pl.col("class").is_in(classes))
            total = within.group_by("row").agg(pl.col("share").sum())
            members = np.zeros(self.none, dtype=bool)
            members[total.filter(pl.col("share").round(4) >= 0.5)["row"].to_numpy()] = True
            self.define(name, pl.Series(members))

    def define(self, name: str, members: pl.Series) -> None:
        """Give a class that is computed, in addition to any words listed for it."""
        listed = self[self._classes.get(name, frozenset())]
        self._masks[name] = np.append(members.to_numpy(), False) | listed

    def __getitem__(self, words: WordSet | str) -> np.ndarray:
        """Mark the forms in a word set or in a named class."""
        if words not in self._masks:
            if isinstance(words, str):
                self._masks[words] = self[self._classes.get(words, frozenset())]
            else:
                exceptions = {word[1:] for word in words if word[0] == "-" and len(word) > 1}
                mask = self._mark({word for word in words if word[0] != "-" or len(word) == 1})
                self._masks[words] = mask & ~self._mark(exceptions) if exceptions else mask
        return self._masks[words]

    def sequences(self, name: str) -> list[list[np.ndarray]]:
        """Give the members of a class that are written `as_well_as`, as a mask for each word."""
        members = sorted(self._classes.get(name, ()))
        return [
            [self[frozenset([word])] for word in member.split("_")]
            for member in members
            if "_" in member and member[0] != "@"
        ]

    def _mark(self, words: set[str]) -> np.ndarray:
        mask = np.zeros(self.none + 1, dtype=bool)
        plain, endings, beginnings = [], [], []
        for word in words:
            if word[0] == "@":
                mask |= self[word]
            elif word[0] == "*":
                endings.append(pl.escape_regex(word[1:]))
            elif word[-1] == "*":
                beginnings.append(pl.escape_regex(word[:-1]))
            else:
                plain.append(word)
        for parts, shape in ((endings, "(?:{})$"), (beginnings, "^(?:{})")):
            if parts:
                mask[:-1] |= self.text.str.contains(shape.format("|".join(parts))).to_numpy()
        mask[[form for word in plain for form in self._forms.get(word, ())]] = True
        return mask


def _lemmas(corpus: Corpus, tokens: np.ndarray) -> pl.Series:
    """Give a lemma that each form takes among the marked tokens, or null."""
    lemma = np.full(len(corpus.forms), -1)
    np.maximum.at(lemma, corpus.form[tokens], corpus.lemma[tokens].astype(lemma.dtype))
    return corpus.lemmas.gather(pl.Series(lemma).replace(-1, None))


def _verbs_of_nouns(words: Words, derivations: list[tuple[str, str]]) -> pl.Series:
    """Give for each noun the verb of the corpus that the first fitting derivation leads to."""
    noun, verbs = pl.col("noun"), words.verb_lemma.drop_nulls().unique().implode()
    guesses = []
    for noun_ending, verb_ending in derivations:
        verb = noun.str.strip_suffix(noun_ending) + verb_ending
        fits = noun.str.ends_with(noun_ending) & verb.is_in(verbs) & (verb.str.len_chars() > 2)
        guesses.append(pl.when(fits).then(verb))
    gerund = pl.when(pl.Series(words["@gerund"][:-1])).then(words.text)
    nouns = words.noun_lemma.to_frame("noun").with_columns(noun.fill_null(gerund))
    distinct = nouns.unique().with_columns(verb=pl.coalesce(*guesses, pl.lit(None, pl.String)))
    return nouns.join(distinct, on="noun", how="left", maintain_order="left")["verb"]
