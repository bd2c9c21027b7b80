"""Find the workspace that a folder belongs to."""

from pathlib import Path

from kbbuild.errors import BuildError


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
