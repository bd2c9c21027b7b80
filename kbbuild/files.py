"""File plumbing: decoding, content hashes and writes that are whole or absent."""

import hashlib
import os
import threading
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kbbuild.errors import BuildError

_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "icon\r")


def decode(data: bytes) -> str:
    """Turn UTF-8, UTF-16 with its mark, or Windows-1252 into text with `\\n` line ends."""
    from bs4.dammit import UnicodeDammit

    if data in (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE):  # it would log these as failures
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_bytes(path: Path) -> bytes:
    """Read a file that the user named."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def read_text(path: Path) -> str:
    """Read and decode a file that the user named."""
    return decode(read_bytes(path))


def unreadable(path: Path, error: OSError) -> BuildError:
    """Word a failure to open a file."""
    return BuildError(f"{shown(path)}: {error.strerror}. Check the path and its permissions.")


def shown(path: Path) -> str:
    """Give a path as messages show it: from the current folder, where it lies below that."""
    return path.as_posix().removeprefix(Path.cwd().as_posix().rstrip("/") + "/")


def is_ignored(name: str) -> bool:
    """Say whether a file is hidden, or left behind by an editor or a file manager."""
    return name.startswith((".", "~$")) or name.endswith(("~", ".dvc")) or name.lower() in _LITTER


def digest(data: bytes) -> str:
    """Hash content."""
    return hashlib.sha256(data).hexdigest()[:32]


def file_digest(path: Path) -> str:
    """Hash a file's content, as `digest` does, without holding it in memory."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError as error:
        raise unreadable(path, error) from None


def file_stamp(path: Path) -> str | None:
    """Give what changes when a file is replaced, without reading it; None if it is absent."""
    try:
        stat = path.stat()
    except FileNotFoundError:
        return None
    return f"{stat.st_ino}-{stat.st_size}-{stat.st_mtime_ns}"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` if nothing goes wrong."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".{os.getpid()}-{threading.get_ident()}-{path.name}")
    try:
        yield aside
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 with the line ends as given, whole or not at all."""
    with replacing(path) as aside:
        aside.write_bytes(text.encode())
