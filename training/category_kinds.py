"""Make the lexicon that sorts English nouns into kinds, from WordNet 3.0.

    python training/category_kinds.py WORDNET

WORDNET is the folder that holds `data.noun` and `index.sense` (Debian: `wordnet-base` and
`wordnet-sense-index`). `category_kinds.toml` lists the kinds. WordNet's licence allows commercial
use; see NOTICE.
"""

import argparse
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import polars as pl
from hierarchy_lexicon import MIN_ZIPF, read_senses, read_synsets
from wordfreq import zipf_frequency

DATA = Path(__file__).parents[1] / "kbbuild/categories/data"
VAGUE = "-"
# Larger sets are loose: one holds breakwater, groyne, jetty and seawall.
MOST_SYNONYMS = 5


def main(folder: Path) -> None:
    synsets, senses = read_synsets(folder), read_senses(folder)
    numbered = {f"{word}#{number}": synset for (word, synset), (number, _) in senses.items()}
    realms = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    named_by_head = realms.pop("named_by_head")
    kinds = [
        (realm, name, [numbered[key] for key in keys.split()])
        for realm, listed in realms.items()
        for name, keys in listed.items()
    ]
    anchored = {synset: kind for kind, (*_, anchors) in enumerate(kinds) for synset in anchors}

    @cache
    def nearest(synset: int) -> tuple[bool, int, int]:
        """Give whether the kind is vague, the steps up to it, and the kind. Narrow kinds win."""
        if synset in anchored:
            return kinds[anchored[synset]][1] == VAGUE, 0, anchored[synset]
        vague, steps, kind = min(map(nearest, synsets[synset][2]))
        return vague, steps + 1, kind

    def broader(kind: int) -> int | None:
        realm, _, anchors = kinds[kind]
        above = [nearest(parent) for parent in synsets[anchors[0]][2]]
        fitting = [up for vague, _, up in above if not vague and kinds[up][0] == realm]
        return next((up for up in fitting if up != kind), None)

    weights: Counter[tuple[str, bool, int]] = Counter()
    for synset, (_, words, _) in synsets.items():
        kind = nearest(synset)[2]
        realm = kinds[kind][0]
        for word in {word for word in words if not word.startswith(("genus_", "family_"))}:
            number, count = senses[word.lower(), synset]
            # A genus is written with a capital, but names a kind of organism and no individual.
            proper = not word.islower() and realm != "organism"
            # A surname in a corpus seldom means its most famous bearer.
            meant = nearest(numbered["person#1"])[2] if proper and realm == "person" else kind
            # The counts come from a small general corpus, so they are flattened.
            weights[closed(word), proper, meant] += round(10 * (count + 1 / number) ** 0.5)
        for word in words:
            if word.startswith("genus_") and word.removeprefix("genus_") not in words:
                weights[closed(word.removeprefix("genus_")), False, kind] += 5

    # Words that share a sense, if it is among the first of both and one of them is in common use.
    pairs = {
        (closed(one), closed(other))
        for synset, (_, words, _) in synsets.items()
        for one in words
        for other in words
        if sum("_" not in word for word in words) <= MOST_SYNONYMS
        if one.islower() and other.islower() and closed(one) < closed(other)
        if senses[one, synset][0] + senses[other, synset][0] <= 4
        if max(zipf_frequency(word.replace("_", ""), "en") for word in (one, other)) >= MIN_ZIPF
    }
    tables = {
        "nouns": pl.DataFrame(
            sorted((*key, weight) for key, weight in weights.items()),
            {"word": pl.String, "proper": pl.Boolean, "kind": pl.UInt8, "weight": pl.UInt16},
            orient="row",
        ),
        "kinds": pl.DataFrame(
            [
                (None if name == VAGUE else name, realm, broader(kind), realm in named_by_head)
                for kind, (realm, name, _) in enumerate(kinds)
            ],
            ["name", "realm", "broader", "named_by_head"],
            orient="row",
            infer_schema_length=None,
        ),
        "synonyms": pl.DataFrame(sorted(pairs), ["word", "other"], orient="row"),
    }
    for name, table in tables.items():
        table.write_parquet(DATA / f"en_{name}.parquet", compression_level=19, statistics=False)
        print(name, len(table))


def closed(word: str) -> str:
    """Close a compound up, so that `ground water` and `groundwater` are one word."""
    return word.lower().replace("_", "").replace("-", "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    main(parser.parse_args().wordnet)
