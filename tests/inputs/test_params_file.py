import pytest

from kbbuild.errors import BuildError
from kbbuild.inputs.params_file import all_keys, params_text, read_params
from kbbuild.params import Params


def read(tmp_path, text):
    (tmp_path / "params.yaml").write_text(text)
    return read_params(tmp_path / "params.yaml")


def test_the_written_file_has_every_key_and_reads_back(tmp_path):
    params = Params.model_validate({"language": "no", "export": {"title": 'A: "b" # c'}})
    text = params_text(params)
    assert read(tmp_path, text) == params
    keys = [line for line in text.splitlines() if line.strip() and line.strip()[0] != "#"]
    assert len(keys) == len(list(all_keys()))


def test_missing_keys_and_empty_sections_take_defaults(tmp_path):
    assert read(tmp_path, "") == read(tmp_path, "language: EN\nterms:\n") == Params()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("terms:\n  min_frequncy: 2", r"unknown key `terms.min_frequncy`.*`min_frequency`"),
        ("min_frequency: 2", r"unknown key `min_frequency`.*`terms.min_frequency`"),
        ("terms.only_known: true", "on a line of its own"),
        ("terms:\n  min_frequency: often", r"`terms.min_frequency` cannot be 'often'.*auto"),
        ("terms: 5", "`terms` is a section"),
        ("export:\n  base_iri: my kb", r"`export.base_iri` cannot be 'my kb'.*slash"),
        ("language: en\nlanguage: fr", "line 2: not valid YAML"),
        ("terms:\n\tonly_known: true", "line 2: not valid YAML"),
        ("- en", "holds no keys"),
        ("format_version: 99\nnovelty: 1", "format version 99.*Upgrade kbbuild"),
    ],
)
def test_a_fault_is_named_with_its_remedy(tmp_path, text, message):
    with pytest.raises(BuildError, match=f"^params.yaml.*{message}"):
        read(tmp_path, text)


def test_pasted_spaces_and_loose_accents_read_as_typed_ones(tmp_path):
    path = tmp_path / "params.yaml"
    path.write_bytes(
        "export:\r\n  title:\xa0Co\u0302tes\r\ncorpus:\n  text_columns: notes".encode()
    )
    params = read_params(path)
    assert (params.export.title, params.corpus.text_columns) == ("Côtes", ("notes",))


def test_a_key_without_a_value_is_named(tmp_path):
    (tmp_path / "params.yaml").write_text("language:\n")
    with pytest.raises(BuildError, match="`language` has no value"):
        read_params(tmp_path / "params.yaml")
