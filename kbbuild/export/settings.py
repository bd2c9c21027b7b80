"""Settings of the published files."""

from pydantic import Field

from kbbuild.namespaces import IRI
from kbbuild.settings import Settings

PLACEHOLDER_IRI = "https://example.org/kb/"


class ExportSettings(Settings):
    base_iri: str = Field(
        default=PLACEHOLDER_IRI,
        pattern=IRI + "/$",
        description="The start of every IRI: an address that you control, ending in a slash.",
    )
    title: str = Field(default="Terminology", min_length=1, description="The scheme's title.")
    description: str = Field(
        default="Terms, names, categories and frames found in a corpus.",
        min_length=1,
        description="The scheme's description.",
    )
    license: str | None = Field(
        default=None,
        pattern=IRI + "$",
        description="The IRI of the licence that you publish under, such as "
        "https://creativecommons.org/licenses/by/4.0/.",
    )
    quotes: bool = Field(
        default=True,
        description="Quote the corpus (definitions, examples, evidence) in the RDF and the other "
        "files for publishing. Set to false when the corpus may not be republished.",
    )
    skos_xl: bool = Field(
        default=False, description="Give labels as SKOS-XL resources too, beside the plain ones."
    )
