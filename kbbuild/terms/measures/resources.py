"""What the user may supply beside the corpus. Each is read only if a method asks for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from kbbuild.errors import BuildError

if TYPE_CHECKING:
    from kbbuild.inputs.vocabulary import Vocabulary


class MissingResourceError(BuildError):
    """A method cannot run until the user supplies something."""

    def __init__(self, need: str, method: str | None = None) -> None:
        super().__init__(f"{method or 'scoring'}: needs {need}")
        self.need = need
        self.method = method


@dataclass(frozen=True, eq=False)
class Resources:
    """None, or an empty list, means that the user supplied none."""

    decisions: pl.DataFrame | None = None  # subject, action
    gold: Callable[[], Sequence[str]] | None = None
    texts: Callable[[], Iterable[str]] | None = None  # the reference corpus's documents
    dumps: Sequence[Path] = ()  # MediaWiki XML
    vocabulary: "Callable[[], Vocabulary] | None" = None

    def require_dumps(self) -> Sequence[Path]:
        """Give the MediaWiki dumps, or say how to supply one."""
        if not self.dumps:
            raise MissingResourceError(
                "a Wikipedia dump. Put a MediaWiki XML export, such as "
                "enwiki-latest-pages-articles.xml.bz2, in a workspace's data/reference/."
            )
        return self.dumps

    def require_vocabulary(self) -> "Vocabulary":
        """Give the thesaurus, or say how to supply one."""
        if self.vocabulary is None:
            raise MissingResourceError(
                "a thesaurus. Put a SKOS file in a workspace's data/vocabularies/."
            )
        return self.vocabulary()

    def articles(self) -> Iterable[str]:
        """Stream the text of the dumps' articles."""
        from kbbuild.terms.measures.wikipedia.markup import article_texts

        return article_texts(self.require_dumps())

    def require_documents(self) -> Iterable[str]:
        """Stream the reference documents: the user's texts, or failing those, their dumps."""
        if not self.texts and not self.dumps:
            raise MissingResourceError(
                "a reference corpus to count hits in. Put general-language documents or a "
                "Wikipedia dump in a workspace's data/reference/."
            )
        return self.texts() if self.texts else self.articles()
