import polars as pl
import pytest

from kbbuild.corpus.annotation import annotate_texts
from kbbuild.corpus.language_check import check_language
from kbbuild.corpus.languages import LANGUAGES
from kbbuild.errors import BuildError

PROSE = {
    "en": "The waves carry sand along the coast, and it settles where they are weak. This is why a "
    "spit grows at the mouth of a river, which must then find another way to the sea.",
    "fr": "Les vagues transportent le sable le long de la côte, et il se dépose là où elles sont "
    "faibles. C'est pourquoi une flèche se forme à l'embouchure du fleuve, qui cherche sa voie.",
    "nl": "De golven voeren het zand langs de kust, en het bezinkt waar ze zwak zijn. Zo groeit "
    "er een landtong bij de monding van een rivier, die dan een andere weg naar zee moet zoeken.",
    "es": "Las olas llevan la arena a lo largo de la costa, y esta se deposita donde son débiles. "
    "Por eso crece una flecha en la boca del río, que debe buscar otro camino hacia el mar.",
    "de": "Die Wellen tragen den Sand an der Küste entlang, und er setzt sich ab, wo sie schwach "
    "sind. So wächst ein Haken vor der Mündung, und der Fluss muss sich einen neuen Weg suchen.",
}
OTHERS = {
    "Italian": "Le onde portano la sabbia lungo la costa, e questa si deposita dove sono deboli. "
    "Per questo alla foce del fiume cresce una barra, che non lascia più il passo alle navi.",
    "another script": "Волны переносят песок вдоль побережья, и он оседает там, где они слабеют. "
    "Поэтому в устье реки растёт коса.",
}


def check(texts, language="en"):
    names = pl.Series([f"{number}.txt" for number in range(len(texts))])
    return check_language(annotate_texts(texts, language), names)


@pytest.mark.parametrize("configured", PROSE)
@pytest.mark.parametrize("written", PROSE)
def test_each_language_is_told_from_the_others(configured, written):
    if configured == written:
        assert check([PROSE[written]], configured) == []
    else:
        with pytest.raises(BuildError, match=f"{LANGUAGES[written].name}.*language: {written}"):
            check([PROSE[written]], configured)


@pytest.mark.parametrize("name", OTHERS)
def test_a_language_that_is_not_built_in_is_sent_to_spacy(name):
    with pytest.raises(BuildError, match=f"{name}.*spacy_model"):
        check([OTHERS[name]])


def test_short_documents_are_judged_together():
    with pytest.raises(BuildError, match="French"):
        check(PROSE["fr"].replace(",", ".").split("."))


def test_a_few_foreign_documents_are_named():
    (note,) = check([PROSE["en"], PROSE["fr"], PROSE["en"] * 2])
    assert "1 of 3 documents" in note
    assert "French, such as 1.txt" in note


def test_prose_in_an_unknown_language_gets_a_note():
    finnish = "Aallot kuljettavat hiekkaa pitkin rannikkoa ja se laskeutuu tyyneen veteen. " * 15
    assert "may not be in English" in check([finnish])[0]


@pytest.mark.parametrize(
    "text",
    [
        "Rotor.",
        "wind turbine\nrotor blade\nyaw drive\n" * 80,
        "Check oil level. Replace filter. Tighten bolts. " * 60,
        "Rio de la Plata, Isla del Rey, Baie des Chaleurs, van der Waals, El Niño, Le Havre. " * 20,
        "Let α, β and γ be angles; x = a + b, y = u * e, o = i / n, z = w - v, s = k. " * 20,
        "DE,LA,EN,ES,UN,DU,ET,LE,12.5\n" * 50,
        f"{PROSE['en']} As she wrote: « {PROSE['fr']} » {PROSE['en']}",
    ],
    ids=["word", "list", "terse", "names", "formulas", "codes", "quotation"],
)
def test_terse_technical_and_mixed_text_raises_no_alarm(text):
    assert check([text]) == []


def test_the_command_stops_unless_told_to_go_on(cli, tmp_path):
    (tmp_path / "a.txt").write_text(PROSE["fr"], encoding="utf-8")
    assert "--language fr" in cli(tmp_path, "terms", "a.txt").output
    assert "sable" in cli(tmp_path, "terms", "a.txt", "--no-language-check").stdout
