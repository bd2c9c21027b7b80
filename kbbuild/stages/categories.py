"""Group co-hyponyms into seeded and discovered categories."""

from functools import partial

from kbbuild.categories.assembly import Concepts, categorise
from kbbuild.categories.settings import CategorySettings
from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.spaces.settings import SpaceSettings
from kbbuild.stages.context import StageRun
from kbbuild.stages.encoding import phrase_vectors
from kbbuild.terms.lookup import TermLookup


def run(stage: StageRun) -> None:
    settings, terms = stage.settings(CategorySettings), stage.read("select/terms")
    given = Concepts(
        concepts=stage.read("identify/concepts"),
        labels=stage.read("identify/labels"),
        mentions=stage.read("identify/mentions"),
        decisions=stage.read("identify/decisions"),
        relations=stage.read("links/relations"),
        head_links=stage.read("links/head_links"),
        neighbours=stage.read("space/neighbours"),
        known=terms.filter("known")["term_id"],
        general=stage.read("identify/upper_classes")["concept_id"],
        lookup=TermLookup(terms, stage.read("select/term_forms"), stage.language),
    )
    seeds = stage.user_table("categories", required=["term", "category"])
    if seeds.is_empty() and (files := stage.files("categories")):
        raise BuildError(
            f"{shown(files[0])}: no usable seed, because it has no rows. Add examples, as in "
            "`sand,sediment`, or remove the file."
        )
    encode = partial(phrase_vectors, stage.encoder, cache=stage.cache) if stage.encoder else None
    outcome = categorise(
        stage.corpus(), given, seeds, settings, stage.settings(SpaceSettings), encode
    )
    for note in outcome.notes:
        stage.note(note)
    for suggestions in outcome.review:
        stage.suggest(suggestions)
    kinds = set(outcome.categories["kind"])
    if "seeded" not in kinds:
        stage.note(
            "there are no seeded categories, because no examples are given. Put some in "
            "data/categories.csv, with the columns term,category."
        )
    if "discovered" not in kinds and settings.max_discovered:
        stage.note("no groups were discovered, because too few terms recur in similar contexts.")
    stage.write("categories", outcome.categories)
    stage.write("concept_categories", outcome.members)
