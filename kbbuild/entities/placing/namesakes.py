"""Choose which of a name's places the corpus means, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.entities.placing.anchors import Anchor
from kbbuild.entities.placing.clues import Clues, gather_clues
from kbbuild.entities.placing.places import Place

MARGIN = 1.5  # how many times its best rival's support a place needs
MIN_SUPPORT = 0.35  # for each halving of the namesakes: about one region in a nearby sentence
MIN_STRENGTH = 0.8
PROMINENCE = 3.0  # a place on the world map is likelier meant than a cove of the same name
# A place needs this share of the support for the best spot on the globe, or the text is about
# somewhere that the gazetteer lacks. A unique and unusual name gets the benefit of the doubt.
MIN_SHARE, MIN_SHARE_IF_ALONE, MIN_SHARE_IF_PROMINENT, MIN_SHARE_IF_UNIQUE = 0.45, 0.35, 0.25, 0.15
OTHER_DIVISION = 0.5  # support left to a row that the gazetteer puts in the state next door
ENTITY_WEIGHT = 0.6  # texts compare distant places, so another entity says less than a region
ROUNDS = 2
ASTRAY = "the text points away from every listed place"


@dataclass(frozen=True, eq=False)
class Question:
    """An entity's candidate places, and the regions named near it."""

    places: Sequence[Place]
    regions: Clues
    unusual: bool  # its name is unlikely to have been given twice


@dataclass(frozen=True)
class Answer:
    place: Place | None
    reason: str
    likeliest: Place
    share: float


def place_entities(
    questions: Mapping[int, Question], near: pl.DataFrame, alike: pl.DataFrame
) -> dict[int, Answer]:
    """Place entities by region names, and then again with the placed ones as further anchors.

    `near` weighs the entities named near each, and `alike` its neighbours in context space. Both
    have `row`, `anchor` (another entity) and `weight`.
    """
    answers = {row: choose_place(question, Clues()) for row, question in questions.items()}
    pairs = (
        pl.concat([near, alike], how="vertical_relaxed")
        .filter(pl.col("row") != pl.col("anchor"))
        .group_by("row", "anchor")
        .agg(pl.col("weight").sum().round(3))
    )
    for _ in range(ROUNDS):
        anchors = {row: _anchor(answer.place) for row, answer in answers.items() if answer.place}
        for row, clues in gather_clues(pairs, anchors).items():
            if row in questions:
                answers[row] = choose_place(questions[row], clues)
    return answers


def choose_place(question: Question, entities: Clues) -> Answer:
    """Choose a place that the clues support well, both against namesakes and against elsewhere."""
    places, regions = question.places, question.regions
    clues = regions + entities
    support = _support(places, clues)
    ranking = support * [PROMINENCE if place.is_open_water else 1 for place in places]
    best, *others = np.argsort(-ranking, kind="stable").tolist()
    place, share = places[best], _share(float(support[best]), clues)
    by_region = _support(places, regions)
    region_share = _share(float(by_region[best]), regions)
    if question.unusual and not others:
        astray = max(share, region_share) < MIN_SHARE_IF_UNIQUE
    elif not others:
        by_regions = regions.whereabouts[1] >= MIN_STRENGTH
        astray = (region_share if by_regions else share) < MIN_SHARE_IF_ALONE
    elif place.is_open_water:
        # Texts about a great bay name many far places, and seldom the shores that hold it.
        astray = min(share, region_share) < MIN_SHARE_IF_PROMINENT
    else:
        astray = min(share, region_share) < MIN_SHARE
    if astray:
        return Answer(None, ASTRAY, place, share)
    if not others:
        return Answer(place, "the only place of that name", place, share)
    if support[best] < MIN_SUPPORT * np.log2(len(places)):
        return Answer(None, "the text gives too few clues", place, share)
    # Other entities are as near to the namesake in the next state; only the state's name tells.
    by_state = by_region[best] >= max(MARGIN * by_region[others].max(), 2 * MIN_STRENGTH)
    if ranking[best] < MARGIN * ranking[others[0]] and not by_state:
        return Answer(None, "the text fits several namesakes", place, share)
    return Answer(place, "the places and regions named with it", place, share)


def _share(support: float, clues: Clues) -> float:
    """Compare a place's support with that of the best spot anywhere. Faint clues say nothing."""
    strength = clues.whereabouts[1]
    return min(support / strength, 1.0) if strength >= MIN_STRENGTH else 1.0


def _support(places: Sequence[Place], clues: Clues) -> np.ndarray:
    """Sum each place's nearness to the anchors, trusting the gazetteer's codes over our discs."""
    points = np.array([place.point for place in places])
    nearness = clues.nearness(points, reach=min(place.extent for place in places))
    coded = [(column, anchor.codes) for column, anchor in enumerate(clues.anchors) if anchor.codes]
    for row, codes in enumerate(place.codes for place in places):
        # Only some countries' GeoNames division codes are ISO's, and those are letters.
        divided = {code[:3] for code in codes if code[3:].isalpha() and len(code) == 5}
        for column, named in coded:
            if codes & named:
                nearness[row, column] = 1
            elif any(code[:3] in divided for code in named):
                nearness[row, column] *= OTHER_DIVISION
    return nearness @ np.array(clues.weights)


def _anchor(place: Place) -> Anchor:
    # An ocean says next to nothing about where a bay is.
    weight = ENTITY_WEIGHT / (1 + place.extent / 1000)
    return Anchor(place.point[None, :], np.array([place.extent]), weight=weight)
