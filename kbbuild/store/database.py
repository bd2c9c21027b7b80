"""Write and open `kb.duckdb`."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from kbbuild.errors import BuildError, require_format
from kbbuild.files import shown

if TYPE_CHECKING:
    import polars as pl

FORMAT_VERSION = 1

_OFFLINE: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}
_OLDEST_READER = "v1.0.0"


class _Stream:
    """A table offered through the Arrow C interface, which DuckDB reads without pyarrow."""

    def __init__(self, table: "pl.DataFrame") -> None:
        self.__arrow_c_stream__ = table.__arrow_c_stream__


def write_database(path: Path, tables: Mapping[str, "pl.DataFrame"]) -> None:
    """Create the schema in a new file and fill it. Only `terms` keeps undeclared columns."""
    config = _OFFLINE | {"storage_compatibility_version": _OLDEST_READER}
    try:
        with duckdb.connect(path, config=config) as database:
            database.begin()
            database.execute(files(__package__).joinpath("schema.sql").read_text(encoding="utf-8"))
            for (name,) in database.execute("SHOW TABLES").fetchall():
                table, declared = tables[name], database.table(name).columns
                if name == "terms":
                    for measure in (column for column in table.columns if column not in declared):
                        database.execute(f'ALTER TABLE terms ADD COLUMN "{measure}" DOUBLE')
                else:
                    table = table.select(column for column in declared if column in table.columns)
                database.register("incoming", _Stream(table))
                database.execute(f"INSERT INTO {name} BY NAME FROM incoming")
            database.unregister("incoming")
            database.commit()
    except (duckdb.IOException, duckdb.TransactionException) as error:
        raise BuildError(f"{shown(path)}: {error}. Free some disk space and build again.") from None


def open_database(path: Path) -> duckdb.DuckDBPyConnection:
    """Open a knowledge base for reading."""
    # DuckDB shares connections by path, and would go on showing a file that a build has replaced.
    database = duckdb.connect(config=_OFFLINE)
    try:
        quoted = str(path).replace("'", "''")
        database.execute(f"ATTACH '{quoted}' AS kb (READ_ONLY, TYPE duckdb); USE kb")
        (version,) = database.sql("SELECT value FROM meta WHERE key = 'format_version'").fetchall()
    except (duckdb.Error, ValueError) as error:
        raise BuildError(
            f"{shown(path)}: not a readable knowledge base ({str(error).splitlines()[0]}). "
            "Run `kbbuild build`."
        ) from None
    require_format(shown(path), int(version[0]), FORMAT_VERSION)
    return database
