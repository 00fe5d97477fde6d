"""Read the connection from dbt's profiles.yml, without the seconds that importing dbt takes."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2
import yaml

from ingest.destination import protect
from ingest.errors import IngestError
from ingest.project import project_folder

CA_VARIABLE = "MARIADB_HATHIFILES_RW_SSL_CA"


@dataclass(frozen=True)
class Target:
    name: str
    settings: dict[str, Any] = field(repr=False)  # Holds the password.


def profiles_folder() -> Path:
    return Path(os.environ.get("DBT_PROFILES_DIR") or project_folder()).resolve()


def read_target(name: str | None) -> Target:
    path = protect(profiles_folder() / "profiles.yml")
    profile = (yaml.safe_load(path.read_text(encoding="utf-8")) or {}).get("hathifiles")
    if not profile:
        raise IngestError(
            f"{path} has no profile named hathifiles. Add one, or unset DBT_PROFILES_DIR."
        )
    templates = jinja2.Environment()
    templates.globals["env_var"] = env_var
    templates.filters.update(as_number=str, as_text=str)

    def render(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: render(item) for key, item in value.items()}
        return templates.from_string(value).render() if isinstance(value, str) else value

    name = name or os.environ.get("DBT_TARGET") or render(profile["target"])
    if name not in profile["outputs"]:
        raise IngestError(
            f"no such target ({name}). The targets are {', '.join(profile['outputs'])}."
        )
    settings = render(profile["outputs"][name])
    if settings["type"] == "duckdb":
        for suffix in "", ".wal", ".lock":
            protect(Path(f"{Path(settings['path']).resolve()}{suffix}"), "the database")
    return Target(name, settings)


def env_var(name: str, default: str | None = None) -> str:
    value = os.environ.get(name, default)
    if value is None:
        raise IngestError(f"${name} is not set, and the chosen target needs it.")
    return value
