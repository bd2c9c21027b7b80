"""Group tokens into units: noun phrases, verb groups, and the words between them.

    N noun phrase or pronoun   A adjective phrase   V finite verb group   T infinitive
    D past form with no auxiliary (finite, or a reduced passive)          G gerund

Other units are single tokens, and keep their letter from `tokens`.
"""

from dataclasses import dataclass
from enum import IntFlag

import numpy as np

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.grammar.tokens import Tokens, after, among, before
from kbbuild.relations.grammar.words import Words

# These write a compound as one word, so a noun ends its phrase.
_CLOSED_COMPOUNDS = ("de", "nl")


class Mark(IntFlag):
    """What qualifies a unit."""

    PASSIVE = 1
    NEGATED = 2
    HEDGED = 4  # "may cause", "a possible cause"
    DOUBTED = 8  # anywhere after "whether", or in a question
    PLANNED = 16  # anywhere after "will" or "aim"
    NEAR_PLAN = 32  # anywhere in a sentence that has such a word


@dataclass(frozen=True)
class Units:
    """The corpus as a sequence of units. Positions are those of the corpus's tokens."""

    symbol: np.ndarray
    form: np.ndarray  # of the head
    head: np.ndarray
    start: np.ndarray  # takes in "a kind of"
    content: np.ndarray  # the first token after the determiners
    end: np.ndarray
    marks: np.ndarray


def find_units(
    corpus: Corpus, words: Words, tokens: Tokens, symbol: np.ndarray, *, head_first: bool
) -> Units:
    """Chunk the tokens, whose repaired symbols are given."""
    previous, is_noun = before(symbol), symbol == ord("n")
    continues = (among(symbol, "na") & among(previous, "dna")) | (
        (symbol == ord("d")) & (previous == ord("d"))
    )
    continues |= among(symbol, "uv") & among(previous, "tu")
    if corpus.language in _CLOSED_COMPOUNDS:
        named = corpus.tag[tokens.position] == Tag.PROPN
        continues &= (previous != ord("n")) | tokens.bound | named
    if not head_first:
        # Modifiers after the last noun are not part of its phrase: "water rich in salt".
        others = np.flatnonzero(symbol != ord("a"))
        trailing = np.flatnonzero((symbol == ord("a")) & (previous == ord("n")))
        continues[trailing[~is_noun[others[np.searchsorted(others, trailing)]]]] = False
    first = np.flatnonzero(~continues)
    last = np.append(first[1:], len(symbol))[: len(first)] - 1

    head, content, unit = last.copy(), first.copy(), symbol[last]
    for _ in range(3):
        content += (symbol[content] == ord("d")) & (content < last)
    if head_first:
        nouns = np.append(np.flatnonzero(is_noun), len(symbol))
        head = np.minimum(nouns[np.searchsorted(nouns, first)], last)
        unit = symbol[head]
    form = tokens.form[head]
    letters = np.arange(256, dtype=np.uint8)
    letters[list(b"nrdauvt")] = list(b"NNNAVVx")
    unit = letters[unit]

    marks = np.zeros(len(first), dtype=np.uint8)
    verbs = np.flatnonzero(unit == ord("V"))
    alone, participle = first[verbs] == last[verbs], words["@participle"][form[verbs]]
    helped = words["@passive_auxiliary"][tokens.form[last[verbs] - 1]]
    marks[verbs[~alone & participle & helped]] = Mark.PASSIVE
    unit[verbs[alone & participle & (symbol[last[verbs]] == ord("v"))]] = ord("D")
    unit[verbs[alone & words["@gerund"][form[verbs]]]] = ord("G")
    unit[verbs[symbol[first[verbs]] == ord("t")]] = ord("T")

    # "a variety of", "one of" and "a kind of" belong to the phrase that follows.
    transparent = words["@quantifier"][form] | words["@kind"][form]
    transparent &= among(unit, "NAx") & (after(unit) == ord("o"))
    transparent &= np.roll(unit, -2) == ord("N")
    kept = np.flatnonzero(~transparent & ~before(transparent))
    opening = np.append(0, kept[:-1] + 1)[: len(kept)]
    units = Units(
        symbol=unit[kept],
        form=form[kept],
        head=tokens.position[head[kept]],
        start=tokens.position[first[opening]],
        content=tokens.position[content[kept]],
        end=tokens.position[last[kept]] + 1,
        marks=marks[kept],
    )
    _mark(corpus, words, tokens, units)
    return units


def _mark(corpus: Corpus, words: Words, tokens: Tokens, units: Units) -> None:
    """Mark negation and hedges on the unit they stand in or before, and scopes after their cue."""
    names = ["@negation", "@hedge", "@doubt", "@plan", "@question"]
    cues = np.flatnonzero(np.any([words[name] for name in names], axis=0)[corpus.form])
    cues = cues[~tokens.ignored[cues]]
    negations, hedges, doubts, plans, questions = (
        np.searchsorted(units.end, cues[words[name][corpus.form[cues]]].astype(np.int32), "right")
        for name in names
    )
    # "A potentially fatal infection" is an infection for certain.
    hedging = cues[words["@hedge"][corpus.form[cues]]]
    grading = (corpus.tag[hedging] == Tag.ADV) & (units.start[hedges] <= hedging + 1)
    grading &= (units.start[hedges] < hedging) | (
        corpus.tag.take(hedging + 1, mode="clip") == Tag.ADJ
    )
    hedges = hedges[~(grading & (units.symbol[hedges] == ord("N")))]
    # "This study" and "the test" announce nothing, and nor does "geology studies rocks".
    planning = cues[words["@plan"][corpus.form[cues]]]
    is_topic = words["@plan_verb"][corpus.form[planning]] & (corpus.tag[planning] == Tag.NOUN)
    plans = plans[~(is_topic & (units.symbol[plans + 1] != ord("o")))]
    inflected = np.flatnonzero(
        words["@hedged_form"][corpus.form] & corpus.has_tag(Tag.VERB, Tag.AUX)
    )
    hedges = np.append(hedges, np.searchsorted(units.end, inflected.astype(np.int32), "right"))
    units.marks[negations] |= np.uint8(Mark.NEGATED)
    units.marks[hedges] |= np.uint8(Mark.HEDGED)

    ends = np.flatnonzero(units.symbol == ord("."))
    starts = np.append(0, ends[:-1] + 1)[: len(ends)]
    # "There is no evidence that", "it is possible that": the clause that follows is not asserted.
    qualified = np.concatenate([negations, hedges])
    clauses = np.concatenate([qualified + 1, qualified + 2]).clip(max=len(units.symbol) - 1)
    clauses = clauses[words["@that"][units.form[clauses]] & among(units.symbol[clauses], "cw")]
    clauses = clauses[
        (units.symbol[clauses] == ord("c"))
        | (units.symbol[(clauses + 1) % len(units.symbol)] == ord("N"))
    ]
    asked = starts[np.searchsorted(ends, questions)]
    for mark, opened in (
        (Mark.DOUBTED, np.concatenate([doubts, clauses, asked])),
        (Mark.PLANNED, plans),
    ):
        scope = ends.copy()
        np.minimum.at(scope, np.searchsorted(ends, opened), opened)
        inside = np.arange(len(units.symbol)) >= np.repeat(scope, ends - starts + 1)
        units.marks[inside] |= np.uint8(mark)
    has_plan = np.zeros(len(ends), dtype=np.uint8)
    has_plan[np.searchsorted(ends, plans)] = Mark.NEAR_PLAN
    units.marks[:] |= np.repeat(has_plan, ends - starts + 1)
