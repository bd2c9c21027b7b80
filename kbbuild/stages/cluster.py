"""Reach the user's Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from kbbuild.errors import BuildError
from kbbuild.stages.code_hash import code_hash

_PLACE = "params.yaml: `execution.scheduler`"
_SECONDS_TO_ANSWER = 10


@contextmanager
def cluster_pool(address: str, stage: str) -> Iterator[Executor]:
    """Open a pool on a running cluster, whose workers must have the stage's very code."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BuildError(
            f"{_PLACE} is set, but Dask is not installed. Install kbbuild with its `dask` extra."
        ) from None
    try:
        client = Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise BuildError(
            f"{_PLACE}: no scheduler answers at {address} ({error}). Start it, or set null."
        ) from None
    with client:
        hashes = client.run(code_hash, stage, on_error="return")
        if not hashes:
            raise BuildError(f"{_PLACE}: the cluster at {address} has no workers. Start some.")
        if others := sorted(name for name, found in hashes.items() if found != code_hash(stage)):
            raise BuildError(
                f"{_PLACE}: the worker {others[0]} would give other results than this machine. "
                "Install the same release of kbbuild and its libraries there, and restart it."
            )
        try:
            # Only these workers have been checked, so any that join later get no work.
            yield client.get_executor(pure=False, workers=sorted(hashes))
        except KilledWorker:
            raise BuildError(
                f"{_PLACE}: several workers died on one shard. Give them more memory, and build "
                "again."
            ) from None
