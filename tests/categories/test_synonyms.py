import pytest

from kbbuild.categories.synonyms import written_alike

FRAMES = {
    ("shoreline", "coastline"): ["Storms reshape the {} each winter.", "A rocky {} retreats."],
    ("laboratory", "lab"): ["Samples reach our {} by post.", "They are kept in the {} for years."],
    ("phytoplankton", "zooplankton"): ["Nets catch drifting {} at dusk.", "Dense {} feeds fish."],
}
TEXT = " ".join(
    frame.format(term)
    for pair, frames in FRAMES.items()
    for term in (pair[0], *pair)
    for frame in frames
) + (" Counts of phytoplankton and zooplankton rose." + " We drew a line. We cut plankton." * 5)


def suggested(build, *decisions):
    files = {
        "terms.csv": "\n".join(["term", *(term for pair in FRAMES for term in pair)]),
        "curation.csv": "\n".join(["subject,action,value", *decisions]),
    }
    tables = build("categories", TEXT, files=files, params={"terms": {"only_known": True}})
    rows = tables["categories/suggestions"].filter(kind="merge").select("subject", "value")
    return set(rows.iter_rows()), set(tables["identify/concepts"]["label"])


def test_synonyms_are_suggested_and_not_merged_but_listed_fellows_are_neither(build):
    pairs, concepts = suggested(build)
    assert pairs == {("coastline", "shoreline"), ("lab", "laboratory")}
    assert {"coastline", "shoreline"} <= concepts


def test_a_decided_pair_is_not_suggested_again(build):
    pairs, _ = suggested(build, "shoreline,keep_apart,coastline", "lab,merge,laboratory")
    assert pairs == set()


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("shoreline", "coastline", True),
        ("primary production", "primary productivity", True),
        ("bathymetry data", "bathymetric data", True),
        ("protection", "conservation", False),
        ("offshore region", "nearshore region", False),
        ("southeast coast", "southern coast", False),
        ("shoreline", "shoreline change", False),
    ],
)
def test_written_alike(one, other, alike):
    assert written_alike(one, other, {"line", "shore"}) is alike
