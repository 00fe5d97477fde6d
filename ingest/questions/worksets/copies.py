"""Keep the best copy of each volume of a record."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines.scratch import work_database
from ingest.questions.enumerations.reading import Piece, read

COPY_COLUMNS = ("description", "access", "access_profile_code", "rights_code")
VOLUMES_PER_PART = 1_000_000
BEST_COPIES = """
    select arg_min(htid, (preference, htid)) as htid, bib_num
    from volumes left join numbered using (bib_num, description)
    group by bib_num, volume_number
"""


def with_preference(volumes: pa.RecordBatch) -> pa.RecordBatch:
    """Replace the columns that say how good a copy is with one byte, in which 0 is the best."""
    closed, no_download, us_only = (
        drawback.cast(pa.int8()).to_numpy()
        for drawback in (
            pc.invert(volumes["access"]),
            pc.not_equal(volumes["access_profile_code"], "open"),
            pc.equal(volumes["rights_code"], "pdus"),
        )
    )
    preference = pa.array(4 * closed + 2 * no_download + us_only)
    return volumes.select(["htid", "bib_num", "description"]).append_column(
        "preference", preference
    )


def best_copies(volumes: pa.Table) -> pa.Table:
    """Group the records a part at a time, since the whole corpus would take too much memory."""
    part_count = len(volumes) // VOLUMES_PER_PART + 1
    parts, found = volumes["bib_num"].to_numpy() % part_count, []
    for part in range(part_count):
        with work_database() as work:
            work.register("volumes", volumes.filter(parts == part).combine_chunks())
            work.register("numbered", number_volumes(work))
            found.append(work.sql(BEST_COPIES).to_arrow_table())
    return pa.concat_tables(found)


def number_volumes(work: duckdb.DuckDBPyConnection) -> pa.Table:
    """Give each description its `volume_number`, in the records that have several."""
    sets = work.sql("""
        with records as (
            select bib_num, list_sort(list(description)) as descriptions
            from (select distinct bib_num, description from volumes)
            group by bib_num having count(*) > 1
        )
        -- Many small sets have the same descriptions, and need be read only once.
        select descriptions, list(bib_num) as records from records group by descriptions
    """).to_arrow_table()
    numbers = (volume_numbers(x) for batch in sets.to_batches(1000) for x in batch[0].to_pylist())
    work.register("sets", sets.append_column("numbers", pa.array(numbers, pa.list_(pa.int32()))))
    return work.sql("""
        select bib_num, unnest(descriptions) as description, unnest(numbers) as volume_number
        from (select unnest(records) as bib_num, descriptions, numbers from sets)
    """).to_arrow_table()


def volume_numbers(descriptions: Sequence[str]) -> list[int]:
    """Return one number for each. In doubt they differ, so that no volume is lost."""
    keys = [key_of(text) for text in descriptions]
    dated: dict[Hashable, set[Hashable]] = defaultdict(set)
    for key in keys:
        if isinstance(key, Piece) and key.levels and key.months and not key.has_named_months:
            dated[key._replace(months=(), is_split_year=False)].add(key)
    # `v.1` is `v.1 1921`, unless there is a `v.1 1950` too.
    same = {undated: found.pop() for undated, found in dated.items() if len(found) == 1}
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(same.get(key, key), len(numbers)) for key in keys]


def key_of(description: str) -> Hashable:
    pieces = read(description)
    if any(piece.is_vague or piece.is_incomplete for piece in pieces):  # These keep too little.
        return tuple(re.findall(r"\d+|[^\W\d]+|-", description.lower()))
    return pieces[0] if len(pieces) == 1 else pieces
