"""From a corpus and a gazetteer to entities, with their forms, mentions and coordinates."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.entities.gazetteer import TOWN
from kbbuild.entities.placing import atlas
from kbbuild.entities.placing.anchors import named_regions
from kbbuild.entities.placing.clues import Clues, gather_clues, nearby
from kbbuild.entities.placing.namesakes import ASTRAY, Answer, Question, place_entities
from kbbuild.entities.placing.places import merge_entries
from kbbuild.entities.recognition.mentions import find_mentions
from kbbuild.entities.recognition.patterns import plural_keys
from kbbuild.entities.recognition.phrases import covered
from kbbuild.entities.recognition.words import Words
from kbbuild.entities.spellings import listed_names, mentioned_names
from kbbuild.entities.types import LANDFORMS, generic_words
from kbbuild.entities.variants import Doubt, Name, merge_variants

ENTITIES = pl.Schema(
    {
        "row": pl.Int64,
        "key": pl.String,
        "label": pl.String,
        "type": pl.String,
        "frequency": pl.UInt32,
        "latitude": pl.Float64,
        "longitude": pl.Float64,
        "geonames_id": pl.Int64,
        "n_namesakes": pl.UInt32,
        "placed_by": pl.String,
    }
)
REVIEW = ["kind", "subject", "value", "score", "reason"]


@dataclass(frozen=True, eq=False)
class Entities:
    entities: pl.DataFrame
    forms: pl.DataFrame
    mentions: pl.DataFrame
    review: pl.DataFrame


def find_entities(
    corpus: Corpus,
    gazetteer: pl.DataFrame,
    types: Sequence[str],
    patterns: Mapping[str, Sequence[str]],
) -> Entities:
    """Recognise names, merge their variants and place them.

    Landforms of types that were not asked for help to place the others, and are then dropped.
    """
    generics = generic_words(corpus.language, types, patterns)
    words = Words(corpus, frozenset([*generics, *plural_keys(generics)]))
    region_names = atlas.region_names().filter(~pl.col("postal"))
    mentions = find_mentions(words, generics, gazetteer, types=types, regions=region_names)
    # `Neuse River Estuary` is a variant of `Neuse Estuary`.
    mouth = pl.col("type").is_in(["delta", "estuary"])
    shortened = pl.col("specific").str.replace(r"(..)river$", "$1")
    mentions = mentions.with_columns(specific=pl.when(mouth).then(shortened).otherwise("specific"))
    # A key has one type, and a pattern knows it better than a bare match does.
    mentions = mentions.with_columns(
        pl.col("type", "specific").sort_by(pl.col("shape") == "bare", "start").first().over("key"),
        row=pl.col("key").rank("dense").cast(pl.Int64) - 1,
    )
    spans, anchors = named_regions(words, gazetteer, covered(mentions, len(corpus)))
    regions = dict(enumerate(anchors))
    entries = gazetteer.filter(pl.col("type") != TOWN)
    clues = gather_clues(nearby(corpus, mentions, spans), regions)
    names = mentioned_names(corpus, mentions, entries, clues)
    leader_of, doubts = merge_variants(
        [*names, *listed_names(entries, generics, names)], words.zipf
    )
    groups: dict[Name, list[Name]] = {}
    for name in names:
        groups.setdefault(leader_of[name], []).append(name)
    row_of = {leader: row for row, leader in enumerate(groups)}
    rows = pl.Series([row_of[leader_of[name]] for name in names], dtype=pl.Int64)
    mentions = mentions.with_columns(row=rows.gather(mentions["row"]))
    clues = gather_clues(nearby(corpus, mentions, spans), regions)
    questions = {
        row: Question(places, clues.get(row, Clues()), _is_unusual(leader, words))
        for row, (leader, group) in enumerate(groups.items())
        if (places := merge_entries([e for name in (leader, *group) for e in name.entries]))
    }
    near = nearby(corpus, mentions, mentions.rename({"row": "anchor"}))
    alike = near.clear()
    if any(len(question.places) > 1 for question in questions.values()):
        from kbbuild.entities.placing.likeness import alike_entities  # SciPy is slow to import

        alike = alike_entities(corpus, mentions, np.array(list(questions), dtype=np.int64))
    answers = place_entities(questions, near, alike)
    entities = pl.DataFrame(
        [
            _entity(row, leader, group, questions.get(row), answers.get(row))
            for row, (leader, group) in enumerate(groups.items())
            if leader.type in types
        ],
        ENTITIES,
        orient="row",
    )
    doubts.sort(key=lambda doubt: -doubt.name.frequency)
    review = [_doubt(doubt, leader_of) for doubt in doubts if doubt.name.type in types]
    review += [
        _unplaced(leader, questions[row], answers[row])
        for leader, row in sorted(row_of.items(), key=lambda item: -item[0].frequency)
        if leader.type in types and row in answers and answers[row].place is None
    ]
    return _tables(entities, mentions, review)


def _is_unusual(name: Name, words: Words) -> bool:
    """Say whether a name is more than everyday words, or is a great feature's."""
    great = name.type in LANDFORMS and LANDFORMS[name.type].extent >= 200
    open_water = any(entry.country == "" for entry in name.entries)
    parts = [word for word in re.findall(r"\w+", name.form) if word.lower() in name.specific]
    return great or open_water or len(parts) != 1 or not words.zipf(parts[0])


def _entity(
    row: int, leader: Name, group: list[Name], question: Question | None, answer: Answer | None
) -> tuple[object, ...]:
    first = answer.place.entries[0] if answer and answer.place else None
    return (
        row,
        f"{leader.type}:{leader.key}",
        leader.form,
        leader.type,
        sum(name.frequency for name in group),
        *((first.latitude, first.longitude, first.geonames_id) if first else (None, None, None)),
        len(question.places) if question else 0,
        answer.reason if answer else "the gazetteer has no such place",
    )


def _doubt(doubt: Doubt, leader_of: Mapping[Name, Name]) -> tuple[object, ...]:
    return "merge", doubt.name.form, leader_of[doubt.other].form, doubt.score, doubt.reason


def _unplaced(name: Name, question: Question, answer: Answer) -> tuple[object, ...]:
    first = answer.likeliest.entries[0]
    listed = "; ".join(place.describe() for place in question.places[:8])
    more = "; ..." if len(question.places) > 8 else ""
    reason = f"{answer.reason}. The gazetteer has {listed}{more}"
    value = "none" if answer.reason == ASTRAY else f"{first.latitude}, {first.longitude}"
    return "place", name.form, value, round(answer.share, 3), reason


def _tables(
    entities: pl.DataFrame, mentions: pl.DataFrame, review: list[tuple[object, ...]]
) -> Entities:
    entities = entities.sort("frequency", "key", descending=[True, False]).with_row_index(
        "entity_id"
    )
    mentions = mentions.join(entities.select("row", "entity_id"), on="row").sort("start")
    forms = (
        mentions.group_by("entity_id", "form")
        .len("frequency")
        .sort("entity_id", "frequency", "form", descending=[False, True, False])
    )
    return Entities(
        entities.drop("row"),
        forms,
        mentions.select("entity_id", pl.col("start", "end").cast(pl.UInt32), "elliptical"),
        pl.DataFrame(review, REVIEW, orient="row"),
    )
