"""Sort terms into general kinds of thing. The lexicon proposes, and the corpus decides.

A `cell` may be a room or a living cell, and a `shelf` furniture or a landform. A regression
learns from all the listed heads how each kind is used in this corpus, and so picks among a noun's
senses, rejects them all, or places a noun that the lexicon lacks.
"""

from collections.abc import Iterator

import numpy as np

from kbbuild.categories.lexicon import kind_shares, kinds
from kbbuild.categories.likeness import head_likeness
from kbbuild.categories.readings import Readings
from kbbuild.categories.regression import ridge
from kbbuild.categories.roles import HeadRoles
from kbbuild.categories.views import Views
from kbbuild.spaces.weighting import unit_rows

MOST_TEACHERS = 1000
TEACHER_WEIGHT = 0.3
BLOCK_ROWS = 4000
# The evidence for its realm that a frequent noun needs, and that a guess needs in any case.
MIN_SUPPORT, MIN_SUPPORT_OF_GUESS = 0.15, 0.2
# This much of it must be for the kind itself or its kin: `carbon cycling` is no sport.
KINDRED_SHARE = 0.15
# A noun seen this often needs half as much, since its contexts say little.
SELDOM = 10
# The evidence for a kind that places a noun without any reading.
UNLISTED_AT = 0.4
# In `Clean Water Act`, the capitals make the law this many times likelier against the deed.
NAME_ODDS = 8
SURE = 0.7
MIN_HEADS, MIN_MEMBERS = 3, 5


def weigh_kinds(views: Views, roles: HeadRoles, readings: Readings) -> np.ndarray:
    """Give each term's probability of each kind. What a row lacks of 1 is doubt."""
    known, head = kinds(), views.profiles.head
    is_whole, is_name = readings.is_whole, readings.is_name
    evidence = _usage_evidence(views, roles)
    realm = evidence @ known.same_realm
    weight = ((0.03 + realm) ** 2 * (0.05 + evidence))[head]
    # A name that the lexicon has is not used as its last word is.
    weight[is_name & is_whole] **= 0.5
    by_head = np.flatnonzero(is_name & ~is_whole)
    weight[np.ix_(by_head, known.named_by_head)] *= NAME_ODDS
    belief = readings.shares * weight
    belief /= np.maximum(belief.sum(axis=1, keepdims=True), 1e-12)
    belief[np.ix_(by_head, ~known.named_by_head)] = 0

    needed = (MIN_SUPPORT * roles.n_as_head / (roles.n_as_head + SELDOM))[head]
    needed[readings.is_guess] = MIN_SUPPORT_OF_GUESS
    kindred = evidence @ (known.within @ known.within.T > 0).astype(np.float32)
    support = np.minimum(realm, kindred / KINDRED_SHARE)[head]
    supported = (support >= needed[:, None]) & ((roles.is_noun | roles.is_known)[head] | is_name)[
        :, None
    ]
    belief *= supported | is_whole[:, None]

    unplaced = np.flatnonzero(readings.is_guess & ~is_name & (belief.sum(axis=1) < 0.5))
    unplaced = unplaced[roles.may_found[head[unplaced]]]
    usage = evidence[head[unplaced]] * known.is_named
    strong = usage @ known.same_realm >= UNLISTED_AT
    belief[unplaced] = usage * strong / np.maximum(realm[head[unplaced]], UNLISTED_AT)
    return belief * (views.profiles.frequency > 0)[:, None]


def kind_vectors(belief: np.ndarray) -> np.ndarray:
    """Give vectors that meet most for one kind, less for kindred ones, and a little for a realm."""
    known = kinds()
    lineage = known.within * known.is_named + np.diag(known.is_named)
    basis = np.hstack([unit_rows(lineage) * 0.75**0.5, np.unique(known.same_realm, axis=1) / 2])
    return belief @ basis.astype(np.float32)


def sort_into_kinds(
    belief: np.ndarray, head: np.ndarray, readings: Readings
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Give each kind that forms a group, with its members' rows and their probabilities.

    A term takes the narrowest kind that is likely. The terms of a kind with too few distinct heads
    move up to the broader one, and so does the kind's own name: `bird` is among the animals.
    """
    known, free = kinds(), np.ones(len(belief), dtype=bool)
    mass = (belief @ known.within).clip(0, 1)
    for kind in np.argsort(-known.within.sum(axis=1), kind="stable").tolist():
        if (name := known.names[kind]) is not None:
            rows = np.flatnonzero((mass[:, kind] >= SURE) & free)
            rows = rows[(readings.singular.gather(rows) != name.replace(" ", "")).to_numpy()]
            listed_heads = np.unique(head[rows[~readings.is_guess[rows]]])
            if len(rows) >= MIN_MEMBERS and len(listed_heads) >= MIN_HEADS:
                free[rows] = False
                yield kind, rows, mass[rows, kind]


def _usage_evidence(views: Views, roles: HeadRoles) -> np.ndarray:
    """Give how far each head is used like the nouns of each kind, its own listing apart."""
    listed = kind_shares(views.head_words, views.corpus.language).toarray()
    able = np.flatnonzero(listed.any(axis=1) & roles.is_noun & ~roles.is_name)
    teachers = able[np.argsort(-roles.n_as_head[able], kind="stable")[:MOST_TEACHERS]]
    evidence = np.zeros_like(listed)
    if len(teachers) == 0:
        return evidence
    gram = head_likeness(views, teachers, teachers).astype(np.float64)
    coefficients, left_out = ridge(gram, listed[teachers], np.full(len(teachers), TEACHER_WEIGHT))
    evidence[teachers] = left_out
    others = np.setdiff1d(np.arange(len(listed)), teachers)
    for block in np.array_split(others, 1 + len(others) // BLOCK_ROWS):
        evidence[block] = head_likeness(views, block, teachers) @ coefficients.astype(np.float32)
    return evidence.clip(0, 1)
