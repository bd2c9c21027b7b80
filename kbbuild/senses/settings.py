"""The keys under `senses` in `params.yaml`."""

from typing import Annotated, Literal

from pydantic import Field

from kbbuild.settings import Settings

Representation = Literal[
    "D-A-UR", "D-A-R1", "D-A-R2", "D-C-UR", "D-C-R1", "D-C-R2", "I-A-UR", "I-A-R1", "I-A-R2",
    "I-C-UR", "I-C-R1", "I-C-R2", "I-W-UR", "I-W-R1", "I-W-R2",
]  # fmt: skip
Ordering = Literal["ascending", "descending", "median", "mean", "frequency", "idf"]
Probability = Annotated[float, Field(gt=0, le=1)]


class SenseSettings(Settings):
    split_confidence: Probability = Field(
        default=0.9,
        description="A term is split unasked if it is at least this likely to have two senses. "
        "With 1, only data/senses.csv and the curator split terms.",
    )
    suggest_confidence: Probability = Field(
        default=0.3, description="From here up, a term that is not split goes on the review list."
    )
    classifier: Literal["linear", "rocchio"] = Field(
        default="linear",
        description="How mentions get their senses: linear, or rocchio (the nearest centroid).",
    )
    clusterer: Literal["consensus", "kmeans"] = Field(
        default="consensus",
        description="How uses are grouped into a number of senses: consensus, or kmeans (cosine).",
    )
    representation: Representation = Field(
        default="D-C-UR",
        description="The token vectors of rocchio and kmeans: direct (D-A, D-C) or indirect (I-A, "
        "I-C, I-W), then unreduced (-UR) or projected by SVD (-R1, -R2).",
    )
    dimension: int = Field(default=300, ge=1, le=2000, description="Dimensions of R1 and R2.")
    word_matrix: Literal["counts", "log_likelihood", "hypothesis"] = Field(
        default="counts",
        description="What the word matrix of I-W holds: counts, log_likelihood or hypothesis.",
    )
    consolidation: Ordering | None = Field(
        default=None,
        description="Merge the word matrix's associated columns, in this order: ascending, "
        "descending, median, mean, frequency or idf. With null, none is merged.",
    )
    compositionality: Literal["blend", "constituents", "head", "clusters"] = Field(
        default="blend",
        description="How literal a multiword term is: blend, or one of Maldonado's three measures "
        "(constituents, head, clusters).",
    )
