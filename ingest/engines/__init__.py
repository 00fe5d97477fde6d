"""One module per database engine, behind one small interface."""

from collections.abc import Iterator
from contextlib import contextmanager

from ingest.engines.base import Database
from ingest.errors import IngestError
from ingest.profile import Target

__all__ = ["Database", "connect", "needs_copy_to_write"]


@contextmanager
def connect(target: Target, *, write: bool) -> Iterator[Database]:
    """Open the target's database. A writer keeps every other run out until it is done."""
    if target.settings["type"] == "duckdb":
        from ingest.engines.duckdb import open_database
    else:
        try:
            from ingest.engines.mysql import open_database
        except ModuleNotFoundError as error:
            raise IngestError(
                f'the target {target.name} needs the mysql extra: pip install ".[mysql]"'
            ) from error
    with open_database(target, write=write) as database:
        database.check_format()
        yield database


def needs_copy_to_write(target: Target) -> bool:
    if target.settings["type"] != "duckdb":
        return False
    from ingest.engines.duckdb import database_path
    from ingest.engines.duckdb_file import has_only_readers

    return has_only_readers(database_path(target))
