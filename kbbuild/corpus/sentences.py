"""Decide which full stops belong to abbreviations, and where sentences start."""

import numpy as np
import polars as pl

from kbbuild.corpus.languages import AMBIGUOUS_ABBREVIATIONS, LANGUAGES, function_words
from kbbuild.corpus.tokens import FORM, Gap, Tokens, spell_out, tokenise

# The tagger takes one step per token of the longest sentence.
MAX_SENTENCE = 250
# A shorter line is a heading or a list item, not wrapped prose.
MIN_WRAPPED_LINE = 30

_LOWER = FORM.str.to_lowercase()


def previous(values: np.ndarray) -> np.ndarray:
    """Give each token the value of the one before it; zero for the first."""
    return np.concatenate([np.zeros_like(values[:1]), values[:-1]])


def following(values: np.ndarray) -> np.ndarray:
    """Give each token the value of the one after it; zero for the last."""
    return np.concatenate([values[1:], np.zeros_like(values[:1])])


def places(starts: np.ndarray) -> np.ndarray:
    """Count each token's distance from the last start."""
    position = np.arange(len(starts))
    return np.asarray(position - np.maximum.accumulate(position * starts))


def split_sentences(tokens: Tokens, language: str) -> tuple[Tokens, np.ndarray]:
    """Join abbreviations to their stops, and mark the tokens that start a sentence."""
    lower, function_word = _word_kinds(tokens, language)
    starts = _layout_breaks(tokens, lower, function_word)
    capital = tokens.where(FORM.str.contains(r"^\p{Lu}"))
    joined, inner = _abbreviation_stops(tokens, language, starts, capital, function_word)

    # Text with no capitals at all can still have sentences.
    cased = np.bincount(tokens.text, capital)[tokens.text] > 0
    opens = ~(lower & cased) & ~tokens.where(FORM.str.contains(r"^[,;:.!?)\]»”]+$"))
    ends = tokens.where(FORM.str.contains(r"^[.!?…。]+$")) & ~inner
    closes = tokens.where(FORM.str.contains(r"""^[)\]"'”’“«]$""")) & (tokens.gap == Gap.NONE)
    closes |= tokens.where(FORM == "»") & (language != "de")
    for _ in range(3):
        ends |= previous(ends) & closes
    starts |= previous(ends) & opens & (tokens.gap != Gap.NONE)
    # "…the shore.The tide…": text copied from pages often loses this space.
    starts |= previous(ends & previous(lower)) & capital & function_word & following(lower)

    # A hyphen at the end of a wrapped line still joins its two words.
    hyphen = tokens.where(FORM == "-") & (tokens.gap == Gap.NONE)
    gap = tokens.gap.copy()
    gap[previous(hyphen) & (gap == Gap.LINE) & ~starts & ~function_word] = Gap.NONE

    at = np.flatnonzero(joined) - 1
    shortened, row = np.unique(tokens.form[at], return_inverse=True)
    form = tokens.form.copy()
    form[at] = len(tokens.forms) + row
    forms = pl.concat([tokens.forms, tokens.forms.gather(shortened) + "."])
    kept = ~joined
    # Where a list or unpunctuated text must be cut, let it be between phrases.
    pause = (function_word | previous(tokens.where(FORM.is_in([",", ";"])))) & (gap != Gap.NONE)
    starts = cap_length(starts[kept], pause[kept])
    return Tokens(forms, form[kept], gap[kept], tokens.text[kept]), starts


def cap_length(starts: np.ndarray, pause: np.ndarray, limit: int = MAX_SENTENCE) -> np.ndarray:
    """Cut sentences that are longer than the limit: before a pause, and failing that anywhere."""
    first = np.flatnonzero(starts)
    sizes = np.diff(first, append=len(starts))
    if sizes.max(initial=0) <= limit:
        return starts
    at = np.flatnonzero(np.repeat(sizes > limit, sizes))
    own = starts[at]
    pauses = np.flatnonzero(pause[at] | own)
    window = places(own)[pauses] // (limit // 2)
    own[pauses[window > previous(window)]] = True
    starts = starts.copy()
    starts[at] = places(own) % limit == 0
    return starts


def layout_blocks(texts: pl.Series, language: str) -> list[tuple[str, int]]:
    """Give the paragraphs, headings and cells of any language, each with its text's row."""
    tokens = tokenise(texts, "en")
    starts = _layout_breaks(tokens, *_word_kinds(tokens, language))
    starts = cap_length(starts, previous(tokens.where(FORM.is_in([".", "。"]))), 20 * MAX_SENTENCE)
    return list(zip(spell_out(tokens, starts)[0], tokens.text[starts].tolist(), strict=True))


def _word_kinds(tokens: Tokens, language: str) -> tuple[np.ndarray, np.ndarray]:
    """Mark the words in lower case, and the function words."""
    return (
        tokens.where(FORM.str.contains(r"^\p{Ll}+['’]?$")),
        tokens.where(_LOWER.str.replace("’", "'").is_in(function_words(language))),
    )


def _abbreviation_stops(
    tokens: Tokens, language: str, breaks: np.ndarray, capital: np.ndarray, function: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Mark the stops that are part of the token before, and those that end no sentence."""
    stop = tokens.where(FORM == ".") & (tokens.gap == Gap.NONE)
    initial = tokens.where(FORM.str.contains(r"^\p{L}$"))
    number = tokens.where(FORM.str.contains(r"^\d{1,2}(\.\d{1,2})*$"))
    # Capitals make an acronym of it: CO, SP.
    listed = _LOWER.is_in(LANGUAGES[language].abbreviations) & FORM.str.contains(r"\p{Ll}")
    certain = stop & previous(tokens.where(listed | FORM.str.contains(r"^\p{L}h?(\.\p{L})+$")))
    # After an abbreviation a capital proves nothing, unless it is on a word like "The".
    last = following(breaks | (capital & function & ~following(stop)))
    last[-1:] = True

    # "John F. Kennedy", "by J. Smith" and "E. coli", but not "vitamin D. Patients" or "5 m. It".
    in_name = previous(capital | function | stop | tokens.where(FORM.is_in(list("(,.?!:;"))))
    in_name = ((in_name | breaks) & capital) | (language == "de")  # "z. B."
    possible = previous(initial) & (previous(in_name) | ~following(capital))
    possible |= previous(tokens.where(_LOWER.is_in(AMBIGUOUS_ABBREVIATIONS))) & ~following(capital)
    possible |= previous(number & breaks)  # "1. Introduction"
    if language == "de":  # ordinals: "am 3. Oktober"
        possible |= previous(number & previous(function))
    inner = (certain | (stop & possible)) & ~last
    return certain | inner, inner


def _layout_breaks(tokens: Tokens, lower: np.ndarray, function_word: np.ndarray) -> np.ndarray:
    """Mark the tokens after a blank line, a tab, or a line break that is not hard wrapping."""
    breaks = tokens.gap >= Gap.TAB
    line = np.flatnonzero(tokens.gap >= Gap.LINE)
    if len(line) < 2:
        return breaks
    width = tokens.where(FORM.str.len_chars()) + (tokens.gap == Gap.SPACE)
    single = tokens.gap[line[1:]] == Gap.LINE
    length = np.add.reduceat(width, line)[:-1][single]
    at = line[1:][single]
    text = tokens.text[at]

    finished = tokens.where(FORM.str.contains(r"^[.!?:;]+$"))[at - 1]
    dangling = (function_word & lower)[at - 1] | tokens.where(FORM == ",")[at - 1]
    continued = dangling | (lower[at] & ~finished & (length >= MIN_WRAPPED_LINE))

    # Where many lines plainly run on, so does any other line that fills the same width.
    n_continued = np.bincount(text, continued)[text]
    usual = np.bincount(text, continued * length)[text] / np.maximum(n_continued, 1)
    wrapping = (4 * n_continued >= np.bincount(text)[text]) & (usual <= 140)
    full = wrapping & (length + width[at] >= 0.85 * usual) & (length <= 1.3 * usual)
    bullet = tokens.where(FORM.str.contains(r"^[-–*•·▪◦‣#|>]+$"))[at]
    breaks[at] = bullet | ~(continued | full)
    return breaks
