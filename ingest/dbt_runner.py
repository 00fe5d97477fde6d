"""Run dbt in this process, on the bundled project."""

import atexit
import gc
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ingest.console import say
from ingest.engines import Database
from ingest.errors import IngestError
from ingest.profile import CA_VARIABLE, profiles_folder
from ingest.project import forget_outdated_parse, project_folder


def run_dbt(arguments: Sequence[str]) -> int:
    """Run any dbt command as dbt itself would, and return its exit code."""
    result = invoke(arguments, artifacts=Path.cwd(), variables={})
    if result.exception:
        # dbt has logged the errors of its own run, but not those of its command line.
        if type(result.exception).__name__ == "DbtUsageException":
            say(f"error: {result.exception}")
        return 2
    return 0 if result.success else 1


def build(database: Database, arguments: Sequence[str], variables: Mapping[str, str]) -> None:
    """Build and test while we hold the database. Of dbt's output, show only what matters."""
    result = invoke(
        [
            *("--log-level", "none", "--log-level-file", "info", "--no-write-json"),
            *("build", "--target", database.target.name, *arguments),
        ],
        artifacts=database.work_folder,
        variables={**variables, **database.dbt_variables()},
        on_event=show_event,
    )
    failures = [str(result.exception).strip()] if result.exception else []
    for node in result.result or []:
        if node.status == "fail":
            failures.append(f"the test {node.node.name} failed.")
            if not {"hathifiles", "collections"} & {*node.node.tags}:
                failures.append(
                    "If the data is right after all, build once without it: `hathifiles dbt build"
                    f" --exclude {node.node.name} tag:collections tag:search`."
                )
        elif node.status == "error":
            failures.append(node.message.strip())
            if "on-run-start" in getattr(getattr(node, "node", None), "tags", ["on-run-start"]):
                break  # Every later error only follows from it.
    if failures:
        advice = (
            "`hathifiles dbt build --selector collections --full-refresh` rebuilds a damaged table"
            if "collections" in arguments
            else "`hathifiles undo FILE` takes back a bad file, and"
            " `hathifiles dbt build --full-refresh` rebuilds a damaged table"
        )
        raise IngestError(
            "\n".join(failures)
            + f"\nWhat has landed is kept. Remove the cause and repeat this command. {advice}."
        )


def show_event(event: Any) -> None:
    """Pass on what our hooks say, such as a test's failing rows, and name each slow model."""
    if event.info.name == "JinjaLogInfo":
        say(event.data.msg)
    elif event.info.name == "LogModelResult" and event.data.execution_time >= 5:
        say(f"Built {event.data.node_info.node_name} in {event.data.execution_time:.0f} s.")


@contextmanager
def importing_dbt() -> Iterator[None]:
    """Spend the second that dbt's import takes while the caller waits on files or a database."""
    with ThreadPoolExecutor(max_workers=1) as importer:
        importer.submit(import_dbt)
        yield


@cache
def import_dbt() -> None:
    # Most of the objects that dbt makes last, so collections, even at exit, would find little.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from mashumaro.config import BaseConfig

    # dbt 1.7 compiles a serialiser for each of its classes; later ones wait until it is used.
    BaseConfig.lazy_compilation = True
    import_module("dbt.cli.main")


def invoke(
    arguments: Sequence[str], artifacts: Path, variables: Mapping[str, str], on_event: Any = None
) -> Any:
    import_dbt()
    from dbt.cli.main import dbtRunner

    from ingest.hathifiles.dbt_plugin import release

    if find_spec("dbt.adapters.mariadb"):  # Also for a profile that names dbt-mysql's own types.
        import_module("ingest.engines.mysql_dbt")
    # dbt 1.7 changes into the project's folder, so every path must be absolute.
    paths = {
        "HATHIFILES_DUCKDB": Path("hathifiles.duckdb"),
        "DBT_TARGET_PATH": artifacts / "target",
        "DBT_LOG_PATH": artifacts / "logs",
    }
    if authority := os.environ.get(CA_VARIABLE):
        paths[CA_VARIABLE] = Path(authority)
    settings = {
        **{name: str(Path(os.environ.get(name) or path).resolve()) for name, path in paths.items()},
        "DBT_PROJECT_DIR": str(project_folder()),
        "DBT_PROFILES_DIR": str(profiles_folder()),
        **variables,
    }
    forget_outdated_parse(Path(settings["DBT_TARGET_PATH"]))
    with environment(settings), chdir(Path.cwd()):
        try:
            result = dbtRunner(callbacks=[on_event] if on_event else []).invoke(list(arguments))
        finally:
            release()
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    return result


@contextmanager
def environment(variables: Mapping[str, str]) -> Iterator[None]:
    before = os.environ.copy()
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
