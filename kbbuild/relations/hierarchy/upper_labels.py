"""The general classes above a corpus's own terms, and their labels in each language.

Each narrow class backs off to one of EcoLexicon's three: entity, process and attribute. All stand
side by side at the top, since under `entity` they would be lost among hundreds of terms.
"""

_LANGUAGES = ("en", "fr", "es", "nl", "de")
# Each class has the wider one that it backs off to, then a label for each language.
_CLASSES = {
    "entity": (None, "entity|entité|entidad|entiteit|Entität"),
    "organism": ("entity", "organism|être vivant|ser vivo|organisme|Lebewesen"),
    "anatomy": (
        "entity",
        "anatomical structure|structure anatomique|estructura anatómica|anatomische structuur|"
        "anatomische Struktur",
    ),
    "substance": ("entity", "substance|substance|sustancia|substantie|Substanz"),
    "artefact": ("entity", "artefact|objet fabriqué|artefacto|artefact|Artefakt"),
    "place": ("entity", "place|lieu|lugar|plek|Ort"),
    "person": ("entity", "person|personne|persona|persoon|Person"),
    "organisation": ("entity", "organisation|organisation|organización|organisatie|Organisation"),
    "information": ("entity", "information|information|información|informatie|Information"),
    "discipline": (
        "entity",
        "field of study|domaine d'étude|campo de estudio|vakgebied|Fachgebiet",
    ),
    "time": ("entity", "time period|période|período de tiempo|tijdsperiode|Zeitraum"),
    "name": (
        "entity",
        "named entity|entité nommée|entidad nombrada|benoemde entiteit|benannte Entität",
    ),
    "process": (None, "process|processus|proceso|proces|Prozess"),
    "activity": ("process", "activity|activité|actividad|activiteit|Tätigkeit"),
    "phenomenon": (
        "process",
        "natural phenomenon|phénomène naturel|fenómeno natural|natuurverschijnsel|Naturerscheinung",
    ),
    "attribute": (None, "attribute|attribut|atributo|eigenschap|Eigenschaft"),
    "quantity": ("attribute", "quantity|grandeur|magnitud|grootheid|Messgröße"),
    "condition": ("attribute", "condition|état|estado|toestand|Zustand"),
}

UPPER_PARENTS: dict[str, str | None] = {name: parent for name, (parent, _) in _CLASSES.items()}
UPPER_LABELS: dict[str, dict[str, str]] = {
    language: {name: labels.split("|")[column] for name, (_, labels) in _CLASSES.items()}
    for column, language in enumerate(_LANGUAGES)
}
