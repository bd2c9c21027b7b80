"""The base of every group of settings, and the settings that many stages share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints


class Settings(BaseModel):
    """A group of keys in `params.yaml`. Each field's description is its comment there."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class LanguageSettings(Settings):
    language: Annotated[str, StringConstraints(to_lower=True, pattern="^[A-Za-z]{2,3}$")] = Field(
        default="en", description="The corpus's language: en, fr, nl, es or de."
    )


class EncoderSettings(Settings):
    encoder: str | None = Field(
        default=None,
        description="A neural encoder, for better terms, categories and senses: a model's name on "
        "the Hugging Face hub, such as Xenova/all-MiniLM-L6-v2, or a folder. With null, "
        "nothing is downloaded.",
    )


class ExecutionSettings(Settings):
    scheduler: Annotated[str, StringConstraints(pattern=r"^(tcp|tls)://\S+$")] | None = Field(
        default=None,
        description="The address of a running Dask scheduler, such as tcp://HOST:8786, whose "
        "workers then read and tag the documents. With null, this machine's cores do.",
    )
    memory_limit: float = Field(
        default=1.0,
        ge=0.1,
        description="The gigabytes that a count over the whole corpus may use before it spills "
        "to disk.",
    )
