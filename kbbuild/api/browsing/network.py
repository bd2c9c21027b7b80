"""The part of the concept network that lies around some concepts."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import polars as pl

from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.preview import Preview
from kbbuild.api.browsing.profile import Profile
from kbbuild.api.browsing.tree import Tree

KINDS = {"hierarchy": "hierarchy", "typed": "typed relations", "similar": "similar terms"}
SIMILAR = "similar"


class Network(NamedTuple):
    concepts: list[Concept]
    links: list[tuple[int, str, int]]  # subject, relation or `similar`, and object


def around(preview: Preview, centres: Sequence[Concept], kinds: Collection[str]) -> Network:
    """Give the centres with their strongest links of each kind, and all links among these."""
    each = max(8, 20 // len(centres))
    found = {centre.id: centre for centre in centres}
    similar = []
    for centre in centres:
        profile = Profile(preview, centre)
        links = profile.links.select("relation", "subject_id", "object_id").rows()
        ends = [(name, preview.concepts[a if b == centre.id else b]) for name, a, b in links]
        lists = {
            "hierarchy": [concept for name, concept in ends if name == "type_of"]
            + Tree.of(preview).children(centre, each),
            "typed": [concept for name, concept in ends if name != "type_of"],
            "similar": [concept for concept, _ in profile.neighbours[:6]],
        }
        in_turn = chain(*zip_longest(*(lists[kind][:each] for kind in KINDS if kind in kinds)))
        chosen = list(dict.fromkeys(filter(None, in_turn)))[:each]
        # A kind at a time, so that each gets its own side of the drawing.
        found |= {c.id: c for listed in lists.values() for c in listed if c in chosen}
        similar += [(centre.id, SIMILAR, c.id) for c in lists["similar"] if SIMILAR in kinds]
    kind = pl.when(relation="type_of").then(pl.lit("hierarchy")).otherwise(pl.lit("typed"))
    among = preview["relations"].filter(
        pl.col("subject_id").is_in(list(found)),
        pl.col("object_id").is_in(list(found)),
        kind.is_in(list(kinds)),
    )
    stated = among.sort(-pl.col("confidence"), "subject_id", "object_id", "relation")
    pairs: dict[frozenset[int], tuple[int, str, int]] = {}
    for link in [*stated.select("subject_id", "relation", "object_id").rows(), *similar]:
        if link[2] in found and link[0] != link[2]:
            pairs.setdefault(frozenset([link[0], link[2]]), link)
    return Network(list(found.values()), list(pairs.values()))


def best_connected(preview: Preview, limit: int) -> list[Concept]:
    """Give the concepts that have the most typed relations."""
    typed = preview["relations"].filter(pl.col("relation") != "type_of")
    ends = pl.concat([typed["subject_id"], typed["object_id"]]).alias("id").value_counts()
    return [preview.concepts[n] for n in ends.sort("count", "id", descending=True)["id"][:limit]]
