"""List WordNet 3.0's compound nouns for the ranker.

    python training/ranker_dictionary.py WORDNET

WORDNET is the folder that holds `index.noun` (Debian: `wordnet-base`).
"""

import sys
from pathlib import Path

import polars as pl

from kbbuild.terms.ranker.dictionary import COMPOUNDS, spelt_solid


def main(wordnet: Path) -> None:
    # The lines of the licence are indented, and so give an empty entry.
    lines = (wordnet / "index.noun").read_text().splitlines()
    entries = pl.Series("entry", [line.partition(" ")[0] for line in lines])
    compounds = spelt_solid(entries.filter(entries.str.contains("[_-]")))
    compounds.unique().sort().to_frame().write_parquet(COMPOUNDS, compression_level=22)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
