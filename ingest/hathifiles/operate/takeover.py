"""Replace the tables that HathiTrust's Ruby loader keeps, once ours are built and tested."""

from ingest import dbt_runner
from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.fields import HF_COLUMNS
from ingest.hathifiles.land.history import History, read_history
from ingest.hathifiles.land.removals import is_mass_removal
from ingest.hathifiles.names import Name
from ingest.hathifiles.tables import VOLUME_TABLES

TABLES = (*VOLUME_TABLES, "hf_log")
NEXT, KEPT = "hathifiles_next_", "hathifiles_gem_"
UNTOUCHED = "The Ruby loader's tables are untouched."


def is_needed(database: Database) -> bool:
    if "hf" not in database.foreign_relations():
        return False
    database.query(f"select * from {database.public}.hf limit 0")
    columns = database.column_names()
    if columns[:3] == ["htid", "namespace", "id"]:
        raise IngestError(
            "the Ruby loader's hf has the columns namespace and id, which we keep in the view"
            " hf_volume_ids instead. Taking over would break the queries that use them.\n"
            f"{UNTOUCHED} To go on, drop the two columns and repeat this command."
        )
    return columns == list(HF_COLUMNS.values())


def take_over(database: Database, *, allow_removals: bool) -> None:
    public, foreign = database.public, database.foreign_relations()
    theirs = [table for table in TABLES if table in foreign]
    if in_the_way := [KEPT + table for table in theirs if KEPT + table in foreign]:
        raise IngestError(
            f"{database.label} already has {', '.join(in_the_way)}.\n{UNTOUCHED}"
            " Rename or drop those older copies, and repeat this command."
        )
    log = (
        database.query(f"select hathifile, time from {public}.hf_log order by time, hathifile")
        if "hf_log" in theirs
        else []
    )
    logged = [Name(name) for name, _ in log]
    refuse_older_files(read_history(database), logged)

    inherited = f"{database.staging}.hathifiles_inherited_log"
    with database.transaction():
        database.query(f"delete from {inherited}")
        for load_id, row in enumerate(log, -len(log)):
            database.query(f"insert into {inherited} values (?, ?, ?)", [load_id, *row])
    if NEXT + "hf_log" in database.relations():  # From an earlier try; their log may have grown.
        database.query(f"drop table {public}.{NEXT}hf_log")
    selection = [f"+{table}" for table in TABLES] + ["tag:hathifiles,resource_type:seed"]
    dbt_runner.build(
        database,
        ["--vars", f"takeover_prefix: {NEXT}", "--select", *selection],
        {},
    )

    if not any(name.date for name in logged):
        refuse_older_rights(database)
    compare_counts(database, theirs, allow_removals=allow_removals)
    renames = [(table, KEPT + table) for table in theirs] + [
        (NEXT + table, table) for table in TABLES
    ]
    database.query("rename table " + ", ".join(f"{public}.{a} to {public}.{b}" for a, b in renames))
    print(f"Took over. The Ruby loader's tables are kept as {KEPT}hf and so on.")


def refuse_older_files(history: History, logged: list[Name]) -> None:
    full = history.newest("full")
    if not full:
        raise IngestError(
            f"taking over from the Ruby loader needs a full file, and none has landed.\n{UNTOUCHED}"
            " Repeat this command with the newest full file and the updates since."
        )
    newer = {
        name.text for name in logged if name.order > full.file_order and not history.loads_of(name)
    }
    if newer:
        raise IngestError(
            "taking over now would take the data back in time: the Ruby loader has applied"
            f" {', '.join(sorted(newer))}.\n{UNTOUCHED} Repeat this command with those files, or"
            " with a newer full file."
        )


def refuse_older_rights(database: Database) -> None:
    """Its bulk load logs no dated name, and then only the rows can tell how new they are."""
    theirs, ours = (
        database.value(f"select max(rights_timestamp) from {database.public}.{table}")
        for table in ("hf", NEXT + "hf")
    )
    if theirs and (not ours or ours < theirs):
        raise IngestError(
            f"taking over now would take the data back in time: hf has rights from {theirs}, and"
            f" the newest that landed are from {ours}.\n{UNTOUCHED} Repeat this with newer files."
        )


def compare_counts(database: Database, theirs: list[str], *, allow_removals: bool) -> None:
    def size(table: str) -> int:
        return int(database.value(f"select count(*) from {database.public}.{table}"))

    counts = {t: (size(t) if t in theirs else 0, size(NEXT + t)) for t in VOLUME_TABLES}
    print(f"{'':<14}{'Ruby loader':>13}{'now':>13}{'difference':>13}")
    for table, (before, after) in counts.items():
        print(f"{table:<14}{before:>13,}{after:>13,}{after - before:>+13,}")
    before, after = counts["hf"]
    if is_mass_removal(before - after, before) and not allow_removals:
        raise IngestError(
            f"taking over would leave {after:,} volumes where there are {before:,}.\n{UNTOUCHED}"
            " If that is right, repeat this command with --allow-removals."
        )
