"""Find every occurrence of every candidate, and the term that each belongs to."""

from concurrent.futures import Executor

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.hashing import first_rows, is_among
from kbbuild.terms.candidates.patterns import NGRAM_PATTERNS, STOP, compile_patterns
from kbbuild.terms.candidates.phrases import find_phrases, known_stems, with_acronym_readings
from kbbuild.terms.candidates.text import FORM, Text, after, before
from kbbuild.terms.candidates.words import Words, is_class
from kbbuild.terms.settings import CandidateSettings
from kbbuild.terms.variants.acronyms import find_definitions, resolve_acronyms, written_as_acronym
from kbbuild.terms.variants.agreement import find_genders
from kbbuild.terms.variants.permutations import find_permutations


def find_spans(
    text: Text, words: Words, listed: pl.Series, settings: CandidateSettings, aside: Executor
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Give the occurrences, and the listed terms with the hashes of their `variant`.

    An occurrence has start, end, its own `variant` hash, the hash of its `term`, whether it is an
    `acronym` of that term or was `turned` into it by permutation or gender, and whether it `opens`
    and `closes` a noun phrase.
    """
    matching = aside.submit(lambda: _spans(text, *_match(text, words, settings)))
    definitions = _with_hashes(text, find_definitions(text, words))
    known = known_stems(text, listed)
    stems = pl.concat([known["stem"], _stems(text, definitions)])
    sought = _spans(text, *find_phrases(text, stems))
    known = with_acronym_readings(known, sought["variant"].to_numpy())
    definitions = definitions.filter(pl.col("long").is_in(sought["variant"].implode()))
    phrases = np.concatenate([known["variant"], definitions["long"]])

    def is_sought(spans: pl.DataFrame) -> np.ndarray:
        start, end, variant = (column.to_numpy() for column in spans)
        short = is_among(variant, definitions["short"].to_numpy())
        short[short] = written_as_acronym(text, start[short], end[short])
        return short | is_among(variant, phrases)

    # What is sought is found whatever its tags, so patterns would only find it a second time.
    matched = matching.result()
    spans = pl.concat(
        [sought.filter(is_sought(sought)), matched.filter(~is_sought(matched))], rechunk=True
    )
    del matching, matched, sought
    start, end, variant = (column.to_numpy() for column in spans)
    spans = spans.with_columns(
        opens=~(before(words.in_phrase) & ~text.opens_sentence)[start],
        closes=~after(words.in_phrase & ~text.opens_sentence)[end - 1],
    )

    turning = aside.submit(find_permutations, text, spans)
    term, acronym = variant.copy(), np.zeros(len(spans), dtype=bool)
    row, meaning = resolve_acronyms(text, definitions, start, end, variant)
    term[row], acronym[row] = meaning, True
    turned = pl.concat([turning.result(), find_genders(text, spans)])
    turned = turned.join(known, on="variant", how="anti").sort("variant")  # what is listed stays
    row = np.flatnonzero(is_among(term, turned["variant"].to_numpy()))
    term[row] = turned["target"].to_numpy()[np.searchsorted(turned["variant"], term[row])]
    turned_round = (term != variant) & ~acronym
    return spans.with_columns(term=term, acronym=acronym, turned=turned_round), known


def _match(text: Text, words: Words, settings: CandidateSettings) -> tuple[np.ndarray, np.ndarray]:
    ngrams = settings.candidates == "ngrams"
    patterns = NGRAM_PATTERNS if ngrams else settings.patterns or text.profile.patterns
    automaton = compile_patterns(*patterns, *settings.extra_patterns)
    opens_sentence = text.opens_sentence[words.start]
    first, last = automaton.match(
        words.symbols(text, automaton.literals), opens_sentence, settings.max_words
    )
    start, end = words.start[first], words.end[last]
    keep = (end - start > 1) | ~text.where(FORM.str.contains(r"^.\.?$"))[start]
    if not ngrams and not text.profile.head_first:
        # `transport of sand` is not in `transport of sand grains`: the phrase lacks its head.
        n_links = np.cumsum(is_class(words.word_class, STOP, Tag.ADP), dtype=np.int32)
        noun_follows = after(is_class(words.word_class, Tag.NOUN, Tag.PROPN) & ~opens_sentence)
        keep &= (n_links[last] == n_links[first]) | ~noun_follows[last]
    return start[keep], end[keep]


def _spans(text: Text, start: np.ndarray, end: np.ndarray) -> pl.DataFrame:
    return pl.DataFrame({"start": start, "end": end, "variant": text.variant_hashes(start, end)})


def _with_hashes(text: Text, definitions: pl.DataFrame) -> pl.DataFrame:
    def hashes(start: str, end: str) -> np.ndarray:
        return text.variant_hashes(definitions[start].to_numpy(), definitions[end].to_numpy())

    return definitions.with_columns(
        short=hashes("start", "end"), long=hashes("long_start", "long_end")
    ).filter(~pl.col("long").is_in(pl.col("short").implode()))


def _stems(text: Text, definitions: pl.DataFrame) -> pl.Series:
    """Give the distinct stems of the acronyms and their expansions."""
    start, end, variant = (
        np.concatenate([definitions[short], definitions[long]])
        for short, long in [("start", "long_start"), ("end", "long_end"), ("short", "long")]
    )
    distinct, which = np.unique(variant, return_inverse=True)
    first = first_rows(which, len(distinct))
    return text.span_stems(start[first], end[first])
