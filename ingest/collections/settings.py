"""Read a YAML file so that each mistake in it can be reported with its file and key."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml

from ingest.destination import protect
from ingest.errors import IngestError
from ingest.passwords import set_password_aside

T = TypeVar("T")
KIND_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
}


@dataclass(frozen=True)
class Section:
    """A YAML mapping, and where it is."""

    file: Path
    values: dict[str, Any]
    path: str = ""

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def mistake(self, key: str, problem: str) -> IngestError:
        return IngestError(f"{self.file}: {self.path}{key} {problem}.")

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Return a value, which is required unless it has a default."""
        value = self.values.get(key)
        if value is None:
            if default is None:
                raise self.mistake(key, "is missing")
            return default
        if type(value) is int and kind in (float, str):
            value = kind(value)  # type: ignore[call-arg]
        if type(value) is not kind:
            raise self.mistake(key, f"must be {KIND_NAMES.get(kind, 'a mapping')}, not {value!r}")
        return value

    def texts(self, key: str) -> list[str]:
        """Return a list of scalars, or a lone one, as text."""
        value = self.values.get(key)
        items = value if isinstance(value, list) else [] if value is None else [value]
        if any(item is None or isinstance(item, dict | list) for item in items):
            raise self.mistake(key, "must be a list of plain values")
        return [str(item) for item in items]

    def positive(self, key: str) -> int:
        if (value := self.get(key, int)) < 1:
            raise self.mistake(key, "must be at least 1")
        return value

    def url(self, key: str, *placeholders: str) -> str:
        value = self.get(key, str).strip()
        if not value.lower().startswith(("http://", "https://")):
            raise self.mistake(key, "must start with http:// or https://")
        if absent := [name for name in placeholders if f"{{{name}}}" not in value]:
            raise self.mistake(key, f"has no {{{absent[0]}}}, so every request would be the same")
        return value

    def section(self, key: str, *, required: bool = False) -> "Section":
        values = self.get(key, dict, None if required else {})
        return Section(self.file, {str(k): v for k, v in values.items()}, f"{self.path}{key}.")

    def sections(self) -> dict[str, "Section"]:
        return {key: self.section(key) for key in self.values}

    def listed(self, key: str, shorthand: str | None = None) -> list["Section"]:
        """Return a list of mappings, or a lone one.

        Bare text stands for `{shorthand: text}` or, with no shorthand, for `{text: null}`.
        """
        value = self.values.get(key)
        if isinstance(value, list):
            named = {f"{key}[{number}]": item for number, item in enumerate(value, 1)}
        else:
            named = {} if value is None else {key: value}
        for name, item in named.items():
            if type(item) in (str, int):
                named[name] = {shorthand: item} if shorthand else {item: None}
        items = Section(self.file, named, self.path)
        return [items.section(name, required=True) for name in named]

    def refuse_other_keys(self, *known: str) -> None:
        for key in self.values.keys() - known:
            raise self.mistake(key, f"is not a known key. The keys are {', '.join(known)}")


class Loader(yaml.CSafeLoader):
    """Keeps a number such as 000001425 or 1:30 as written, where YAML 1.1 reads base 8 or 60."""


Loader.add_constructor(
    "tag:yaml.org,2002:int",
    lambda _, node: int(node.value) if re.fullmatch("0|-?[1-9][0-9]*", node.value) else node.value,
)
Loader.add_constructor("tag:yaml.org,2002:str", lambda _, node: set_password_aside(node.value))


def read_yaml(path: Path, loader: type[Any] = Loader) -> Section:
    try:
        with protect(path).open("rb") as file:
            values = yaml.load(file, loader)
    except OSError as error:
        raise IngestError(f"{path} cannot be read: {error.strerror or error}.") from error
    except yaml.YAMLError as error:
        raise IngestError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    values = {} if values is None else values
    if not isinstance(values, dict):
        raise IngestError(f"{path} must hold a YAML mapping.")
    return Section(path, values)
