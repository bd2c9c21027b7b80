"""Settle the token classes that depend on their neighbours, and the tagger's usual slips."""

import numpy as np

from kbbuild.relations.grammar.tokens import Tokens, after, among, before
from kbbuild.relations.grammar.words import Words


def repaired(
    tokens: Tokens, words: Words, *, mentioned: np.ndarray, triggers: np.ndarray, head_first: bool
) -> np.ndarray:
    """Give the tokens' symbols after repair.

    `mentioned` marks the corpus's tokens that end a mention, and `triggers` the forms of the verbs
    in patterns. Every rule visits only the tokens that it might change.
    """
    symbol, form = tokens.symbol.copy(), tokens.form

    def where(letters: str) -> np.ndarray:
        return np.flatnonzero(among(symbol, letters))

    def near(at: np.ndarray, offset: int, letters: str) -> np.ndarray:
        return among(symbol.take(at + offset, mode="wrap"), letters)

    def word(at: np.ndarray, name: str, offset: int = 0) -> np.ndarray:
        marked: np.ndarray = words[name][form.take(at + offset, mode="wrap")]
        return marked

    at = np.flatnonzero((words["@relative"] | words["@genitive"])[form])
    follows_phrase = near(at, -1, "nra")
    is_article = word(at, "@article") & near(at, 1, "na")
    relative = word(at, "@relative") & ~is_article & (follows_phrase | near(at, -1, ","))
    symbol[at[relative & (near(at, 1, "uv") | ~near(at, 0, "c"))]] = ord("w")
    symbol[at[word(at, "@genitive") & follows_phrase & near(at, 1, "na")]] = ord("o")

    at = np.flatnonzero(words["@infinitive"][form] & among(symbol, "tp"))
    bare = near(at, 1, "uv") & ~word(at, "@participle", 1) & ~word(at, "@gerund", 1)
    symbol[at] = np.where(bare, ord("t"), ord("p"))

    at = where("a")
    agent_follows = word(at, "@participle") & word(at, "@by", 1) & near(at, -1, "nua,")
    symbol[at[agent_follows & ~word(at, "@hyphen", -1)]] = ord("v")

    at = where("v")
    participle, gerund = word(at, "@participle"), word(at, "@gerund")
    nominal_next = near(at, 1, "na")
    if head_first:
        modifies = participle & near(at, -1, "n") & ~near(at, 1, "podna")
    else:
        listed = near(at, -1, ",&") & near(at, -2, "a")
        modifies = nominal_next & (
            ((participle | gerund) & (near(at, -1, "d.c") | listed))
            | ((participle | gerund) & near(at, -1, "a") & near(at, -2, "dpoav."))
            | (participle & near(at, -1, "pov"))
        )
    named = mentioned[tokens.position[at]]
    is_noun = (
        (word(at, "@article", -1) & near(at, -1, "d"))
        | (~participle & ~gerund & ~head_first & near(at, -1, "o"))
        | (named & ~participle & near(at, -1, "pov.") & near(at, 1, ".,&uvwo;"))
        | (named & ~participle & near(at, -1, "a") & near(at, -2, "dpov"))
        | (named & ~participle & ~near(at, -1, "utw") & (near(at, 1, "u") | word(at, "@of", 1)))
    ) & ~(head_first & near(at, 1, "o"))
    symbol[at[is_noun]] = ord("n")
    symbol[at[modifies]] = ord("a")

    # "Smoking causes cancer": a sentence needs a verb, and an article follows no compound.
    ends = where(".")
    has_verb = np.zeros(len(ends), dtype=bool)
    at = where("uv")
    has_verb[np.searchsorted(ends, at[~word(at, "@gerund")])] = True
    at = np.flatnonzero(triggers[form] & (symbol == ord("n")) & ~words["@capitalised"][form])
    agrees = word(at, "@plural") != word(at, "@plural", -1)
    lone = ~has_verb[np.searchsorted(ends, at)] & near(at, 1, "nadp") & agrees
    takes_object = word(at, "@article", 1) | (near(at, -1, "w") & near(at, 1, "nap"))
    symbol[at[near(at, -1, "nw") & (lone | takes_object)]] = ord("v")

    # "fine, cohesive and organic sediment" is one phrase.
    for _ in range(2):
        at = where(",&")
        joins = near(at, -1, "a") & (near(at, 1, "a") | (near(at, 1, "&") & near(at, 2, "a")))
        symbol[at[joins & ~word(at, "@other", 1)]] = ord("a")

    # A mention that ends a run of modifiers is its noun: "the acid".
    at = np.flatnonzero((symbol == ord("a")) & ~among(after(symbol), "na"))
    opened = among(before(symbol)[at], "dpo") | (near(at, -1, "a") & near(at, -2, "d"))
    symbol[at[opened & mentioned[tokens.position[at]]]] = ord("n")
    return symbol
