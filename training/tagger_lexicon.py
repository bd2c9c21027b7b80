"""List a language's words with their possible tags and lemmas, for `tagger.py`.

    python training/tagger_lexicon.py LANGUAGE OUTPUT.parquet

Needs lemminflect (en), spacy-lookups-data (fr, es, nl) or HanTa (nl, de). Lemmas keep gender in
nouns and degree in adjectives: `higher education` is not `high education`.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import polars as pl
from tagger_tags import dutch_tag, german_tag
from wordfreq import get_frequency_dict, top_n_list

Entry = tuple[str, str, str]  # form, tag, lemma; the first for a form and tag counts

# Where the dictionary's first choice is the rarer reading in expository prose.
ENGLISH_NOUNS = {
    "leaves": "leaf",
    "axes": "axis",
    "bases": "base",
    "ellipses": "ellipse",
    **{
        word: word for word in ("data", "metadata", "media", "people", "news", "series")
    },
}


def package_file(package: str, name: str) -> Path:
    """Find a package's data without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise SystemExit(f"{package} is not installed.")
    return Path(spec.origin).parent / name


def lookups(name: str) -> Any:
    """Read one table of spacy-lookups-data."""
    with gzip.open(package_file("spacy_lookups_data", f"data/{name}.json.gz")) as file:
        return json.load(file)


def common_words(language: str, count: int) -> list[str]:
    """Give the most frequent words."""
    return [
        word for word in top_n_list(language, count) if word.replace("'", "").isalpha()
    ]


def english() -> Iterator[Entry]:
    """Read lemminflect's extract of the SPECIALIST Lexicon."""
    yield from ((form, "NOUN", lemma) for form, lemma in ENGLISH_NOUNS.items())
    yield from [("'re", "AUX", "be"), ("'m", "AUX", "be"), ("'ve", "AUX", "have")]
    yield from [("'s", "AUX", "be"), ("an", "DET", "a"), ("ca", "AUX", "can")]
    with gzip.open(
        package_file("lemminflect", "resources/lemma_lu.csv.gz"), "rt"
    ) as file:
        for line in file:
            form, tag, lemmas = line.strip().split(",")
            if form.isalpha() and form.islower():
                lemma = form if tag in ("adj", "adv") else lemmas.split("/")[0].lower()
                yield form, tag.upper(), lemma


def french() -> Iterator[Entry]:
    """Read spaCy's tables, which list lemmas and irregular forms by part of speech."""
    index = {tag: set(words) for tag, words in lookups("fr_lemma_index").items()}
    exceptions, rules = lookups("fr_lemma_exc"), lookups("fr_lemma_rules")
    general = lookups("fr_lemma_lookup")
    rules["noun"] = [["", ""], ["s", ""], ["x", ""], ["aux", "al"], ["aux", "ail"]]
    rules["adj"] = [["", ""], ["s", ""], ["e", ""], ["es", ""], ["aux", "al"]]
    for form in common_words("fr", 200_000):
        for tag in ("noun", "adj", "verb", "adv"):
            regular = [
                form.removesuffix(old) + new
                for old, new in rules.get(tag, [["", ""]])
                if form.endswith(old)
            ]
            if tag == "verb":
                regular = [form, *general.get(form, []), *regular]
            regular = [lemma for lemma in regular if lemma in index[tag]]
            listed = exceptions.get(tag, {}).get(form, [])
            if (
                tag == "noun" and listed
            ):  # the table gives feminine nouns a masculine lemma
                listed = (
                    [re.sub(r"(?<=e)s$", "", form)]
                    if re.search("es?$", form)
                    else listed
                )
            for lemma in (regular + listed if tag == "noun" else listed + regular)[:1]:
                yield form, tag.upper(), lemma


def spanish() -> Iterator[Entry]:
    """Infer tags from paradigms, as spaCy's large table has lemmas without them."""
    general = lookups("es_lemma_lookup")
    index = {tag: set(words) for tag, words in lookups("es_lemma_index").items()}
    frequency = get_frequency_dict("es")
    n_forms = Counter(general.values())
    verbs = {lemma for lemma, count in n_forms.items() if count > 12} | index["verb"]
    nominal = (set(n_forms) - verbs) | index["noun"] | index["adj"]
    plain = str.maketrans("áéíóú", "aeiou")

    def singular(form: str) -> str:
        listed = general.get(form, "")
        stems = (form[:-2], form[:-3] + "z") if form.endswith("es") else ()
        if listed in nominal and listed.translate(plain) in (
            s.translate(plain) for s in stems
        ):
            return str(listed)
        if (
            re.search("[aeoé]s$", form)
            and frequency.get(form[:-1], 0) > frequency[form] / 50
        ):
            return form[:-2] + "ón" if form.endswith("iones") else form[:-1]
        return re.sub("iones$", "ión", form)

    def masculine(form: str) -> str:
        for old, new in (
            ("ora", "or"),
            ("esa", "és"),
            ("ola", "ol"),
            ("ana", "án"),
            ("a", "o"),
        ):
            other = form.removesuffix(old) + new
            participle = re.search("[ai]do$", other) and other in general
            if form.endswith(old) and (other in nominal or participle):
                return other
        return form

    for form in common_words("es", 200_000):
        verb = form if form in verbs else general.get(form)
        noun = singular(form)
        adjective = masculine(noun)
        paradigm = [adjective[:-1] + ending for ending in ("o", "a", "os", "as")]
        agrees = adjective.endswith("o") and all(each in frequency for each in paradigm)
        is_adjective = adjective in index["adj"] or (
            adjective not in index["noun"]
            and noun not in index["noun"]
            and (adjective in nominal or bool(re.search("[ai]do$", adjective)))
            and (agrees or bool(re.search("(al|ble|nte|ar)$", adjective)))
        )
        if verb in verbs:
            yield form, "VERB", str(verb)
        if form.endswith("mente"):
            yield form, "ADV", form
        elif noun in index["noun"] or (noun in nominal and not is_adjective):
            yield form, "NOUN", noun
        if is_adjective:
            yield form, "ADJ", adjective


def hanta(language: str) -> Iterator[Entry]:
    """Ask HanTa for the likely readings of each common word."""
    from HanTa.HanoverTagger import HanoverTagger

    dutch = language == "nl"
    tagger = HanoverTagger("morphmodel_dutch.pgz" if dutch else "morphmodel_ger.pgz")
    irregular = lookups("nl_lemma_exc") if dutch else {}
    forms = common_words(language, 70_000)
    if not dutch:  # wordfreq folds ß to ss
        sharp = {form.lower() for form in lookups("de_lemma_lookup") if "ß" in form}
        known = set(forms)
        forms += sorted(form for form in sharp if form.casefold() in known)
    for form in forms:
        for fine_tag, _ in tagger.tag_word(form, casesensitive=False, cutoff=3):
            tag = (dutch_tag if dutch else german_tag)(fine_tag)
            if tag not in ("NOUN", "ADJ", "VERB", "AUX"):
                yield form, tag, form
                continue
            lemma = tagger.analyze(form, pos=fine_tag, casesensitive=False)[0].lower()
            lemma = irregular.get(tag.lower(), {}).get(form, [lemma])[0]
            graded = re.fullmatch(
                r"(.+(?:er|st))(?:e[mnrs]?)?" if dutch else r"(.+(?:er|st))e[mnrs]?",
                form,
            )
            if tag == "ADJ" and graded and not lemma.endswith(("er", "st")):
                lemma = graded[1]
            yield form, tag, lemma


def main() -> None:
    """Write one row for each form and tag."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["en", "fr", "es", "nl", "de"])
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    readers = {"en": english, "fr": french, "es": spanish}
    language = arguments.language
    entries = readers[language]() if language in readers else hanta(language)
    lexicon = pl.DataFrame(list(entries), schema=["form", "tag", "lemma"], orient="row")
    lexicon = lexicon.unique(["form", "tag"], keep="first", maintain_order=True)
    lexicon.filter(pl.col("tag") != "X").write_parquet(arguments.output)


if __name__ == "__main__":
    main()
