"""Write a DuckDB file afresh: compressed, and without the room that old rows took."""

from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from ingest.engines.duckdb_file import beside, clear_copy, holder_named_in, put_in_place, sole_run
from ingest.engines.duckdb_names import quoted
from ingest.engines.waiting import wait_for
from ingest.errors import IngestError

Table = tuple[str, str]  # Its schema and name.


class ForeignKey(NamedTuple):
    parent: Table
    columns: list[str]
    parent_columns: list[str]

    def is_met_in(self, table: str) -> str:
        """Return a condition on the row `child`. A key with a null refers to nothing."""
        own = [quoted("child", name) for name in self.columns]
        nulls = " or ".join(f"{column} is null" for column in own)
        pairs = zip(own, self.parent_columns, strict=True)
        same = " and ".join(f"{column} = {quoted('parent', name)}" for column, name in pairs)
        return f"({nulls} or exists (from {table} as parent where {same}))"


def shrink(path: Path, config: dict[str, Any]) -> None:
    """The file is only read, until a copy that has all its rows takes its place."""
    copy = beside(path, ".next") / path.name
    # Rows keep their order, by which queries skip the loads that they do not need.
    config = config | {"force_compression": "auto", "preserve_insertion_order": True}
    with sole_run(path):
        clear_copy(path)
        try:
            copy.parent.mkdir(mode=0o700)
            spill = {"temp_directory": str(copy.with_name("spill"))}
            with duckdb.connect(config=config | spill) as connection:
                # To read the file is also to keep out other programs' writers.
                wait_for(str(path), lambda: attach_or_name_holder(connection, path))
                connection.execute(f"attach {literal(copy)} as fresh")
                copy_database(connection)
                connection.execute("detach fresh")
                connection.execute(f"attach {literal(copy)} as fresh (read_only)")
                if contents(connection, "original") != contents(connection, "fresh"):
                    raise IngestError(f"the copy of {path} differs from it. Nothing was changed.")
                put_in_place(copy, path)
        except duckdb.Error as error:
            raise IngestError(f"{path} could not be copied, and is unchanged: {error}") from error
        finally:
            clear_copy(path)


def attach_or_name_holder(connection: duckdb.DuckDBPyConnection, path: Path) -> str | None:
    try:
        connection.execute(f"attach {literal(path)} as original (read_only)")
    except duckdb.IOException as error:
        return holder_named_in(error)
    return None


def copy_database(connection: duckdb.DuckDBPyConnection) -> None:
    """Copy table by table, since DuckDB's own copy fails on a table that refers to itself."""
    connection.execute("copy from database original to fresh (schema)")
    tables = "select schema_name, table_name from duckdb_tables() where database_name = 'original'"
    keys: dict[Table, list[ForeignKey]] = {x: [] for x in connection.execute(tables).fetchall()}
    for schema, name, parent, columns, parent_columns in connection.execute("""
        select
            constraints.schema_name, constraints.table_name, parents.table_name,
            constraint_column_names, referenced_column_names
        from duckdb_constraints() as constraints
        inner join duckdb_tables() as parents using (database_name, schema_name)
        where database_name = 'original' and lower(referenced_table) = lower(parents.table_name)
    """).fetchall():
        keys[schema, name].append(ForeignKey((schema, parent), columns, parent_columns))
    parents = {table: {key.parent for key in keys[table]} - {table} for table in keys}
    for table in TopologicalSorter(parents).static_order():
        copy_rows(connection, table, [key for key in keys[table] if key.parent == table])


def copy_rows(
    connection: duckdb.DuckDBPyConnection, table: Table, own_keys: list[ForeignKey]
) -> None:
    """Rows that refer to their own table go in rounds, each after the rows that it refers to."""
    stored = connection.execute(
        "select column_name from duckdb_columns() where not is_generated"
        " and database_name = 'original' and schema_name = ? and table_name = ?"
        " order by column_index",
        table,
    )
    columns = ", ".join(quoted(name) for (name,) in stored.fetchall())
    original, fresh = quoted("original", *table), quoted("fresh", *table)
    insert = f"insert into {fresh} select {columns} from {original} as child"
    if not own_keys:
        connection.execute(insert)
        return
    is_ready = " and ".join(key.is_met_in(fresh) for key in own_keys)
    one_round = f"{insert} where {is_ready} except all select {columns} from {fresh}"
    while connection.execute(one_round).fetchall() != [(0,)]:
        pass


def contents(connection: duckdb.DuckDBPyConnection, database: str) -> dict[tuple[str, str], Any]:
    """Return each table's row count and checksum, and each view's SQL."""
    where = f"where database_name = '{database}' and not internal"
    found = {
        (schema, name): sql
        for schema, name, sql in connection.execute(
            f"select schema_name, view_name, sql from duckdb_views() {where}"
        ).fetchall()
    }
    tables = connection.execute(f"select schema_name, table_name from duckdb_tables() {where}")
    for schema, name in tables.fetchall():
        totals = f"select count(*), sum(hash(*columns(*))) from {quoted(database, schema, name)}"
        found[schema, name] = connection.execute(totals).fetchall()
    return found


def literal(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"
