CASES = {
    "Waves erode dunes.": {"erosion agent wave", "erosion patient dune"},
    "The dunes were eroded by waves.": {"erosion agent wave", "erosion patient dune"},
    "The erosion of dunes by waves is rapid.": {"erosion agent wave", "erosion patient dune"},
    "Dune erosion is rapid.": {"erosion patient dune"},
    "Wave-induced erosion is rapid.": {"erosion agent wave"},
    "Erosion causes landslides.": {"erosion result landslide"},
    "Erosion in the estuary is rapid.": {"erosion location estuary"},
    "They dredged the channel using a pump.": {
        "dredging patient channel",
        "dredging instrument pump",
    },
    "Dredging is costly.": set(),
    "Waves do not erode granite.": set(),
    "We ask whether waves erode granite.": set(),
    # Alone, the compound would make boats the patient.
    "Erosion by boats is rapid.": {"erosion agent boat"},
    "Boat erosion is rapid.": set(),
}


def test_roles_around_nouns_and_verbs(linked):
    terms = {word for roles in CASES.values() for role in roles for word in role.split()[::2]}
    build = linked(CASES, {*terms, "granite"})
    assert build.by_text("event_roles", "process_id", "role", "concept_id") == CASES
