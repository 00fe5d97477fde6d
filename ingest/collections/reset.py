"""Forget the harvests of one collection, of one provider, or of the whole feed."""

from dataclasses import dataclass

from ingest.collections.history import TABLES, VIEWS, read_harvests
from ingest.console import counted
from ingest.engines import Database
from ingest.errors import IngestError


@dataclass(frozen=True)
class Reset:
    database: Database
    provider: str | None = None
    collection: str | None = None

    def data_paths(self) -> list[str]:
        """Return the collection of each harvest that would go."""
        return [
            harvest.data_path
            for harvest in read_harvests(self.database)
            if self.provider in (None, harvest.provider)
            and self.collection in (None, harvest.collection)
        ]

    def what_is_lost(self) -> str:
        paths = self.data_paths()
        if self.provider and not paths:
            named = " ".join(filter(None, (self.provider, self.collection)))
            raise IngestError(
                f"{self.database.label} has no harvest of {named}. `hathifiles status` lists them."
            )
        return (
            f"This drops from {self.database.label} the records and history of"
            f" {counted(len(paths), 'harvest')},"
            f" of: {', '.join(sorted(set(paths))) or 'no collection'}."
        )

    def run(self) -> None:
        database = self.database
        if not self.provider:
            database.drop(
                views=[
                    f"{database.public}.{name}" for name in VIEWS if name in database.relations()
                ],
                tables=[
                    f"{database.staging}.{name}"
                    for name in TABLES
                    if name in database.relations(staging=True)
                ],
            )
            return
        paths = set(self.data_paths())
        with database.transaction():
            for table in TABLES:
                for path in paths:
                    database.query(
                        f"delete from {database.staging}.{table} where data_path = ?", [path]
                    )
