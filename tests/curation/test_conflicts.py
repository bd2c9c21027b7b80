import pytest

from kbbuild.curation.actions import coordinates
from kbbuild.curation.conflicts import check_conflicts
from kbbuild.errors import BuildError
from kbbuild.inputs.curation import read_decisions


def check(tmp_path, *lines):
    path = tmp_path / "curation.csv"
    path.write_text("\n".join(["subject,action,value,language", *lines]))
    rows = read_decisions(path).to_dicts()
    check_conflicts(rows, lambda name: name.lower().removesuffix("s"))
    return rows


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("dune,accept", "Dunes,reject"),
        ("dune,reject", "foredune,broader,dune"),
        ("dune,prefer,dune", "dunes,prefer,sand dune"),
        ("dune,define,A hill.", "dune,define,A mound."),
        ("groin,merge,groyne", "groin,merge,jetty"),
        ("groin,merge,groyne", "groyne,merge,groin"),
        ("groin,merge,groyne", "groyne,keep apart,groin"),
        ("groin,merge,groyne", "groin,type_of,groyne"),
        ("wave,causes,erosion", "waves,remove causes,erosion"),
        ("sand,category,Sediment", "sand,remove_category,sediment"),
        ("groyne,prefer,groin", "groyne,deprecate,groin"),
    ],
)
def test_a_contradiction_names_both_lines(tmp_path, first, second):
    with pytest.raises(BuildError, match=r"line 2 \(.*\) contradicts line 4 \("):
        check(tmp_path, first, "tide,accept", second)


def test_labels_of_merged_terms_contradict_each_other(tmp_path):
    with pytest.raises(BuildError, match=r"line 3 .* contradicts line 4"):
        check(tmp_path, "groin,merge,groyne", "groin,prefer,groin", "groyne,prefer,groyne")


def test_repeats_chains_and_other_languages_agree(tmp_path):
    rows = check(
        tmp_path,
        *["a,merge,b", "b,merge,c", "a,merge,c", "c,Prefer,x", "c,prefer,x", "c,prefer,y,FR"],
        *["c,Remove-Broader,d", "d,reject", "kbbuild,format,1"],
    )
    assert [row["action"] for row in rows[3:7]] == ["prefer"] * 3 + ["remove_type_of"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dune,acept", "`acept` is not an action. Did you mean `accept`"),
        ("dune,merge", "`merge` has no value"),
        (",accept", "the subject is empty"),
        ("dune,label,duin,Dutch", "`dutch` is not a language code"),
        ("Start Bay,place,95 10", "is not a position"),
        ("dune,broader,dunes", "are the same concept"),
        ("kbbuild,format,2", "Upgrade kbbuild"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, message):
    with pytest.raises(BuildError, match=f"line 2: .*{message}"):
        check(tmp_path, line)


@pytest.mark.parametrize("value", ["45.5 -65.25", "45.5,-65.25", "45,5; −65,25", "45.5, -65.25"])
def test_a_position_may_be_typed_in_several_ways(value):
    assert coordinates(value, "") == (45.5, -65.25)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("a,Add broader,b", "a,type_of,b"),
        ("a,skos:narrower,b", "b,type_of,a"),
        ("a,remove narrower,b", "b,remove_type_of,a"),
        ("a,partOf,b", "a,part_of,b"),
        ("a,add scope note,b", "a,scope_note,b"),
        ("a,altLabel,b", "a,label,b"),
        ("a,Admitted", "a,admit,a"),
        ("a,match,<http://v.test/1>", "a,match,http://v.test/1"),
    ],
)
def test_an_action_may_be_typed_in_several_ways(tmp_path, line, meaning):
    (row,) = check(tmp_path, line)
    assert f"{row['subject']},{row['action']},{row['value']}" == meaning
