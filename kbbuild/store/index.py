"""The index on disk that lets SPARQL start without parsing an export."""

import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox

from kbbuild.errors import BuildError
from kbbuild.files import file_stamp, shown

_CHECKSUM = "checksum"


def index_path(rdf: Path, exports: Path | None = None) -> Path | None:
    """Name the folder for the index of an export as it is now; None outside a workspace.

    `exports` is the folder that the file will be moved to, which changes nothing in the name.
    """
    root = (exports or rdf.parent).parent
    if not (root / "params.yaml").is_file() or not (stamp := file_stamp(rdf)):
        return None
    return root / "build" / "cache" / "sparql" / stamp


def load_store(rdf: Path, index: Path | None) -> ox.Store:
    """Open the triples. With `index`, a folder for this build, they are parsed only once."""
    if index and ensure_index(rdf, index):
        with suppress(OSError, RuntimeError):  # written by another release of the engine
            return ox.Store.read_only(str(index))
    return _loaded(ox.Store(), rdf)


def ensure_index(rdf: Path, index: Path) -> bool:
    """Make the index unless it is there and whole. Say whether there is one now."""
    if _is_whole(index):
        return True
    try:
        shutil.rmtree(index, ignore_errors=True)
        index.parent.mkdir(parents=True, exist_ok=True)
        # The newest other one may still be serving the last build.
        for other in sorted(index.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-1]:
            shutil.rmtree(other, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=index.parent) as folder:
            aside = Path(folder) / "index"
            _loaded(ox.Store(aside), rdf)  # closed as soon as it is dropped
            (aside / _CHECKSUM).write_bytes(_checksum(aside))
            aside.rename(index)
    except (OSError, RuntimeError):  # a read-only or full disk, or another process was first
        return _is_whole(index)
    return True


def _is_whole(index: Path) -> bool:
    with suppress(OSError):
        return (index / _CHECKSUM).read_bytes() == _checksum(index)
    return False


def _checksum(index: Path) -> bytes:
    """The engine would notice damage only in the middle of some query."""
    value = 0
    for path in sorted(index.iterdir()):
        if path.name != _CHECKSUM and not path.name.startswith("LO"):  # its logs and lock
            value = zlib.crc32(path.read_bytes(), value)
    return str(value).encode()


def _loaded(store: ox.Store, rdf: Path) -> ox.Store:
    try:
        store.bulk_load(path=rdf, lenient=True)
    except (FileNotFoundError, SyntaxError):
        raise BuildError(f"{shown(rdf)}: missing or damaged. Run `kbbuild build`.") from None
    return store
