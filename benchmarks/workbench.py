"""Time the workbench and its SPARQL endpoint, over loopback, on a built workspace.

    python benchmarks/workbench.py WORKSPACE [pages] [queries] [load]

It makes no decision. Times are wall times at the client, so run it on a quiet machine.
"""

import argparse
import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from json import loads
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
import psutil
import rdflib

import kbbuild
from kbbuild.api.examples import example_queries
from kbbuild.namespaces import prefixes

N_REQUESTS = 400
N_CLIENTS = 20
REPEATS = 3


@contextmanager
def serving(workspace: Path) -> Iterator[int]:
    """Start `kbbuild serve`, and give its port."""
    command, started = [sys.executable, "-m", "kbbuild", "serve", "--port", "0"], time.monotonic()
    with subprocess.Popen(command, cwd=workspace, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.findall(r":(\d+)/", process.stdout.readline())[0])
            for name, path in (("page", "/"), ("query", sparql("ASK {}"))):
                get(HTTPConnection("127.0.0.1", port), path)
                print(f"first {name}: {time.monotonic() - started:.1f} s after the start")
            yield port
            memory = psutil.Process(process.pid).memory_info().rss
            print(f"\nthe server's memory, without its query workers: {memory >> 20} MiB")
        finally:
            process.terminate()


def get(connection: HTTPConnection, path: str) -> bytes:
    connection.request("GET", path)
    response = connection.getresponse()
    body = response.read()
    if response.status != 200:
        raise HTTPException(f"status {response.status}")
    return body


def sparql(query: str) -> str:
    return f"/sparql?{urlencode({'query': query})}"


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = call()
    return 1000 * (time.perf_counter() - started), result


def requests(workspace: Path) -> dict[str, list[str]]:
    """Draw concepts in proportion to their mentions, as the frequent ones have the largest pages.

    Searches are the starts of their labels, every other one with two letters swapped.
    """
    with kbbuild.open(workspace) as base:
        rows = base.sql("SELECT slug, label, frequency + 1 FROM concepts ORDER BY slug").rows()
    generator = random.Random(0)
    drawn = generator.choices(rows, [weight for *_, weight in rows], k=N_REQUESTS)
    typed = []
    for number, (_, label, _) in enumerate(drawn):
        letters = list(label[: generator.randint(min(2, len(label)), len(label))])
        if number % 2 and len(letters) > 3:
            at = generator.randrange(1, len(letters) - 1)
            letters[at : at + 2] = letters[at + 1], letters[at]
        typed.append(urlencode({"q": "".join(letters)}))
    return {
        "search as you type": [f"/suggest?{query}" for query in typed],
        "search page": [f"/search?{query}" for query in typed],
        "concept page": [f"/concept/{slug}" for slug, *_ in drawn],
    }


def pages(workspace: Path, port: int) -> None:
    connection = HTTPConnection("127.0.0.1", port)
    print(f"\n{'ms':<20} {'median':>7} {'95th':>7} {'most':>7}")
    for name, paths in requests(workspace).items():
        times = [timed(partial(get, connection, path))[0] for path in paths]
        print(f"{name:<20}", *(f"{value:7.1f}" for value in np.percentile(times, [50, 95, 100])))


def queries(workspace: Path, port: int) -> None:
    """Compare the best of three runs of each query, HTTP included, with rdflib's in memory."""
    with kbbuild.open(workspace) as base:
        names = prefixes(base.meta["base_iri"])
    loading, graph = timed(lambda: rdflib.Graph().parse(workspace / "exports" / "kb.nt"))
    print(f"\nrdflib loads {len(graph):,} triples in {loading / 1000:.1f} s, which is not counted")
    print(f"{'ms':<22} {'rows':>6} {'ours':>8} {'rdflib':>9} {'ratio':>7}")
    totals = np.zeros(2)
    for name, _, query in example_queries():
        connection = HTTPConnection("127.0.0.1", port)
        ours, body = min(timed(partial(get, connection, sparql(query))) for _ in range(REPEATS))
        run = partial(graph.query, query, initNs=names)
        theirs, n_rows = min(timed(lambda run=run: len(list(run()))) for _ in range(REPEATS))
        if n_rows != len(loads(body)["results"]["bindings"]):
            sys.exit(f"{name}: the two engines give different numbers of rows")
        print(f"{name:<22} {n_rows:6} {ours:8.1f} {theirs:9.1f} {theirs / ours:7.1f}")
        totals += ours, theirs
    print(f"{'all':<29} {totals[0]:8.1f} {totals[1]:9.1f} {totals[1] / totals[0]:7.1f}")


def load(workspace: Path, port: int, seconds: float) -> None:
    """Let each client ask without a pause: searches, concept pages and queries in equal parts."""
    kinds = requests(workspace)
    examples = [sparql(example.query) for example in example_queries()]
    mix = [kinds["search as you type"], kinds["concept page"], examples]
    end = time.monotonic() + seconds

    def client(seed: int) -> list[tuple[float, str]]:
        generator, outcomes = random.Random(seed), []
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        while time.monotonic() < end:
            path = generator.choice(generator.choice(mix))
            try:
                outcomes.append((timed(partial(get, connection, path))[0], ""))
            except (HTTPException, OSError) as error:
                outcomes.append((np.nan, repr(error)))
                connection.close()
        return outcomes

    with ThreadPoolExecutor(N_CLIENTS) as pool:
        outcomes = [outcome for listed in pool.map(client, range(N_CLIENTS)) for outcome in listed]
    errors = Counter(error for _, error in outcomes if error)
    median, high = np.nanpercentile([milliseconds for milliseconds, _ in outcomes], [50, 95])
    print(f"\n{N_CLIENTS} clients for {seconds:g} s: {len(outcomes):,} requests,", end=" ")
    print(f"{errors.total()} errors, median {median:.0f} ms, 95th percentile {high:.0f} ms")
    if errors:
        sys.exit(str(errors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("parts", nargs="*", default=["pages", "load", "queries"])
    parser.add_argument("--seconds", type=float, default=60)
    given = parser.parse_intermixed_args()
    parts = {"pages": pages, "queries": queries, "load": partial(load, seconds=given.seconds)}
    with serving(given.workspace) as port:
        for name in given.parts:
            parts[name](given.workspace, port)


if __name__ == "__main__":
    main()
