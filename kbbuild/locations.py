"""Find the workspace that a folder belongs to."""

from pathlib import Path

from kbbuild.errors import BuildError
from kbbuild.files import shown


def find_root(start: Path) -> Path:
    """Give the nearest folder, at or above `start`, that holds `params.yaml`."""
    start = start.absolute()
    for folder in (start, *start.parents):
        if (folder / "params.yaml").is_file():
            return folder
    raise BuildError(
        f"{start}: not in a workspace (no params.yaml here or above). Change to your workspace, "
        "or make one with `kbbuild init DIR`."
    )


def find_export(start: Path, name: str) -> Path:
    """Find an export in the folder itself, in its `exports`, or in its workspace's."""
    for candidate in (start / name, start / "exports" / name):
        if candidate.is_file():
            return candidate.absolute()
    if not (export := find_root(start) / "exports" / name).is_file():
        raise BuildError(f"{shown(export)}: not built yet. Run `kbbuild build`.")
    return export
