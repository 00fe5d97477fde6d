"""Drop everything that this project made for the hathifiles, and nothing else."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass

from ingest.console import counted
from ingest.engines import Database
from ingest.hathifiles.land.history import read_history
from ingest.hathifiles.operate.takeover import NEXT
from ingest.hathifiles.tables import ALL_RELATIONS, TITLE_PAGES


@dataclass(frozen=True)
class Reset:
    database: Database
    second_feed: Collection[str]  # Its models, as against a user's own.

    def what_is_lost(self) -> str:
        loads = read_history(self.database).loads
        history = (
            f"the history of {counted(len(loads), 'file')}, from {loads[0].file_name} to"
            f" {loads[-1].file_name}. HathiTrust keeps only 70 days of files, so older changes"
            " cannot be loaded again"
            if loads
            else "no history, since no file has landed"
        )
        return f"This drops hf and its related tables from {self.database.label}, with {history}."

    def run(self) -> None:
        database = self.database
        built = {prefix + name for prefix in ("", NEXT) for name in ALL_RELATIONS}
        staged = [
            name
            for name, is_view in database.relations(staging=True).items()
            if name.startswith("hathifiles_") and not is_view
        ]
        # Load numbers start again, which would mislead a user's incremental models. With the record
        # of the last run left in place, the next one takes this for a restore and rebuilds them.
        last_run = () if self.has_own_models() else ("int_runs__last",)
        database.drop({*built, TITLE_PAGES, *last_run}, staged)
        shutil.rmtree(database.work_folder)

    def has_own_models(self) -> bool:
        database = self.database
        if not database.has_table(database.staging_name, "hathifiles_progress"):
            return False
        built = database.query(f"select model from {database.staging}.hathifiles_progress")
        return bool({name for (name,) in built} - {*ALL_RELATIONS, TITLE_PAGES, *self.second_feed})
