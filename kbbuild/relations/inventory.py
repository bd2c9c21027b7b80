"""The relations that can hold between two concepts, each read from subject to object.

Source:
    EcoLexicon's inventory (Faber, León-Araúz and Prieto, 2009), then the additions of
    Rojas-Garcia and Faber (2019).
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Relation:
    """How a relation is shown. A negated one states that its concepts are not so linked."""

    label: str
    description: str
    negated: bool = False


RELATIONS: dict[str, Relation] = {
    "type_of": Relation("type of", "The subject is a kind or an instance of the object."),
    "part_of": Relation("part of", "The subject is a component of the object."),
    "made_of": Relation("made of", "The subject consists of the object, a material."),
    "phase_of": Relation("phase of", "The subject is a stage of the object, a process."),
    "located_at": Relation("located at", "The subject is found in, on or at the object."),
    "takes_place_in": Relation(
        "takes place in", "The subject, a process, happens in or during the object."
    ),
    "delimited_by": Relation("delimited by", "The subject is bounded by the object."),
    "attribute_of": Relation("attribute of", "The subject is a property of the object."),
    "causes": Relation("causes", "The subject brings about or produces the object."),
    "affects": Relation("affects", "The subject acts on or changes the object."),
    "has_function": Relation("has function", "The subject serves for the object."),
    "measures": Relation("measures", "The subject measures or records the object."),
    "studies": Relation("studies", "The subject investigates the object."),
    "represents": Relation("represents", "The subject depicts or stands for the object."),
    "does_not_affect": Relation(
        "does not affect", "The subject is said not to act on the object.", negated=True
    ),
    "not_located_at": Relation(
        "not located at", "The subject is said to be absent from the object.", negated=True
    ),
    "increases": Relation("increases", "The subject makes the object greater."),
    "decreases": Relation("decreases", "The subject makes the object smaller."),
    "belongs_to": Relation("belongs to", "The subject is a member or possession of the object."),
    "uses": Relation("uses", "The subject employs the object."),
    "simulates": Relation("simulates", "The subject models the object."),
    "becomes": Relation("becomes", "The subject turns into the object."),
}
