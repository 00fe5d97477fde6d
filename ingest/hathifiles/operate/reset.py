"""Drop everything that this project made for the hathifiles, and nothing else."""

import shutil
from dataclasses import dataclass

from ingest.console import counted
from ingest.engines import Database
from ingest.hathifiles.land.history import read_history
from ingest.hathifiles.operate.takeover import NEXT
from ingest.hathifiles.tables import ALL_RELATIONS, TITLE_PAGES


@dataclass(frozen=True)
class Reset:
    database: Database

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
        database.drop({*built, TITLE_PAGES, "int_runs__last"}, staged)
        shutil.rmtree(database.work_folder)
