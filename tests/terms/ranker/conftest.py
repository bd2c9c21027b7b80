from pathlib import Path

import pytest

from kbbuild.stages.memory import run_in_memory
from kbbuild.terms.measures.evidence import Evidence

SAMPLE = Path(__file__).parents[3] / "data" / "corpus"


@pytest.fixture(scope="package")
def sample_tables():
    return run_in_memory("extract", "names", corpus=[SAMPLE], say=lambda _: None)


@pytest.fixture
def evidence(sample_tables):
    return Evidence(sample_tables.__getitem__, "en")


@pytest.fixture
def curated(sample_tables, tmp_path):
    """Score and select the sample's terms after some decisions."""

    def run(accept=(), reject=(), **params):
        rows = [f"{term},accept" for term in accept] + [f"{term},reject" for term in reject]
        (tmp_path / "curation.csv").write_text("\n".join(["subject,action", *rows]), "utf-8")
        return run_in_memory("select", data=tmp_path, params=params, tables=sample_tables)

    return run
