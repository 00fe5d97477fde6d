"""Match a column of identifiers against the volumes, and count what each cell finds."""

from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines.results import python_rows, rows_with_values
from ingest.hathifiles.identifiers.udfs import normalise
from ingest.questions.as_of import AsOf
from ingest.questions.typed_identifiers import COMMON_REPAIRS, KINDS, PLACEHOLDERS, REPAIRS

RESULT_COLUMNS = (
    "matched_on",
    "volume_count",
    "open_everywhere_count",
    "open_us_only_count",
    "record_numbers",
    "record_url",
)


def normal_lists(kind: str, columns: list[pa.Array]) -> pa.Array:
    """Return each row's identifiers from all of the columns, by the stored ones' rule."""
    for pattern, replacement in COMMON_REPAIRS + REPAIRS[kind]:
        columns = [pc.replace_substring_regex(column, pattern, replacement) for column in columns]
    return normalise(KINDS[kind], pc.binary_join_element_wise(*columns, ","))


def matches(tables: AsOf, kind: str, lists: pa.Array) -> dict[int, tuple[Any, ...]]:
    """Return the result columns of each list that finds a volume, by its index."""
    encoded = lists.dictionary_encode()  # Many rows of a serial share one list.
    split = pc.split_pattern(encoded.dictionary, ",")
    pairs = pa.table({"list": pc.list_parent_indices(split), "value": split.flatten()})
    useless = pc.match_substring_regex(pairs["value"], f"^$|{PLACEHOLDERS.get(kind, '^$')}")
    pairs = pairs.filter(pc.invert(useless))
    if not pairs.num_rows:
        return {}
    sql = tables.query(
        f"select known.value, known.htid, bib_num, open_in, record_url from hf_{kind} as known"
        " inner join hf_access on hf_access.htid = known.htid where known.value in",
        [f"hf_{kind}", "hf_access"],
    )
    found = rows_with_values(
        tables.database, sql, pairs["value"].unique(), has_index=not tables.day
    )
    with duckdb.connect() as work:
        work.execute("set enable_progress_bar = false")
        rows = pa.table({"list": encoded.indices, "index": pa.arange(0, len(lists))})
        for name, table in ("pairs", pairs), ("found", found), ("wanted", rows):
            work.register(name, table)
        result = work.sql(f"""
            with volumes as (
                select distinct list, htid, bib_num, open_in, record_url
                from pairs join found using (value)
            ),
            totals as (
                select
                    list,
                    '{kind}' as matched_on,
                    count(*),
                    count(*) filter (open_in = 'everywhere'),
                    count(*) filter (open_in = 'us'),
                    array_to_string(list_sort(list_distinct(list(bib_num))), '; '),
                    -- The record where there is most to read, and of those the first.
                    arg_min(record_url, (open_in <> 'everywhere', open_in <> 'us', bib_num))
                from volumes group by list
            )
            select index, totals.* exclude (list) from wanted join totals using (list)
        """)
        return {row[0]: row[1:] for batch in result.to_arrow_reader() for row in python_rows(batch)}
