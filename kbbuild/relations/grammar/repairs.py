"""Settle the token classes that depend on their neighbours, and mend the tagger's usual slips."""

from dataclasses import dataclass

import numpy as np

from kbbuild.relations.grammar.tokens import Tokens, among
from kbbuild.relations.grammar.words import Words


@dataclass(frozen=True)
class _Spots:
    """Some of the tokens, with tests on them and on their neighbours at an offset."""

    at: np.ndarray
    symbol: np.ndarray
    form: np.ndarray
    words: Words

    def near(self, offset: int, letters: str) -> np.ndarray:
        return among(self.symbol.take(self.at + offset, mode="wrap"), letters)

    def word(self, name: str, offset: int = 0) -> np.ndarray:
        marked: np.ndarray = self.words[name][self.form.take(self.at + offset, mode="wrap")]
        return marked

    def become(self, letter: str, where: np.ndarray) -> None:
        self.symbol[self.at[where]] = ord(letter)


class _Repairs:
    """Rules that each visit only the tokens that they might change."""

    def __init__(self, tokens: Tokens, words: Words, known_ends: np.ndarray) -> None:
        self.symbol, self._form, self._words = tokens.symbol.copy(), tokens.form, words
        self._known = known_ends[tokens.position]

    def _spots(self, mask: np.ndarray) -> _Spots:
        return _Spots(np.flatnonzero(mask), self.symbol, self._form, self._words)

    def _classed(self, letters: str) -> _Spots:
        return self._spots(among(self.symbol, letters))

    def _listed(self, *names: str) -> _Spots:
        return self._spots(np.any([self._words[name] for name in names], axis=0)[self._form])

    def function_words(self) -> None:
        each = self._listed("@relative", "@genitive", "@infinitive", "@label")
        follows_phrase, opens_phrase = each.near(-1, "nra"), each.near(1, "na")
        relative = each.word("@relative") & ~(each.word("@article") & opens_phrase)
        relative &= follows_phrase | each.near(-1, ",")
        each.become("w", relative & (each.near(1, "uv") | ~each.near(0, "c")))
        each.become("o", each.word("@genitive") & follows_phrase & opens_phrase)
        bare = each.near(1, "uv") & ~each.word("@participle", 1) & ~each.word("@gerund", 1)
        bare &= ~each.word("@takes_to", -1)
        each.become("p", each.word("@infinitive"))
        each.become("t", each.word("@infinitive") & bare)
        # "The term fetch" is about fetch.
        naming = each.near(1, "nav") & ~each.word("@participle", 1) & each.near(2, "nauv")
        each.become("d", each.word("@label") & each.word("@definite", -1) & naming)

        each = self._classed("c")
        each.become("p", each.word("@gerund", 1) & ~each.word("@subordinator"))
        each = self._classed("a")
        passive = each.word("@participle") & each.word("@by", 1) & each.near(-1, "nua,")
        each.become("v", passive & ~each.word("@hyphen", -1))

    def verbs_as_nouns(self, *, head_first: bool) -> None:
        each = self._classed("v")
        participle, gerund = each.word("@participle"), each.word("@gerund")
        finite, known = ~participle & ~gerund, self._known[each.at]
        closes = each.near(1, ".,&uvwo;")
        in_phrase = each.near(-1, "a") & each.near(-2, "dpov")
        before_verb = each.near(1, "u") | each.word("@of", 1)
        is_noun = (
            (each.word("@article", -1) & each.near(-1, "d") & (finite | ~each.near(1, "nav")))
            | (gerund & (known | each.word("@process")) & ~each.near(-1, "nuw") & closes)
            | (gerund & known & each.near(-1, "vdpo.&") & each.near(1, "pc"))
            | (finite & each.word("@infinitive", -1) & each.near(-1, "p"))
            | (known & ~participle & each.near(-1, "pov.d") & closes)
            | (known & finite & each.near(-1, ".") & each.near(1, "n") & each.word("@trigger", 1))
            | (known & ~participle & in_phrase)
            | (known & ~participle & ~each.near(-1, "utw") & before_verb)
        )
        if head_first:
            is_noun &= ~each.near(1, "o")
        else:
            is_noun |= finite & each.near(-1, "o")
        each.become("n", is_noun)

    def verbs_as_modifiers(self, *, head_first: bool) -> None:
        each = self._classed("v")
        participle = each.word("@participle")
        if head_first:
            each.become("a", participle & each.near(-1, "n") & ~each.near(1, "podna"))
            return
        either = participle | each.word("@gerund")
        modifies = (
            (either & each.near(-1, "d.c"))
            | (either & each.near(-1, ",&") & each.near(-2, "a"))
            | (either & each.near(-1, "a") & each.near(-2, "dpoav.,&"))
            | (participle & each.near(-1, "pov"))
            | (each.word("@adjectival") & each.near(-1, "pov,&;"))
            | (each.word("@scant") & each.near(-1, "u"))
            | (each.word("@compounding") & each.near(-1, "n") & each.near(-2, "dpoav"))
        )
        each.become("a", modifies & each.near(1, "na"))

    def nouns_as_verbs(self) -> None:
        """Find the verb in "smoking causes cancer": a clause needs one."""
        marks = np.flatnonzero(among(self.symbol, ".;cwuv") & ~self._words["@gerund"][self._form])
        each = self._spots(self._words["@trigger"][self._form] & (self.symbol == ord("n")))
        following = np.searchsorted(marks, each.at)
        previous, upcoming = marks[following - 1], marks[following]
        verbless = among(self.symbol[previous], ".;c") & (
            among(self.symbol[upcoming], ".;cw") | among(self.symbol[upcoming - 1], "&t,")
        )
        agrees = each.word("@plural") != each.word("@plural", -1)
        agrees |= each.near(-2, "&") | each.near(-3, "&") | each.word("@seldom_modifier")
        lone = verbless & agrees & (each.near(1, "nadp") | each.word("@gerund", 1))
        takes_object = each.word("@article", 1) | (each.near(-1, "w") & each.near(1, "nap"))
        # A sentence gets one verb back: its first.
        lone[lone] = np.diff(following[lone], prepend=-1) > 0
        is_verb = each.near(-1, "nw") & (lone | takes_object)
        is_verb |= each.word("@seldom_modifier") & each.near(-1, "n&") & each.near(1, "nad")
        each.become("v", is_verb & ~each.word("@capitalised"))

    def modifiers(self) -> None:
        # "Fine, cohesive and organic sediment" is one phrase.
        for _ in range(2):
            each = self._classed(",&")
            joins = each.near(1, "a") | (each.near(1, "&") & each.near(2, "a"))
            apart = (
                each.word("@other", 1) | each.word("@quantifier", 1) | each.word("@quantifier", 2)
            )
            each.become("a", each.near(-1, "a") & joins & ~apart)
        # A run of modifiers after an article ends in a noun: "a solid".
        each = self._classed("a")
        opened = each.near(-1, "d") | (each.near(-1, "a") & each.near(-2, "d"))
        known = self._known[each.at] & (opened | each.near(-1, "po."))
        article = each.word("@indefinite", -1) | (each.near(-1, "a") & each.word("@indefinite", -2))
        each.become("n", ~each.near(1, "na") & (known | (article & ~each.near(1, "v,&"))))


def repaired(
    tokens: Tokens, words: Words, *, known_ends: np.ndarray, head_first: bool
) -> np.ndarray:
    """Give the tokens' symbols after repair. `known_ends` marks the last tokens of known terms."""
    repairs = _Repairs(tokens, words, known_ends)
    repairs.function_words()
    repairs.verbs_as_nouns(head_first=head_first)
    repairs.nouns_as_verbs()
    repairs.verbs_as_modifiers(head_first=head_first)
    repairs.modifiers()
    return repairs.symbol
