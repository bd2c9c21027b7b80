"""Everything that the ranker knows of a candidate. Nothing here names a domain."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.reference import WORDFREQ_WORDS
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.ranker.dictionary import dictionary_features
from kbbuild.terms.ranker.lexicon import Lexicon, load_lexicon
from kbbuild.terms.ranker.usage import (
    Sample,
    neighbour_features,
    sentence_features,
    spread_features,
)
from kbbuild.terms.ranker.vocabulary import Columns, Vocabulary, find_vocabulary, word_features

_BLOCK = 4096
_SHARES = (
    "whole",
    "opening",
    "closing",
    "split",
    "proper",
    "bracketed",
    "quoted",
    "hyphenated",
    "in_name",
)
_FLAGS = ("is_name", "is_general", "is_fragment", "has_preposition", "has_acronym")
_SHAPES = {
    "digit": r"\d",
    "capitals": r"\p{Lu}\p{Lu}",
    "capital": r"\p{Lu}",
    "symbol": r"[^\p{L}\d '’-]",
    "spaced": " ",
    "plural": r"[^sui]s$",
    "participle": r"ed$|ée?s?$|[ai]d[ao]s?$|^ge\w+[dt]e?$",
    "gerund": r"[iu]ng(?:s|en)?$|age$|miento$",
}
_TAG_PATTERNS = {
    "modifier_adjective": "ADJ",
    "two_adjectives": "ADJ.*ADJ",
    "modifier_verb": "VERB",
    "adverb": "ADV",
    "determiner": "DET",
    "conjunction": "CCONJ",
    "mixed_name": "PROPN.*NOUN|NOUN.*PROPN",
}
_EXTREMES = ("count", "general", "log_ratio", "central", "near", "burstiness")


@dataclass(frozen=True, eq=False)
class Features:
    """The network reads a candidate's own columns, its head's, and the mean of its modifiers'."""

    vocabulary: Vocabulary
    of_word: Columns
    of_term: Columns

    def __len__(self) -> int:
        return len(self.vocabulary.head)

    @property
    def names(self) -> list[str]:
        of_word = [*self.of_word, *(f"vector_{n}" for n in range(self.vocabulary.vectors.shape[1]))]
        return [*self.of_term, *(f"{role}.{n}" for role in ("head", "modifier") for n in of_word)]

    def matrix(self, rows: slice | np.ndarray) -> np.ndarray:
        """Give some candidates' inputs, in the order of `names`."""
        own = np.array([values[rows] for values in self.of_term.values()]).T
        head = self._word_matrix[self.vocabulary.head[rows]]
        return np.hstack([own, head, self.vocabulary.modifiers[rows] @ self._word_matrix])

    def blocks(self) -> list[np.ndarray]:
        """Give all the candidates, few enough at a time to stay in the processor's cache."""
        return np.split(np.arange(len(self)), range(_BLOCK, len(self), _BLOCK))

    @cached_property
    def _word_matrix(self) -> np.ndarray:
        return np.column_stack([*self.of_word.values(), self.vocabulary.vectors])


def find_features(evidence: Evidence, lexicon: Lexicon | None = None) -> Features:
    """Describe the candidates, with the language's own lexicon unless another is given."""
    candidates, corpus = evidence.candidates, evidence.corpus
    lexicon = lexicon or load_lexicon(evidence.language)
    vocabulary = find_vocabulary(
        evidence.words, candidates["head"], _general(evidence), lexicon, evidence.corpus_words
    )
    sample = Sample(evidence.occurrences, len(candidates))
    of_term = _form_features(candidates) | neighbour_features(sample, corpus)
    of_term |= spread_features(sample, len(corpus))
    of_word = word_features(vocabulary, corpus, evidence.frequency)
    of_word |= _habits(vocabulary, of_term, evidence.frequency)
    of_term |= _cohesion_features(vocabulary, evidence.frequency, evidence.nesting)
    of_term |= dictionary_features(evidence)
    for name in _EXTREMES:
        of_term[f"least_{name}"], of_term[f"most_{name}"] = vocabulary.extremes(of_word[name])

    of_lemma = {}
    nominal = of_word["noun"] + of_word["proper"] + of_word["adjective"]
    for name in ("log_ratio", "central", "burstiness"):
        of_lemma[name] = np.zeros(len(evidence.words.vocabulary), dtype=np.float32)
        values = of_word[name] - np.average(of_word[name], weights=vocabulary.count)
        of_lemma[name][vocabulary.lemma] = values * nominal
    of_term |= sentence_features(sample, corpus, of_lemma)

    settings = {
        "corpus_size": np.log(evidence.corpus_words),
        "has_dictionary": evidence.language == "en",
        "has_lexicon": len(lexicon.words) > 0,
        "head_first": evidence.language in ("fr", "es"),
        "solid_compounds": evidence.language in ("nl", "de"),
    }
    of_term |= {name: np.full(len(candidates), value) for name, value in settings.items()}
    return Features(vocabulary, _single(of_word), _single(of_term))


def _single(columns: Columns) -> Columns:
    return {name: values.astype(np.float32, copy=False) for name, values in columns.items()}


def _general(evidence: Evidence) -> np.ndarray:
    """Give each word's share of general text: from wordfreq, or else the user's reference."""
    try:
        return evidence.outside.general.word_frequency / WORDFREQ_WORDS
    except MissingResourceError:
        if evidence.resources.texts:
            return evidence.outside.reference.word_frequency / evidence.outside.reference.n_words
    evidence.note(
        f"No general word frequencies are known for `{evidence.language}`, so rarity is guessed "
        "from word length. Put general-language documents in data/reference/ for better terms."
    )
    return 10.0 ** -np.minimum(2.5 + evidence.words.text.str.len_chars().to_numpy() / 3, 7)


def _form_features(candidates: pl.DataFrame) -> Columns:
    frequency, label = pl.col("frequency"), pl.col("label")
    table = candidates.select(
        *_FLAGS,
        *((pl.col(f"n_{name}") / frequency).alias(name) for name in _SHARES),
        *(label.str.contains(shape).alias(name) for name, shape in _SHAPES.items()),
        *(pl.col("tags").str.contains(tags).alias(name) for name, tags in _TAG_PATTERNS.items()),
        *((pl.col("n_words") > n).alias(f"over_{n}_words") for n in (1, 2, 3, 4)),
        *(
            (pl.col("head_tag") == int(tag)).alias(f"head_{tag.name.lower()}")
            for tag in (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB)
        ),
        frequency=frequency.log(),
        once=frequency == 1,
        times_whole=pl.col("n_whole").log1p(),
        capitalised=(pl.col("n_capitalised") + 0.01) / (pl.col("n_mid_sentence") + 0.1),
        characters=label.str.len_chars().log(),
        tiny=label.str.len_chars() < 3,
    )
    return {column.name: column.cast(pl.Float32).to_numpy() for column in table}


def _habits(vocabulary: Vocabulary, of_term: Columns, frequency: np.ndarray) -> Columns:
    """Lend each word the habits of the candidate that is that word alone, if there is one."""
    alone = np.flatnonzero(vocabulary.n_members == 1)
    word, weight, size = vocabulary.head[alone], frequency[alone], len(vocabulary.count)
    total = np.bincount(word, weight, size) + 1
    lent = {
        "burstiness": "gap",
        "whole": "whole",
        "capitalised": "capitalised",
        "is_general": "is_general",
        "before_preposition": "right_preposition",
        "before_noun": "right_noun",
        "after_adverb": "left_adverb",
    }
    return {
        name: np.bincount(word, weight * of_term[source][alone], size) / total
        for name, source in lent.items()
    }


def _cohesion_features(
    vocabulary: Vocabulary, frequency: np.ndarray, nesting: pl.DataFrame
) -> Columns:
    """Measure how tightly a candidate's words hold together, and how far longer ones absorb it."""
    inner, outer = nesting["term_id"].to_numpy(), nesting["longer_id"].to_numpy()
    within = nesting["frequency"].to_numpy().astype(float)
    absorbed, bound = np.zeros((2, len(frequency)))
    np.maximum.at(absorbed, inner, within / frequency[inner])
    np.maximum.at(bound, outer, within / frequency[inner])
    log_count = np.log(vocabulary.count)
    rarest, commonest = vocabulary.extremes(log_count)
    chance = vocabulary.members @ (log_count - np.log(vocabulary.n_tokens))
    information = np.log(frequency / vocabulary.n_tokens) - chance
    return {
        "absorbed": absorbed,
        "absorbed_often": absorbed * (frequency > 1),
        "bound": bound,
        "longer": np.log1p(np.bincount(inner, minlength=len(frequency))),
        "longer_recurring": np.log1p(np.bincount(inner, within > 1, len(frequency))),
        "share_of_rarest": np.log(frequency) - rarest,
        "share_of_commonest": np.log(frequency) - commonest,
        "information": information / np.maximum(vocabulary.n_members - 1, 1),
    }
