"""Settings of curation."""

from pydantic import Field

from kbbuild.settings import Settings


class CurationSettings(Settings):
    only_approved: bool = Field(
        default=False,
        description="Make concepts only of what data/curation.csv accepts, labels, defines or "
        "links, and of the terms in data/terms.csv.",
    )
