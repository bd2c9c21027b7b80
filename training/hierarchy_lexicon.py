"""Make the hierarchy's English noun lexicon from WordNet 3.0.

    python training/hierarchy_lexicon.py WORDNET

WORDNET is the folder that holds `data.noun` and `index.sense` (Debian: `wordnet-base` and
`wordnet-sense-index`). WordNet's licence allows commercial use; see NOTICE.
"""

import argparse
from functools import cache
from pathlib import Path

import polars as pl
from wordfreq import zipf_frequency

DATA = Path(__file__).parents[1] / "kbbuild/relations/hierarchy/data"

# A synset takes the class of the first of these senses that is above it...
BY_ANCESTOR = {
    "person": "person#1 people#1",
    "anatomy": "body_part#1 plant_part#1 cell#2",
    "organism": "organism#1 vegetation#1 fauna#1 biota#1",
    "organisation": "organization#1 assembly#4",
    "discipline": "knowledge_domain#1",
    "activity": "method#1",
    "information": "data#1",
    "attribute": "ability#2 sensation#1",
    "process": "process#2 bodily_process#1",
    "quantity": "magnitude_relation#1 magnitude#1 temperature#1 physical_property#1",
    "place": "geological_formation#1 body_of_water#1 land#4 location#1",
    "substance": "substance#1 substance#7 chemical#1 drug#1 fluid#1",
    "time": "time_period#1",
    "phenomenon": "natural_phenomenon#1",
}
# ...or else that of its lexicographer file, or else `entity`.
BY_FILE = {
    4: "activity",
    6: "artefact",
    7: "attribute",
    8: "anatomy",
    9: "information",
    10: "information",
    11: "process",
    12: "condition",
    13: "substance",
    19: "process",
    22: "process",
    23: "quantity",
    26: "condition",
    27: "substance",
}
# Capitalised entries are kept only for the classes that names are sorted into.
NAMED_CLASSES = ("place", "organisation")
MIN_ZIPF = 1.5


def read_synsets(folder: Path) -> dict[int, tuple[int, list[str], list[int]]]:
    """Give each noun synset's lexicographer file, words and hypernyms."""
    synsets = {}
    for line in (folder / "data.noun").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.partition(" | ")[0].split()
            end = 4 + 2 * int(fields[3], 16)
            pointers = zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=True)
            parents = [int(target) for symbol, target in pointers if symbol in ("@", "@i")]
            synsets[int(fields[0])] = int(fields[1]), fields[4:end:2], parents
    return synsets


def read_senses(folder: Path) -> dict[tuple[str, int], tuple[int, int]]:
    """Give the sense number and the tagged frequency of each noun in each of its synsets."""
    senses = {}
    for line in (folder / "index.sense").read_text().splitlines():
        key, synset, number, count = line.split()
        word, _, rest = key.partition("%")
        if rest.startswith("1:"):
            senses[word, int(synset)] = int(number), int(count)
    return senses


def main(folder: Path) -> None:
    synsets, senses = read_synsets(folder), read_senses(folder)
    numbered = {f"{word}#{number}": synset for (word, synset), (number, _) in senses.items()}
    anchors = {name: {numbered[key] for key in keys.split()} for name, keys in BY_ANCESTOR.items()}

    @cache
    def lineage(synset: int) -> frozenset[int]:
        return frozenset([synset]).union(*map(lineage, synsets[synset][2]))

    @cache
    def upper_class(synset: int) -> str:
        above = (name for name, tops in anchors.items() if tops & lineage(synset))
        return next(above, BY_FILE.get(synsets[synset][0], "entity"))

    rows = set()
    for synset, (_, words, _) in synsets.items():
        for word in words:
            text = word.replace("_", " ").replace("-", " ")
            wanted = text.islower() or text.isupper() or upper_class(synset) in NAMED_CLASSES
            if wanted and all(zipf_frequency(part, "en") >= MIN_ZIPF for part in text.split()):
                number, count = senses[word.lower(), synset]
                # The counts come from a small general corpus, so they are flattened.
                rows.add((text.replace(" ", ""), synset, round(10 * (count + 1 / number) ** 0.5)))

    # Spellings that differ only in spacing are one word now, and keep their greatest weight.
    weights = {(word, synset): weight for word, synset, weight in sorted(rows)}
    kept = sorted(frozenset().union(*(lineage(synset) for _, synset, _ in rows)))
    row = {synset: number for number, synset in enumerate(kept)}
    tables = {
        "senses": pl.DataFrame(
            sorted((word, row[synset], weight) for (word, synset), weight in weights.items()),
            {"word": pl.String, "synset": pl.UInt32, "weight": pl.UInt16},
            orient="row",
        ),
        "synsets": pl.DataFrame(
            [(upper_class(synset), [row[up] for up in synsets[synset][2]]) for synset in kept],
            {"class": pl.String, "parents": pl.List(pl.UInt32)},
            orient="row",
        ),
    }
    for name, table in tables.items():
        table.write_parquet(DATA / f"en_{name}.parquet", compression_level=19, statistics=False)
        print(name, len(table))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    main(parser.parse_args().wordnet)
