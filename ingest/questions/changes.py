"""The rows that `hathifiles changes` lists."""

from collections.abc import Collection
from datetime import date
from typing import Any

import pyarrow as pa

from ingest.engines import Database
from ingest.engines.results import stream_sorted
from ingest.hathifiles.filters import Filters
from ingest.hathifiles.land.history import read_history
from ingest.questions.as_of import require
from ingest.questions.words.terms import Words

COLUMNS = ["file_date", "htid", "change_type", "rights_code", "changed_columns", "title"]
MANY_CHANGES = 1_000_000


def changed_rows(
    database: Database, since: date, types: Collection[str], filters: Filters, words: Words
) -> pa.RecordBatchReader:
    require(database, "int_volumes__changes")
    history = read_history(database)
    loads = [x for x in history.loads if (x.file_date or x.loaded_at.date()) >= since]
    sql, parameters = changes_query(database, [x.load_id for x in loads], types, filters, words)
    columns = [*COLUMNS, "author"] if words else COLUMNS
    is_large = sum(x.added_count + x.changed_count + x.removed_count for x in loads) > MANY_CHANGES
    rows = stream_sorted(
        database, sql, parameters, columns, order="load_id, htid", has_large_join=is_large
    )
    if not words:
        return rows
    kept = (words.keep(batch).drop_columns("author") for batch in rows)
    return pa.RecordBatchReader.from_batches(pa.schema(list(rows.schema)[:-1]), kept)


def changes_query(
    database: Database, load_ids: list[int], types: Collection[str], filters: Filters, words: Words
) -> tuple[str, list[Any]]:
    """Filters see a volume as the change left it; a removed one, as it last was."""
    recent = ", ".join(map(str, [0, *load_ids]))
    narrow, parameters = filters.condition("volume")
    coarse, patterns = words.coarse_condition(database, "volume")
    wanted = {*types, *(("opened", "closed") if "changed" in types else ())}
    is_wanted = f"in ({', '.join('?' * len(wanted))})" if wanted else "is not null"
    # With no query around the union, a server sends its rows without storing them first.
    return (
        f"""
        select
            load_id, file_date, htid, coalesce(access_change, change_type) as change_type,
            rights_code, changed_columns, title, author
        from int_volumes__changes as volume
        where load_id in ({recent}) and not is_removed and {narrow} and {coarse}
            and coalesce(access_change, volume.change_type) {is_wanted}
        union all
        select removal_load_id, removal_file_date, htid, 'removed', rights_code, '', title, author
        from int_volumes__removals as volume
        where removal_load_id in ({recent}) and {narrow} and {coarse} and 'removed' {is_wanted}
        """,
        [*parameters, *patterns, *wanted] * 2,
    )
