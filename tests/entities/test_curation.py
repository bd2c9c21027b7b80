TEXTS = [
    "Sharks hunt in False Bay. Waves enter False Bay.",
    "Mangroves line Naples Bay. Boats fill Naples Bay.",
    "Dolphins visit the Bay of Naples.",
    "Krill swarm in Choctawhatchee Bay. Seals swim in Choctawhatchee Bay.",
    "Whales pass Choctawatchee Bay.",
]
GAZETTEER = """name,type,latitude,longitude,country
False Bay,bay,48.48,-123.07,US
False Bay,bay,-34.2,18.65,ZA
Naples Bay,bay,26.12,-81.79,US
Choctawhatchee Bay,bay,30.43,-86.31,US
"""


def curated(build, *lines):
    files = {
        "gazetteer/bays.csv": GAZETTEER,
        "curation.csv": "\n".join(["subject,action,value,note", *lines]),
    }
    entities = build("identify", TEXTS, files=files)["identify/entities"]
    return {row[0]: row[1:] for row in entities["label", "frequency", "latitude"].rows()}


def test_without_decisions(build):
    assert curated(build) == {
        "False Bay": (2, None),
        "Naples Bay": (2, 26.12),
        "Bay of Naples": (1, None),
        "Choctawhatchee Bay": (3, 30.43),
    }


def test_the_curator_settles_each_kind_of_case(build):
    assert curated(
        build,
        'False Bay,place,"-34.2, 18.65"',
        "Bay of Naples,merge,Naples Bay",
        "Choctawatchee Bay,keep_apart,Choctawhatchee Bay",
        "Choctawhatchee Bay,place,none",
    ) == {
        "False Bay": (2, -34.2),
        "Naples Bay": (3, 26.12),
        "Choctawhatchee Bay": (2, None),
        "Choctawatchee Bay": (1, None),
    }


def test_a_merge_into_an_unplaced_name_keeps_the_coordinates(build):
    found = curated(build, "Naples Bay,merge,Bay of Naples", "False Bay,reject")
    assert found == {"Bay of Naples": (3, 26.12), "Choctawhatchee Bay": (3, 30.43)}
