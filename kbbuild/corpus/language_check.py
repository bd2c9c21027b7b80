"""Notice text that is not in the configured language, from its function words and its script."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.languages import LANGUAGES
from kbbuild.errors import BuildError

# Another language must show this much prose, which lists, tables and scraps of text do not.
MIN_WORDS = 40
MIN_DISTINCT_FUNCTION_WORDS = 6
MIN_SHARE = 0.15
MIN_RATIO = 4
# With more of the corpus foreign than this, the setting is wrong rather than some documents.
ERROR_SHARE = 2 / 3

_OTHER_SCRIPT = "another script"


def check_language(corpus: Corpus, names: pl.Series) -> list[str]:
    """Give notes on foreign documents; raise an error when they are most of the corpus."""
    if corpus.language not in LANGUAGES or not len(corpus):
        return []
    own = LANGUAGES[corpus.language].name
    found, n_words = foreign_languages(corpus, corpus.document)
    foreign = found != ""
    verdict = ""
    if n_words[foreign].sum() > ERROR_SHARE * n_words.sum():
        verdict = max(np.unique(found[foreign]), key=lambda code: n_words[found == code].sum())
    elif n_words[n_words < MIN_WORDS].sum() > n_words.sum() / 2:
        # Titles, say: too short to judge one by one.
        verdict = foreign_languages(corpus, np.zeros(len(corpus), dtype=np.uint32))[0][0]
    if verdict:
        setting = f"Set `language: {verdict}` (or --language {verdict}); for any other language,"
        raise BuildError(
            f"language: the corpus is not in {own}: it {_looks(verdict)}. "
            f"{setting if verdict in LANGUAGES else 'Set `language`, and'} name a spaCy model "
            "under `annotation.spacy_model` or supply CoNLL-U files. "
            "To build anyway, set `annotation.check_language: false`."
        )
    notes = []
    for code in np.unique(found[foreign]):
        rows = np.flatnonzero(found == code)
        notes.append(
            f"not in {own}: {len(rows)} of {len(names)} documents, whose text {_looks(code)}, "
            f"such as {', '.join(names.gather(rows[:5]))}. Their terms will be poor; "
            "move them out of the corpus."
        )
    if not notes and _lacks_function_words(corpus):
        notes.append(f"the text has almost no {own} function words. Check `language`.")
    return notes


def foreign_languages(corpus: Corpus, group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give each group of tokens the other language that it is plainly in, or "", and its words."""
    n_groups = int(group[-1]) + 1

    def count(of_form: np.ndarray) -> np.ndarray:
        return np.bincount(group[of_form[corpus.form]], minlength=n_groups)

    letters = corpus.forms.str.contains(r"^\p{L}").to_numpy()
    n_words = count(letters)
    found = np.full(n_groups, "", dtype=object)
    own = _function_words(corpus, corpus.language)
    best = np.zeros(n_groups)
    for code in sorted(set(LANGUAGES) - {corpus.language}):
        other = _function_words(corpus, code)
        n_other = count(other & ~own)
        suspect = (n_words >= MIN_WORDS) & (n_other >= MIN_SHARE * n_words)
        if suspect.any():
            suspect &= n_other >= MIN_RATIO * count(own & ~other)
            at = np.flatnonzero((other & ~own)[corpus.form] & suspect[group])
            pairs = np.unique(group[at].astype(np.int64) << 32 | corpus.form[at])
            suspect &= np.bincount(pairs >> 32, minlength=n_groups) >= MIN_DISTINCT_FUNCTION_WORDS
            suspect &= n_other > best
            found[suspect], best[suspect] = code, n_other[suspect]

    # Counted in letters, as some scripts have no spaces; one Greek letter is only a symbol.
    length = corpus.forms.str.len_chars().to_numpy() * letters
    alien = corpus.forms.str.contains(r"^[\p{L}--\p{Latin}]{2}").to_numpy()
    at = np.flatnonzero(alien[corpus.form])
    n_alien = np.bincount(group[at], length[corpus.form[at]], minlength=n_groups)
    if n_alien.max() >= 3 * MIN_WORDS:
        n_letters = np.bincount(group, length[corpus.form])
        found[(n_alien >= 3 * MIN_WORDS) & (n_alien > ERROR_SHARE * n_letters)] = _OTHER_SCRIPT
    return found, n_words


def _function_words(corpus: Corpus, code: str) -> np.ndarray:
    # Lower case only: "De", "La" and "IN" fill tables of names and codes.
    return corpus.forms.is_in(LANGUAGES[code].function_words).to_numpy()


def _lacks_function_words(corpus: Corpus) -> bool:
    """Tell whether there is much prose, in sentences, yet in no language that we know."""
    counts = np.bincount(corpus.form, minlength=len(corpus.forms))
    n_words = counts[corpus.forms.str.contains(r"^\p{Ll}+$").to_numpy()].sum()
    n_stops = counts[(corpus.forms == ".").to_numpy()].sum()
    prose = n_words >= max(10 * MIN_WORDS, len(corpus) / 2) and 8 <= n_words / max(n_stops, 1) <= 50
    return bool(prose and counts[_function_words(corpus, corpus.language)].sum() < 0.1 * n_words)


def _looks(code: str) -> str:
    return f"looks more like {LANGUAGES[code].name}" if code in LANGUAGES else f"is in {code}"
