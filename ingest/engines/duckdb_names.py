"""Names in DuckDB: quote them, and refuse a file under whose name dbt could not build."""

import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import duckdb

from ingest.errors import IngestError


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def check_name(path: Path) -> None:
    # dbt reads the path as a URL, and puts the name in SQL as it is.
    if {*"?#"} & {*str(path)} or {*"'\";"} & {*path.name} or not is_usable(path.name):
        raise IngestError(
            f"DuckDB and dbt cannot work with a database at {path}. Nothing was written. Choose a"
            " name like hathifiles.duckdb: one dot, no quotation marks, not `main`, `staging`,"
            " `system` or `temp`, and no ? or # in the path. You may rename a file that exists."
        )


@cache
def is_usable(name: str) -> bool:
    """Try the name on an empty file. DuckDB renames some, and confuses others with a schema."""
    with tempfile.TemporaryDirectory() as folder, suppress(duckdb.Error):
        path = Path(folder, name)
        duckdb.connect(path).close()
        with duckdb.connect(path) as trial:
            trial.execute("create schema staging; create table staging.t (n int); from staging.t")
            trial.execute("from information_schema.tables, pg_catalog.pg_class limit 0")
            found = trial.sql("select database_name from duckdb_databases() where path is not null")
            names = [catalog for (catalog,) in found.fetchall()]
            return names == [path.stem] or names == [name_in_dbt(path)]
    return False


def name_in_dbt(path: Path) -> str:
    """Its versions differ on a name with several dots."""
    from dbt.adapters.duckdb.credentials import DuckDBCredentials

    return str(DuckDBCredentials.from_dict({"path": str(path)}).database)
