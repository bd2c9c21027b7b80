"""Count integer keys over the whole corpus, in bounded memory."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from kbbuild.errors import BuildError

# Sorting needs the keys, a sorted copy, and the distinct keys with their counts.
_BYTES_TO_SORT_A_KEY = 40

# Like the number of cores, the limit belongs to the process and changes no result.
_limits: list[tuple[float, Path | None]] = [(1.0, None)]


@contextmanager
def limited_to(gigabytes: float, folder: Path | None) -> Iterator[None]:
    """Set the memory that a count may use, and the folder that it spills to."""
    _limits.append((gigabytes, folder))
    try:
        yield
    finally:
        _limits.pop()


def count_keys(blocks: Iterable[np.ndarray], *, at_least: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Give the distinct keys of all blocks in order, and how often each occurs.

    Blocks hold integers of one type, and are best made one at a time. While they fit in the
    memory limit they are sorted, which is the faster way. Past it DuckDB counts them on disk.
    """
    gigabytes, folder = _limits[-1]
    remaining, held, n_keys = iter(blocks), [], 0
    for block in remaining:
        held.append(block)
        n_keys += len(block)
        if n_keys * _BYTES_TO_SORT_A_KEY > gigabytes * 1e9:
            with tempfile.TemporaryDirectory(prefix=".spill-", dir=folder) as spill:
                return _count_on_disk(held, remaining, at_least, gigabytes, Path(spill))
    joined = np.concatenate(held) if held else np.zeros(0, np.int64)
    keys, counts = np.unique(joined, return_counts=True)
    return (keys, counts) if at_least <= 1 else (keys[kept := counts >= at_least], counts[kept])


def _count_on_disk(
    held: list[np.ndarray],
    remaining: Iterator[np.ndarray],
    at_least: int,
    gigabytes: float,
    spill: Path,
) -> tuple[np.ndarray, np.ndarray]:
    import duckdb

    with duckdb.connect(
        config={
            "memory_limit": f"{gigabytes}GB",
            "temp_directory": str(spill),
            "preserve_insertion_order": False,
            # Each thread has tables of its own, which must fit in the limit.
            "threads": max(1, int(gigabytes * 4)),
        }
    ) as database:
        try:
            database.register("block", {"key": held[0]})
            database.execute("CREATE TABLE keys AS FROM block LIMIT 0")
            while (block := held.pop() if held else next(remaining, None)) is not None:
                database.register("block", {"key": np.ascontiguousarray(block)})
                database.execute("INSERT INTO keys FROM block")
            found = database.execute(
                "SELECT key, count(*) AS n FROM keys GROUP BY key HAVING n >= ? ORDER BY key",
                [at_least],
            ).fetchnumpy()
        except (duckdb.OutOfMemoryException, duckdb.IOException) as error:
            raise BuildError(
                f"A count over the corpus ran out of room ({str(error).splitlines()[0]}). Free "
                "some disk space, or raise `execution.memory_limit` in params.yaml."
            ) from None
    return np.asarray(found["key"]), np.asarray(found["n"])
