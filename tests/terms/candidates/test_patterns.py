import re

import numpy as np
import pytest

from kbbuild.corpus.columns import Tag
from kbbuild.errors import BuildError
from kbbuild.terms.candidates.patterns import compile_patterns

LETTERS = {"ADJ": "a", "VERB": "v", "DET": "d"}


def random_pattern(random, depth=0):
    items = []
    for _ in range(random.integers(1, 4)):
        if depth < 2 and random.random() < 0.3:
            item = f"({random_pattern(random, depth + 1)} | {random_pattern(random, depth + 1)})"
        else:
            item = random.choice(list(LETTERS))
        items.append(item + random.choice(["", "", "?", "*", "+"]))
    return " ".join(items)


@pytest.mark.parametrize("seed", range(25))
def test_matches_are_those_of_a_regular_expression(seed):
    random = np.random.default_rng(seed)
    patterns = [random_pattern(random) for _ in range(2)]
    names = random.choice(list(LETTERS), 60)
    opens = random.random(60) < 0.15
    text = "".join(LETTERS[name] for name in names)
    regex = re.sub("[A-Z]+", lambda name: LETTERS[name[0]], "|".join(patterns)).replace(" ", "")
    expected = [
        (first, last)
        for first in range(60)
        for last in range(first, min(first + 4, 60))
        if re.fullmatch(regex, text[first : last + 1]) and not opens[first + 1 : last + 1].any()
    ]
    found = compile_patterns(*patterns).match(np.array([Tag[name] for name in names]), opens, 4)
    assert sorted(zip(*found, strict=True)) == expected


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [
        ("ADJ NUON", "`NUON` is not a tag. Did you mean `NOUN`"),
        ("adj noun", "`adj` is not a tag. Did you mean `ADJ`"),
        ("NOUN of NOUN", 'Quote a word: "of"'),
        ("(ADJ NOUN", "never closed"),
        ("ADJ) NOUN", "closes nothing"),
        ("ADJ | ", "empty"),
        ("", "empty"),
        ("* NOUN", "`\\*` is out of place"),
        ("<NN>+", "`<` is out of place"),
        ('NOUN "of the" NOUN', "out of place"),
        ("(" * 2000, "too many brackets"),
    ],
)
def test_a_bad_pattern_is_explained(pattern, problem):
    with pytest.raises(BuildError, match=f"terms.patterns: in .*{problem}"):
        compile_patterns(pattern)


SENTENCE = "Strong/ADJ waves/NOUN erode/VERB cliffs/NOUN in/ADP winter/NOUN ./PUNCT"


def test_users_patterns_replace_or_extend_the_defaults(extracted_tagged):
    own = extracted_tagged(SENTENCE, patterns=['NOUN "IN" NOUN'])
    assert set(own.terms) == {"cliffs in winter"}
    added = extracted_tagged(SENTENCE, extra_patterns=["VERB"])
    assert set(added.terms) == {"strong", "waves", "strong waves", "erode", "cliffs", "winter"}


def test_ngrams_take_any_words_but_do_not_end_in_function_words(extracted_tagged):
    found = extracted_tagged(SENTENCE, candidates="ngrams", max_words=3)
    assert {label for label in found.terms if " " in label} == {
        "strong waves",
        "strong waves erode",
        "waves erode",
        "waves erode cliffs",
        "erode cliffs",
        "cliffs in winter",
    }


def test_stop_words_can_be_added_and_removed(extracted_tagged):
    assert "waves" in extracted_tagged(SENTENCE, stop_words=["Strong"]).terms
    assert "strong waves" not in extracted_tagged(SENTENCE, stop_words=["Strong"]).terms
    assert extracted_tagged("group/NOUN").terms["group"]["is_general"]
    assert not extracted_tagged("group/NOUN", allowed_words=["group"]).terms["group"]["is_general"]
