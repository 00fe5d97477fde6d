"""Where the dbt project's files are, and where a run keeps its own."""

import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from ingest.errors import IngestError

SHARED_MACROS = (
    "engines/staging_tables.sql",
    "collections/staging_tables.sql",
    "locking/lock_names.sql",
    "locking/ownership.sql",
)
DBT_FILES = (
    *("dbt_project.yml", "selectors.yml", "tests/**/*.sql", "tests/**/*.yml"),
    *("macros/**/*", "models/**/*", "seeds/**/*", "snapshots/**/*"),
)


def project_folder() -> Path:
    """Return the copy that a wheel bundles, or else the checkout."""
    package = Path(__file__).resolve().parent
    return package / "dbt" if (package / "dbt").is_dir() else package.parent


@cache
def statements() -> Any:
    """Return the macros that dbt and Python share, as functions that give SQL."""
    paths = [project_folder() / "macros" / name for name in SHARED_MACROS]
    return jinja2.Template("".join(path.read_text(encoding="utf-8") for path in paths)).module


def project_digest() -> str:
    """Return a digest of all the files that dbt reads."""
    root, digest = project_folder(), hashlib.sha256()
    for pattern in DBT_FILES:
        for path in sorted(filter(Path.is_file, root.glob(pattern))):
            digest.update(f"{path.relative_to(root)}".encode() + path.read_bytes())
    return digest.hexdigest()


def forget_outdated_parse(target: Path) -> None:
    """After edits to several YAML files, dbt 1.7's partial parsing can lose a model's config."""
    stamp, digest = target / "project_digest", project_digest()
    if not (stamp.exists() and stamp.read_text() == digest):
        target.mkdir(parents=True, exist_ok=True)
        (target / "partial_parse.msgpack").unlink(missing_ok=True)
        stamp.write_text(digest)


def work_folder(database: str) -> Path:
    """Return a private folder for one database's downloads, scratch files and dbt artifacts."""
    name = hashlib.sha256(database.encode()).hexdigest()[:16]
    cache_home = Path(os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser())
    # A container's user may have no home to write in.
    for root in cache_home / "hathifiles", Path(tempfile.gettempdir(), f"hathifiles-{os.getuid()}"):
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if root.lstat().st_uid == os.getuid() and os.access(root, os.W_OK):
                (root / name).mkdir(exist_ok=True)
                return root / name
        except OSError:
            continue
    raise IngestError(
        "found no folder for working files. Set XDG_CACHE_HOME to one that is writable."
    )
