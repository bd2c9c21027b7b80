"""The same six statements in each language, and two that assert no cause."""

import pytest

TEXTS = {
    "fr": (
        "épi ouvrage digue rotor turbine tempête érosion",
        "Un épi est un ouvrage qui retient le sable.",
        "Les ouvrages tels que les digues sont chers.",
        "Le rotor fait partie de la turbine.",
        "La turbine est composée d'un rotor.",
        "La tempête provoque une érosion.",
        "L'érosion est causée par la tempête.",
        "La tempête ne provoque pas l'érosion.",
        "La tempête pourrait provoquer une érosion.",
    ),
    "es": (
        "espigón estructura dique rotor turbina tormenta erosión",
        "Un espigón es una estructura que retiene la arena.",
        "Las estructuras tales como los diques son caras.",
        "El rotor forma parte de la turbina.",
        "La turbina se compone de un rotor.",
        "La tormenta provoca la erosión.",
        "La erosión es causada por la tormenta.",
        "La tormenta no provoca la erosión.",
        "La tormenta podría provocar la erosión.",
    ),
    "de": (
        "buhne bauwerk deich rotor turbine sturm erosion",
        "Eine Buhne ist ein Bauwerk, das den Sand festhält.",
        "Deiche und andere Bauwerke sind teuer.",
        "Der Rotor ist ein Teil der Turbine.",
        "Die Turbine besteht aus einem Rotor.",
        "Der Sturm verursacht Erosion.",
        "Die Erosion wird durch den Sturm verursacht.",
        "Der Sturm verursacht keine Erosion.",
        "Der Sturm könnte Erosion verursachen.",
    ),
    "nl": (
        "strekdam bouwwerk dijk rotor turbine storm erosie",
        "Een strekdam is een bouwwerk dat zand vasthoudt.",
        "Bouwwerken zoals dijken zijn duur.",
        "De rotor is een onderdeel van de turbine.",
        "De turbine bestaat uit een rotor.",
        "De storm veroorzaakt erosie.",
        "De erosie wordt veroorzaakt door de storm.",
        "De storm veroorzaakt geen erosie.",
        "De storm zou erosie veroorzaken.",
    ),
}


@pytest.mark.parametrize("language", TEXTS)
def test_definitions_kinds_parts_and_causes(linked, language):
    terms, *texts = TEXTS[language]
    groyne, structure, dike, rotor, turbine, storm, erosion = terms.split()
    build = linked(texts, terms.split(), language)
    assert list(build.by_text("evidence", "subject_id", "relation", "object_id").values()) == [
        {f"{groyne} type_of {structure}"},
        {f"{dike} type_of {structure}"},
        *[{f"{rotor} part_of {turbine}"}] * 2,
        *[{f"{storm} causes {erosion}"}] * 2,
        *[set()] * 2,
    ]
    assert build.by_text("definitions", "concept_id")[texts[0]] == {groyne}
