"""Describe each distinct word as the tagger and the lemmatiser see it."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import polars as pl

from kbbuild.corpus.model import Case, Model
from kbbuild.corpus.suffixes import Spellings
from kbbuild.corpus.tokens import Tokens


class Shape(IntEnum):
    """What kinds of character a word has."""

    LOWER = 0
    TITLE = 1
    UPPER = 2
    CAPITAL = 3  # one letter
    ACRONYMS = 4  # MPAs, mRNAs
    MIXED = 5  # mRNA
    NUMBER = 6
    YEAR = 7
    NUMBERED = 8  # 20th
    CODE = 9  # CO2
    MARK = 10
    OTHER = 11


_SHAPES = {
    Shape.LOWER: r"\p{Ll}[\p{Ll}\p{M}'’.]*",
    Shape.TITLE: r"\p{Lu}(?:[\p{Ll}\p{M}]+\.?|['’](?:\p{Lu}\p{Ll}+)?)",
    Shape.CAPITAL: r"\p{Lu}\.?",
    Shape.UPPER: r"\p{Lu}[\p{Lu}\p{M}.&]+",
    Shape.ACRONYMS: r"\p{L}*\p{Lu}[\p{Lu}\d]+['’]?s",
    Shape.MIXED: r"\p{L}+",
    Shape.YEAR: r"(?:1\d|20)\d\d",
    Shape.NUMBER: r"[\p{N}.,:]*\p{N}\.?",
    Shape.NUMBERED: r"\d.*",
    Shape.CODE: r"\p{L}.*[\p{N}+#].*",
    Shape.MARK: r"\W+",
}


@dataclass(frozen=True, eq=False)
class Words:
    """One row a word. A form has a second row where a heading changed its case."""

    lower: pl.Series
    form: np.ndarray  # the row of the form that it stands for
    shape: np.ndarray
    usual_case: np.ndarray
    possible_tags: np.ndarray
    spellings: Spellings  # of every form, not of every word


def lower_case(forms: pl.Series) -> pl.Series:
    """Give forms in lower case, composed, and with one kind of apostrophe."""
    return forms.str.to_lowercase().str.normalize("NFC").str.replace_all("’", "'", literal=True)


def describe(tokens: Tokens, starts: np.ndarray, model: Model) -> tuple[Words, np.ndarray]:
    """Give the words and each token's row among them, reading headings as ordinary prose."""
    lower = lower_case(tokens.forms)
    spellings = Spellings.of(lower)
    shape = shapes(tokens.forms)
    case = model.usual_case.look_up(spellings)

    stop = (lower == ".").to_numpy()[tokens.form]
    at = np.flatnonzero(_in_heading_case(shape[tokens.form], case[tokens.form], stop, starts))
    recased, row = np.unique(tokens.form[at], return_inverse=True)
    word = tokens.form.copy()
    word[at] = len(lower) + row
    form = np.concatenate([np.arange(len(lower)), recased])
    usual_shape = np.array([Shape.LOWER, Shape.TITLE, Shape.UPPER, Shape.TITLE], dtype=np.uint8)
    shape = np.concatenate([shape, usual_shape[case[recased]]])
    tags = model.possible_tags.look_up(spellings)
    return Words(lower.gather(form), form, shape, case[form], tags[form], spellings), word


def shapes(forms: pl.Series) -> np.ndarray:
    """Give each form the first Shape that fits it."""
    shape = np.full(len(forms), Shape.OTHER, dtype=np.uint8)
    left = np.arange(len(forms))
    for name, pattern in _SHAPES.items():
        fits = forms.gather(left).str.contains(f"^{pattern}$").to_numpy()
        shape[left[fits]] = name
        left = left[~fits]
    return shape


def _in_heading_case(
    shape: np.ndarray, usual_case: np.ndarray, stop: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Mark the tokens whose capitals come from a Title Case or ALL CAPS sentence."""
    first = np.flatnonzero(starts)
    sizes = np.diff(first, append=len(starts))
    title, upper = shape == Shape.TITLE, shape == Shape.UPPER
    ordinary = (usual_case == Case.LOWER) | (usual_case == Case.NOUN)
    n_lower, n_title, n_upper, n_raised, n_shouted = (
        np.add.reduceat(marked, first, dtype=np.int32)
        for marked in (
            shape == Shape.LOWER,
            title,
            upper,
            title & (usual_case == Case.LOWER) & ~starts,
            upper & ordinary,
        )
    )
    # Title Case leaves short words in lower case. A sentence full of names has few raised words.
    title_case = (n_raised > 0) & (n_raised >= n_lower) & (n_title + n_upper >= 2 * n_lower)
    title_case &= (n_raised >= 2 * n_lower) | ~stop[first + sizes - 1]
    all_caps = (n_shouted > 0) & (n_upper > 3 * (n_lower + n_title))
    raised = np.repeat(title_case, sizes) & title & (usual_case == Case.LOWER)
    return np.asarray(raised | (np.repeat(all_caps, sizes) & upper))
