"""List the user's files with their content hashes."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kbbuild.errors import BuildError
from kbbuild.files import file_digest, is_ignored, shown, unreadable
from kbbuild.inputs.cells import WORKBOOKS
from kbbuild.pipeline import FOLDER_INPUTS, TABLE_INPUTS

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)


class InputFile(NamedTuple):
    name: str  # the path below the input's folder, with forward slashes
    path: Path
    digest: str


def list_inputs(data: Path) -> dict[str, list[InputFile]]:
    """List every kind of input under a `data` folder; an absent kind has no files."""
    folders = {kind: list_folder(data / kind) for kind in FOLDER_INPUTS}
    tables = {kind: find_table(data, kind) for kind in TABLE_INPUTS}
    return folders | {kind: [_listed(p.name, p)] if p else [] for kind, p in tables.items()}


def list_folder(folder: Path, prefix: str = "") -> list[InputFile]:
    """List the files at any depth, in order of name."""
    return sorted(_walk(folder, prefix, ())) if folder.is_dir() else []


def list_paths(paths: Sequence[Path]) -> list[InputFile]:
    """List files and folders that the user named, each file once."""
    found: list[InputFile] = []
    for path in paths:
        if path.is_dir():
            found += list_folder(path, f"{shown(path)}/" if len(paths) > 1 else "")
        elif path.exists():
            found.append(_listed(shown(path), path))
        else:
            raise BuildError(f"{shown(path)}: no such file or folder. Check the path.")
    return sorted({file.path.resolve(): file for file in found}.values()) if paths[1:] else found


def find_table(data: Path, kind: str) -> Path | None:
    """Find one of the user's tables, whichever way it was saved."""
    names = [kind + suffix for suffix in TABLE_SUFFIXES]
    found = sorted(path for path in data.glob("*") if path.name.lower() in names)
    if len(found) > 1:
        raise BuildError(
            f"{shown(data)}: {' and '.join(path.name for path in found)} are both here. "
            "Keep one of them."
        )
    return found[0] if found else None


def _listed(name: str, path: Path) -> InputFile:
    # A name that is not valid UTF-8 could not be stored in a table.
    return InputFile(os.fsencode(name).decode(errors="backslashreplace"), path, file_digest(path))


def _walk(folder: Path, prefix: str, above: tuple[Path, ...]) -> Iterator[InputFile]:
    if (real := folder.resolve()) in above:  # a link back to a folder that holds it
        return
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise unreadable(folder, error) from None
    for entry in entries:
        if is_ignored(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(Path(entry), f"{prefix}{entry.name}/", (*above, real))
        elif entry.is_file() or entry.is_symlink():
            yield _listed(prefix + entry.name, Path(entry))
