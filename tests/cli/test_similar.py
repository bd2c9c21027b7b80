import pytest

TEXT = (
    "The river deposits sand here. The river deposits silt here. A gull dives. "
    "Floods also leave silt behind. Floods also leave clay behind. Quartz is hard."
)


@pytest.fixture
def built(workspace):
    workspace.write("params.yaml", "terms:\n  only_known: true\nspace:\n  size: 1\n")
    workspace.write("data/corpus/text.txt", TEXT)
    workspace.write("data/terms.csv", "term\nsand\nsilt\nclay\ngull\n")
    workspace.build().close()
    return workspace.root


def test_similar_lists_neighbours_or_says_why_there_are_none(cli, built):
    lines = cli(built, "similar", "Silt").output.splitlines()
    assert lines[0].split() == ["term", "similarity", "frequency"]
    assert {line.split()[0] for line in lines[1:]} == {"sand", "clay"}
    assert len(cli(built, "similar", "silt", "-n", "1").output.splitlines()) == 2
    for term, message in (("sannd", "Did you mean: sand?"), ("gull", "has no neighbours")):
        result = cli(built, "similar", term)
        assert result.exit_code == 1
        assert message in result.output
