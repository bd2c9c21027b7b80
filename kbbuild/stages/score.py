"""Score the candidates."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.stages.context import StageRun
from kbbuild.stages.encoding import phrase_vectors
from kbbuild.terms.evaluation.gold import read_gold
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.resources import Resources
from kbbuild.terms.measures.wikipedia.dump import is_dump
from kbbuild.terms.ranking.scores import score_table
from kbbuild.terms.ranking.settings import ScoringSettings

if TYPE_CHECKING:
    from kbbuild.inputs.vocabulary import Vocabulary


def run(stage: StageRun) -> None:
    evidence = gather_evidence(stage)
    if len(evidence) == 0:
        stage.note("there are no scores, because there are no candidates.")
    stage.write("scores", score_table(evidence))


def gather_evidence(stage: StageRun) -> Evidence:
    """Give the measures their way to the stage's tables and the user's files."""
    reference, gold, vocabularies = map(stage.files, ("reference", "gold", "vocabularies"))
    dumps = [path for path in reference if is_dump(path)]
    texts = [path for path in reference if path not in dumps]
    resources = Resources(
        decisions=stage.decisions(),
        gold=partial(read_gold, gold[0]) if gold else None,
        texts=partial(_documents, texts, stage.language) if texts else None,
        dumps=dumps,
        vocabulary=partial(_vocabulary, vocabularies) if vocabularies else None,
    )
    settings = stage.settings(ScoringSettings)
    encode = partial(phrase_vectors, stage.encoder, cache=stage.cache) if stage.encoder else None
    return Evidence(
        stage.read, stage.language, settings, encode, resources, stage.note, stage.suggest
    )


def _documents(paths: Sequence[Path], language: str) -> Iterator[str]:
    from kbbuild.corpus.readers.records import EMPTY, LINE_END, READ, Reading
    from kbbuild.inputs.documents import read_file
    from kbbuild.parallel import with_progress

    for path in with_progress(paths, len(paths), "Reading the reference corpus"):
        for record in read_file((path, None), Reading(language=language)):
            if record.status not in (READ, EMPTY) or record.format == "conllu":
                raise BuildError(
                    f"{shown(path)}: neither a document nor a MediaWiki dump ({record.status}). "
                    "Convert it to plain text, or move it out of the reference folder."
                )
            if record.status == READ:
                yield record.text.replace(f"-{LINE_END}", "")


def _vocabulary(paths: Sequence[Path]) -> "Vocabulary":
    from kbbuild.inputs.vocabulary import read_vocabularies

    return read_vocabularies(paths)
