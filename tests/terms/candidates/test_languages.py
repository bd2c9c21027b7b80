import pytest


@pytest.mark.parametrize(
    ("language", "sentences", "label", "frequency", "head"),
    [
        (
            "fr",
            [
                "la/DET pompe/NOUN à/ADP chaleur/NOUN",
                "les/DET pompes/NOUN/pompe à/ADP chaleur/NOUN",
            ],
            "pompe à chaleur",
            2,
            "pompe",
        ),
        (
            "fr",
            ["un/DET canal/NOUN latéral/ADJ", "des/DET canaux/NOUN/canal latéraux/ADJ/latéral"],
            "canal latéral",
            2,
            "canal",
        ),
        ("fr", ["la/DET ligne/NOUN d'/ADP eau/NOUN"], "ligne d'eau", 1, "ligne"),
        (
            "es",
            [
                "la/DET erosión/NOUN costera/ADJ",
                "las/DET erosiones/NOUN/erosión costeras/ADJ/costero",
            ],
            "erosión costera",
            2,
            "erosión",
        ),
        ("es", ["el/DET nivel/NOUN del/ADP mar/NOUN"], "nivel del mar", 1, "nivel"),
        (
            "nl",
            [
                "de/DET drijvende/VERB/drijven windmolen/NOUN",
                "twee/NUM drijvende/VERB/drijven windmolens/NOUN/windmolen",
            ],
            "drijvende windmolen",
            2,
            "windmolen",
        ),
        (
            "de",
            [
                "Erneuerbare/ADJ/erneuerbar Energie/NOUN hilft/VERB",
                "mit/ADP erneuerbaren/ADJ/erneuerbar Energien/NOUN/energie",
            ],
            "erneuerbare Energie",
            2,
            "energie",
        ),
        # No profile of its own: universal tags and the given lemmas are enough.
        (
            "it",
            [
                "la/DET turbina/NOUN eolica/ADJ/eolico",
                "le/DET turbine/NOUN/turbina eoliche/ADJ/eolico",
            ],
            "turbina eolica",
            2,
            "turbina",
        ),
    ],
)
def test_patterns_and_inflections(extracted_tagged, language, sentences, label, frequency, head):
    term = extracted_tagged(*sentences, language=language).terms[label]
    assert (term["frequency"], term["head"]) == (frequency, head)
    assert not term["is_name"]


@pytest.mark.parametrize(
    ("language", "sentence", "label"),
    [
        ("fr", "une/DET nouvelle/ADJ approche/NOUN", "nouvelle approche"),
        ("es", "un/DET estudio/NOUN reciente/ADJ", "estudio reciente"),
        ("nl", "een/DET nieuwe/ADJ/nieuw aanpak/NOUN", "nieuwe aanpak"),
        ("de", "ein/DET neuer/ADJ/neu Ansatz/NOUN", "neuer Ansatz"),
    ],
)
def test_general_language(extracted_tagged, language, sentence, label):
    assert extracted_tagged(sentence, language=language).terms[label]["is_general"]


def test_a_lone_adjective_gathers_its_genders_but_not_a_noun(extracted_tagged):
    found = extracted_tagged(
        "zone/NOUN côtière/ADJ/côtier",
        "eaux/NOUN/eau côtières/ADJ/côtier",
        "parc/NOUN éolien/ADJ côtier/ADJ",
        "énergie/NOUN éolienne/ADJ/éolien",
        "une/DET éolienne/NOUN",
        language="fr",
    )
    assert found.forms("côtier") == {"côtier": 1, "côtière": 1, "côtières": 1}
    assert found.forms("éolien") == {"éolien": 1}
