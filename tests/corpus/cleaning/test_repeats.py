import json
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from kbbuild.corpus.cleaning.near_duplicates import jaccard, near_duplicates
from kbbuild.corpus.cleaning.prints import fingerprint

NOTICE = (
    "This report was prepared as an account of work sponsored by an agency. Neither the agency nor "
    "any of its staff makes any warranty for the accuracy of it. All rights are reserved."
)


def prose(seed, n_words=120):
    generator = random.Random(seed)
    words = [
        "".join(generator.choices("aeioubdklmnrst", k=generator.randint(3, 12)))
        for _ in range(n_words)
    ]
    return " ".join(word + "." * (at % 10 == 9) for at, word in enumerate(words))


def edited(text, *places):
    return " ".join("changed" if at in places else word for at, word in enumerate(text.split()))


@pytest.fixture
def ingest(build):
    def run(texts, **corpus):
        lines = "\n".join(json.dumps({"id": name, "text": text}) for name, text in texts.items())
        tables = build("ingest", [], files={"corpus/a.jsonl": lines}, params={"corpus": corpus})
        statuses = [s.replace("a.jsonl#", "") for s in tables["ingest/documents"]["status"]]
        return statuses, tables["ingest/passages"]["text"].to_list(), tables["ingest/boilerplate"]

    return run


def test_jaccard_counts_repeats():
    # In common 1, 1, 2; in either 1, 1, 1, 2, 3, 4.
    assert jaccard(np.array([1, 1, 1, 2, 3]), np.array([2, 1, 4, 1])) == 3 / 6


def test_copies_count_once_but_short_texts_may_repeat(ingest):
    text, short = prose(0), "The rotor turns in the wind."
    texts = {
        "a": text,
        "b": text,
        "c": edited(text, 7).upper()[:-30],
        "d": prose(1),
        "e": short,
        "f": short,
    }
    assert ingest(texts)[0] == ["read", "duplicate: of a", "near-duplicate: of a", *["read"] * 3]
    assert ingest(texts, deduplicate=False)[0] == ["read"] * 6


def test_near_duplicates_are_those_that_comparing_all_pairs_finds():
    generator = random.Random(0)
    texts = [prose(n) for n in range(60)]
    texts += [edited(t, *generator.sample(range(120), n % 12)) for n, t in enumerate(texts)]

    def shingles(text):
        words = text.replace(".", "").split()
        return Counter(zip(words, words[1:], words[2:], strict=False))

    counts = list(map(shingles, texts))
    expected = {
        b: a
        for a, b in combinations(range(120), 2)
        if (counts[a] & counts[b]).total() >= 0.8 * (counts[a] | counts[b]).total()
    }
    prints = fingerprint([text.encode() for text in texts])
    assert 20 < len(expected) < 40
    assert near_duplicates(prints, 0.8, np.zeros(len(prints.sentence_hash), bool)) == expected


def test_boilerplate_stays_in_one_document(ingest):
    own = [prose(n, 30) for n in range(6)]
    texts = {
        n: f"{text[:-1]}. {NOTICE}" if n % 2 else f"{NOTICE}\n\n{text}"
        for n, text in enumerate(own)
    }
    statuses, kept, boilerplate = ingest(texts | {"x": NOTICE.replace(" an ", "\nan ")})
    assert statuses == [*["read"] * 6, "boilerplate: other documents have all of it"]
    assert sum(NOTICE in text for text in kept) == 1
    assert [text.replace(NOTICE, "").strip() for text in kept] == own
    assert boilerplate.rows() == [(NOTICE, 6)]


def test_a_short_or_rare_repeat_is_no_boilerplate(ingest):
    texts = {n: f"{prose(n, 30)} All rights are reserved. {NOTICE * (n < 4)}" for n in range(8)}
    assert ingest(texts)[1] == list(texts.values())


def test_documents_alike_only_in_their_boilerplate_all_stay(ingest):
    licence = prose(99, 400)
    statuses, kept, _ = ingest({n: f"{prose(n, 10)} {licence}" for n in range(6)})
    assert statuses == ["read"] * 6
    assert sum(len(text.split()) for text in kept) == 6 * 10 + 400


def test_many_edited_copies_are_near_duplicates_and_not_boilerplate(ingest):
    statuses, kept, _ = ingest({n: edited(prose(0, 300), 40 * n + 3) for n in range(7)})
    assert (statuses.count("read"), len(kept[0].split())) == (1, 300)


def test_the_order_and_names_of_documents_do_not_matter(ingest):
    texts = [f"{prose(n)} {NOTICE}" for n in range(6)]
    texts += [edited(text, 5) for text in texts[:3]] + [texts[0].replace("a", "e", 1)]
    assert sorted(ingest(dict(enumerate(texts)))[1]) == sorted(
        ingest(dict(enumerate(texts[::-1])))[1]
    )
