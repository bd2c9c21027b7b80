"""A real Dask scheduler and two worker processes, on loopback."""

import socket
import threading
from pathlib import Path

import psutil
import pytest

from kbbuild.errors import BuildError
from kbbuild.stages import annotate
from kbbuild.stages import cluster as cluster_module
from kbbuild.stages.memory import run_in_memory

distributed = pytest.importorskip("distributed")

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def on(address):
    return {"execution": {"scheduler": address}}


def test_a_worker_killed_midway_changes_no_byte(client, sample_exports, tmp_path, monkeypatch):
    monkeypatch.setattr(annotate, "SHARD_BYTES", 3000)
    scheduler, killed, finished = client.cluster.scheduler, [], threading.Event()

    def kill_a_busy_worker():
        while not killed and not finished.wait(0.002):
            busy = [worker for worker in list(scheduler.workers.values()) if worker.processing]
            if busy and scheduler.n_tasks > 10:
                psutil.Process(busy[0].pid).kill()
                killed.append(busy[0])

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    try:
        run_in_memory("publish", data=DATA, params=on(scheduler.address), exports=tmp_path)
    finally:
        finished.set()
        killer.join()
    assert killed
    for name in ("kb.ttl", "terms.csv", "report.html"):
        assert (tmp_path / name).read_bytes() == (sample_exports / name).read_bytes()


def test_workers_with_other_code_are_refused(client, build, monkeypatch):
    monkeypatch.setattr("kbbuild.stages.code_hash._libraries", lambda: "other versions")
    with pytest.raises(BuildError, match="Install the same release"):
        build("annotate", "The rotor turns.", params=on(client.cluster.scheduler_address))


def test_a_scheduler_that_does_not_answer_is_named(build, monkeypatch):
    monkeypatch.setattr(cluster_module, "_SECONDS_TO_ANSWER", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(BuildError, match=f"no scheduler answers at {address}"):
            build("annotate", "The rotor turns.", params=on(address))
