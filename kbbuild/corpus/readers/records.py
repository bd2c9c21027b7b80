"""What every reader gives."""

from typing import NamedTuple


class Record(NamedTuple):
    """One document of a file."""

    text: str
    id: str | None = None  # set where the file holds several documents
    title: str | None = None
    format: str = "text"  # or `conllu`, which is annotated already
    status: str = "read"  # or why the document was set aside
