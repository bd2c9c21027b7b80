import pytest

from kbbuild.errors import BuildError
from kbbuild.relations.inventory import RELATIONS
from kbbuild.relations.patterns.model import DEFINES, ROLES
from kbbuild.relations.patterns.reading import LANGUAGES, read_patterns


def test_english_has_patterns_for_everything():
    names = {pattern.name for pattern in read_patterns("en").patterns}
    # Negating a pattern of `affects` gives the one that is missing.
    assert names == {*RELATIONS, *ROLES, DEFINES} - {"does_not_affect"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_core(language):
    names = {pattern.name for pattern in read_patterns(language).patterns}
    assert names >= {DEFINES, "type_of", "part_of", "causes"}


def test_a_users_pattern_gets_the_whole_grammar(stated):
    cases = {
        "Barnacles colonise the hull.": {"barnacle affects hull"},
        "The hull was colonised by barnacles.": {"barnacle affects hull"},
        "Barnacles do not colonise the hull.": {"barnacle does_not_affect hull"},
        "Barnacles might colonise the hull.": set(),
        "The strake of the hull is bent.": {"strake part_of hull"},
    }
    terms = ["barnacle", "hull", "strake"]
    mine = "# Ships\naffects 0.8 X [colonise] Y\n@part = transom\n  strake\n"
    assert stated(cases, terms, files={"patterns/ships.txt": mine}) == cases
    assert not any(stated(cases, terms).values())


def test_lines_for_another_language_are_skipped():
    files = {"mine.txt": "language fr\ncauses .8 X [amener] Y\nlanguage en\ncauses .8 X begets Y"}
    added = read_patterns("en", files).patterns[len(read_patterns("en").patterns) :]
    assert [pattern.text for pattern in added] == ["X begets Y"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cuases .9 X [cause] Y", "Did you mean `causes`"),
        ("causes X [cause] Y", "`X` is not a confidence"),
        ("causes 1.5 X [cause] Y", "`1.5` is not a confidence"),
        ("causes .9 X [cause] y", "X once and Y once"),
        ("causes .9", "X once and Y once"),
        ("causes .9 X [lead to] Y", "cannot read `\\[lead`"),
        ("causes .9 X [cause||make] Y", "cannot read ``"),
        ("causes .9 X(is @partt) of Y", "Did you mean `@part`"),
        ("causes .9 X(was @part) of Y", "unknown condition `was`"),
        ("causes .9 X Y", "no word that must occur"),
        ("causes .9 X [cause] Y?", "optional"),
        ("causes .9 [X] Y", "only roles"),
        ("causes .9 {X [cause] Y}", "is a compound"),
        ("causes .9 X Y [cause]", "at most one"),
        ("causes .9 X ^ Y", "put it first"),
        ("@Part = lid", "lower case"),
        ("@part = @part lid", "contains itself"),
        ("derive sion", "derive sion de"),
        ("language english", "unknown language"),
        ("also B V", "X once and Y once"),
    ],
)
def test_a_bad_line_is_named_with_a_remedy(line, message):
    with pytest.raises(BuildError, match=f"^mine.txt, line 2: .*{message}"):
        read_patterns("en", {"mine.txt": f"# Mine\n{line}"})
