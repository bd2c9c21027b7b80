"""What a stage is given: the tables, files and settings that it declared, and nothing else."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import polars as pl

from kbbuild.counting import limited_to
from kbbuild.inputs.curation import read_decisions
from kbbuild.inputs.ledger import Entry, read_ledger, released_entries
from kbbuild.inputs.listing import InputFile
from kbbuild.inputs.tables import empty_table, read_table
from kbbuild.parallel import Item, Result, local_pool, results_from
from kbbuild.params import Params
from kbbuild.pipeline import Stage
from kbbuild.settings import EncoderSettings, Settings

if TYPE_CHECKING:
    from kbbuild.corpus.columns import Corpus

S = TypeVar("S", bound=Settings)

SUGGESTIONS = pl.Schema(
    {
        "kind": pl.String,
        "subject": pl.String,
        "value": pl.String,
        "score": pl.Float64,
        "reason": pl.String,
    }
)


class Tables(Protocol):
    """Stage tables by name, such as `extract/candidates`: in memory, or under `build/`."""

    def __getitem__(self, name: str, /) -> pl.DataFrame: ...

    def __setitem__(self, name: str, table: pl.DataFrame, /) -> None: ...


def print_note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@dataclass
class StageRun:
    """One run of one stage. Asking for what the stage did not declare is a programming error."""

    stage: Stage
    params: Params
    inputs: Mapping[str, Sequence[InputFile]]
    tables: Tables
    cache: Path | None = None  # kept between builds, for this code and these settings
    exports: Path | None = None
    say: Callable[[str], None] = print_note
    _notes: list[str] = field(default_factory=list)
    _metrics: dict[str, float] = field(default_factory=dict)
    _suggestions: list[pl.DataFrame] = field(default_factory=list)

    def execute(self) -> None:
        """Run the stage, and store its notes, metrics and suggestions beside its tables."""
        with limited_to(self.params.execution.memory_limit, self.cache):
            import_module(f"kbbuild.stages.{self.stage.name}").run(self)
        self.write("notes", pl.DataFrame({"note": self._notes}, {"note": pl.String}))
        metrics = {"name": list(self._metrics), "value": list(self._metrics.values())}
        self.write("metrics", pl.DataFrame(metrics, {"name": pl.String, "value": pl.Float64}))
        self.write("suggestions", pl.concat([SUGGESTIONS.to_frame(), *self._suggestions]))

    @property
    def language(self) -> str:
        return self.params.language

    @property
    def encoder(self) -> str | None:
        """The encoder's name, for `kbbuild.encoder.load_encoder`."""
        return self.settings(EncoderSettings).encoder

    def settings(self, model: type[S]) -> S:
        """Give one of the stage's groups of settings."""
        self._require(model, self.stage.settings)
        return self.params.part(model)

    def read(self, name: str) -> pl.DataFrame:
        """Read an earlier stage's table."""
        self._require(name.partition("/")[0], self.stage.reads)
        return self.tables[name]

    def write(self, name: str, table: pl.DataFrame) -> None:
        """Write one of this stage's tables."""
        self.tables[f"{self.stage.name}/{name}"] = table

    def corpus(self) -> "Corpus":
        """Read the annotated corpus."""
        from kbbuild.corpus.columns import Corpus

        return Corpus.from_tables(self.language, lambda name: self.read(f"annotate/{name}"))

    def listing(self, kind: str) -> Sequence[InputFile]:
        """List the user's files of one kind, with their names and content hashes."""
        self._require(kind, self.stage.inputs)
        return self.inputs.get(kind, [])

    def files(self, kind: str) -> list[Path]:
        """Give the paths of the user's files of one kind; none where the input is absent."""
        return [file.path for file in self.listing(kind)]

    def user_table(
        self, kind: str, required: Sequence[str], optional: Sequence[str] = (), **options: Any
    ) -> pl.DataFrame:
        """Read one of the user's tables as `read_table` does; an absent one has no rows."""
        if paths := self.files(kind):
            return read_table(paths[0], required, optional, **options)
        return empty_table([*required, *optional])

    def curation(self) -> pl.DataFrame:
        """Read the curator's decisions as they were written."""
        return read_decisions(next(iter(self.files("curation")), None))

    def decisions(self) -> pl.DataFrame:
        """Give the decisions that bear on terms: line, place, subject, action and value."""
        if not len(written := self.curation()):
            return written
        from kbbuild.curation.subjects import TermFinder, known_to_selection, on_terms, settled

        terms, forms = self.read("extract/candidates"), self.read("extract/forms")
        finder = TermFinder(terms, forms, known_to_selection(self.released()), self.language)
        return on_terms(settled(written, finder, {}), finder)

    def released(self) -> list[Entry]:
        """Give the latest record of every resource in the ledger."""
        return released_entries(read_ledger(self.files("releases")))

    def released_keys(self) -> set[str]:
        """Give the keys of the terms that the last release published."""
        terms = (entry for entry in self.released() if entry.kind == "term")
        # A concept without mentions was added as a type or class, not selected.
        live = (entry for entry in terms if entry.frequency and not entry.deprecated)
        return {key for entry in live for key in entry.keys}

    def map_shards(
        self,
        function: Callable[[Item], Result],
        shards: Sequence[Item],
        *,
        label: str | None,
    ) -> Iterator[Result]:
        """Apply a function to each shard, on this machine or on the user's cluster, in order.

        A worker may be another machine, so the function touches no files, and can be pickled.
        """
        if (scheduler := self.params.execution.scheduler) and shards:
            from kbbuild.stages.cluster import cluster_pool

            pool = cluster_pool(scheduler, self.stage.name)
        else:
            pool = local_pool(len(shards))
        return results_from(pool, function, shards, label)

    def note(self, text: str) -> None:
        """Tell the user something, now and in the knowledge base."""
        self._notes.append(text)
        self.say(f"{self.stage.name}: {text}")

    def metric(self, name: str, value: float) -> None:
        """Record a figure for `exports/metrics.json`."""
        self._metrics[name] = float(value)

    def suggest(self, suggestions: pl.DataFrame) -> None:
        """Add rows to the curator's review list."""
        self._suggestions.append(suggestions.select(SUGGESTIONS.names()).cast(SUGGESTIONS))

    def _require(self, wanted: object, declared: Sequence[object]) -> None:
        if wanted not in declared:
            raise LookupError(f"stage {self.stage.name} does not declare {wanted} in pipeline.py")
