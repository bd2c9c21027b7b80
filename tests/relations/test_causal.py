def test_the_scorer_reads_what_no_pattern_does_and_heeds_hedges(linked):
    texts = [
        "In the end the storm, though, caused the erosion.",
        "In the end the storm, though, may have caused the erosion.",
        "Storms cause erosion.",
        "The road from the harbour leads to the lagoon.",
    ]
    build = linked(texts, ["storm", "erosion", "road", "harbour", "lagoon"])
    found = build.by_text("evidence", "subject_id", "relation", "object_id", "pattern")
    learned = [{row for row in rows if row.endswith("learned")} for rows in found.values()]
    assert learned == [{"storm causes erosion learned"}, set(), set(), set()]
