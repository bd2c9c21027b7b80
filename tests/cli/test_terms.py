import csv
import io

from click.testing import CliRunner

from kbbuild.cli.main import main


def terms(*arguments):
    return CliRunner().invoke(main, ["terms", *map(str, arguments)])


def test_all_candidates_best_first(tmp_path):
    (tmp_path / "a.txt").write_text(
        "A wind turbine is tall. " * 3 + "This study saw a wind-turbine."
    )
    result = terms(tmp_path / "a.txt")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert list(rows[0]) == ["label", "forms", "frequency", "score", "selected"]
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    found = {row["label"]: (row["forms"], row["frequency"], row["selected"]) for row in rows}
    assert found["wind turbine"] == ("wind turbine|wind-turbine", "4", "true")
    assert found["study"] == ("study", "1", "false")
    terms(tmp_path / "a.txt", "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == result.stdout


def test_options_reach_the_stages(tmp_path):
    (tmp_path / "a.txt").write_text("The dune is a dune. A berm is not.")
    result = terms(tmp_path, "--method", "tf", "--min-frequency", 2)
    assert result.stdout.splitlines()[1:] == ["dune,dune,2,2.0,true"]
    assert "no_such" in terms(tmp_path, "--method", "no_such").stderr


def test_a_mistyped_path_is_an_error(tmp_path):
    result = terms(tmp_path / "corpsu")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "corpsu" in result.stderr


def test_degenerate_text(tmp_path):
    for name, text in {"a.txt": "", "b.txt": "• • •", "c.txt": "Rotor."}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    result = terms(tmp_path)
    assert [line.split(",")[0].lower() for line in result.stdout.splitlines()] == ["label", "rotor"]
    assert "nan" not in result.stdout.lower()
