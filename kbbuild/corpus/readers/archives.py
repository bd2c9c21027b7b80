"""Unpack gzip and zip files in memory, within a limit. Nothing is ever written to disk."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator

from kbbuild.corpus.readers.records import UnreadableError
from kbbuild.files import is_ignored

# Real text packs 3 to 20 times smaller. Only a file that unpacks to much is held to the ratio.
MAX_RATIO = 100
ANY_RATIO_BYTES = 256 * 10**6

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Allowance:
    """How many bytes one file may still unpack to, with all the archives inside it."""

    def __init__(self, packed: int, max_bytes: int) -> None:
        self.limit = self.left = min(max_bytes, max(ANY_RATIO_BYTES, MAX_RATIO * packed))

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise UnreadableError(
                f"too large: unpacks to more than {self.limit // 10**6} MB; unpack or split it"
            )


def gunzip(data: bytes, room: Allowance) -> bytes:
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while chunk := file.read(2**22):
                room.spend(unpacked.write(chunk))
    except (OSError, EOFError, zlib.error):
        raise UnreadableError("damaged: not a whole gzip file; copy it again") from None
    return unpacked.getvalue()


def open_zip(data: bytes, room: Allowance, kind: str = "zip") -> zipfile.ZipFile:
    """Open a zip file, such as a DOCX. `zipfile` never gives more than a member declares."""
    if data.startswith(_OLD_OFFICE):
        raise UnreadableError(f"encrypted: or in an old format; save it as plain {kind}")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile:
        raise UnreadableError(f"damaged: not a whole {kind} file; copy it again") from None
    room.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def zip_members(data: bytes, room: Allowance) -> Iterator[tuple[str, bytes | UnreadableError]]:
    """Give each member's path and content in order of path, or why it cannot be unpacked."""
    archive = open_zip(data, room)
    members = {}
    for member in archive.infolist():
        parts = [p for p in member.filename.replace("\\", "/").split("/") if p.strip(".")]
        if parts and not member.is_dir() and not any(map(is_ignored, parts)):
            members["/".join(parts)] = member
    for name, member in sorted(members.items()):
        yield name, _unpacked(archive, member)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | UnreadableError:
    if member.flag_bits & 1:
        return UnreadableError("encrypted: pack it again without a password")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        return UnreadableError(f"damaged: cannot be unpacked ({error})")
