"""The keys under `corpus` in `params.yaml`."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from kbbuild.settings import Settings


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value or []


class ReadingSettings(Settings):
    text_columns: Annotated[tuple[str, ...], BeforeValidator(_listed)] = Field(
        default=(),
        description="The columns that hold the text in tables of documents, such as [notes]. "
        "With none, the usual names are recognised, and failing those the columns of prose.",
    )
    drop_references: bool = Field(
        default=True, description="Drop reference lists, and citations in brackets."
    )
    deduplicate: bool = Field(
        default=True, description="Count duplicates, near-duplicates and boilerplate once."
    )
    near_duplicate_similarity: float = Field(
        default=0.8,
        ge=0.7,
        le=1,
        description="The share of three-word sequences that near-duplicates have in common.",
    )
    boilerplate_documents: int = Field(
        default=5,
        ge=2,
        description="A passage of 20 words or more is boilerplate if this many documents have it.",
    )
    strict: bool = Field(
        default=False, description="Stop at a file that cannot be read, and do not set it aside."
    )
    max_megabytes: int = Field(
        default=1000, ge=1, description="The largest file, packed or unpacked, that is read."
    )
    max_seconds: int = Field(
        default=300, ge=1, description="How long one PDF, DOCX, XML or archive may take to read."
    )
