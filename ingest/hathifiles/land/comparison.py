"""Reduce a file's good lines to what is new or changed, and find the volumes that are gone."""

from dataclasses import dataclass

import duckdb
import numpy as np
import pyarrow as pa

from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.land.mentions import rejected_htids
from ingest.hathifiles.read.sieve import Sieve


@dataclass(frozen=True)
class Changes:
    added_count: int
    changed_count: int
    removed_count: int
    duplicate_count: int = 0


def count(work: duckdb.DuckDBPyConnection, sql: str) -> int:
    """Return the one number that a statement gives."""
    return int(work.execute(sql).fetchall()[0][0])


def define_rows_in_force(
    work: duckdb.DuckDBPyConnection, name: str, rows: str = "versions"
) -> None:
    """Make a view of each present volume's row in force: the one with the highest load number."""
    work.execute(f"""
        create temp table newest as
        select htid, max(load_id) as load_id from {rows} where load_id > 1 group by htid;
        create temp view {name} as
        select known.* from {rows} as known
        anti join newest on known.htid = newest.htid and known.load_id < newest.load_id
        where known.load_id > 0 and fingerprint <> 0
    """)


def make_sieve(work: duckdb.DuckDBPyConnection) -> Sieve | None:
    fingerprints = work.execute("select fingerprint from in_force").fetchnumpy()["fingerprint"]
    return Sieve(np.asarray(fingerprints)) if len(fingerprints) else None


def drop_duplicates(work: duckdb.DuckDBPyConnection, incoming: str) -> int:
    """Keep each htid's last line. Sorting hashes finds the suspects far sooner than grouping."""
    work.execute(f"""
        create temp table suspects as
        select hashed from (select hash(htid) as hashed from {incoming})
        qualify hashed = lag(hashed) over (order by hashed)
    """)
    if not count(work, "select count(*) from suspects"):
        return 0
    return count(
        work,
        f"""
        delete from {incoming} where line_number in (
            select line_number from {incoming} where hash(htid) in (from suspects)
            qualify line_number < max(line_number) over (partition by htid)
        )
        """,
    )


def compare(
    work: duckdb.DuckDBPyConnection, incoming: str, sieve: Sieve | None, load_id: int
) -> Changes:
    """Make the view `changes`: the rows by which the file differs from `in_force`."""
    duplicate_count = drop_duplicates(work, incoming)
    work.execute("create temp table previous as from in_force limit 0")
    work.execute("create temp table removed as from in_force limit 0")
    if load_id > 1:
        work.execute(f"insert into previous from in_force semi join {incoming} using (htid)")
        if sieve:
            find_removed(work, sieve)
            duplicate_count += sieve.repeat_count + drop_changed_back(work, incoming, sieve)
        work.execute(f"""
            delete from {incoming} as incoming using previous
            where incoming.htid = previous.htid and incoming.fingerprint = previous.fingerprint
        """)
    gone = f"select {load_id} as load_id, removed.load_id as previous_load_id, htid from removed"
    work.execute(f"""
        create temp view changes as
        select incoming.* replace (coalesce(previous.load_id, 0) as previous_load_id)
        from {incoming} as incoming left join previous using (htid)
        union all
        {markers(gone)}
    """)
    changed_count = count(work, f"select count(*) from {incoming} semi join previous using (htid)")
    return Changes(
        added_count=count(work, f"select count(*) from {incoming}") - changed_count,
        changed_count=changed_count,
        removed_count=count(work, "select count(*) from removed"),
        duplicate_count=duplicate_count,
    )


def find_removed(work: duckdb.DuckDBPyConnection, sieve: Sieve) -> None:
    """A volume is gone if its line was not seen, and no other line, good or bad, names it."""
    work.register("unseen", sieve.unseen())
    work.execute(f"""
        create temp table unaccounted as
        select fingerprint from unseen anti join previous using (fingerprint);
        insert into removed
        from in_force semi join unaccounted using (fingerprint)
        where htid not in ({rejected_htids("rejected")})
    """)


def markers(keys: str) -> str:
    """Return a query for removal markers, from one for their load, previous load and htid."""
    empty_fields = ", ".join(f"'' as {field}" for field in FIELDS[1:])
    return (
        "select load_id, 0 as line_number, 0 as fingerprint, previous_load_id, htid,"
        f" {empty_fields} from ({keys})"
    )


def mentions_query(work: duckdb.DuckDBPyConnection, incoming: str, sieve: Sieve | None) -> str:
    """Return a query for a full file's volumes that have both a bad line and a good one."""
    doubtful = f"htid in ({rejected_htids('rejected')})"
    query = f"select htid from {incoming} where {doubtful}"
    if sieve:
        known = work.sql(
            f"select htid, fingerprint from in_force where {doubtful}"
        ).to_arrow_table()
        work.register("repeated", known.filter(sieve.last_line_of(known[1].to_numpy()) > 0))
        query += " union all select htid from repeated"
    return query


def drop_changed_back(work: duckdb.DuckDBPyConnection, incoming: str, sieve: Sieve) -> int:
    """A file can change a volume and then change it back. Drop the first of those lines.

    Return the number of htids that have both a new line and the old one.
    """
    pairs = work.execute(
        f"select line_number, previous.fingerprint from {incoming} join previous using (htid)"
    ).fetchnumpy()
    numbers, old_lines = pairs["line_number"], sieve.last_line_of(np.asarray(pairs["fingerprint"]))
    work.register("changed_back", pa.table({"line_number": numbers[old_lines > numbers]}))
    work.execute(f"delete from {incoming} where line_number in (from changed_back)")
    return int(np.count_nonzero(old_lines))
