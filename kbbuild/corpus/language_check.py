"""Notice text that is not in the configured language, from its function words and its script."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.languages import LANGUAGES
from kbbuild.errors import BuildError

# Another language must show this much prose, which lists, tables and scraps of text do not.
MIN_WORDS = 20
MIN_DISTINCT_FUNCTION_WORDS = 6
MIN_SHARE = 0.15
MIN_RATIO = 4
MIN_OTHER_LETTERS = 60
# With more of the corpus foreign than this, the setting is wrong rather than some documents.
ERROR_SHARE = 2 / 3

_OTHER_SCRIPT = "another script"

# Languages that are not built in, known only so that a message can name them.
_OTHERS = {
    "ca": ("Catalan", "a al als amb aquest aquesta com de del dels el els en es és ha han i la les "
           "més molt no o per però perquè que seu seva són també un una va"),
    "cs": ("Czech", "a ale by byl byla bylo do jako je jeho jsou k která které který mezi na nebo "
           "o od po podle pro při s se tak také to u v ve z za ze že"),
    "da": ("Danish or Norwegian", "af at av ble blev de den der det eller en er et for fra har i "
           "ikke kan med men og også om på skal som til ved"),
    "id": ("Indonesian", "adalah akan atau bahwa dalam dan dapat dari dengan di ini itu juga "
           "karena ke oleh pada sebagai telah tersebut tidak untuk yang"),
    "it": ("Italian", "a ai al alla alle anche che come con da dai dal dalla degli dei del della "
           "delle di e è ed gli ha hanno i il in la le lo ma nei nel nella non o per più può "
           "questa questo si sono su sul sulla tra un una viene"),
    "pl": ("Polish", "a ale być czy dla do i jak jest które który lub może na nie o od oraz po "
           "przez przy są się także tego to tym w z za ze że"),
    "pt": ("Portuguese", "a à ao aos as com como da das de do dos e é em entre está foi mais mas "
           "muito na não nas no nos o os ou para pela pelo pode por que são se ser seu sua "
           "também tem um uma"),
    "ro": ("Romanian", "a al ale au că care ce cu dar de din după este fost în între la mai nu o "
           "pe pentru prin sau să se și şi sunt un unei unui"),
    "sv": ("Swedish", "är att av de den det eller en ett för från har i inte kan med mellan men "
           "när och också om på sig som till vid"),
}  # fmt: skip
_NAMES = {code: each.name for code, each in LANGUAGES.items()}
_NAMES |= {code: name for code, (name, _) in _OTHERS.items()}
_FUNCTION_WORDS = {code: each.function_words for code, each in LANGUAGES.items()}
_FUNCTION_WORDS |= {code: frozenset(words.split()) for code, (_, words) in _OTHERS.items()}


def check_language(corpus: Corpus, names: pl.Series) -> list[str]:
    """Give notes on foreign documents; raise an error when they are most of the corpus."""
    if corpus.language not in LANGUAGES or not len(corpus):
        return []
    own = _NAMES[corpus.language]
    found, n_words = foreign_languages(corpus, corpus.document)
    foreign = found != ""
    verdict = ""
    if n_words[foreign].sum() > ERROR_SHARE * n_words.sum():
        verdict = max(np.unique(found[foreign]), key=lambda code: n_words[found == code].sum())
    elif n_words[~foreign & (n_words < 3 * MIN_WORDS)].sum() > n_words.sum() / 4:
        # Titles, say: too short to judge one by one.
        verdict = foreign_languages(corpus, np.zeros(len(corpus), dtype=np.uint32))[0][0]
    if verdict:
        code = verdict if verdict in _NAMES else "CODE"
        remedy = f"Set `language: {code}` (or --language {code})"
        if verdict not in LANGUAGES:
            remedy += ", with `annotation.spacy_model` (or --spacy-model) or CoNLL-U files"
        raise BuildError(
            f"language: the corpus is not in {own}: it {_looks(verdict)}. {remedy}. To go on "
            "anyway, set `annotation.check_language: false` (or --no-language-check)."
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
        notes.append(
            f"the text may not be in {own}: it has almost no {own} function words. "
            "Check `language`."
        )
    return notes


def foreign_languages(corpus: Corpus, group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give each group of tokens the other language that it is plainly in, or "", and its words."""
    n_groups = int(group[-1]) + 1

    def count(tokens: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(group[tokens], weights, minlength=n_groups)

    def tokens_of(of_form: np.ndarray) -> np.ndarray:
        return np.flatnonzero(of_form.take(corpus.form))

    letters = corpus.forms.str.contains(r"^\p{L}").to_numpy()
    n_words = count(tokens_of(letters))
    marks = {code: _function_words(corpus, code) for code in sorted(_NAMES)}
    own = marks.pop(corpus.language)
    # Most text is cleared here, before any one language is counted.
    n_unusual = count(tokens_of(np.any(list(marks.values()), axis=0) & ~own))
    doubted = np.flatnonzero(((n_words >= MIN_WORDS) & (n_unusual >= MIN_SHARE * n_words))[group])
    form = corpus.form[doubted]

    found, best = np.full(n_groups, "", dtype=object), np.zeros(n_groups)
    for code, other in marks.items():
        at = doubted[(other & ~own)[form]]
        n_other = count(at)
        pairs = np.unique(group[at].astype(np.int64) << 32 | corpus.form[at])
        suspect = (
            (n_other >= MIN_SHARE * n_words)
            & (n_other >= MIN_RATIO * count(doubted[(own & ~other)[form]]))
            & (np.bincount(pairs >> 32, minlength=n_groups) >= MIN_DISTINCT_FUNCTION_WORDS)
            & (n_other > best)
        )
        found[suspect], best[suspect] = code, n_other[suspect]

    # Counted in letters, as some scripts have no spaces; one Greek letter is only a symbol.
    length = corpus.forms.str.len_chars().to_numpy() * letters
    at = tokens_of(corpus.forms.str.contains(r"^[\p{L}--\p{Latin}]{2}").to_numpy())
    n_alien = count(at, length[corpus.form[at]])
    if n_alien.max() >= MIN_OTHER_LETTERS:
        n_letters = np.bincount(group, length[corpus.form])
        found[(n_alien >= MIN_OTHER_LETTERS) & (n_alien > ERROR_SHARE * n_letters)] = _OTHER_SCRIPT
    return found, n_words


def _function_words(corpus: Corpus, code: str) -> np.ndarray:
    # Lower case only: "De", "La" and "IN" fill tables of names and codes.
    return corpus.forms.is_in(_FUNCTION_WORDS[code]).to_numpy()


def _lacks_function_words(corpus: Corpus) -> bool:
    """Tell whether there is much prose, in sentences, yet in no language that we know."""
    counts = np.bincount(corpus.form, minlength=len(corpus.forms))
    n_words = counts[corpus.forms.str.contains(r"^\p{Ll}+$").to_numpy()].sum()
    n_stops = counts[(corpus.forms == ".").to_numpy()].sum()
    prose = n_words >= max(5 * MIN_WORDS, len(corpus) / 2) and 7 <= n_words / max(n_stops, 1) <= 50
    # `to` and `by` are Polish too.
    shared = [words for code, words in _FUNCTION_WORDS.items() if code != corpus.language]
    telling = _FUNCTION_WORDS[corpus.language].difference(*shared)
    return bool(prose and counts[corpus.forms.is_in(telling).to_numpy()].sum() < 0.02 * n_words)


def _looks(code: str) -> str:
    return f"looks more like {_NAMES[code]}" if code in _NAMES else f"is in {code}"
