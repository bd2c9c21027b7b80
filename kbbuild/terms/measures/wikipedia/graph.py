"""Wikipedia as a graph of numbered pages, and the pages that the candidates name."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.errors import BuildError, choose_from
from kbbuild.terms.measures.phrases import comparable
from kbbuild.terms.measures.wikipedia.markup import CATEGORY_PREFIX, read_batches, standard_title
from kbbuild.terms.measures.words import positions_in


@dataclass(frozen=True, eq=False)
class Wikipedia:
    """A page is anything that the dump holds or links to. Redirects have been followed."""

    numbers: dict[str, int]  # by title, in order
    destination: np.ndarray  # where each page redirects to, or itself
    links: sparse.csr_array  # 1 where either of two articles links to the other
    parents: sparse.csr_array  # 1 from a page to each of its categories
    named: pl.DataFrame  # term_id, page: the title, less any qualifier in brackets, is a form
    captioned: pl.DataFrame  # term_id, page, count: the links whose caption is a form
    n_terms: int

    def best(self, values: np.ndarray, concepts: pl.DataFrame | None = None) -> np.ndarray:
        """Give each candidate the highest value among its pages, or 0."""
        concepts = self.named if concepts is None else concepts
        best = np.zeros(self.n_terms)
        np.maximum.at(best, concepts["term_id"].to_numpy(), values[concepts["page"].to_numpy()])
        return best

    def find(self, titles: list[str], setting: str, prefix: str = "") -> np.ndarray:
        """Give the pages of titles that the user typed."""
        typed = pl.DataFrame({"title": [title.removeprefix(prefix) for title in titles]})
        wanted = typed.select(prefix + standard_title(pl.col("title"))).to_series().to_list()
        for title in wanted:
            if title not in self.numbers:
                start = title[: len(prefix) + 3]
                alike = [known for known in self.numbers if known.startswith(start)][:10_000]
                hint = choose_from(title, alike) if alike else ""
                remedy = hint if hint.startswith("Did") else "Give the title as Wikipedia has it."
                raise BuildError(f"terms.{setting}: the dump has no page `{title}`. {remedy}")
        return np.unique(self.destination[[self.numbers[title] for title in wanted]])

    def titles(self, pages: np.ndarray) -> str:
        """List pages for a message."""
        titles = list(self.numbers)
        return "; ".join(titles[page].removeprefix(CATEGORY_PREFIX) for page in pages)


def read_wikipedia(dumps: Sequence[Path], forms: pl.DataFrame) -> Wikipedia:
    """Read the dumps once, keeping titles and integers but no text."""
    terms = forms.select("term_id", name=comparable(forms["form"])).unique()
    numbers: dict[str, int] = {}

    def number(titles: pl.Series) -> np.ndarray:
        distinct = titles.unique(maintain_order=True)
        pages = [numbers.setdefault(title, len(numbers)) for title in distinct.to_list()]
        return np.array(pages, dtype=np.int32)[positions_in(distinct, titles)]

    def matching(names: pl.Series) -> pl.DataFrame:
        rows = pl.DataFrame({"name": comparable(names)}).with_row_index("row")
        return rows.join(terms, on="name")

    none = np.zeros((2, 0), dtype=np.int32)
    links, parents, redirects, captions = [none], [none], [none], [none]
    for pages in read_batches(dumps):
        number(pages.table["title"])
        moved, found = pages.table.filter(pl.col("redirect") != ""), pages.links()
        redirects.append(np.stack([number(moved["title"]), number(moved["redirect"])]))
        edges = np.stack([number(found["title"]), number(found["target"])])
        is_link = found["caption"].is_not_null().to_numpy()
        links.append(edges[:, is_link])
        parents.append(edges[:, ~is_link])
        hits = matching(found["caption"])
        captions.append(np.stack([hits["term_id"].to_numpy(), edges[1, hits["row"].to_numpy()]]))

    destination = np.arange(len(numbers), dtype=np.int32)
    source, target = np.hstack(redirects)
    destination[source] = target
    destination = destination[destination]  # a redirect to a redirect

    titles = pl.Series(list(numbers), dtype=pl.String)
    named = matching(titles.str.replace(r"\s\([^()]*\)$", ""))
    named = named.select("term_id", page=pl.Series(destination[named["row"].to_numpy()]))
    term_id, page = np.hstack(captions)
    captioned = pl.DataFrame({"term_id": term_id, "page": destination[page]}, named.schema)
    one_way = _matrix(destination[np.hstack(links)], len(numbers))
    return Wikipedia(
        numbers=numbers,
        destination=destination,
        links=one_way.maximum(one_way.T).tocsr(),
        parents=_matrix(destination[np.hstack(parents)], len(numbers)),
        named=named.unique().sort("term_id", "page"),
        captioned=captioned.group_by("term_id", "page").len("count").sort("term_id", "page"),
        n_terms=terms["term_id"].n_unique(),
    )


def _matrix(edges: np.ndarray, size: int) -> sparse.csr_array:
    rows, columns = edges[:, edges[0] != edges[1]]
    marks = sparse.csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=(size, size))
    return marks.astype(np.float32)
