"""Hash the code behind each stage, so that an upgrade reruns just what it affects."""

import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

from kbbuild.files import digest

_ROOT = Path(__file__).parents[2]
_FROM = re.compile(r"^\s*from (kbbuild[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_IMPORT = re.compile(r"^\s*import (kbbuild[\w.]*)", re.MULTILINE)
_DISCOVERS = re.compile(r"iter_modules\(")
_LIBRARIES = (
    "countryinfo",
    "iso3166-2",
    "numpy",
    "polars",
    "pypdfium2",
    "scipy",
    "trafilatura",
    "wordfreq",
)


def code_hash(stage: str) -> str:
    """Hash the modules that a stage imports, however late, their data and the main libraries.

    Imports are read from the text, since importing every stage would take seconds.
    """
    files: set[Path] = set()
    pending = [_source(f"kbbuild.stages.{stage}")]
    while pending:
        path = pending.pop()
        if path is not None and path not in files:
            files.add(path)
            pending += _imported(path)
    # Every stage imports every package's settings, which use none of that package's data.
    folders = {path.parent for path in files if path.name != "settings.py"}
    files.update(data for folder in folders for data in _data(folder))
    return digest(" ".join([*map(_digest, sorted(files)), _libraries()]).encode())


def _source(module: str) -> Path | None:
    path = _ROOT.joinpath(*module.split("."))
    return next((p for p in (path.with_suffix(".py"), path / "__init__.py") if p.is_file()), None)


@cache
def _imported(path: Path) -> list[Path | None]:
    text = path.read_text(encoding="utf-8")
    modules = _IMPORT.findall(text)
    for module, names in _FROM.findall(text):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    discovered = path.parent.rglob("*.py") if _DISCOVERS.search(text) else ()
    # The top package imports the Python interface, which no stage uses.
    return [*(_source(module) for module in modules if module != "kbbuild"), *discovered]


@cache
def _data(folder: Path) -> list[Path]:
    """List a package's weights, patterns and the like: all but code and subpackages."""
    found = []
    for path in folder.iterdir():
        if path.is_file():
            found += [path] if path.suffix != ".py" else []
        elif path.name not in ("__pycache__", "example") and not any(path.glob("*.py")):
            found += _data(path)
    return found


@cache
def _digest(path: Path) -> str:
    return digest(path.read_bytes())


@cache
def _libraries() -> str:
    return " ".join(version(name) for name in _LIBRARIES)
