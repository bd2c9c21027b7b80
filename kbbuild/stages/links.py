"""Find definitions, examples, typed relations, the roles of processes, and head links."""

from concurrent.futures import ThreadPoolExecutor

from kbbuild.files import read_text, shown
from kbbuild.relations.heads import head_links
from kbbuild.relations.links import find_links
from kbbuild.relations.patterns.reading import read_patterns
from kbbuild.relations.settings import LinkSettings
from kbbuild.stages.context import StageRun

_SOUGHT = {
    "relations": "states a relation between two concepts",
    "definitions": "defines a concept",
    "event_roles": "names a process with one of its participants",
}


def run(stage: StageRun) -> None:
    user_files = {shown(path): read_text(path) for path in stage.files("patterns")}
    patterns = read_patterns(stage.language, user_files)
    corpus, terms = stage.corpus(), stage.read("select/terms")
    concepts, mentions = stage.read("identify/concepts"), stage.read("identify/mentions")
    with ThreadPoolExecutor(1) as aside:  # parsing uses one core
        heads = aside.submit(
            head_links, concepts=concepts, mentions=mentions, terms=terms, corpus=corpus
        )
        tables = find_links(
            corpus=corpus,
            concepts=concepts,
            mentions=mentions,
            terms=terms,
            patterns=patterns,
            settings=stage.settings(LinkSettings),
        )
    for name, table in (tables | {"head_links": heads.result()}).items():
        stage.write(name, table)
    for name, sought in _SOUGHT.items():
        stage.metric(name, len(tables[name]))
        if tables[name].is_empty():
            stage.note(
                f"No {name.replace('_', ' ')}: no sentence {sought} in a wording that a pattern "
                "knows. Add documents, known terms (data/terms.csv) or patterns (data/patterns/)."
            )
