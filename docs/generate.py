"""Write docs/parameters.md from the model of `params.yaml`: python docs/generate.py"""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from kbbuild.params import Params

PAGE = Path(__file__).with_name("parameters.md")
_OPENING = """# Parameters

The keys of `params.yaml`. One that is left out takes its default; an unknown one is an error.
`make generated` writes this page from the code.
"""


def page() -> str:
    return "\n".join([_OPENING, *_section(Params(), "")]) + "\n"


def _section(settings: BaseModel, prefix: str) -> Iterator[str]:
    values = settings.model_dump(mode="json")
    sections = {name: value for name, value in settings if isinstance(value, BaseModel)}
    yield "| Key | Default | Meaning |\n|---|---|---|"
    for name, field in type(settings).model_fields.items():
        if name not in sections:
            default = json.dumps(values[name], ensure_ascii=False).replace('"', "")
            meaning = (field.description or "").replace("|", "\\|")
            yield f"| `{prefix}{name}` | `{default}` | {meaning} |"
    for name, section in sections.items():
        yield f"\n## {name}\n"
        yield from _section(section, f"{prefix}{name}.")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
