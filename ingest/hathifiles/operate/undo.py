"""Take back one loaded file, so that the tables end as if it had never come."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from ingest.console import counted, printable
from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.land.comparison import Changes
from ingest.hathifiles.land.format_1 import partly_recorded, was_late
from ingest.hathifiles.land.history import History, Load, forget_copies, record_load
from ingest.hathifiles.land.landing import begin_landing
from ingest.hathifiles.land.load import new_load, store_for
from ingest.hathifiles.land.mentions import read_mentions
from ingest.hathifiles.land.revision import Revision
from ingest.hathifiles.names import Name

SHOWN_HTIDS = 5


def undo(database: Database, file: str, confirm: Callable[[str], None]) -> Load | None:
    """Land the undo, once `confirm` has returned. Return None if it had landed before."""
    history, name = begin_landing(database), Name(Path(file).name)
    withdrawn = history.loads_of(name)
    if not withdrawn:
        if history.withdrawn_loads_of(name):
            return None
        newest = ", ".join(load.file_name for load in history.loads[-3:]) or "none"
        raise IngestError(
            f"{name} is not loaded in {database.label}, so nothing was changed."
            f" The last files to land: {newest}."
        )
    refuse_to_strand_undated_files(history, withdrawn[-1])
    load = replace(new_load(history, withdrawn[-1].name), kind="undo", file_date=None)

    store = store_for(database)
    with store.workspace() as work:
        revision = Revision(store, work, history, load, withdrawn)
        revision.fetch("from affected")
        revision.withdraw()
        changes = revision.plan_journal()
        doubtful = doubtful_files(database, history, withdrawn[0])
        confirm(preview(revision, changes) + what_is_unknown(revision, doubtful))
        revision.write()
    load = replace(load, **asdict(changes))
    with database.transaction():
        revision.erase()
        record_load(database, history, load, withdrawn)
        for later in doubtful:
            forget_copies(database, history, later.name)
    return load


def refuse_to_strand_undated_files(history: History, load: Load) -> None:
    """An undated file takes the date of the newest file before it, even a mistyped one."""
    stranded = [x for x in history.files if x.kind == "undated" and x.file_order == load.file_order]
    if stranded and load.name.is_in_future:
        raise IngestError(
            f"{stranded[0].file_name} has no date, and took that of {load.file_name}. Nothing was"
            " changed. Take that file back first, and load it again afterwards."
        )


def preview(revision: Revision, changes: Changes) -> str:
    lines = [
        f"Taking back {revision.load.file_name} changes {counted(changes.changed_count, 'volume')},"
        f" removes {changes.removed_count:,} and brings back {changes.added_count:,}."
    ]
    examples = revision.work.execute(f"""
        select
            if(is_marker, 'Removed', if(previous_load_id = 0, 'Brought back', 'Changed')),
            min(htid, {SHOWN_HTIDS})
        from entries group by 1 order by 1
    """).fetchall()
    lines += [f"  {verb}, such as: {printable(', '.join(htids))}" for verb, htids in examples]
    if revision.erased_load_id:
        lines.append("The file never reached the tables, and now it will not.")
    return "\n".join(lines)


def doubtful_files(database: Database, history: History, withdrawn: Load) -> list[Load]:
    """Return the partly recorded files whose missing lines could now take effect."""
    later = [x for x in history.files if x.position > withdrawn.position]
    next_full = next((x for x in later if x.kind == "full"), None)
    return [
        load
        for load in partly_recorded(database, history)
        if load.name.identity != withdrawn.name.identity
        and (
            # Up to the next full file, it may have repeated one of the withdrawn file's lines.
            (load in later and not (next_full and load.position > next_full.position))
            # It came late, so its lines for the withdrawn file's volumes were dropped.
            or (load not in later and load.load_id > withdrawn.load_id and was_late(load, history))
        )
    ]


def what_is_unknown(revision: Revision, doubtful: list[Load]) -> str:
    if not doubtful:
        return ""
    database, work = revision.store.database, revision.work
    work.register("named", read_mentions(database, revision.withdrawn[-1].load_id))
    [(count, examples)] = work.execute(
        f"select count(*), min(htid, {SHOWN_HTIDS})"
        " from (from affected union from named) where htid <> ''"
    ).fetchall()
    if not count:
        return ""
    return (
        f"\nRelease 0.1.0 did not record every line of {', '.join(x.file_name for x in doubtful)}."
        f" So it is not known what those files said of the {counted(count, 'volume')} in this one"
        f" (such as {printable(', '.join(examples))}), unless it changed the tables at the time."
        " The next `hathifiles update` reads them again, if its source still has them."
    )
