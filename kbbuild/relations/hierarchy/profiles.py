"""What is known of each concept when links are weighed: its words, senses and contexts."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.relations.hierarchy import lexicon
from kbbuild.relations.hierarchy.phrases import NOMINAL
from kbbuild.relations.hierarchy.word_classes import word_classes

# Below this frequency a vector is mostly noise.
MIN_VECTOR_FREQUENCY = 3
_LONGEST_ENTRY = 4


@dataclass(frozen=True)
class Profiles:
    """`table` and `vectors` have a row for each concept, in order. An unknown vector is zero."""

    language: str
    table: pl.DataFrame  # concepts, with head, head_tag, n_words, known and compositionality
    vectors: np.ndarray
    senses: pl.DataFrame  # from the lexicon: concept_id, word, whole, synset, class, share

    def similarity(self, first: pl.Series, second: pl.Series) -> pl.Series:
        """Give the cosine of pairs of concepts, null where either has no vector."""
        left, right = self.vectors[first.to_numpy()], self.vectors[second.to_numpy()]
        cosine = np.einsum("ij,ij->i", left, right).astype(np.float64).round(3)
        return pl.Series(
            np.where(left.any(axis=1) & right.any(axis=1), cosine, np.nan), nan_to_null=True
        )


def build_profiles(
    *,
    language: str,
    concepts: pl.DataFrame,
    terms: pl.DataFrame,
    vectors: pl.DataFrame,
    compositionality: pl.DataFrame,
) -> Profiles:
    """Gather the profiles from identify/concepts, select/terms, space and senses."""
    table = (
        concepts.select(
            "concept_id", "term_id", "kind", "label", "is_name", "frequency", "sense", "type_id"
        )
        .with_columns(in_base=concepts["own_iri"].is_not_null())
        .join(
            terms.select("term_id", "words", "head", "head_tag", "n_words", "known"),
            on="term_id",
            how="left",
        )
        .join(compositionality.select("term_id", "compositionality"), on="term_id", how="left")
        .with_columns(
            minor_sense=pl.col("sense").fill_null(0) > 0,
            nominal=pl.col("head_tag").is_in([int(tag) for tag in NOMINAL]).fill_null(True)
            | pl.col("known"),
        )
        .sort("concept_id")
    )
    # A term's vector mixes its senses, and describes the dominant one at best.
    placed = table.filter(~pl.col("minor_sense"), pl.col("frequency") >= MIN_VECTOR_FREQUENCY)
    placed = placed.select("concept_id", "term_id").join(
        vectors.select("term_id", "vector"), on="term_id"
    )
    matrix = np.zeros((len(table), 1), dtype=np.float32)
    if len(placed):
        rows = placed["vector"].to_numpy()
        matrix = np.zeros((len(table), rows.shape[1]), dtype=np.float32)
        matrix[placed["concept_id"].to_numpy()] = rows

    _average_families(table, matrix)

    # Entity types and general classes need not occur in the corpus, and then have only a label.
    words = pl.col("words").fill_null(pl.col("label").str.to_lowercase().str.split(" "))
    head = pl.col("head").fill_null(words.list.last())
    worded = table.filter(kind="term").with_columns(words, head)
    spellings = pl.DataFrame(
        [
            (concept, rank, word, whole)
            for concept, *term in worded[
                "concept_id", "label", "words", "head", "is_name"
            ].iter_rows()
            for rank, (word, whole) in enumerate(_spellings(language, *term))
        ],
        {"concept_id": pl.UInt32, "rank": pl.UInt8, "word": pl.String, "whole": pl.Boolean},
        orient="row",
    )
    return Profiles(language, table, matrix, lexicon.look_up(spellings))


def _average_families(table: pl.DataFrame, matrix: np.ndarray) -> None:
    """Give each concept that was added as a head the mean vector of the terms that it heads."""
    added = table.filter(pl.col("term_id").is_null(), kind="term")
    heads = added.select(row="concept_id", head=pl.col("label").str.to_lowercase())
    members = table.select("concept_id", "head").join(heads, on="head").sort("concept_id")
    np.add.at(matrix, members["row"].to_numpy(), matrix[members["concept_id"].to_numpy()])
    rows = heads["row"].to_numpy()
    matrix[rows] /= np.maximum(np.linalg.norm(matrix[rows], axis=1, keepdims=True), 1e-9)


def _spellings(
    language: str, label: str, words: list[str], head: str, is_name: bool
) -> Iterator[tuple[str, bool]]:
    """Give what to look up in the English lexicon, best first, and whether it is the whole term."""
    if language != "en":
        plain = unicodedata.normalize("NFKD", head).encode("ascii", "ignore").decode()
        if not is_name:
            yield from ((guess, False) for guess in word_classes(language).english_spellings(plain))
        return
    if is_name or label.isupper():
        yield label, True
        # `Reading` and `AIDS` are not the nouns that they are spelt like.
        if len(words) == 1:
            return
    elif words[-1] != head:
        yield " ".join(words), True
    end = words.index(head) + 1 if head in words[:-1] and words[-1] != head else len(words)
    for start in range(max(end - _LONGEST_ENTRY, 0), end - 1):
        yield " ".join(words[start:end]), end - start == len(words)
    yield head, len(words) == 1
