"""Signs that a sentence which is worded like a definition is none, or a poor one."""

import re

import numpy as np
import polars as pl

from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among

_LONG = 70
_LATE = 14
_OWN_VERB = re.compile(r"[^wc.]{0,40}?(?<!&)V")
_PREAMBLE = re.compile(r"(?:(?:[pDGA,x][^Vc;.]*)?|[^V]*;)")


class _Candidates:
    """Columns about each match: X is the term, and Y its genus."""

    def __init__(self, parse: Parse, found: pl.DataFrame) -> None:
        self.parse, units = parse, parse.units
        self.x, self.y, self.trigger = (
            found[c].to_numpy() for c in ("x_unit", "y_unit", "trigger")
        )
        sentence = found["sentence_id"].to_numpy()
        self.opening = parse.corpus.sentence_start[sentence]
        self.closing = parse.corpus.sentence_start[sentence + 1]
        self.known, self.whole = found["x_known"].to_numpy(), found["x_whole"].to_numpy()
        self.name = found["x_is_name"].to_numpy() | (
            self.word("@capitalised", self.x) & ((units.head[self.x] > self.opening) | self.known)
        )
        # The user's own term, written as a title: the way an encyclopedia opens an article.
        document = parse.corpus.sentence_document
        opens_document = np.searchsorted(document, document[sentence]) == sentence
        self.opens_document = opens_document
        self.headword = self.known & self.name
        self.headword &= opens_document | (units.head[self.x] > self.opening)
        self.introduced = _was_mentioned(parse, found["x_concept"], sentence)
        self.is_proper = found["x_is_name"].to_numpy()
        self.apposed = self.symbol(self.trigger, ",") & (self.x < self.trigger)
        # What else a sentence says of a named place matters little, once it says what kind it is.
        self.placed = self.is_proper & self.word("@place", self.y) & ~self.word("@region", self.y)
        self.copular = self.word("@copula", self.trigger) & self.symbol(self.trigger, "VT")

    def word(self, name: str, unit: np.ndarray) -> np.ndarray:
        marked: np.ndarray = self.parse.words[name][self.parse.units.form[unit]]
        return marked

    def has(self, name: str, unit: np.ndarray) -> np.ndarray:
        units = self.parse.units
        return self.parse.has(self.parse.words[name], units.start[unit], units.end[unit])

    def symbol(self, unit: np.ndarray, letters: str) -> np.ndarray:
        return among(self.parse.units.symbol[unit], letters)

    def n_words(self, unit: np.ndarray) -> np.ndarray:
        count: np.ndarray = self.parse.units.end[unit] - self.parse.units.content[unit]
        return count


def _was_mentioned(parse: Parse, concept: pl.Series, sentence: np.ndarray) -> np.ndarray:
    """Mark the concepts that their document has mentioned in two sentences before."""
    corpus, mentions = parse.corpus, parse.mentions
    wanted = np.isin(mentions.concept, concept.to_numpy())
    n_sentences = len(corpus.sentence_document)
    used = mentions.concept[wanted].astype(np.int64) * n_sentences
    used = np.unique(used + corpus.sentence[mentions.start[wanted]])
    first = np.searchsorted(corpus.sentence_document, corpus.sentence_document[sentence])
    offset = concept.to_numpy().astype(np.int64) * n_sentences
    return np.searchsorted(used, offset + sentence) - np.searchsorted(used, offset + first) >= 2


def _term_signs(each: _Candidates) -> list[tuple[float, np.ndarray]]:
    x, units, symbols = each.x, each.parse.units, each.parse.clauses.symbols
    plain = ~each.name & ~each.known
    definite = each.has("@definite", x) & ~each.has("@label", x)
    opens = np.array(
        [_PREAMBLE.fullmatch(symbols, symbols.rfind(".", 0, at) + 1, at) for at in x.tolist()], bool
    )
    first, last = each.parse.clauses.list_bounds(x)
    conjoined = (first < last) & each.symbol(last - 1, "&") & ~each.word("@or", last - 1)
    shortened = each.word("@place", x) & (each.n_words(x) == 1) & definite & ~each.known
    return [
        (0.3, each.has("@deictic", x) & (units.start[x] < units.content[x]) & ~each.name),
        (0.3, each.has("@anaphoric", x)),  # "this method is"
        (0.77, each.apposed & ~each.symbol(x - 1, ".") & ~each.is_proper),
        (0.5, each.apposed & (x + 1 < each.trigger)),
        (0.3, each.word("@topic", x) & ~each.known & ~(each.name & (each.n_words(x) > 2))),
        (0.6, definite & plain & each.copular),  # "the bay is" speaks of some one bay
        (0.5, shortened),  # "the Gulf is"
        (0.3, ~each.whole & ~each.headword),  # "fine sand is" does not define sand
        (0.6, each.symbol(x + 1, "pDGw") & (x + 1 < each.trigger) & ~each.known),
        (0.6, ~opens & each.copular & ~each.symbol(each.trigger - 1, "w")),
        (0.6, each.name & definite & ~each.is_proper & ~each.known),  # "the ROV is" one of many
        # In "the gulf of Paria, a bay", and in "at Sequim, Washington, a bay", which is the bay?
        (0.6, each.apposed & each.symbol(x - 1, ",&") & each.symbol(x - 2, "N")),
        (0.6, each.apposed & each.symbol(x - 1, "op") & ~each.placed & each.is_proper),
        (
            0.65,
            (units.start[x] - each.opening > _LATE)
            & each.copular
            & ~each.headword
            & (x + 1 == each.trigger),
        ),
        (0.65, each.introduced & each.copular & ~each.placed),
        (0.8, each.introduced & each.copular & each.placed),  # by now the text comments on it
        (0.6, conjoined & (x == first) & ~each.headword),  # "reefs and marshes are"
    ]


def _genus_signs(each: _Candidates) -> list[tuple[float, np.ndarray]]:
    y, units, symbols = each.y, each.parse.units, each.parse.clauses.symbols
    ordinary = ~each.headword
    ends = each.symbol(y + 1, ".;") & ~each.has("@kind", y) & each.copular
    definite, plural = each.has("@definite", y), each.word("@plural", y)
    # Only of a name does praise or a rank pass for a definition.
    common = (ordinary | ~each.word("@proper", each.x)) & ~each.placed
    praised = each.has("@evaluative", y) & common
    explained = each.symbol(y + 1, "w") & ~definite
    is_place = each.word("@place", y) | each.word("@location", y) | each.word("@landform", y)
    no_article = (units.start[y] == units.content[y]) & ~plural
    is_subject = np.array([_OWN_VERB.match(symbols, at) for at in y.tolist()], bool)
    return [
        (0.3, each.has("@anaphoric", y)),
        (0.5, ends & (each.n_words(y) == 1) & ordinary),  # no differentia
        (0.5, each.symbol(y + 1, ".") & (each.n_words(y) < 3) & each.symbol(each.trigger, ".")),
        (0.8, ends & (each.n_words(y) == 2) & ordinary),
        (0.5, praised & ~explained),  # "is a major threat"
        (0.65, praised & explained & plural),
        (0.75, praised & explained & ~plural),
        (0.5, each.has("@share", y) & ordinary),  # "is 95% mangroves"
        (0.6, each.parse.words["@active"][each.parse.corpus.form[units.start[y]]] & ordinary),
        (0.5, each.is_proper & each.word("@place", each.x) & ~is_place & ordinary),
        (0.6, each.has("@ranking", y) & common),  # "is one of the largest"
        (0.6, each.has("@incidental", y) & ordinary),  # "is a model system", "is a site for"
        (0.5, (y < each.x) & definite & (each.n_words(y) == 1) & (y + 1 == each.trigger)),
        (0.5, each.word("@verdict", y)),  # "is a mess"
        # "Is the" more often picks something out than says what it is.
        (0.75, definite & each.copular & ordinary),
        (0.7, definite & each.copular & plural & ordinary),
        (
            0.6,
            no_article & each.copular & (ordinary | ends & (each.n_words(y) == 1)),
        ),  # "is party to"
        (0.5, each.word("@capitalised", y) & each.copular & ~each.name),
        (
            0.3,
            is_subject & each.apposed & ~each.symbol(each.x - 1, ".") & ~each.placed,
        ),  # "In May, a storm came"
        (
            0.5,
            each.apposed
            & (each.word("@capitalised", y) | np.less(*each.parse.clauses.list_bounds(y))),
        ),
        (0.3, is_subject & each.symbol(each.trigger, ".")),  # "Heading: The survey will run"
    ]


def _sentence_signs(each: _Candidates) -> list[tuple[float, np.ndarray]]:
    parse, trigger = each.parse, each.trigger
    names_it = (each.y < each.x) & each.symbol(trigger, "VD")
    reach = np.maximum(parse.units.end[each.y], parse.units.start[trigger])
    adds = parse.has(parse.words["@also"], parse.units.start[trigger], reach)
    return [
        (
            0.5,
            each.has("@past", trigger)
            & each.symbol(trigger, "V")
            & ~each.headword
            & ~(each.opens_document & each.is_proper),
        ),
        (0.6, each.has("@perfect", trigger) & each.copular),
        (0.6, each.symbol(trigger, "G")),
        (
            0.6,
            each.word("@participle", trigger)
            & each.symbol(trigger, "D")
            & (each.x < each.y)
            & each.symbol(trigger - 1, "N")
            & each.symbol(trigger + 1, "p")
            & ~each.word("@as", trigger + 1),
        ),
        (0.7, each.copular & (each.symbol(trigger - 1, "&") | each.symbol(trigger, "T"))),
        (0.7, each.copular & each.symbol(trigger - 1, "w") & ~each.symbol(trigger - 2, ",")),
        (0.65, adds & ~each.known),  # "is also a"
        (0.6, names_it & each.name & ~each.known),  # another name for a place explains nothing
        (0.8, names_it & each.symbol(trigger, "D")),
        (0.6, parse.has(parse.words["@speaker"], each.opening, each.closing) & ~each.headword),
        (0.8, each.closing - each.opening > _LONG),
    ]


def plausibility(parse: Parse, found: pl.DataFrame) -> np.ndarray:
    """Give the share of each match's confidence that is left: each sign takes its own part."""
    each, left = _Candidates(parse, found), np.ones(len(found))
    for factor, present in [*_term_signs(each), *_genus_signs(each), *_sentence_signs(each)]:
        left[present] *= factor
    return left
