"""Bring the public tables up to what has landed."""

from ingest.engines import Database
from ingest.hathifiles.identifiers.stamp import rules_stamp
from ingest.hathifiles.land.history import read_history
from ingest.hathifiles.tables import ALL_RELATIONS, VOLUME_TABLES
from ingest.project import project_digest


def is_built(database: Database) -> bool:
    """Whether every table is there, and reflects and has been tested on every load."""
    if database.state("build") == "begun" or not database.relations().keys() >= ALL_RELATIONS:
        return False
    newest = read_history(database).newest_load_id
    current_count = database.value(
        f"select count(*) from {database.staging}.hathifiles_progress"
        f" where tested_load_id = {newest} and identifier_rules = '{rules_stamp()}'"
    )
    return bool(current_count == len(VOLUME_TABLES) and logged_load_id(database) == newest)


def logged_load_id(database: Database) -> int:
    """Return the newest load that is built and tested."""
    if "hf_log" not in database.relations():
        return 0
    return max(database.value(f"select max(load_id) from {database.public}.hf_log") or 0, 0)


def build(database: Database, *, allow_removals: bool) -> None:
    from ingest import dbt_runner
    from ingest.hathifiles.operate import takeover

    if takeover.is_needed(database):
        takeover.take_over(database, allow_removals=allow_removals)
    project = project_digest()
    has_views = database.state("build") == project and database.relations().keys() >= ALL_RELATIONS
    # A user's own failing model leaves no other trace, and the next run must try it again.
    database.set_state("build", "begun")
    selector = "hathifiles_rows" if has_views else "hathifiles_update"
    dbt_runner.build(database, ["--selector", selector], {"HATHIFILES_IS_UPDATE": "1"})
    database.set_state("build", project)
