"""Run `kbbuild build` in the background, and follow its progress."""

import re
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Any

import psutil

from kbbuild.stages.dvc_file import dvc_stages

_STAGE = re.compile(r"(?:Running stage|Stage) '(\w+)'")
_PLUMBING = re.compile(r"> kbbuild |(Updating|Generating) lock file|Use `dvc|To (track|enable)|\t")
_LINES = 200


class Rebuild:
    """At most one build at a time. `finish` is called before a build counts as done."""

    def __init__(self, root: Path, finish: Callable[[], object]) -> None:
        self._root, self._finish = root, finish
        self._stages = {name: stage["desc"] for name, stage in dvc_stages().items()}
        self._seen: list[str] = []
        self._log: deque[str] = deque(maxlen=_LINES)
        self._state = "idle"
        self._process: subprocess.Popen[str] | None = None
        self._lock = Lock()

    def start(self) -> None:
        """Start a build, unless one is running."""
        with self._lock:
            if self._state == "running":
                return
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "kbbuild", "build"],
                cwd=self._root,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
            self._state, self._seen = "running", []
            self._log.clear()
        Thread(target=self._follow, args=(self._process,), daemon=True).start()

    def progress(self) -> dict[str, Any]:
        """Give the `state`, the `step` of `steps` and what is being done, and the `log`."""
        with self._lock:
            return {
                "state": self._state,
                "step": len(self._seen),
                "steps": len(self._stages) + 1,
                "doing": self._stages[self._seen[-1]] if self._seen else "Start",
                "log": "\n".join(self._log),
            }

    def stop(self) -> None:
        """End the build with its stage, which would outlive DVC."""
        if self._process and self._process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                build = psutil.Process(self._process.pid)
                for process in [build, *build.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        process.terminate()

    def _follow(self, process: "subprocess.Popen[str]") -> None:
        with process:
            for line in process.stdout or ():
                stage = _STAGE.match(line)
                with self._lock:
                    if stage and stage[1] in self._stages:
                        self._seen.append(stage[1])
                    elif line.strip() and not _PLUMBING.match(line):
                        self._log.append(line.rstrip())
        try:
            self._finish()
        finally:
            self._state = "failed" if process.returncode else "done"
