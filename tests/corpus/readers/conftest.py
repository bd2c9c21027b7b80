import io
import zipfile

import polars as pl
import pytest

from kbbuild.corpus.cleaning.texts import cleaned
from kbbuild.corpus.readers.records import Reading
from kbbuild.corpus.readers.registry import read_records


@pytest.fixture
def read():
    """Read a file's records in this process."""

    def run(name, content, **settings):
        data = content.encode() if isinstance(content, str) else content
        return read_records(name, data, Reading(name, **settings))

    return run


@pytest.fixture
def blocks(read):
    """Give the paragraphs of a file's one document, cleaned, with `|` for each page break."""

    def run(name, content, **settings):
        (record,) = read(name, content, **settings)
        assert record.status == "read"
        text = cleaned(pl.Series([record.text]), "en")[0].replace("\f", "\n\n|\n\n")
        return [" ".join(block.split()) for block in text.split("\n\n") if block.strip()]

    return run


@pytest.fixture
def zipped():
    def run(members):
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return data.getvalue()

    return run
