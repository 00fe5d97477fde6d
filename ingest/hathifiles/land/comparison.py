"""Reduce a file's good lines to what is new or changed, and find the volumes that are gone.

A late file must not undo a newer one, so the htids in `later_mentions` are left alone. A volume's
row with the highest load number is therefore always the one in force.
"""

from dataclasses import dataclass

import duckdb
import numpy as np
import pyarrow as pa

from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.read.sieve import Sieve


@dataclass(frozen=True)
class Changes:
    added_count: int
    changed_count: int
    removed_count: int
    duplicate_count: int


def count(work: duckdb.DuckDBPyConnection, sql: str) -> int:
    """Return the one number that a statement gives."""
    return int(work.execute(sql).fetchall()[0][0])


def define_in_force(work: duckdb.DuckDBPyConnection) -> None:
    """From `versions`, make the view `in_force`: each present volume's load and fingerprint."""
    work.execute("""
        create temp table newest as
        select htid, max(load_id) as load_id from versions where load_id > 1 group by htid;
        create temp view in_force as
        select versions.* from versions
        anti join newest on versions.htid = newest.htid and versions.load_id < newest.load_id
        where fingerprint <> 0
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
    """Make the view `changes`, which holds the rows to append to staging."""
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
            where incoming.htid = previous.htid and incoming.fingerprint = previous.fingerprint;
            delete from {incoming} where htid in (from later_mentions);
        """)
    empty_fields = ", ".join("''" for _ in FIELDS[1:])
    work.execute(f"""
        create temp view changes as
        select incoming.* replace (coalesce(previous.load_id, 0) as previous_load_id)
        from {incoming} as incoming left join previous using (htid)
        union all
        select {load_id}, 0, 0, load_id, htid, {empty_fields} from removed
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
    work.execute("""
        create temp table unaccounted as
        select fingerprint from unseen anti join previous using (fingerprint);
        insert into removed
        from in_force semi join unaccounted using (fingerprint)
        where htid not in (
            select htid from rejected
            union select first_word from rejected
            union from later_mentions
        )
    """)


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
