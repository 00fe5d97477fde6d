"""Change history in the middle: put a late file in its place, or take a loaded one out.

Staging's rows serve two readings.

- The *journal* is the rows with a positive load number. A volume's highest is in force.
- The *timeline* is, for each standing file in date order, its lines that differ from what came
  before. These are its journal rows, and *backdated* rows under the negative of its load number.
  The journal rows of an undo or a correction only carry out a change, and are not part of it.

A file that names a volume but has no row for it repeated the line before. So before that line
changes, the repeating file gets a copy as a backdated row of its own. Then the journal gets a row
for each volume whose last line in the timeline is no longer the one in force.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import duckdb
import pyarrow as pa

from ingest.hathifiles.land.comparison import Changes, count, define_rows_in_force, markers
from ingest.hathifiles.land.history import History, Load
from ingest.hathifiles.land.mentions import read_mentions, rejected_htids
from ingest.hathifiles.land.store import Store


@dataclass
class Revision:
    store: Store
    work: duckdb.DuckDBPyConnection
    history: History
    load: Load  # The one that is being made: a file or an undo.
    withdrawn: Sequence[Load]

    def __post_init__(self) -> None:
        in_order = sorted([*self.history.files, self.load], key=lambda load: load.position)
        self.places = {load.load_id: place for place, load in enumerate(in_order)}
        self.staying = [load for load in self.history.files if load not in self.withdrawn]
        staging = self.store.database.staging
        applied = self.store.database.value(
            f"select max(load_id) from {staging}.hathifiles_progress"
        )
        # No table has seen a held-back file, so its rows can be erased instead of reversed.
        last = self.withdrawn[-1].load_id if self.withdrawn else 0
        self.erased_load_id = last if last > (applied or 0) else 0  # 0 for none.

    def fetch(self, htids_query: str | None) -> None:
        """Read the rows of the withdrawn files' volumes and of some others, or of all."""
        work = self.work
        work.execute("create temp table affected (htid varchar)")
        for load_id in [sign * load.load_id for load in self.withdrawn for sign in (1, -1)]:
            self.store.fetch_htids(work, "found", "hathifiles_rows", load_id)
            work.execute("insert into affected from found anti join affected using (htid)")
        self.store.fetch_versions(work, htids_query and f"{htids_query} union from affected")

        undos_and_corrections = set(self.history.withdrawn_by.values())
        row_ids = [-load.load_id for load in self.history.files]
        row_ids += [x.load_id for x in self.history.files if x.load_id not in undos_and_corrections]
        places = [self.places[abs(row_id)] for row_id in row_ids]
        work.execute(
            "create temp table timeline as"
            " select htid, place, fingerprint, load_id, load_id as source_load_id from versions"
            " join (select unnest(?::int[]) as load_id, unnest(?::int[]) as place) using (load_id)",
            [row_ids, places],
        )

    def withdraw(self) -> None:
        """Take the withdrawn files out of `timeline`."""
        for load in self.withdrawn:
            own = f"abs(load_id) = {load.load_id}"
            self.keep_repeats(f"select htid from timeline where {own}", after=load)
        for load in self.withdrawn:
            self.work.execute(f"delete from timeline where abs(load_id) = {load.load_id}")

    def define_in_force(self) -> None:
        """Make `in_force`: what the new file is to be compared with."""
        before = last_rows(f"place < {self.places[self.load.load_id]}")
        self.work.execute(
            "create temp table in_force as"
            f" select htid, load_id, fingerprint from ({before}) where fingerprint <> 0"
        )

    def insert_changes(self) -> None:
        """Put the view `changes`, the new file's own rows, into `timeline`."""
        load_id = self.load.load_id
        self.keep_repeats("select htid from changes", after=self.load)
        self.work.execute(f"""
            insert into timeline
            select htid, {self.places[load_id]}, fingerprint, {-load_id}, {-load_id} from changes;
            insert into affected select htid from changes anti join affected using (htid)
        """)

    def keep_repeats(self, htids_query: str, after: Load) -> None:
        """Give the next file that names each of these volumes a row for it, unless it has one."""
        work = self.work
        work.execute(f"create or replace temp table waiting as {htids_query}")
        for later in [load for load in self.staying if load.position > after.position]:
            if not count(work, "select count(*) from waiting"):
                return
            place, named = self.places[later.load_id], self.mentioned_by_condition(later)
            before = last_rows(f"place < {place} and htid in (from repeating)")
            work.execute(f"""
                delete from waiting where htid in (select htid from timeline where place = {place});
                create or replace temp table repeating as from waiting where {named};
                delete from waiting where htid in (from repeating);
                insert into timeline
                select htid, {place}, coalesce(fingerprint, 0), {-later.load_id}, source_load_id
                from repeating left join ({before}) using (htid)
                -- Only a full file can say that a volume is absent.
                where {later.kind == "full"} or fingerprint <> 0
            """)

    def mentioned_by_condition(self, load: Load) -> str:
        database = self.store.database
        self.work.register("mentioned", read_mentions(database, load.load_id))
        if load.kind != "full":
            return "htid in (from mentioned)"
        lines = database.query(
            f"select left(line, 1000) from {database.staging}.hathifiles_rejects"
            f" where load_id = {load.load_id}"
        )
        bad_lines = pa.array([line for (line,) in lines], pa.string())
        self.work.register("bad_lines", pa.table({"line": bad_lines}))
        return f"htid in (from mentioned) or htid not in ({rejected_htids('bad_lines')})"

    def plan_journal(self) -> Changes:
        """Make `entries`, the journal rows that put each volume's last line in force."""
        work, erased = self.work, self.erased_load_id
        work.execute(f"""
            create temp table journal as
            from versions where load_id > 0 and htid in (from affected)
            qualify not (load_id = {erased} and load_id = max(load_id) over (partition by htid))
        """)
        define_rows_in_force(work, "current", rows="journal")
        # A late file may put only its own lines in force.
        allowed = "true" if self.withdrawn else f"wanted.load_id = {-self.load.load_id}"
        work.execute(f"""
            create temp table entries as
            select
                htid,
                wanted.source_load_id,
                {self.load.load_id} as load_id,
                coalesce(current.load_id, 0) as previous_load_id,
                coalesce(wanted.fingerprint, 0) = 0 as is_marker
            from affected
            left join ({last_rows("htid in (from affected)")}) as wanted using (htid)
            left join current using (htid)
            where coalesce(wanted.fingerprint, 0) <> coalesce(current.fingerprint, 0) and {allowed}
        """)
        [counts] = work.execute(
            "select count(*) filter (previous_load_id = 0),"
            " count(*) filter (previous_load_id > 0 and not is_marker),"
            " count(*) filter (is_marker) from entries"
        ).fetchall()
        return Changes(*counts)

    def write(self) -> None:
        """Append the planned rows. They do not count until the load is recorded."""
        work, store, load_id = self.work, self.store, self.load.load_id
        repeats = """
            select
                htid, source_load_id, load_id, 0 as previous_load_id, fingerprint = 0 as is_marker
            from timeline where load_id is distinct from source_load_id
        """
        backdated = f"select * replace ({-load_id} as load_id, 0 as previous_load_id) from changes"
        if not self.withdrawn:
            own = "select changes.* replace (entries.previous_load_id as previous_load_id)"
            store.append_rows(work, f"{own} from changes join entries using (htid)", load_id)
            store.append_rows(work, f"{backdated} anti join entries using (htid)", load_id)
        elif self.load.kind != "undo":
            store.append_rows(work, backdated, load_id)
        copies = f"{repeats} union all from entries" if self.withdrawn else repeats
        store.append_rows(work, markers(f"from ({copies}) where is_marker"), load_id)
        store.copy_rows(work, f"select * exclude (is_marker) from ({copies}) where not is_marker")

    def erase(self) -> None:
        """In the transaction that records the load, delete what `plan_journal` left out."""
        database, load_id = self.store.database, self.erased_load_id
        if not load_id:
            return
        rows = f"{database.staging}.hathifiles_rows"
        # The `distinct` makes MySQL copy the list, which it must to delete from the same table.
        database.query(f"""
            delete from {rows} where load_id = {load_id} and htid not in (
                select htid from (
                    select distinct htid from {rows}
                    where load_id > {load_id} and load_id < {self.load.load_id}
                ) as touched_since
            )
        """)
        left = f"select count(*) from {rows} where load_id = {load_id}"
        database.query(f"""
            update {database.staging}.hathifiles_loads set
                added_count = ({left} and previous_load_id = 0),
                changed_count = ({left} and previous_load_id > 0 and line_number > 0),
                removed_count = ({left} and line_number = 0)
            where load_id = {load_id}
        """)


def last_rows(condition: str) -> str:
    """Return a query for each volume's last row among some of the timeline's."""
    return (
        f"from timeline where {condition}"
        " qualify row_number() over (partition by htid order by place desc) = 1"
    )
