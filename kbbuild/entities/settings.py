"""The keys under `entities` in `params.yaml`."""

import re
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from kbbuild.settings import Settings

TypeName = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]
Weighting = Literal["log_likelihood", "mean_length"]
TermMethod = Literal["needed_length", "all", "all_umap", "four_criteria", "four_criteria_umap"]

DEFAULT_TYPES = (
    "bay gulf bight sound estuary inlet lagoon fjord cove harbour strait sea lake river delta "
    "beach cape peninsula island"
)


class NameSettings(Settings):
    types: list[TypeName] = Field(
        default=DEFAULT_TYPES.split(),
        description="The types of named entity to find. Creek, reef, glacier and ocean "
        "are built in too. Any other word, such as drug or mission, selects the gazetteer's rows "
        "of that type, and names written beside that word.",
    )
    patterns: dict[TypeName, list[str]] = Field(
        default={},
        description="How names of a type are built, with X for the name proper, such as "
        "{company: [X Inc, X Ltd], university: [X University, University of X]}.",
    )

    @field_validator("patterns")
    @classmethod
    def _check_patterns(cls, patterns: dict[str, list[str]]) -> dict[str, list[str]]:
        for text in (text for texts in patterns.values() for text in texts):
            if not re.fullmatch(r"X (?!X$)\w+\.?|(?!X )\w+\.? (of )?X", text):
                raise ValueError(f"`{text}` is no pattern. Write `X Word`, `Word X` or `Word of X`")
        return patterns


class ClusterSettings(Settings):
    cluster_types: list[TypeName] | None = Field(
        default=None,
        description="The types to cluster, each apart from the others. With null, all of them.",
    )
    min_mentions: int = Field(
        default=6, ge=1, description="Entities with fewer mentions are not clustered."
    )
    max_entities: int = Field(
        default=80, ge=4, description="At most so many of a type are clustered: the most frequent."
    )
    window: int = Field(
        default=20, ge=1, le=200, description="Context terms on either side of a mention."
    )
    min_context_frequency: int = Field(
        default=5, ge=1, description="Rarer words and terms do not count as context."
    )
    relative_error: float = Field(
        default=2.0,
        gt=0,
        description="How closely a term's share of an entity's contexts must be known, as a "
        "multiple of that share, at 95% confidence. Lower keeps fewer entities and terms.",
    )
    min_context_terms: int = Field(
        default=300,
        ge=0,
        description="Cluster on at least so many terms, even where the contexts are too short "
        "to estimate them all.",
    )
    weighting: Weighting = Field(
        default="log_likelihood", description="log_likelihood, or mean_length."
    )
    bootstrap_runs: int = Field(
        default=1000, ge=10, description="Resamples at each of the ten scales."
    )
    min_au: float = Field(
        default=0.95, gt=0, le=1, description="The AU p-value from which a cluster is supported."
    )
    min_bp: float = Field(
        default=0.1,
        ge=0,
        le=1,
        description="A supported cluster must also appear in this share of the resamples.",
    )
    term_selection: TermMethod = Field(
        default="four_criteria",
        description="The terms that may describe a cluster: four_criteria, needed_length or all; "
        "or, with the umap extra, four_criteria_umap or all_umap.",
    )
    top_terms: int = Field(
        default=30,
        ge=1,
        description="A cluster's terms are among this many nearest terms of its members.",
    )
    min_cosine: float = Field(
        default=0.4,
        ge=0,
        lt=1,
        description="A cluster's terms are nearer than this to its members.",
    )
    min_cluster_terms: int = Field(
        default=8,
        ge=0,
        description="A cluster with fewer terms is given more, from its members' shared contexts.",
    )
