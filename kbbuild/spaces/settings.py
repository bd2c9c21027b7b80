"""The keys under `space` in `params.yaml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from kbbuild.settings import Settings

TagName = Literal[
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "PUNCT", "SCONJ", "SYM", "VERB", "X",
]  # fmt: skip
MeasureName = Literal[
    "auto", "cosine", "euclidean", "cityblock", "dice", "jaccard", "braycurtis", "canberra",
    "chebyshev", "jensenshannon",
]  # fmt: skip


class SpaceSettings(Settings):
    direction: Literal["left", "right", "around"] = Field(
        default="around", description="Where a term's context lies: left, right or around."
    )
    size: int = Field(
        default=2, ge=1, description="Words of context on each side, within the sentence."
    )
    ordered: bool = Field(
        default=True, description="Count a word separately at each position in the window."
    )
    nested: bool = Field(
        default=False,
        description="Count a term's occurrences inside longer terms too. A term that has no "
        "others always counts them.",
    )
    tags: Annotated[tuple[TagName, ...], Field(min_length=1)] | None = Field(
        default=None,
        description="Count only words with these tags, such as [NOUN, VERB, ADJ]. With null, all.",
    )
    weighting: Literal["counts", "ppmi", "log_likelihood", "tf_idf"] = Field(
        default="ppmi", description="counts, ppmi, log_likelihood or tf_idf."
    )
    reduction: Literal["none", "svd", "ri", "rmi", "rmii"] = Field(
        default="svd",
        description="none, svd, ri (Random Indexing), rmi (Random Manhattan Indexing) or rmii "
        "(its integer form).",
    )
    dimension: Literal["auto"] | Annotated[int, Field(ge=2, le=10_000)] = Field(
        default="auto",
        description="The length of a vector. auto is 160 for svd, and otherwise follows from the "
        "number of terms.",
    )
    nonzeros: Literal["auto"] | Annotated[int, Field(ge=2, multiple_of=2)] = Field(
        default="auto",
        description="Non-zero elements in an index vector of ri, rmi or rmii: an even number. "
        "auto follows from the number of contexts.",
    )
    measure: MeasureName = Field(
        default="auto",
        description="How vectors are compared: cosine, euclidean, cityblock, dice, jaccard, "
        "braycurtis, canberra, chebyshev or jensenshannon. auto is cityblock for rmi and rmii, "
        "and otherwise cosine.",
    )
    estimator: Literal["geometric", "median"] = Field(
        default="geometric", description="How rmi estimates distances: geometric or median."
    )
    neighbours: int = Field(default=10, ge=1, le=1000, description="Neighbours kept for each term.")

    @model_validator(mode="after")
    def _measure_suits_reduction(self) -> Self:
        if self.reduction in ("rmi", "rmii") and self.measure not in ("auto", "cityblock"):
            raise ValueError(
                f"{self.reduction} keeps only city-block distances, so measure must be auto or "
                "cityblock"
            )
        if self.reduction == "ri" and self.measure == "cityblock":
            raise ValueError("ri does not keep city-block distances, so reduce by rmi instead")
        if self.measure == "jensenshannon" and self.reduction != "none":
            raise ValueError("jensenshannon compares distributions, so reduction must be none")
        return self
