"""The rows that `hathifiles changes` lists."""

from collections.abc import Collection
from datetime import date
from typing import Any

import pyarrow as pa

from ingest.engines import Database
from ingest.engines.results import stream_sorted
from ingest.hathifiles.filters import Filters
from ingest.hathifiles.land.history import read_history
from ingest.questions.words.terms import Words

COLUMNS = ["file_date", "htid", "change_type", "rights_code", "changed_columns", "title"]


def changed_rows(
    database: Database, since: date, types: Collection[str], filters: Filters, words: Words
) -> pa.RecordBatchReader:
    sql, parameters = changes_query(database, since, types, filters, words)
    columns = [*COLUMNS, "author"] if words else COLUMNS
    rows = stream_sorted(database, sql, parameters, columns, order="load_id, htid")
    if not words:
        return rows
    kept = (words.keep(batch).drop_columns("author") for batch in rows)
    return pa.RecordBatchReader.from_batches(pa.schema(list(rows.schema)[:-1]), kept)


def changes_query(
    database: Database, since: date, types: Collection[str], filters: Filters, words: Words
) -> tuple[str, list[Any]]:
    """Filters see a volume as the change left it; a removed one, as it last was."""
    loads = read_history(database).loads
    load_ids = [x.load_id for x in loads if (x.file_date or x.loaded_at.date()) >= since]
    recent = f"load_id in ({', '.join(map(str, [0, *load_ids]))})"
    condition, parameters = filters.condition("volume")
    coarse, patterns = words.coarse_condition(database, "volume")
    condition, parameters = f"{condition} and {coarse}", parameters + patterns
    author = ", author" if words else ""
    wanted = {*types, *(("opened", "closed") if "changed" in types else ())}
    # Two parts, so that the large one reads only recent loads for its volumes.
    return (
        f"""
        select * from (
            select
                changes.load_id,
                changes.file_date,
                changes.htid,
                case
                    when rights.access_after > rights.access_before then 'opened'
                    when rights.access_after < rights.access_before then 'closed'
                    else changes.change_type
                end as change_type,
                volume.rights_code,
                changes.changed_columns,
                volume.title{author}
            from (select * from hf_changes where {recent}) as changes
            inner join stg_hathifiles__rows as volume
                on volume.load_id = changes.load_id and volume.htid = changes.htid
            left join (select * from hf_rights_changes where {recent}) as rights
                on rights.load_id = changes.load_id and rights.htid = changes.htid
            where volume.{recent} and not volume.is_removed and {condition}
            union all
            select
                changes.load_id, file_date, changes.htid, change_type, rights_code, '',
                title{author}
            from (select * from hf_changes where {recent} and change_type = 'removed') as changes
            inner join stg_hathifiles__rows as volume
                on volume.load_id = changes.previous_load_id and volume.htid = changes.htid
            where {condition}
        ) as listed
        where {f"change_type in ({', '.join('?' * len(wanted))})" if wanted else "true"}
        """,
        [*parameters, *parameters, *wanted],
    )
