"""Faults that term extractors are known for, checked on the list that `kbbuild terms` writes."""

import csv
import io
import subprocess
import sys

import pytest


def by_label(text):
    return {row["label"]: row for row in csv.DictReader(io.StringIO(text))}


@pytest.fixture
def terms(cli, tmp_path):
    def run(*texts, options=()):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
        result = cli(tmp_path, "terms", ".", *options)
        assert result.exit_code == 0, result.output
        return by_label(result.stdout)

    return run


def test_labels_are_not_lemmas(terms):
    found = terms("Systematic reviews of AIDS use big data. " * 2)
    assert {"AIDS", "big data"} <= set(found)
    assert not {"aid", "big datum"} & set(found)


@pytest.mark.parametrize(
    ("language", "text", "label", "forms", "frequency"),
    [
        ("en", "offshore wind turbine. " * 2 + "wind turbine.", "wind turbine", "wind turbine", 3),
        (
            "en",
            "wind turbine. " * 3 + "wind-turbine.",
            "wind turbine",
            "wind turbine|wind-turbine",
            4,
        ),
        ("en", "air flow. " + "airflow. " * 5, "airflow", "airflow|air flow", 6),
        (
            "en",
            "Ejection fraction (EF) falls. EF recovers.",
            "ejection fraction",
            "EF|ejection fraction",
            3,
        ),
        (
            "fr",
            "L'insuffisance cardiaque progresse. Les insuffisances cardiaques tuent.",
            "insuffisance cardiaque",
            "insuffisance cardiaque|insuffisances cardiaques",
            2,
        ),
        (
            "fr",
            "Il voit une éolienne. Il voit l'éolienne. Il voit l'Eolienne.",
            "éolienne",
            "éolienne|Eolienne",
            3,
        ),
        ("nl", "De accu is vol. De accu's zijn vol.", "accu", "accu|accu's", 2),
        (
            "nl",
            "Er is een geïnstalleerd vermogen. Het geïnstalleerde vermogen is hoog.",
            "geïnstalleerd vermogen",
            "geïnstalleerd vermogen|geïnstalleerde vermogen",
            2,
        ),
        (
            "nl",
            "De hoogspanning is weg. De hoge spanning is weg.",
            "hoogspanning",
            "hoogspanning",
            1,
        ),
        (
            "de",
            "Es ist der virtuelle Rechner. " + "Es liegt am virtuellen Rechner. " * 2,
            "virtuelle Rechner",
            "virtuellen Rechner|virtuelle Rechner",
            3,
        ),
        (
            "nl",
            "Het zijn federale overheidsdiensten (FOD). Hij kent de federale overheidsdiensten. "
            "Het is een federale overheidsdienst.",
            "federale overheidsdienst",
            "federale overheidsdiensten|FOD|federale overheidsdienst",
            4,
        ),
        ("es", "Es un plugin. Son los plugins.", "plugin", "plugin|plugins", 2),
        ("en", "They met president Calderon (PAN) there.", "PAN", "PAN", 1),
        ("de", "Die Großstadt wächst. Die große Stadt wächst.", "Großstadt", "Großstadt", 1),
        (
            "de",
            "Das Rotorblatt bricht. Die Rotorblätter brechen.",
            "Rotorblatt",
            "Rotorblatt|Rotorblätter",
            2,
        ),
        (
            "es",
            "La erosión costera avanza. Las erosiones costeras avanzan.",
            "erosión costera",
            "erosiones costeras|erosión costera",
            2,
        ),
    ],
)
def test_one_term_gathers_its_forms_and_no_others(terms, language, text, label, forms, frequency):
    term = terms(text, options=["--language", language])[label]
    assert (term["forms"], int(term["frequency"])) == (forms, frequency)


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        (
            "It is a horizontal-axis wind turbine. It is a horizontal axis wind turbine. "
            "It is a vertical-axis wind turbine.",
            ["axis wind turbine"],
        ),
        (
            "This study takes a new approach to dunes (Smith et al. 2001).",
            ["study", "new approach"],
        ),
        ("It was seen by W. Fisher on dunes.", ["W. Fisher"]),
        ("They told the U.S. Fish and Wildlife Service (USFWS) so. " * 3, ["U.S. Fish"]),
    ],
)
def test_fragments_and_general_words_are_not_selected(terms, text, unwanted):
    found = terms(text)
    assert [found[label]["selected"] for label in unwanted] == ["false"] * len(unwanted)
    assert not any("et al" in label for label in found)
    assert any(row["selected"] == "true" for row in found.values())


def test_a_name_keeps_its_usual_number(terms):
    text = "We saw the Marshall Islands. " * 4 + "We saw a Marshall Island."
    assert "Marshall Islands" in terms(text)


def test_minimum_frequency_takes_effect(terms):
    text = "It has a gearbox. The gearbox is hot."
    assert "gearbox" in terms(text, options=["--min-frequency", 2])
    assert terms(text, options=["--min-frequency", 3]) == {}


def test_degenerate_text(terms):
    (term,) = terms("", "• • •", "Rotor.").values()
    assert term["label"].lower() == "rotor"
    assert 0 <= float(term["score"]) <= 1


def test_a_mistyped_path_is_an_error(cli, tmp_path):
    result = cli(tmp_path, "terms", "corpsu")
    assert result.exit_code == 1
    assert "corpsu" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
def test_fifty_megabytes_on_one_line(tmp_path):
    n_sentences = 50_000_000 // 17
    (tmp_path / "a.txt").write_text("The rotor turns. " * n_sentences)
    # Each core holds a shard, and the child's peak is read by itself, or it would be ours.
    script = (
        "import os; os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2]);"
        "from kbbuild.cli.main import main;"
        "main(['terms', 'a.txt', '-o', 'a.csv'], standalone_mode=False);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    kilobytes = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert int(kilobytes) < 2_000_000
    assert by_label((tmp_path / "a.csv").read_text())["rotor"]["frequency"] == str(n_sentences)
