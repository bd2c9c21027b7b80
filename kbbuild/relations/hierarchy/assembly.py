"""From every source of broader links to one hierarchy."""

from collections.abc import Sequence

import polars as pl

from kbbuild.relations.hierarchy.classes import class_probabilities
from kbbuild.relations.hierarchy.decisions import apply_decisions
from kbbuild.relations.hierarchy.families import family_links
from kbbuild.relations.hierarchy.graph import cycle_closing_links
from kbbuild.relations.hierarchy.hypernyms import lexicon_links
from kbbuild.relations.hierarchy.profiles import Profiles
from kbbuild.relations.hierarchy.proposals import BASE, PAIR, pool
from kbbuild.relations.hierarchy.settings import HierarchySettings
from kbbuild.relations.hierarchy.settling import settle, without_redundancy
from kbbuild.relations.hierarchy.upper import upper_links
from kbbuild.relations.hierarchy.vetting import vet_head_links, vet_stated_links

_TYPE_OF = pl.lit("type_of").alias("relation")
_STANDS = pl.col("reason").is_null()


def build_hierarchy(
    profiles: Profiles,
    *,
    heads: pl.DataFrame,
    stated: pl.DataFrame,
    given: Sequence[pl.DataFrame],
    classes: dict[str, int],
    decided: pl.DataFrame,
    settings: HierarchySettings,
) -> pl.DataFrame:
    """Give every proposed link with the `reason` for dropping it, null for those that stand.

    `heads` and `stated` were inferred from the corpus, and are vetted. `given` come from the user's
    own data. `classes` has the concepts of the general classes, if the build has them, and
    `decided` the curator's decisions on `type_of`.
    """
    probability = class_probabilities(profiles)
    heads = pl.concat([heads, family_links(profiles.table, heads, profiles.language)])
    inferred = pl.concat(
        [
            vet_head_links(heads, profiles, min_compositionality=settings.min_compositionality),
            vet_stated_links(stated, profiles, probability),
        ],
        how="diagonal",
    )
    # One stray sentence must not move a general class, and all that is under it.
    is_class = pl.col("subject_id").is_in(list(classes.values()))
    inferred = inferred.with_columns(
        reason=pl.when(is_class).then(pl.lit("general_class")).otherwise("reason")
    )
    proposed = pool([inferred.filter(_STANDS), *given]).with_columns(_TYPE_OF)
    # A concept of the base vocabulary has the place that its authors gave it, and no other.
    in_base = profiles.table.filter("in_base")["concept_id"].to_list()
    proposed = proposed.filter(~pl.col("subject_id").is_in(in_base) | (pl.col("source") == BASE))
    links = settle(
        apply_decisions(proposed, decided), profiles.table, min_confidence=settings.min_confidence
    )

    refused = decided.filter(~pl.col("wanted"))
    placed = [*classes.values(), *in_base]
    if settings.lexicon:
        listed = lexicon_links(
            _orphans(profiles, links, placed), list(classes.values()), profiles, probability
        )
        listed = listed.filter(pl.col("confidence") >= settings.min_confidence)
        links = _add_acyclic(links, listed.join(refused, on=PAIR, how="anti"))
    if classes:
        orphans = _orphans(profiles, links, placed)
        links = _add_acyclic(links, upper_links(orphans, profiles, probability, classes, refused))

    removed = proposed.join(refused, on=PAIR, how="semi").with_columns(reason=pl.lit("removed"))
    links = without_redundancy(links)
    blocked = inferred.filter(~_STANDS).join(links.filter(_STANDS), on=PAIR, how="anti")
    return pl.concat([links, removed, blocked], how="diagonal")


def _orphans(profiles: Profiles, links: pl.DataFrame, placed: list[int]) -> pl.Series:
    concepts = profiles.table["concept_id"]
    has_parent = concepts.is_in(links.filter(_STANDS)["subject_id"].implode())
    return concepts.filter(~has_parent & ~concepts.is_in(placed))


def _add_acyclic(links: pl.DataFrame, more: pl.DataFrame) -> pl.DataFrame:
    """Add links from general knowledge, but none that would close a cycle.

    The corpus or the user may have put the broader concept under the narrower one, and they win.
    """
    pairs = links.filter(_STANDS)[PAIR].rows() + more[PAIR].rows()
    closing = pl.DataFrame(list(cycle_closing_links(pairs)), more[PAIR].schema, orient="row")
    more = more.join(closing, on=PAIR, how="anti").with_columns(_TYPE_OF, curated=False)
    return pl.concat([links.join(more, on=PAIR, how="anti"), more], how="diagonal")
