"""Stream the pages of a MediaWiki XML export."""

import bz2
import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.etree import ElementTree

from kbbuild.errors import BuildError
from kbbuild.files import shown

ARTICLE, CATEGORY = 0, 14


class Page(NamedTuple):
    namespace: int
    title: str  # without the namespace's name
    redirect: str | None
    text: str


def is_dump(path: Path) -> bool:
    """Say whether a file is a MediaWiki export, plain or compressed."""
    try:
        with path.open("rb") as stored, _unpacked(stored, path) as file:
            return b"<mediawiki" in file.read(1000)
    except (OSError, EOFError, zlib.error) as error:
        raise _damaged(path, error) from None


def read_pages(path: Path, namespaces: dict[str, int]) -> Iterator[Page]:
    """Give the last revision of each article and category, holding one page at a time.

    The wiki's own names for its namespaces, which precede the pages, are added to `namespaces`.
    """
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    try:
        with (
            progress.open(
                path,
                "rb",
                description=f"Reading {path.name}",
                console=console,
                transient=True,
                disable=not console.is_terminal,
            ) as stored,
            _unpacked(stored, path) as file,
        ):
            events = ElementTree.iterparse(file, events=("start", "end"))
            _, root = next(events)
            text = ""
            for event, element in events:
                tag = element.tag.rpartition("}")[2] if event == "end" else None
                if tag == "namespace" and element.text:
                    namespaces[element.text.lower()] = int(element.get("key", ""))
                elif tag == "revision":
                    text = element.findtext("{*}text", "")
                    element.clear()
                elif tag == "page":
                    if page := _page(element, text, namespaces):
                        yield page
                    text = ""
                    root.clear()
    except (OSError, EOFError, ValueError, zlib.error, ElementTree.ParseError) as error:
        raise _damaged(path, error) from None


def _page(element: ElementTree.Element, text: str, namespaces: dict[str, int]) -> Page | None:
    title = element.findtext("{*}title", "")
    prefix, colon, rest = title.partition(":")
    namespace = namespaces.get(prefix.lower(), ARTICLE) if colon else ARTICLE
    if namespace not in (ARTICLE, CATEGORY):
        return None
    redirect = element.find("{*}redirect")
    target = None if redirect is None else redirect.get("title", "")
    return Page(namespace, rest if namespace == CATEGORY else title, target, text)


def _unpacked(stored: BinaryIO, path: Path) -> BinaryIO | BufferedIOBase:
    if path.suffix.lower() == ".bz2":
        return bz2.BZ2File(stored)
    return gzip.GzipFile(fileobj=stored) if path.suffix.lower() == ".gz" else stored


def _damaged(path: Path, error: Exception) -> BuildError:
    return BuildError(f"{shown(path)}: damaged or incomplete ({error}). Download or copy it again.")
