"""A built knowledge base, open for reading."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.locations import find_export
from kbbuild.namespaces import prefixes
from kbbuild.store.database import open_database

if TYPE_CHECKING:
    import networkx as nx
    import numpy as np
    import polars as pl
    import pyoxigraph as ox
    import rdflib

    from kbbuild.api.sparql import Answer


class KnowledgeBase:
    """SQL, SPARQL and graphs over one build. Libraries load when they are first needed."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = _locate(Path(path))
        self.connection = open_database(self.path)
        self.meta: dict[str, str] = dict(self.connection.sql("FROM meta").fetchall())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def sql(self, query: str, parameters: Sequence[Any] | dict[str, Any] = ()) -> "pl.DataFrame":
        """Run SQL, with `?` or `$name` standing for the parameters."""
        import polars as pl

        try:
            result = self.connection.sql(query, params=parameters or None)
            if result is not None and len(set(result.columns)) < len(result.columns):
                result = result.select("*")  # numbers the repeats: label, label_1
            return pl.DataFrame(result)
        except duckdb.Error as error:
            raise BuildError(f"SQL: {error}") from None

    def table(self, name: str) -> "pl.DataFrame":
        """Read a whole table."""
        return self.sql("FROM query_table(?)", [name])

    def sparql(self, query: str) -> "list[dict[str, Any]] | bool | rdflib.Graph":
        """Run SPARQL: SELECT gives a dict of Python values a row, ASK a bool, others a graph."""
        from kbbuild.api.results import python_values

        return python_values(self.query(query))

    def query(self, query: str) -> "Answer":
        """Run SPARQL and give the engine's own answer, which streams and keeps RDF terms."""
        from kbbuild.api.sparql import run_query

        return run_query(self._store, query, self.meta["base_iri"])

    def graph(self) -> "rdflib.Graph":
        """Load the export as an rdflib graph, a copy that is yours to change."""
        import rdflib
        from oxrdflib import OxigraphStore

        from kbbuild.store.index import load_store

        store = OxigraphStore(store=load_store(self._rdf, None))
        graph = rdflib.Graph(store, identifier=rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
        for prefix, namespace in prefixes(self.meta["base_iri"]).items():
            graph.bind(prefix, namespace, replace=True)
        return graph

    def network(self) -> "nx.MultiDiGraph[str]":
        """Give the concepts, by IRI, with an edge for each relation, keyed by its name."""
        import networkx as nx

        network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        concepts = self.sql("SELECT iri, concept_id, label, kind, frequency FROM concepts")
        network.add_nodes_from((row.pop("iri"), row) for row in concepts.to_dicts())
        iris = dict(concepts.select("concept_id", "iri").iter_rows())
        network.add_edges_from(
            (iris[row.pop("subject_id")], iris[row.pop("object_id")], row["relation"], row)
            for row in self.table("relations").to_dicts()
        )
        return network

    def similar(self, term: str) -> "pl.DataFrame":
        """Give a term's nearest neighbours: label, similarity and frequency, nearest first."""
        return self.sql(
            """SELECT label, similarity, frequency FROM neighbours
            JOIN terms ON terms.term_id = neighbour_id
            WHERE neighbours.term_id = ? ORDER BY neighbours.rank""",
            [self._term_id(term)],
        )

    def vector(self, term: str) -> "np.ndarray":
        """Give a term's unit vector in the term space."""
        found = self.sql("SELECT vector FROM vectors WHERE term_id = ?", [self._term_id(term)])
        if not len(found):
            raise BuildError(f"`{term}` has no vector. Accept it in data/curation.csv and build.")
        return found["vector"][0].to_numpy()

    def _term_id(self, name: str) -> int:
        from kbbuild.api.finding import find

        term_id = find(self.sql, name)[0].term_id
        if (
            term_id is None
            or not self.sql("FROM terms WHERE term_id = ?", [term_id])["selected"][0]
        ):
            raise BuildError(
                f"`{name}` is not a selected term of the corpus, so it has no place in the term "
                "space. If it occurs, accept it in data/curation.csv and build."
            )
        return term_id

    @property
    def _rdf(self) -> Path:
        return self.path.with_suffix(".nt" if self.path.with_suffix(".nt").exists() else ".ttl")

    @cached_property
    def _store(self) -> "ox.Store":
        from kbbuild.store.index import index_path, load_store

        return load_store(self._rdf, index_path(self._rdf))


def _locate(path: Path) -> Path:
    if not path.exists():
        raise BuildError(f"{shown(path)}: no such file or folder. Check the path.")
    if path.is_file():
        return path.absolute().with_suffix(".duckdb")
    return find_export(path, "kb.duckdb")
