"""Take a term's label apart: its words, its head, and whether it is general language."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.patterns import GERUND, PARTICIPLE, STOP
from kbbuild.terms.candidates.text import FORM, LOWER, Text, before, join_rows, lists_of
from kbbuild.terms.candidates.words import Words, is_class

# The tag of each word class, as a word of that class acts in a term.
_TAG_OF_CLASS = np.array([*Tag, Tag.ADJ, Tag.NOUN, Tag.NUM, Tag.X], dtype=np.uint8)
_TAG_NAMES = pl.Series([tag.name for tag in Tag])


def describe_labels(text: Text, words: Words, start: np.ndarray, end: np.ndarray) -> pl.DataFrame:
    """Give words, n_words, head, head_tag, tags, has_preposition and is_general for spans."""
    profile, n_spans = text.profile, len(start)
    row, position = expand_ranges(start, end)
    visible = (text.stems != "").to_numpy()[text.stem[position]] | (position == start[row])
    row, position = row[visible], position[visible]
    form, tag = text.form[position], text.corpus.tag[position]
    word_class = words.token_class[position]
    n_words = np.bincount(row, minlength=n_spans)
    last = np.cumsum(n_words) - 1
    first = last - n_words + 1

    def count(marks: np.ndarray) -> np.ndarray:
        return np.bincount(row[marks], minlength=n_spans)

    def listed(entries: list[str]) -> np.ndarray:
        marks = text.lemma_of_type.is_in(entries) | text.types["lower"].is_in(entries)
        return (marks.to_numpy() & ~text.of_types(FORM.str.contains(r"^\p{Lu}{2,4}s?$")))[form]

    preposition = is_class(word_class, STOP, Tag.ADP) & (tag == Tag.ADP) & (position > start[row])
    n_prepositions = np.cumsum(preposition)
    in_core = n_prepositions == n_prepositions[first][row]
    # The number of `IL-2` and the particle of `run-up` are not heads.
    minor = profile.stop_words + profile.particles
    full = text.of_types(FORM.str.contains(r"\p{L}") & ~LOWER.is_in(minor))[form]
    index = np.arange(len(row))
    if profile.head_first:
        noun = in_core & is_class(word_class, Tag.NOUN, Tag.PROPN)
        head = last.copy()
        np.minimum.at(head, row[noun], index[noun])
    else:
        adjective = word_class == Tag.ADJ
        full &= ~adjective | (count(in_core & full & ~adjective) == 0)[row]
        head = first.copy()
        np.maximum.at(head, row[in_core & full], index[in_core & full])
    acts_as = _TAG_OF_CLASS[word_class]
    head_tag = np.where(word_class[head] == STOP, tag[head], acts_as[head])
    as_tagged = is_class(word_class, STOP, PARTICIPLE, GERUND) | (
        text.hyphen[np.minimum(position + 1, len(text.hyphen) - 1)] | before(text.hyphen)[position]
    )

    academic, vague = listed(profile.academic), listed(profile.vague)
    plain = academic | vague | listed(profile.common) | (word_class == STOP)
    has_preposition = count(preposition) > 0
    # A capital makes a vague word part of a name: `New England`, `Main Street`.
    vague &= ~text.of_types(FORM.str.contains(r"^\p{Lu}"))[np.append(form[1:], form[:1])]
    vague &= ~text.hyphen[np.minimum(position + 1, len(text.hyphen) - 1)]
    infinitive = text.of_types(LOWER.str.contains(profile.infinitive))[form[head]]
    is_general = (
        ((count(plain) == n_words) & ((n_words == 1) | (count(academic) > 0)))
        | (academic[head] & has_preposition & (head_tag != Tag.PROPN))
        | ((n_words == 1) & (head_tag == Tag.VERB) & ~infinitive)
        | vague[first]
        | (vague[last] & profile.head_first)
    )
    lemmas = text.lemma_of_type.gather(form)
    return pl.DataFrame(
        {
            "n_words": pl.Series(n_words, dtype=pl.UInt32),
            "words": lists_of(lemmas, row),
            "head": lemmas.gather(head),
            "head_tag": head_tag,
            "tags": join_rows(_TAG_NAMES.gather(np.where(as_tagged, tag, acts_as)), row, " "),
            "has_preposition": has_preposition,
            "is_general": is_general,
        }
    )
