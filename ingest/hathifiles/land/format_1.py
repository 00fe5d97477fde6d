"""What loads that were made in format 1 did not record, and the upgrade of what they did."""

from ingest.engines import Database
from ingest.hathifiles.land.history import History, Load, forget_copies


def partly_recorded(database: Database, history: History) -> list[Load]:
    """Return the standing loads of which staging does not know every line.

    Format 1 forgot an update's mentions at the next full file, and dropped a late file's line if
    a newer file had named its volume.
    """
    old = [load for load in history.files if load.load_id <= history.last_format_1_load]
    if not old or not database.has_table(database.staging_name, "hathifiles_mention_lists"):
        return []
    listed = database.query(f"select load_id from {database.staging}.hathifiles_mention_lists")
    return [
        load
        for load in old
        if (load.kind != "full" and load.line_count and (load.load_id,) not in listed)
        or is_misrecorded(load, history)
    ]


def is_misrecorded(load: Load, history: History) -> bool:
    """Whether history is wrong as it stands: a late file, or one whose first version was kept."""
    is_old = load.load_id <= history.last_format_1_load
    return is_old and (was_late(load, history) or len(history.loads_of(load.name)) > 1)


def was_late(load: Load, history: History) -> bool:
    return any(other.file_order > load.file_order for other in history.loads[: load.load_id])


def finish_upgrade(database: Database, history: History) -> None:
    """Pack format 1's table of mentions, and have the files that it misrecorded read again."""
    if not database.has_table(database.staging_name, "hathifiles_mentions"):
        return
    from ingest.hathifiles.land.load import store_for
    from ingest.hathifiles.land.mentions import store_mentions

    table, store = f"{database.staging}.hathifiles_mentions", store_for(database)
    finished = f"load_id in (select load_id from {database.staging}.hathifiles_loads)"
    for (load_id,) in database.query(f"select distinct load_id from {table} where {finished}"):
        with store.workspace() as work:
            store.fetch_htids(work, "mentioned", "hathifiles_mentions", load_id)
            store_mentions(database, work, load_id, "from mentioned")
    for load in history.files:
        if is_misrecorded(load, history):
            forget_copies(database, history, load.name)
    database.query(f"drop table {table}")
