import csv
import io

import pytest

from kbbuild.inputs.curation import read_decisions


def decisions(workspace):
    table = read_decisions(workspace.root / "data/curation.csv")
    return table.select("subject", "action", "value").rows()


def test_a_decision_is_recorded_once_and_stays_text(workspace, cli):
    for _ in range(2):
        result = cli(workspace.root, "curate", "-ve ion", "define", '=SUM(1), "x"', "--author", "")
    assert "1 there already" in result.stdout
    assert decisions(workspace) == [("-ve ion", "define", '=SUM(1), "x"')]
    assert "\n'-ve ion,define,\"'=SUM" in (workspace.root / "data/curation.csv").read_text()


def test_a_spreadsheets_file_keeps_its_lines_and_layout(workspace, cli):
    saved = "Décisions\r\nAction;Subject;mine\r\naccept;épi;x"
    workspace.write("data/curation.csv", saved.encode("cp1252"))
    cli(workspace.root, "curate", "β-wave", "prefer", "a;b", "--author", "")
    assert decisions(workspace) == [("épi", "accept", ""), ("β-wave", "prefer", "a;b")]
    assert (
        (workspace.root / "data/curation.csv")
        .read_bytes()
        .startswith(
            'Décisions\r\nAction;Subject;mine;value;date\r\naccept;épi;x\r\nprefer;β-wave;;"a;b";'.encode(
                "utf-8-sig"
            )
        )
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rotor", "reject"], "line 2 (`rotor,accept`) contradicts the new"),
        (["rotor", "acept"], "`accept`?"),
    ],
)
def test_a_refused_decision_changes_nothing(workspace, cli, words, message):
    workspace.curate("rotor,accept")
    result = cli(workspace.root, "curate", *words)
    assert (result.exit_code, decisions(workspace)) == (1, [("rotor", "accept", "")])
    assert message in result.stderr


def test_a_reviewed_term_sheet_is_imported(workspace, cli):
    workspace.write("data/corpus/a.txt", "The rotor turns. The gearbox fails. The nacelle rusts.")
    workspace.build()
    rows = list(csv.DictReader(io.StringIO((workspace.root / "exports/terms.csv").read_text())))
    verdicts = {"rotor": {"decision": "No"}, "gearbox": {"decision": "prefer", "value": "gears"}}
    with (workspace.root / "reviewed.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | verdicts.get(row["label"], {}) for row in rows)
    cli(workspace.root, "curate", "--import", "reviewed.csv")
    labels = set(workspace.build().table("concepts")["label"])
    assert labels & {"rotor", "gearbox", "gears", "nacelle"} == {"gears", "nacelle"}


def test_a_decision_can_be_replaced_or_withdrawn(workspace, cli):
    workspace.curate("rotor,accept", 'blade,define,"Two\nlines."', "hub,accept")
    cli(workspace.root, "curate", "rotor", "reject", "--replace")
    cli(workspace.root, "curate", "blade", "define", "Two lines.", "--withdraw")
    assert decisions(workspace) == [("hub", "accept", ""), ("rotor", "reject", "")]


def test_a_decision_is_withdrawn_in_the_words_that_recorded_it(workspace, cli):
    workspace.curate("part,create", "part,prefer,component")
    recorded = cli(workspace.root, "curate", "component", "define", "A piece.")
    assert "no term" not in recorded.stdout
    cli(workspace.root, "curate", "component", "define", "A piece.", "--withdraw")
    assert len(decisions(workspace)) == 2


def test_a_mistyped_value_is_pointed_out(workspace, cli):
    workspace.curate("part,create")
    assert "no term `machin`" in cli(workspace.root, "curate", "part", "broader", "machin").stdout


def test_a_sheets_row_is_about_its_forms_and_nothing_in_it_is_passed_over(workspace, cli):
    sheet = "label,forms,decision,value\nrotor,gearbox|gearboxes,yes,\nhub,hub,,nave\n"
    workspace.write("reviewed.csv", sheet)
    assert "line 3 (`hub`)" in cli(workspace.root, "curate", "--import", "reviewed.csv").stdout
    assert decisions(workspace) == [("gearbox", "accept", "")]
    workspace.write("reviewed.csv", "label,decision\nhub,x\n")  # a tick, or a cross?
    assert cli(workspace.root, "curate", "--import", "reviewed.csv").exit_code == 1
