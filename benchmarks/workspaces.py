"""Make workspaces from the shared corpora, and time whole commands in them."""

import contextlib
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import psutil

Record = dict[str, str]

_PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
_STAGE = re.compile(r"Running stage '(\w+)'")


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float  # the peak of all its processes together
    output: str
    stages: dict[str, float]  # the seconds of each stage that DVC ran


def timed(folder: Path, *command: object, hash_seed: int = 0) -> Run:
    """Run a command, start-up included. A failure ends the benchmark."""
    program, *arguments = map(str, command)
    environment = {"PATH": _PATH, "PYTHONHASHSEED": str(hash_seed), "PYTHONUNBUFFERED": "1"}
    start, peak, lines, begun = time.perf_counter(), [0], [], {}
    process = psutil.Popen(
        [shutil.which(program, path=_PATH) or program, *arguments],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )

    def watch() -> None:
        while process.returncode is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))
            time.sleep(0.2)

    threading.Thread(target=watch, daemon=True).start()
    for line in process.stdout:
        lines.append(line)
        if stage := _STAGE.match(line):
            begun[stage[1]] = time.perf_counter()
    if process.wait():
        sys.exit(f"{' '.join(map(str, command))} failed:\n{''.join(lines[-30:])}")
    end = time.perf_counter()
    ends = [*begun.values(), end][1:]
    stages = {name: until - begun[name] for name, until in zip(begun, ends, strict=True)}
    return Run(end - start, peak[0] / 1e9, "".join(lines), stages)


def read_records(paths: Iterable[Path]) -> list[Record]:
    """Read JSON Lines, gzipped or not."""
    records = []
    for path in sorted(paths):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            records += map(json.loads, file)
    return records


def write_records(root: Path, records: list[Record], name: str = "texts.jsonl") -> None:
    lines = "".join(json.dumps(record) + "\n" for record in records)
    content = gzip.compress(lines.encode(), 1) if name.endswith(".gz") else lines.encode()
    (root / "data" / "corpus" / name).write_bytes(content)


def new_workspace(root: Path, data: Path, corpus: Iterable[Path] = ()) -> Path:
    """Make a workspace with the coastal gazetteer, a real base IRI and the given files."""
    timed(root.parent, "kbbuild", "init", root)
    set_param(root, "base_iri", "https://terms.test/kb/")
    (root / "data" / "gazetteer").mkdir()
    for kind, paths in (("corpus", corpus), ("gazetteer", data.glob("coastal/gazetteer/*"))):
        for path in paths:
            shutil.copyfile(path, root / "data" / kind / path.name)
    return root


def set_param(root: Path, key: str, value: object) -> None:
    """Change the first line of `params.yaml` that sets a key."""
    path = root / "params.yaml"
    text, found = re.subn(rf"(?m)^( *{key}:).*", rf"\1 {value}", path.read_text("utf-8"), count=1)
    assert found, key
    path.write_text(text, "utf-8")


def print_table(rows: dict[str, dict[str, str]]) -> None:
    """Print Markdown, with a column for each key of the rows."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    print(f"\n| | {' | '.join(columns)} |\n|---{'|--:' * len(columns)}|")
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(row.get(column, '') for column in columns)} |", flush=True)
