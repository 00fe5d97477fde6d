"""Bring the public tables up to date with staging and with the project's files."""

import hashlib

from ingest.console import say
from ingest.engines import Database
from ingest.hathifiles.identifiers.stamp import rules_stamp
from ingest.hathifiles.land.history import read_history
from ingest.hathifiles.tables import ALL_RELATIONS, TITLE_PAGES, VOLUME_TABLES
from ingest.project import project_digest


def is_built(database: Database) -> bool:
    """Whether every model is current, and the volume tables are tested on every load."""
    if not has_current_models(database):
        return False
    newest = read_history(database).newest_load_id
    tested = database.query(
        f"select model from {database.staging}.hathifiles_progress where tested_load_id = {newest}"
    )
    return {name for (name,) in tested} >= {*VOLUME_TABLES} and logged_load_id(database) == newest


def has_current_models(database: Database) -> bool:
    """Whether the last update built today's files, and nothing has been dropped or restored."""
    return (
        database.relations().keys() >= ALL_RELATIONS
        and database.state("build") == build_digest(database)
        and not database.was_restored()
    )


def build_digest(database: Database) -> str:
    """Changes when a file is edited, and when plain dbt builds another version of a model."""
    built = database.query(
        f"select model, identifier_rules from {database.staging}.hathifiles_progress"
        f" where model <> '{TITLE_PAGES}' order by 1"
    )
    return hashlib.sha256(f"{project_digest()} {rules_stamp()} {built}".encode()).hexdigest()


def logged_load_id(database: Database) -> int:
    """Return the newest load that is built and tested."""
    if "hf_log" not in database.relations() or database.was_restored():
        return 0
    return max(database.value(f"select max(load_id) from {database.public}.hf_log") or 0, 0)


def build(database: Database, *, allow_removals: bool) -> None:
    from ingest import dbt_runner
    from ingest.hathifiles.operate import takeover

    if takeover.is_needed(database):
        takeover.take_over(database, allow_removals=allow_removals)
    selector = "hathifiles_rows" if has_current_models(database) else "hathifiles_update"
    # On a server the index would add a third to a first load, so there it must be asked for.
    if not database.is_mysql or TITLE_PAGES in database.relations():
        selector += "_and_search"
    # A user's own failing model leaves no other trace, and the next run must try it again.
    database.set_state("build", "begun")
    dbt_runner.build(database, ["--selector", selector], {"HATHIFILES_IS_UPDATE": "1"})
    database.set_state("build", build_digest(database))
    say("Skipped the tests tagged `keys`: tables that match staging pass them.")


def build_title_pages(database: Database) -> None:
    from ingest import dbt_runner

    dbt_runner.build(database, ["--selector", "search"], {})
