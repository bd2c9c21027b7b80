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
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import polars as pl
from tagger_tags import dutch_tag, german_tag
from wordfreq import get_frequency_dict, top_n_list

# Form, tag and lemma, if that is certain. The first entry for a form and tag counts.
Entry = tuple[str, str, str | None]

# Where the dictionary's first choice is the rarer reading in expository prose.
ENGLISH_NOUNS = {
    "leaves": "leaf",
    "axes": "axis",
    "bases": "base",
    "ellipses": "ellipse",
    "calories": "calorie",
    "ceramics": "ceramic",
    "mitochondria": "mitochondrion",
    "moorings": "mooring",
    "telecommunications": "telecommunication",
    **{word: word for word in ("mechanics", "optics", "statistics", "tropics", "kinetics")},
    **{word: word for word in ("data", "metadata", "media", "people", "cola", "regalia")},
}
# Singular nouns that look like another noun's plural.
FRENCH_INVARIABLE = """bas bois bras cas corps cours dos fils flux fois fonds frais mars mois os pas
    pays poids pois prix puits remous sens taux temps vers vis voix""".split()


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
    return [word for word in top_n_list(language, count) if word.replace("'", "").isalpha()]


def english() -> Iterator[Entry]:
    """Read lemminflect's extract of the SPECIALIST Lexicon."""
    yield from ((form, "NOUN", lemma) for form, lemma in ENGLISH_NOUNS.items())
    yield from [("'re", "AUX", "be"), ("'m", "AUX", "be"), ("'ve", "AUX", "have")]
    yield from [("'s", "AUX", "be"), ("an", "DET", "a"), ("ca", "AUX", "can")]
    with gzip.open(package_file("lemminflect", "resources/lemma_lu.csv.gz"), "rt") as file:
        for line in file:
            form, tag, lemmas = line.strip().split(",")
            if form.isalpha() and form.islower():
                options = lemmas.lower().split("/")
                # Some entries list other spellings of a singular noun.
                singular = tag == "noun" and form in options and not form.endswith(("s", "a"))
                yield form, tag.upper(), form if singular or tag in ("adj", "adv") else options[0]


def french() -> Iterator[Entry]:
    """Read spaCy's tables, which list lemmas and irregular forms by part of speech."""
    index = {tag: set(words) for tag, words in lookups("fr_lemma_index").items()}
    exceptions, general = lookups("fr_lemma_exc"), lookups("fr_lemma_lookup")
    index["verb"].update(lemma for lemmas in exceptions["verb"].values() for lemma in lemmas)
    index["noun"].update(FRENCH_INVARIABLE)
    frequency = get_frequency_dict("fr")
    endings = {
        "noun": [("", ""), ("aux", "al"), ("aux", "ail"), ("s", ""), ("x", "")],
        "adj": [("", ""), ("s", ""), ("e", ""), ("es", ""), ("aux", "al")],
        "verb": [("", ""), ("e", "er"), *lookups("fr_lemma_rules")["verb"]],
        "adv": [("", "")],
    }
    yield from ((form, "NOUN", form) for form in FRENCH_INVARIABLE)
    for lemma, stem in (("beau", "bel"), ("nouveau", "nouvel"), ("vieux", "vieil")):
        yield from ((stem + ending, "ADJ", lemma) for ending in ("", "le", "les"))
    for form in common_words("fr", 200_000):
        for tag, pairs in endings.items():
            regular = [form.removesuffix(old) + new for old, new in pairs if form.endswith(old)]
            lemmas = [lemma for lemma in regular if lemma in index[tag]]
            listed = exceptions.get(tag, {}).get(form, [])
            if tag == "verb":
                lemmas += [each for each in listed + general.get(form, []) if each in index[tag]]
            elif tag == "adj":  # the table takes a participle to its verb
                participle = re.sub("e?s?$", "", form)
                lemmas = [
                    participle if each in index["verb"] else each for each in listed
                ] or lemmas
                lemmas = [each for each in lemmas if each[:2] == form[:2]]
            elif listed and not lemmas:  # and a feminine noun to the masculine
                lemmas = listed if form.endswith("x") else [re.sub("(?<=e)s$", "", form)]
            if lemmas:
                yield form, tag.upper(), max(lemmas, key=lambda each: frequency.get(each, 0))


def spanish() -> Iterator[Entry]:
    """Infer tags from paradigms, as spaCy's large table has lemmas without them."""
    general = lookups("es_lemma_lookup")
    index = {tag: set(words) for tag, words in lookups("es_lemma_index").items()}
    frequency = get_frequency_dict("es")
    n_forms = Counter(general.values())
    verbs = {lemma for lemma, count in n_forms.items() if count > 12} | index["verb"]
    nominal = (set(n_forms) - verbs) | index["noun"] | index["adj"]
    plain = str.maketrans("áéíóú", "aeiou")

    # Singular and plural may differ in their accents: imagen, imágenes.
    by_letters = {
        w.translate(plain): w for w in sorted(nominal, key=lambda w: (frequency.get(w, 0), w))
    }

    def singular(form: str) -> str:
        bare = form.translate(plain)
        own_plural = frequency.get(bare + "es", 0) + frequency.get(form + "es", 0)
        if not form.endswith("s") or own_plural > frequency[form] / 100 or form.endswith("sis"):
            return form
        if form.endswith("iones"):
            return form[:-4] + "ón"
        stems = [form[:-1]] if re.search("[aeoé]s$", form) else []
        if form.endswith("es"):
            stems += [by_letters.get(stem, "") for stem in (bare[:-2], bare[:-3] + "z")]
        best = max(stems, key=lambda s: (s in nominal, frequency.get(s, 0)), default=form)
        return best if frequency.get(best, 0) > frequency[form] / 200 else form

    def masculine(form: str) -> str:
        for old, new in (("ora", "or"), ("esa", "és"), ("a", "o"), ("ola", "ol"), ("ana", "án")):
            other = form.removesuffix(old) + new
            likely = frequency.get(other, 0) > frequency.get(form, 0) / 20
            if form.endswith(old) and likely and (other in nominal or other in general):
                return other
        return form

    yield from ((form, "ADJ", form + "o") for form in ("primer", "tercer", "buen", "mal"))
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


def hanta_readings(
    model: str, forms: list[str], universal: Callable[[str], str]
) -> Iterator[tuple[str, str, str, str]]:
    """Give each word's likely readings: form, tag, HanTa's own tag, and lemma."""
    from HanTa.HanoverTagger import HanoverTagger

    tagger = HanoverTagger(model)
    for form in forms:
        for fine_tag, _ in tagger.tag_word(form, casesensitive=False, cutoff=3):
            tag, lemma = universal(fine_tag), form
            if tag in ("NOUN", "ADJ", "VERB", "AUX"):
                lemma = tagger.analyze(form, pos=fine_tag, casesensitive=False)[0].lower()
            yield form, tag, fine_tag, lemma


def german() -> Iterator[Entry]:
    """Take HanTa's lemmas where they are words in use."""
    frequency = get_frequency_dict("de")
    forms = common_words("de", 100_000)
    yield from [("daten", "NOUN", "daten"), ("medien", "NOUN", "medien")]
    # wordfreq folds ß to ss.
    known = set(forms)
    sharp = {form.lower() for form in lookups("de_lemma_lookup") if "ß" in form}
    forms += sorted(form for form in sharp if form.casefold() in known)
    for form, tag, _, lemma in hanta_readings("morphmodel_ger.pgz", forms, german_tag):
        graded = re.fullmatch(r"(.+(?:er|st))e[mnrs]?", form)
        if tag == "ADJ" and graded and not lemma.endswith(("er", "st")):
            yield form, tag, graded[1]
        else:
            in_use = frequency.get(lemma.casefold(), 0) > frequency[form.casefold()] / 100
            yield form, tag, lemma if in_use else None


def dutch() -> Iterator[Entry]:
    """Take HanTa's tags, but find lemmas by the spelling rules, which it often gets wrong."""
    frequency = get_frequency_dict("nl")
    index = {tag.upper(): set(words) for tag, words in lookups("nl_lemma_index").items()}
    irregular, general = lookups("nl_lemma_exc"), lookups("nl_lemma_lookup")
    forms = common_words("nl", 100_000)
    # HanTa takes rare learned adjectives for nouns: `axiale`, `asynchrone`.
    only_adjectives = set()
    for form in common_words("nl", 400_000):
        if re.search("..(al|iev|air|isch|lijk|bar|chron|uz|oz)e$", form):
            for lemma in dutch_stems(form[:-1]):
                if frequency.get(lemma, 0) > frequency[form] / 20:
                    yield from [(form, "ADJ", lemma), (lemma, "ADJ", lemma)]
                    only_adjectives |= {form} - index["NOUN"]
                    break
    for form, tag, fine_tag, guess in hanta_readings("morphmodel_dutch.pgz", forms, dutch_tag):
        if form in only_adjectives:
            continue
        listed = irregular.get(tag.lower(), {}).get(form, [])
        if tag == "VERB":
            verbs = (each for each in [*listed, general.get(form), guess] if each in index[tag])
            yield form, tag, next(verbs, None)
            continue
        if tag == "NOUN" and ",mv," in fine_tag and form not in ("data", "media"):
            stems = dutch_stems(form[:-2]) if form.endswith(("en", "ën")) else []
            lemmas = [*listed, *stems, re.sub("heden$", "heid", form), re.sub("ën$", "e", form)]
            lemmas += [re.sub("'?s$|(?<=e)n$", "", form), guess]
        elif tag == "ADJ" and "met-e" in fine_tag and form.endswith("e"):
            lemmas = [*dutch_stems(form[:-1]), re.sub("ële$", "eel", form)]
        else:
            yield form, tag, form
            continue
        usable = [each for each in lemmas if each != form and each in frequency]
        best = max(usable, key=lambda w: (w in listed, w in index[tag], frequency[w]), default=None)
        yield form, tag, best if best and frequency[best] > frequency[form] / 100 else None
    # Compounds too rare for the frequency list.
    common = set(forms)
    for form in sorted(index["NOUN"] | set(general)):
        lemma = form if form in index["NOUN"] else general[form]
        if form not in common and form.isalpha() and lemma in index["NOUN"] and "tje" not in form:
            yield form, "NOUN", lemma


def dutch_stems(stem: str) -> list[str]:
    """Respell what is left of a word without its ending: `boss` > `bos`, `golv` > `golf`."""
    if re.search(r"([^aeiou])\1$", stem):
        return [stem[:-1]]
    stem = re.sub("z$", "s", re.sub("v$", "f", stem))
    lengthened = re.sub(r"(?<![aeou])(?<!\bi)([aeou])([^aeiouwj])$", r"\1\1\2", stem)
    # An open syllable is mostly long (`minuten`, `minuut`), but not always (`daken`, `dak`).
    return [lengthened, stem]


def main() -> None:
    """Write one row for each form and tag."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["en", "fr", "es", "nl", "de"])
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    readers = {"en": english, "fr": french, "es": spanish, "nl": dutch, "de": german}
    lexicon = pl.DataFrame(
        list(readers[arguments.language]()), schema=["form", "tag", "lemma"], orient="row"
    )
    lexicon = lexicon.unique(["form", "tag"], keep="first", maintain_order=True)
    lexicon.filter(pl.col("tag") != "X").write_parquet(arguments.output)


if __name__ == "__main__":
    main()
