import polars as pl
import pytest


class Linked:
    """A build up to `links` in which each text is a document and only the given terms count."""

    def __init__(self, build, texts, terms, language="en", files=None, **settings):
        self.texts = list(texts)
        files = {"terms.csv": "\n".join(["term", *sorted(terms)])} | (files or {})
        params = {"language": language, "terms": {"only_known": True}, "relations": settings}
        self.tables = build("links", self.texts, files=files, params=params)
        # A label is the commonest form, which may be a plural. The tests name the known term.
        lemmas = dict(
            self.tables["select/terms"].select("term_id", pl.col("words").list.join(" ")).rows()
        )
        self.labels = [
            lemmas[term] if label.lower() not in terms and term is not None else label
            for term, label in self.tables["identify/concepts"]["term_id", "label"].rows()
        ]

    def by_text(self, table, *columns):
        """Give each text's rows, as the columns' values joined by spaces, with labels for ids."""
        documents = self.tables["annotate/sentences"]["document"]
        found = {text: set() for text in self.texts}
        for row in self.tables[f"links/{table}"].iter_rows(named=True):
            words = [self.labels[row[c]] if c.endswith("_id") else row[c] for c in columns]
            found[self.texts[documents[row["sentence_id"]]]].add(" ".join(words).lower())
        return found


@pytest.fixture
def linked(build):
    return lambda *arguments, **options: Linked(build, *arguments, **options)


@pytest.fixture
def stated(linked):
    """Give the links that each text states, as "subject relation object"."""
    return lambda *arguments, **options: linked(*arguments, **options).by_text(
        "evidence", "subject_id", "relation", "object_id"
    )
