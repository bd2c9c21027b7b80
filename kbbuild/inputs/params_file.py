"""Read, check and write `params.yaml`."""

import json
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from kbbuild.errors import BuildError, choose_from, require_format
from kbbuild.files import read_text
from kbbuild.params import FORMAT_VERSION, Params


def read_params(path: Path) -> Params:
    """Read a parameter file. Keys that it leaves out take their defaults."""
    # Text pasted from a page or typed on a Mac has no-break spaces and loose accents.
    text = unicodedata.normalize("NFC", read_text(path)).replace("\xa0", " ")
    try:
        values = YAML(typ="safe", pure=True).load(text)
    except (YAMLError, KeyError, RecursionError, TypeError, ValueError) as error:
        place, problem = path.name, str(error)
        if isinstance(error, MarkedYAMLError) and error.problem_mark:
            place, problem = f"{place}, line {error.problem_mark.line + 1}", error.problem
        raise BuildError(
            f"{place}: not valid YAML ({problem}). Write `key: value`, each key once, "
            "and indent with spaces."
        ) from None
    if not isinstance(values, dict | None):
        raise BuildError(f"{path.name}: holds no keys. Write lines such as `language: en`.")
    return validate_params(values or {}, place=path.name)


def validate_params(values: Mapping[str, Any], *, place: str) -> Params:
    """Check parameters given as nested mappings, and name every faulty key."""
    if isinstance(version := values.get("format_version"), int):
        require_format(place, version, FORMAT_VERSION)
    # A section whose keys are all commented out reads as null.
    given = {k: v for k, v in values.items() if v is not None or _section(Params, k) is None}
    try:
        return Params.model_validate(given)
    except ValidationError as error:
        faults: dict[str, list[ErrorDetails]] = {}
        for fault in error.errors():
            faults.setdefault(_key(fault), []).append(fault)
        lines = [f"{place}: {_explain(key, found)}" for key, found in faults.items()]
        raise BuildError("\n".join(lines)) from None


def params_text(params: Params) -> str:
    """Write parameters as YAML, each key under its description."""
    return "\n".join(_lines(params, indent="")).strip() + "\n"


def all_keys(model: type[BaseModel] = Params, prefix: str = "") -> Iterator[str]:
    """Give every dotted key, sections included."""
    for name in model.model_fields:
        yield prefix + name
        if section := _section(model, name):
            yield from all_keys(section, f"{prefix}{name}.")


def _section(model: type[BaseModel], name: object) -> type[BaseModel] | None:
    field = model.model_fields.get(str(name))
    kind = field.annotation if field else None
    return kind if isinstance(kind, type) and issubclass(kind, BaseModel) else None


def _key(fault: ErrorDetails) -> str:
    """Give the dotted key of a fault, without the names of union members that follow it."""
    parts: list[str] = []
    model: type[BaseModel] | None = Params
    for part in fault["loc"]:
        if model is None:
            break
        parts.append(str(part))
        model = _section(model, part)
    return ".".join(parts)


def _explain(key: str, faults: list[ErrorDetails]) -> str:
    first = faults[0]
    if first["type"] in ("extra_forbidden", "invalid_key"):
        return f"unknown key `{key}`. {_remedy(key)}"
    if first["type"] == "model_type":
        return f"`{key}` is a section, not a value. Put its keys under it, indented."
    if first["type"] == "string_pattern_mismatch":
        wanted = f"Correct it. {_description(key)}"
    else:
        messages = dict.fromkeys(fault["msg"].removeprefix("Value error, ") for fault in faults)
        wanted = ", or ".join(messages).replace(", or Input should be", ", or")
        wanted += "" if wanted.endswith((".", "?")) else "."
    if first["input"] is None:
        return f"`{key}` has no value. Give one, or delete the line. {_description(key)}"
    if isinstance(first["input"], str) and first["input"].replace(",", "").isdecimal():
        wanted += " Write a number without quotes, and with a decimal point."
    if isinstance(first["input"], dict):
        return f"`{key}`: {wanted}"
    return f"`{key}` cannot be {first['input']!r}. {wanted}"


def _remedy(key: str) -> str:
    section, _, name = key.rpartition(".")
    keys = list(all_keys())
    if key in keys:
        return "Write each part of a dotted key on a line of its own, indented."
    if misplaced := [known for known in keys if known.rpartition(".")[2] == name]:
        return f"Did you mean `{misplaced[0]}`?"
    siblings = [known.rpartition(".") for known in keys]
    return choose_from(name, [last for parent, _, last in siblings if parent == section])


def _description(key: str) -> str:
    *sections, name = key.split(".")
    model: type[BaseModel] = Params
    for section in sections:
        model = _section(model, section) or model
    return model.model_fields[name].description or ""


def _lines(settings: BaseModel, indent: str) -> Iterator[str]:
    values = settings.model_dump(mode="json")
    for name, field in type(settings).model_fields.items():
        if not indent:
            yield ""
        comment = f"{indent}# "
        yield from textwrap.wrap(
            field.description or "", 100, initial_indent=comment, subsequent_indent=comment
        )
        if isinstance(section := getattr(settings, name), BaseModel):
            yield f"{indent}{name}:"
            yield from _lines(section, indent + "  ")
        else:
            yield f"{indent}{name}: {_scalar(values[name])}"


def _scalar(value: object) -> str:
    # JSON is YAML; plain words go unquoted, as people write them.
    reserved = ("null", "true", "false", "yes", "no", "on", "off")
    if isinstance(value, str) and value.isidentifier() and value.lower() not in reserved:
        return value
    return json.dumps(value, ensure_ascii=False)
