"""Forget the harvests of one collection, of one provider, or of the whole feed."""

from dataclasses import dataclass

from ingest.collections.history import prepare, read_harvests
from ingest.collections.tables import ALL_RELATIONS, STAGING_TABLES, VERSIONED_TABLES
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
        listed = f" ({', '.join(sorted(set(paths)))})" if paths else ""
        return (
            f"This drops from {self.database.label} the records and history of"
            f" {counted(len(paths), 'harvest')}{listed}."
            " Any file that is kept for production goes too"
            + ("." if self.provider else ", and so does the list of ids that the sites hold.")
        )

    def run(self) -> None:
        if not self.provider:
            self.database.drop(ALL_RELATIONS, STAGING_TABLES)
            return
        prepare(self.database)
        with self.database.transaction():
            for data_path in set(self.data_paths()):
                self.delete_rows(data_path)

    def delete_rows(self, data_path: str) -> None:
        database, built = self.database, self.database.relations()
        *dependants, versions = VERSIONED_TABLES
        if versions in built:
            listed = f"from {database.public}.{versions}"
            database.query(f"delete {listed} where data_path = ?", [data_path])
            for name in filter(built.__contains__, dependants):
                database.query(
                    f"delete from {database.public}.{name}"
                    f" where version_key not in (select version_key {listed})"
                )
        # Collections share their terms, and the sites still hold the ids that they were sent.
        for name in sorted({*STAGING_TABLES} - {"collections_terms", "collections_indexed"}):
            database.query(
                f"delete from {database.staging}.{name} where data_path = ?", [data_path]
            )
