"""The templates, which escape all that they are given, and the addresses of things."""

from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from kbbuild.api.browsing.build import Concept
from kbbuild.curation.actions import ACTIONS, REMOVE
from kbbuild.relations.inventory import RELATIONS


def link(path: str, /, **parameters: Any) -> str:
    """Give an address. Parameters that are None or empty are left out."""
    given = {name: value for name, value in parameters.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def reference(concept: Concept) -> str:
    """Give what names a concept in an address."""
    return concept.slug or concept.name


def url(concept: Concept) -> str:
    return f"/concept/{concept.slug}" if concept.slug else link("/term", name=concept.name)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


TEMPLATES = Environment(
    loader=PackageLoader("kbbuild.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"link": link, "url": url, "reference": reference}
TEMPLATES.globals |= {"ACTIONS": ACTIONS, "RELATIONS": RELATIONS, "REMOVE": REMOVE}
TEMPLATES.filters |= {"number": "{:,}".format, "counted": counted}
