"""Settings in `params.yaml`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from kbbuild.settings import Settings
from kbbuild.terms.measures.registry import MEASURES
from kbbuild.terms.ranking.registry import RANKERS, standard_name

Method = Annotated[str, AfterValidator(lambda name: standard_name(name))]
Measure = Annotated[str, AfterValidator(lambda name: standard_name(name, tuple(MEASURES)))]


class ScoringSettings(Settings):
    method: Method = Field(
        default="default",
        description=f"How candidates are ranked: a ranker ({', '.join(RANKERS)}), or one measure.",
    )
    measures: list[Measure] = Field(
        default=[],
        description="Measures to store as columns, besides those that the method uses. Any of: "
        f"{', '.join(MEASURES)}.",
    )
    weights: dict[Measure, float] = Field(
        default={},
        description="The measures that a ranker other than default uses, each with its weight in "
        "linear and voting, such as {c_value: 2, weirdness: 1}. With {}, the ranker chooses.",
    )
    constants: dict[Measure, dict[str, float]] = Field(
        default={}, description="Changes to measures' constants, such as {basic: {alpha: 3.5}}."
    )
    learner: Literal["logistic_regression", "random_forest", "gradient_boosting", "ada_boost"] = (
        Field(
            default="logistic_regression",
            description="What the supervised ranker trains: logistic_regression, random_forest, "
            "gradient_boosting or ada_boost.",
        )
    )
    reference: Literal["auto", "wordfreq", "wikipedia"] = Field(
        default="auto",
        description="General language to contrast with: wordfreq; wikipedia, the dump in "
        "data/reference; or auto, the documents in data/reference if any, and otherwise wordfreq.",
    )
    wikipedia_articles: list[str] = Field(
        default=[],
        description="Titles of articles typical of the domain, where random_walk starts. "
        "With [], those of the corpus's key terms.",
    )
    wikipedia_categories: list[str] = Field(
        default=[],
        description="Wikipedia categories that bound the domain, for category_paths. "
        "With [], the commonest among the corpus's key terms.",
    )
