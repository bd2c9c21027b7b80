"""The keys under `categories` in `params.yaml`."""

from typing import Literal

from pydantic import Field

from kbbuild.settings import Settings


class CategorySettings(Settings):
    method: Literal["regression", "knn", "bootstrap"] = Field(
        default="regression",
        description="How seeds are generalised: regression (the most accurate), or knn or "
        "bootstrap, which compare terms as the keys under `space` describe.",
    )
    threshold: float = Field(
        default=0.5,
        gt=0,
        le=1,
        description="A term is assigned to a seeded category from this probability on; for knn "
        "and bootstrap, from this share of its neighbours' votes.",
    )
    k: int = Field(default=7, ge=1, description="Seeds that vote on a term, in knn and bootstrap.")
    rounds: int = Field(
        default=4, ge=1, description="Rounds of bootstrap. Each adds five terms to a category."
    )
    max_discovered: int = Field(
        default=200, ge=0, description="The most groups to discover without seeds. 0 finds none."
    )
