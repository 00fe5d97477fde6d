"""Drop everything that this project made for the hathifiles, and nothing else."""

import re
import shutil

from ingest.console import counted
from ingest.engines import Database
from ingest.hathifiles.history import read_history
from ingest.hathifiles.tables import ALL_RELATIONS
from ingest.hathifiles.takeover import NEXT


def our_relations(database: Database) -> dict[str, bool]:
    """Return each qualified name, and whether it is a view."""
    built = re.compile(f"({NEXT})?({'|'.join(ALL_RELATIONS)})(__dbt_tmp|__dbt_backup)?")
    return {
        f"{database.public}.{name}": is_view
        for name, is_view in database.relations().items()
        if built.fullmatch(name)
    } | {
        f"{database.staging}.{name}": is_view
        for name, is_view in database.relations(staging=True).items()
        if re.fullmatch(r"hathifiles_\w+", name) and not is_view
    }


def what_is_lost(database: Database) -> str:
    loads = read_history(database).loads
    history = (
        f"the history of {counted(len(loads), 'file')}, from {loads[0].file_name} to"
        f" {loads[-1].file_name}. HathiTrust keeps only 70 days of files, so older changes cannot"
        " be loaded again"
        if loads
        else "no history, since no file has landed"
    )
    return f"This drops hf and its related tables from {database.label}, with {history}."


def reset(database: Database) -> None:
    relations = our_relations(database)
    with database.transaction():
        for kind, is_view in ("view", True), ("table", False):
            names = [name for name in relations if relations[name] == is_view]
            # A server commits at each drop, so there one statement must take all.
            for listed in [", ".join(names)] if database.is_mysql and names else names:
                database.query(f"drop {kind} {listed}")
    shutil.rmtree(database.work_folder)
