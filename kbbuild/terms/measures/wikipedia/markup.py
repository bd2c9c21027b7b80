"""Turn wiki markup into links and plain text, a batch of pages at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from kbbuild.terms.measures.phrases import batches
from kbbuild.terms.measures.wikipedia.dump import ARTICLE, CATEGORY, read_pages

CATEGORY_PREFIX = "Category:"

# These names work in every wiki, whatever its language.
_NAMESPACES = {"category": CATEGORY, "file": 6, "image": 6, "template": 10, "project": 4, "wp": 4}
_HIDDEN = r"(?s)<!--.*?-->|<ref\b[^<>]*/>|<(?:ref|math|nowiki)\b[^<>]*>.*?</(?:ref|math|nowiki)>"
_TEMPLATE, _TEMPLATE_DEPTH = r"\{\{[^{}]*\}\}", 4
# Letters just after the brackets belong to the caption: [[turbine]]s.
_LINK = r"\[\[(?P<target>[^\[\]|]*)(?:\|(?P<caption>[^\[\]]*))?\]\](?P<trail>\p{Ll}*)"
_SCHEMA = {"namespace": pl.Int64, "title": pl.String, "redirect": pl.String, "text": pl.String}


@dataclass(frozen=True, eq=False)
class Pages:
    """A batch of pages. A category's title starts with `Category:` in every language."""

    table: pl.DataFrame  # namespace, title, redirect, text (without templates and footnotes)
    namespaces: dict[str, int]

    def links(self) -> pl.DataFrame:
        """Give title, target and caption for each link to an article and each categorisation."""
        found = self.table.filter(pl.col("redirect").is_null()).select(
            "namespace", "title", link=pl.col("text").str.extract_all(_LINK)
        )
        parts = found.explode("link", empty_as_null=False).with_columns(
            pl.col("link").str.extract_groups(_LINK)
        )
        target = pl.col("target")
        prefix = target.str.extract(r"^\s*([^:]*?)\s*:").str.to_lowercase()
        is_category = prefix.is_in([n for n, key in self.namespaces.items() if key == CATEGORY])
        is_category = is_category.fill_null(False)
        to_article = ~target.str.contains(f"^{self._elsewhere}") & (pl.col("namespace") == ARTICLE)
        category = CATEGORY_PREFIX + standard_title(target.str.replace("^[^:]*:", ""))
        links = (
            parts.unnest("link")
            .filter(is_category | to_article)
            .select(
                "title",
                target=pl.when(is_category).then(category).otherwise(standard_title(target)),
                caption=pl.when(~is_category).then(
                    pl.coalesce("caption", "target") + pl.col("trail")
                ),
            )
        )
        return links.filter(target != "").with_columns(pl.col("caption").str.replace_all("''+", ""))

    def article_texts(self) -> list[str]:
        """Give the articles as a reader sees them."""
        articles = self.table.filter(pl.col("redirect").is_null(), namespace=ARTICLE)
        return (
            articles["text"]
            .str.replace_all(rf"\[\[{self._elsewhere}[^\[\]]*\]\]", "\n")
            .str.replace_all(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", "$1")
            .str.replace_all(r"''+|</?[a-zA-Z][^<>\n]*>", "")
            .str.replace_all(r"https?://[^\s\]|]+|&\w+;", " ")
            .to_list()
        )

    @property
    def _elsewhere(self) -> str:
        """Match the start of a link to another namespace, language or wiki."""
        names = "|".join(pl.escape_regex(name) for name in sorted(self.namespaces))
        return rf"\s*(?::|(?:(?i:{names})|[a-z-]+)\s*:)"


def standard_title(title: pl.Expr) -> pl.Expr:
    """Spell a link's target as MediaWiki stores the title."""
    bare = title.str.replace(r"(?s)#.*", "").str.replace_all(r"[\s_]+", " ").str.strip_chars()
    return bare.str.head(1).str.to_uppercase() + bare.str.slice(1)


def read_batches(dumps: Sequence[Path]) -> Iterator[Pages]:
    """Stream the dumps."""
    text = pl.col("text").str.replace_all(_HIDDEN, "")
    for _ in range(_TEMPLATE_DEPTH):
        text = text.str.replace_all(_TEMPLATE, "")
    prefix = pl.when(namespace=CATEGORY).then(pl.lit(CATEGORY_PREFIX)).otherwise(pl.lit(""))
    for path in dumps:
        namespaces = dict(_NAMESPACES)
        for batch in batches(read_pages(path, namespaces), lambda page: len(page.text)):
            table = pl.DataFrame(batch, _SCHEMA, orient="row").with_columns(
                text,
                title=prefix + standard_title(pl.col("title")),
                redirect=standard_title(pl.col("redirect")),
            )
            yield Pages(table, namespaces)


def article_texts(dumps: Sequence[Path]) -> Iterator[str]:
    """Stream the plain text of the dumps' articles."""
    for pages in read_batches(dumps):
        yield from pages.article_texts()
