import pytest

from kbbuild.frames.model import Element, Frame


@pytest.fixture
def erosion():
    return Frame(
        "process-1",
        "process",
        "erosion",
        (
            Element("process", 0, "erosion", 1),
            Element("agent", 1, "ice", 4),
            Element("agent", 2, "wave", 3, "water", ("Waves erode dunes.",)),
            Element("agent", 3, "tide", 1, "water"),
            Element("patient", 4, "dune", 1, "landform", ("Waves erode dunes.",)),
            Element("result", 4, "dune", 1, "landform"),
        ),
        ((2, "causes", 0),),
    )


@pytest.fixture
def bay():
    return Frame(
        "entity-1",
        "entity",
        "Start Bay",
        (
            Element("entity", 0, "Start Bay", 1),
            Element("term", 1, "barrier", 5),
            Element("term", 2, "<b>shingle</b> &\x07 sand", 4),
            Element("term", 3, "storm", 3),
        ),
        ((1, "located_at", 0), (1, "made_of", 2)),
    )
