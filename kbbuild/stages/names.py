"""Find named entities, merge their variants and place them."""

from kbbuild.entities.gazetteer import TOWN, read_gazetteer
from kbbuild.entities.naming import find_entities
from kbbuild.entities.settings import NameSettings
from kbbuild.entities.types import LANDFORMS, type_name
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    """Write the entities, their forms and their mentions."""
    settings = stage.settings(NameSettings)
    patterns = {type_name(name): texts for name, texts in settings.patterns.items()}
    types = list(dict.fromkeys([*map(type_name, settings.types), *patterns]))
    corpus = stage.corpus()
    gazetteer = read_gazetteer(stage.files("gazetteer"), corpus.forms, types)
    found = find_entities(corpus, gazetteer, types, patterns)
    stage.write("entities", found.entities)
    stage.write("entity_forms", found.forms)
    stage.write("entity_mentions", found.mentions)
    stage.suggest(found.review)

    if unused := sorted(set(gazetteer["type"].unique()) - {*types, *LANDFORMS, TOWN}):
        stage.note(
            f"The gazetteer's rows of type {', '.join(unused[:10])} were not used. "
            "To find them, add the type to `entities.types`."
        )
    if found.entities.is_empty():
        stage.note("No named entities: the corpus names nothing of the types in `entities.types`.")
    elif not stage.files("gazetteer"):
        stage.note("No entity has coordinates, since data/gazetteer has no files.")
