"""Model-written sentences: `bank` in two senses, and `water` in one sense and two topics."""

import re
from pathlib import Path

import polars as pl
import pytest


def sentences(word):
    table = pl.read_csv(Path(__file__).parent / f"data/{word}.tsv", separator="\t", quote_char=None)
    rows = [
        (kind, text, *re.split(rf"(?i)\b({word}s?)\b", text, maxsplit=1))
        for kind, text in table.rows()
    ]
    return pl.DataFrame(rows, ["sense", "sentence", "left", "target", "right"], orient="row")


@pytest.fixture(scope="session")
def bank():
    return sentences("bank")


@pytest.fixture(scope="session")
def water():
    return sentences("water")
