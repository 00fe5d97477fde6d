"""Split lines into their fields in DuckDB, and give each bad line its reason."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import duckdb
import pyarrow as pa

from ingest.hathifiles.fields import CODE_FIELDS, FIELDS, IDENTIFIER_FIELDS
from ingest.hathifiles.read.blocks import BrokenFile
from ingest.hathifiles.read.lines import SCHEMA

# MariaDB's keys and columns set these limits, which hold on every engine so that all agree.
LONGEST_LINE = 1_000_000
LONGEST_CODE = 255
LONGEST_IDENTIFIER = 500
NOT_BLANK = r"not regexp_full_match(line, '\s*')"
ACCESS = "(?i) *(allow|deny|1|0|true|false) *"
TIMESTAMP = r"[1-9]\d{3}-\d\d-\d\d[ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d"


def parse_query(load_id: int, lines: str) -> str:
    """Return SQL for staging's columns, then the reason and text of each line that is bad.

    Each line ends in a tab, so one of 25 fields gains its empty author.
    """
    fields = ", ".join(f"fields[{i}] as {name}" for i, name in enumerate(FIELDS[1:], 2))
    codes = ", ".join(f"length({name})" for name in CODE_FIELDS)
    items = f"string_split(concat_ws(',', {', '.join(IDENTIFIER_FIELDS)}), ',')"
    return f"""
        with named as (
            select
                * exclude (fields),
                len(fields) - 1 as field_count,
                if(contains(fields[1], ' '), trim(fields[1], ' '), fields[1]) as htid,
                {fields}
            from (select *, string_split(line, '\t') as fields from {lines} where {NOT_BLANK})
        ),
        judged as (
            select *, case
                when strlen(line) > {LONGEST_LINE + 1} then 'line over 1 MB'
                when not is_utf8 then 'bytes that are not UTF-8'
                when field_count = 1 then 'no tabs between its fields'
                when field_count not in (25, 26) then field_count || ' fields, not 26'
                when htid = '' then 'no htid'
                when not regexp_full_match(access, '{ACCESS}') then 'unreadable access flag'
                when not regexp_full_match(ht_bib_key, ' {{0,99}}[0-9]{{1,18}} {{0,99}}')
                    then 'unreadable record number'
                when rights_timestamp <> '' and (
                    not regexp_full_match(rights_timestamp, '{TIMESTAMP}')
                    or try_cast(rights_timestamp as timestamp) is null
                ) then 'unreadable timestamp'
                -- Most lines are too short, without their free text, to break a limit below.
                when strlen(line) - strlen(title) - strlen(imprint) - strlen(author)
                    <= {LONGEST_CODE} then null
                when length(htid) > {LONGEST_CODE} then 'htid over {LONGEST_CODE} characters'
                when greatest({codes}) > {LONGEST_CODE} then 'code over {LONGEST_CODE} characters'
                when list_max([length(trim(item)) for item in {items}]) > {LONGEST_IDENTIFIER}
                    then 'identifier over {LONGEST_IDENTIFIER} characters'
            end as reason
            from named
        )
        select
            {load_id} as load_id, line_number, fingerprint, 0 as previous_load_id,
            {", ".join(FIELDS)},
            reason,
            case when reason is not null then left(line[:-2], {LONGEST_LINE}) end as line
        from judged
    """


class Stream:
    """Batches that DuckDB pulls on its own threads. Keeps the error that Arrow would flatten."""

    def __init__(self, batches: Iterator[pa.RecordBatch]) -> None:
        self.error: Exception | None = None
        self.reader = pa.RecordBatchReader.from_batches(SCHEMA, self.guarded(batches))

    def guarded(self, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        try:
            yield from batches
        except Exception as error:
            self.error = error

    def __arrow_c_schema__(self) -> Any:
        return SCHEMA.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self.reader.__arrow_c_stream__(requested_schema)


def parse(
    work: duckdb.DuckDBPyConnection, batches: Iterator[pa.RecordBatch], load_id: int, table: str
) -> None:
    """Create `table` from the good lines, and the table `rejected` from the bad ones."""
    start = list(islice(batches, 2))
    if len(start) == 2:
        refuse_bad_start(work, start[0])
    stream = Stream(chain(start, batches))
    work.register("lines", stream)
    query = parse_query(load_id, "lines")
    parsed = work.sql(query)
    columns = ", ".join(map(column_definition, parsed.columns, map(str, parsed.types)))
    kind = "temp table" if table.startswith("temp.") else "table"
    work.execute(f"create {kind} {table} ({columns}); insert into {table} {query}")
    if stream.error:
        raise stream.error
    work.execute(f"""
        create temp table rejected as
        select load_id, line_number, reason, line
        from {table} where reason is not null;
        delete from {table} where reason is not null;
        alter table {table} drop column reason;
        alter table {table} drop column line;
    """)


def column_definition(name: str, data_type: str) -> str:
    """Name the compression where we can. To try each takes DuckDB a quarter of its time."""
    if name not in FIELDS or name in ("title", "issn"):  # A serial's volumes may repeat these.
        return f"{name} {data_type}"
    has_few_values = name in (*CODE_FIELDS, "access", "us_gov_doc_flag", "rights_date_used")
    return f"{name} {data_type} using compression {'dictionary' if has_few_values else 'fsst'}"


def refuse_bad_start(work: duckdb.DuckDBPyConnection, batch: pa.RecordBatch) -> None:
    """Do not read gigabytes of a file that is bad from its first line on."""
    if batch.num_rows < 10_000:
        return
    work.register("first_lines", batch)
    [(line_count, bad_count, reason, first)] = work.execute(
        "select count(*), count(reason), mode(reason), min(line_number)"
        f" from ({parse_query(0, 'first_lines')})"
    ).fetchall()
    if bad_count == line_count >= 10_000:
        raise too_many_bad_lines(f"{bad_count:,} bad lines at its start", reason, first)


def refuse_bad_share(work: duckdb.DuckDBPyConnection, line_count: int) -> int:
    """Return the number of bad lines, unless there are so many that the file cannot be trusted."""
    reasons = work.execute(
        "select count(*), reason, min(line_number) from rejected group by reason order by 1 desc, 3"
    ).fetchall()
    bad_count: int = sum(row[0] for row in reasons)
    if bad_count > line_count / 2 or bad_count > max(line_count / 100, 1000):
        raise too_many_bad_lines(f"{bad_count:,} bad lines of {line_count:,}", *reasons[0][1:])
    return bad_count


def too_many_bad_lines(found: str, reason: str, line_number: int) -> BrokenFile:
    return BrokenFile(
        f"has {found}, most with this fault: {reason} (as on line {line_number:,})",
        advice="Check that it is UTF-8 and has the 26 tab-separated fields of today's hathifiles",
    )
