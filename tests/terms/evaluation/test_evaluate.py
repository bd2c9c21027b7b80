import json

import pytest
from click.testing import CliRunner

from kbbuild.cli.main import main

# By frequency: rotor 4, then gearbox 3, tower 2 and nacelle 1.
TEXT = "It has a rotor. " * 4 + "It has a gearbox. " * 3 + "It has a tower. " * 2
TEXT += "It has a nacelle."
GOLD = "term\nrotor\ntower\nyaw drive\n"
AVERAGE_PRECISION = round((1 + 2 / 3) / 3, 4)


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    (tmp_path / "data" / "corpus").mkdir(parents=True)
    (tmp_path / "data" / "corpus" / "a.txt").write_text(TEXT)
    (tmp_path / "data" / "gold.csv").write_text(GOLD)
    (tmp_path / "params.yaml").write_text("terms:\n  method: frequency\n")
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["evaluate", *arguments])


def test_the_stage_records_figures(build):
    tables = build("evaluate", TEXT, files={"gold.csv": GOLD}, params={"terms": {"method": "tf"}})
    metrics = dict(tables["evaluate/metrics"].rows())
    assert (metrics["average_precision"], metrics["f1_at_n"]) == (AVERAGE_PRECISION, 0.6667)
    assert tables["evaluate/curve"].rows()[1] == (2, 0.5, 0.333333)


def test_without_a_gold_list_the_stage_is_empty(build):
    tables = build("evaluate", TEXT)
    assert tables["evaluate/metrics"].is_empty()
    assert tables["evaluate/curve"].columns == ["n", "precision", "recall"]


def test_a_workspace_compares_all_methods_and_plots(evaluate, tmp_path):
    result = json.loads(evaluate("--format", "json").stdout)
    rows = {row["method"]: row for row in result["methods"]}
    assert (result["method"], rows["tf"]["average_precision"]) == ("tf", AVERAGE_PRECISION)
    assert {"default", "voting", "i_swb", "nc_value"} <= rows.keys()
    assert "data/vocabularies" in result["skipped"]["syn_term"]
    assert "tf (AP 0.556)" in (tmp_path / "exports" / "evaluation.svg").read_text()


def test_a_corpus_needs_no_workspace(evaluate, tmp_path):
    (tmp_path / "params.yaml").unlink()
    result = evaluate("data/gold.csv", "--corpus", "data/corpus", "--method", "tf", "-n", "2")
    row = next(line for line in result.stdout.splitlines() if line.startswith("tf "))
    assert row.split() == ["tf", "0.020", "0.500", "0.333", "0.400", "0.556", "0.833"]


@pytest.mark.parametrize(
    "ranking", ["label,forms,selected\nr,Rotor|rotors,true\ntower,,false\n", "rotor\nx\ntower\n"]
)
def test_a_finished_ranking_is_scored(evaluate, tmp_path, ranking):
    (tmp_path / "list.csv").write_text(ranking)
    result = json.loads(evaluate("--ranking", "list.csv", "--format", "json").stdout)
    assert result["methods"][0]["average_precision"] == AVERAGE_PRECISION
    assert result.get("selected_f1") == (0.4 if "selected" in ranking else None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv: No such file"),
        (["--method", "wierdness"], "Did you mean `weirdness`?"),
        (["--method", "link_probability"], "needs a Wikipedia dump"),
        (["--corpus", "data/corpus"], "No gold list"),
        (["--plot", "curve.doc"], "must end in .svg"),
    ],
)
def test_bad_requests_are_explained(evaluate, arguments, message):
    result = evaluate(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr
