"""Build terminology knowledge bases from a folder of documents."""

from os import PathLike
from typing import TYPE_CHECKING

from kbbuild.errors import BuildError

if TYPE_CHECKING:
    from kbbuild.api.knowledge_base import KnowledgeBase

__all__ = ["BuildError", "open"]


def open(path: str | PathLike[str] = ".") -> "KnowledgeBase":
    """Open a built knowledge base: a workspace, its `exports` folder, or a `kb.duckdb`."""
    from kbbuild.api.knowledge_base import KnowledgeBase

    return KnowledgeBase(path)
