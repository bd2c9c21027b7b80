"""All the sentences are model-written."""

import numpy as np
import pytest

from kbbuild.entities.placing.globe import distances, unit_vectors

FUNDY = ["Bay of Fundy,bay,44.0,-74.9,US,NY", "Bay of Fundy,bay,45.0,-65.8,CA,NS"]
FALSE = ["False Bay,bay,48.48,-123.07,US,WA", "False Bay,bay,-34.2,18.65,ZA"]
NOWHERE = (None, None)


def test_distances_are_great_circles():
    # A quarter of the equator is 6371 * pi / 2; one degree of it, across the date line, 111.19.
    points = unit_vectors(np.zeros(4), np.array([0, 90, 179.5, -179.5]))
    apart = distances(points, points)
    np.testing.assert_allclose([apart[0, 1], apart[2, 3]], [10007.5, 111.19], rtol=1e-4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sharks hunt in False Bay, South Africa.", (-34.2, 18.65)),
        ("Eelgrass grows in False Bay, Washington.", (48.48, -123.07)),
        ("Eelgrass grows in False Bay, WA, all year.", (48.48, -123.07)),
        ("Sharks hunt in False Bay.", NOWHERE),
        ("Seals rest in False Bay, Antarctica.", NOWHERE),
    ],
)
def test_regions_choose_among_namesakes(names, text, expected):
    assert names(text, FALSE).position("False Bay") == expected


def test_other_places_choose_among_namesakes(names):
    rows = [*FUNDY, "Passamaquoddy Bay,bay,45.05,-67.0,CA", "Cobscook Bay,bay,44.9,-67.07,US,ME"]
    text = "The tides of the Bay of Fundy reach Passamaquoddy Bay and Cobscook Bay."
    assert names(text, rows).position("Bay of Fundy") == (45.0, -65.8)


def test_neighbours_in_context_space_choose_among_namesakes(names):
    kelp = "Kelp, abalone, sharks and penguins fill {}, where upwelling feeds sardines."
    mud = "Dredgers lift mud and gravel from {}, where barges pass the piers."
    rows = [*FALSE, "Saldanha Bay,bay,-33.05,18.0,ZA", "Hout Bay,bay,-34.05,18.35,ZA"]
    rows += ["Padilla Bay,bay,48.5,-122.5,US,WA", "Samish Bay,bay,48.6,-122.5,US,WA"]
    texts = [kelp.format("Saldanha Bay"), kelp.format("Hout Bay")]
    texts += [mud.format("Padilla Bay"), mud.format("Samish Bay")]
    assert names([*texts, kelp.format("False Bay")], rows).position("False Bay") == (-34.2, 18.65)
    assert names([*texts, mud.format("False Bay")], rows).position("False Bay") == (48.48, -123.07)


def test_a_dumps_towns_choose_among_namesakes(names, geonames_row):
    dump = (
        geonames_row(1, "False Bay", 48.48, -123.07, area="US.WA")
        + geonames_row(2, "False Bay", -34.2, 18.65, area="ZA.11")
        + geonames_row(3, "Stellenbosch", -33.93, 18.86, "P.PPL", "ZA.11", people=96_000)
    )
    found = names("Divers from Stellenbosch survey False Bay.", files={"gazetteer/all.txt": dump})
    assert found.entities["False Bay"]["geonames_id"] == 2


def test_a_lone_namesake_is_refused_and_offered_for_review(names):
    rows = ["Brown Bay,bay,44.31,-75.98,US,NY"]
    found = names("Waste leaks into Brown Bay, Antarctica.", rows)
    assert found.position("Brown Bay") == NOWHERE
    ((kind, subject, value, _, reason),) = found.review.rows()
    assert (kind, subject, value) == ("place", "Brown Bay", "none")
    assert "44.31, -75.98 (US NY)" in reason


def test_rows_of_one_place_are_no_namesakes(names, geonames_row):
    files = {
        "gazetteer/a.csv": "name,type,latitude,longitude\nLyme Bay,bay,50.65,-2.9\n",
        "gazetteer/GB.txt": geonames_row(2643273, "Lyme Bay", 50.62, -2.92, area="GB.ENG"),
    }
    bay = names("Scallops live in Lyme Bay.", files=files).entities["Lyme Bay"]
    assert (bay["latitude"], bay["geonames_id"], bay["n_namesakes"]) == (50.62, 2643273, 1)


def test_a_large_bay_outlasts_the_homes_of_those_who_study_it(names):
    rows = ["Hudson Bay,bay,30.26,-88.11,US,AL", "Hudson Bay,bay,60.36,-86.15"]
    texts = ["Ice leaves Hudson Bay, in Canada, by July."]
    texts += ["No route leads from California to Hudson Bay.", "Hudson Bay is far from California."]
    assert names(texts, rows).position("Hudson Bay") == (60.36, -86.15)


def test_a_thousand_entities(names):
    syllables = "ka lo mi nu pe ra si tu vo za".split()
    stems = [f"{a}{a}{b}{b}{c}{c}".title() for a in syllables for b in syllables for c in syllables]
    rows = [f"{stem} Bay,bay,{n / 20},{n / 10},XX" for n, stem in enumerate(stems)]
    found = names(
        [f"Waves break in {stem} Bay. " for stem in stems[:5]]
        + ["\n\n".join(f"Waves break in {stem} Bay." for stem in stems)],
        rows,
    )
    assert len(found.counts) == 1000
    assert found.position("Zazazazazaza Bay") == (49.95, 99.9)
