"""Build a model's three suffix trees from a lexicon and tagged text."""

from collections import Counter, defaultdict, deque
from os.path import commonprefix

import numpy as np
import polars as pl
from wordfreq import top_n_list

from kbbuild.corpus.columns import Tag
from kbbuild.corpus.lemmas import TAG_MARKS
from kbbuild.corpus.model import Case
from kbbuild.corpus.suffixes import LETTER_BITS, WORD_START, SuffixTree

# Rarer words must look unknown in training too, or the tagger would trust the trees too far.
MIN_COUNT = 4
# A word this long also decides for the compounds that end in it.
COMPOUND_HEAD = 6


def build_tree(values: dict[str, int], needs: list[int] | None = None) -> SuffixTree:
    """Give every listed word its value, and any other the commonest value of its ending.

    `needs[value]` is the length of ending that must match before that value may be guessed.
    """
    keys, node_values = [], [0]
    start = chr(WORD_START)
    entries = [(word[::-1] + start, value) for word, value in values.items()]
    queue = deque([(0, 0, [entry for entry in entries if max(entry[0]) <= "\uffff"])])
    while queue:
        node, depth, entries = queue.popleft()
        inherited = node_values[node]
        branches = defaultdict(list)
        for entry in entries:
            branches[entry[0][depth]].append(entry)
        for letter, branch in sorted(branches.items()):
            counts = Counter(value for _, value in branch)
            if set(counts) == {inherited}:
                continue
            usable = [value for value in sorted(counts) if not needs or needs[value] <= depth + 1]
            best = max(usable, key=counts.__getitem__, default=inherited)
            value = best if counts[best] > max(1, counts[inherited]) else inherited
            for word, own in branch:
                if letter == start or (len(word) == depth + 2 and depth >= COMPOUND_HEAD):
                    value = own
            keys.append(node << LETTER_BITS | ord(letter))
            node_values.append(value)
            if letter != start:
                queue.append((len(keys), depth + 1, branch))
    return SuffixTree(np.array(keys, dtype=np.int64), np.array(node_values, dtype=np.uint16))


def possible_tags(lexicon: pl.DataFrame, text: pl.DataFrame) -> SuffixTree:
    """Take a word's tags from the text where it is frequent there, else from the lexicon."""
    count = pl.col("len")
    seen = (
        text.filter(pl.col("tag") != "X")
        .group_by("lower", "tag")
        .len()
        .with_columns(total=count.sum().over("lower"))
        .filter(pl.col("total") >= MIN_COUNT, count >= 0.08 * pl.col("total"))
    )
    frequent = seen.filter(pl.col("total") >= 50)["lower"].implode()
    listed = lexicon.filter(~pl.col("form").is_in(frequent))
    bits: dict[str, int] = defaultdict(int)
    for word, tag in [*listed.select("form", "tag").rows(), *seen.select("lower", "tag").rows()]:
        bits[word] |= 1 << Tag[tag]
    return build_tree(bits)


def usual_case(lexicon: pl.DataFrame, text: pl.DataFrame, language: str) -> SuffixTree:
    """Take a common word that the lexicon lacks for a name, unless the text says otherwise."""
    cases = {word: Case.NAME for word in top_n_list(language, 50_000) if word.isalpha()}
    for word, tag in lexicon.select("form", "tag").rows()[::-1]:
        cases[word] = Case.NAME if tag == "PROPN" else Case.LOWER
    form, lower = pl.col("form"), pl.col("lower")
    counts = (
        text.filter(~pl.col("starts"), form.str.contains(r"\p{L}"))
        .group_by("lower")
        .agg(pl.len(), small=(form == lower).sum(), upper=(form == form.str.to_uppercase()).sum())
    )
    for word, count, n_lower, n_upper in counts.rows():
        if count >= MIN_COUNT and n_upper > count / 2:
            cases[word] = Case.UPPER
        elif count >= MIN_COUNT:
            ordinary = n_lower >= 0.25 * count or (cases.get(word) == Case.LOWER and n_lower > 0)
            cases[word] = Case.LOWER if ordinary else Case.NAME
    if language == "de":
        readings = lexicon.with_columns(first=pl.col("tag").first().over("form"))
        nouns = readings.filter(pl.col("tag") == "NOUN", pl.col("first") != "PROPN")["form"]
        cases |= {word: Case.NOUN for word in nouns if cases[word] != Case.UPPER}
    return build_tree(dict(cases))


def lemma_rules(lexicon: pl.DataFrame) -> tuple[SuffixTree, np.ndarray, pl.Series]:
    """Express each lemma as letters to cut and to add. The first entry for a word counts."""
    rules: dict[str, tuple[int, str]] = {}
    for form, tag, lemma in lexicon.select("form", "tag", "lemma").drop_nulls().rows():
        if Tag[tag] in TAG_MARKS:
            shared = len(commonprefix([form, lemma]))  # noqa: RUF071
            rules.setdefault(form + TAG_MARKS[Tag[tag]], (len(form) - shared, lemma[shared:]))
    distinct = sorted({(0, ""), *rules.values()})
    number = {rule: row for row, rule in enumerate(distinct)}
    # A rule is guessed only where the mark, the letters that it cuts and one more all match.
    needs = [
        cut + (1 if (cut, add) == (1, "") else 2) if cut or add else 0 for cut, add in distinct
    ]
    tree = build_tree({word: number[rule] for word, rule in rules.items()}, needs)
    cut, add = zip(*distinct, strict=True)
    return tree, np.array(cut, dtype=np.uint8), pl.Series(add)
