"""Replace the files of a folder together, or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kbbuild.errors import BuildError
from kbbuild.files import shown

_ASIDE, _PREVIOUS = ".aside", ".previous"


@contextmanager
def swapping(folder: Path) -> Iterator[Path]:
    """Give an empty folder, whose files take the place of those in `folder` if all goes well."""
    recover(folder)
    aside = folder / _ASIDE
    aside.mkdir(parents=True)
    try:
        yield aside
        _swap(aside, folder)
    finally:
        recover(folder)


def recover(folder: Path) -> None:
    """Undo a swap that did not finish, even one that was killed, and clear what it left."""
    if (previous := folder / _PREVIOUS).exists():
        for path in previous.iterdir():
            if not ((current := folder / path.name).exists() and current.samefile(path)):
                path.replace(current)
        shutil.rmtree(previous)
    shutil.rmtree(folder / _ASIDE, ignore_errors=True)


def _swap(aside: Path, folder: Path) -> None:
    # With the new files on disk and the old ones held by links, the renames have no blocks to
    # write or free, and take well under a millisecond together.
    names = sorted(path.name for path in aside.iterdir())
    for name in names:
        with (aside / name).open("ab") as file:
            os.fsync(file.fileno())
    previous = folder / _PREVIOUS
    previous.mkdir()
    try:
        for name in names:
            if (folder / name).exists():
                _hold(folder / name, previous / name)
        for name in names:
            (aside / name).replace(folder / name)
    except PermissionError:
        raise BuildError(
            f"{shown(folder / name)}: cannot be replaced. Close the program that has it open, "
            "check its permissions, and build again."
        ) from None
    previous.rename(aside / _PREVIOUS)  # from here on there is nothing to undo


def _hold(path: Path, kept: Path) -> None:
    try:
        kept.hardlink_to(path)
    except OSError:  # FAT and some network drives have no links
        path.replace(kept)
