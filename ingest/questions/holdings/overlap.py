"""Find the volumes for each row's identifiers, narrow them by its enumeration, and count them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines.results import python_rows
from ingest.engines.scratch import work_database
from ingest.questions.as_of import AsOf
from ingest.questions.enumerations.coverage import Title

COUNT_COLUMNS = (
    *("volume_count", "open_everywhere_count", "open_us_only_count"),
    *("record_numbers", "record_url", "open_outside_us_count"),
)
VOLUME_COLUMNS = ("htid", "description", "rights_code", "open_in", "volume_url")

# A "choice" is a set of volumes: all that a list of identifiers finds, or some of them.
CHOSEN = """
    select list as choice, * from volumes where list in (select choice from wanted)
    union all
    select narrowed.choice, volumes.* from narrowed join volumes using (list, description)
"""
TOTALS = f"""
    with totals as (
        select
            choice,
            count(*) as volume_count,
            count(*) filter (open_in = 'everywhere') as everywhere,
            count(*) filter (open_in = 'us') as us_only,
            array_to_string(list_sort(list_distinct(list(bib_num))), '; ') as record_numbers,
            -- The record where there is most to read, and of those the first.
            arg_min(
                record_url, (open_in <> 'everywhere', open_in <> 'us', open_in = 'closed', bib_num)
            ) as record_url,
            count(*) filter (open_in = 'outside_us') as outside_us
        from ({CHOSEN}) group by choice
    )
    select
        index, volume_match, coalesce(volume_count, 0), coalesce(everywhere, 0),
        coalesce(us_only, 0), coalesce(record_numbers, ''), coalesce(record_url, ''),
        coalesce(outside_us, 0)
    from wanted left join totals using (choice)
"""
EACH_VOLUME = f"""
    select index, {", ".join(VOLUME_COLUMNS)} from wanted join ({CHOSEN}) using (choice)
    order by index, htid
"""


@dataclass
class Overlap:
    """What some rows find by one kind of identifier."""

    work: duckdb.DuckDBPyConnection

    def totals(self) -> pa.Table:
        """Return the index, `volume_match` and the counts of each row that found its title."""
        return self.work.sql(TOTALS).to_arrow_table()

    def volumes(self) -> Iterator[tuple[Any, ...]]:
        for batch in self.work.sql(EACH_VOLUME).to_arrow_reader():
            yield from python_rows(batch)


@contextmanager
def overlap(tables: AsOf, kind: str, rows: pa.Table, *, per_volume: bool) -> Iterator[Overlap]:
    """`rows` has each row's `index`, its `identifiers` joined by commas, and its `enumeration`."""
    lists = rows["identifiers"].combine_chunks().dictionary_encode()  # A serial's rows share one.
    split = pc.split_pattern(lists.dictionary, ",")
    pairs = pa.table({"list": pc.list_parent_indices(split), "value": split.flatten()})
    has_enumerations = pc.any(pc.not_equal(rows["enumeration"], "")).as_py()
    description = "description" if has_enumerations else "'' as description"
    details = ", ".join(VOLUME_COLUMNS[1:]) if per_volume else f"{description}, open_in"
    if kind == "title":  # Its identifiers are the numbers of the records that the title found.
        sql = f"select concat(bib_num) as value, htid, bib_num, record_url, {details}"
        numbers = pairs["value"].unique().cast(pa.int64())
        volumes = tables.among(f"{sql} from hf_access where bib_num in", ["hf_access"], numbers)
    else:
        volumes = tables.among(
            f"select known.value, known.htid, bib_num, record_url, {details}"
            f" from hf_{kind} as known inner join hf_access on hf_access.htid = known.htid"
            " where known.value in",
            [f"hf_{kind}", "hf_access"],
            pairs["value"].unique(),
        )
    found = volumes.read_all()

    with work_database() as work:
        asked = rows.append_column("list", lists.indices)
        for name, table in ("pairs", pairs), ("found", found), ("asked", asked):
            work.register(name, table)
        work.execute("""
            create table volumes as
            select distinct list, found.* exclude (value) from pairs join found using (value)
        """)
        compare_enumerations(work, first_choice=len(lists.dictionary))
        work.execute("""
            create table wanted as
            select index, coalesce(choice, list) as choice, ifnull(volume_match, '') as volume_match
            from asked left join verdicts using (list, enumeration)
            where list in (select list from volumes)
        """)
        yield Overlap(work)


def compare_enumerations(work: duckdb.DuckDBPyConnection, first_choice: int) -> None:
    """Make `verdicts`, for each list and enumeration, and `narrowed`, the descriptions chosen."""
    titles = work.sql("""
        with titles as (
            select list, list_sort(list(distinct description)) as descriptions from volumes
            where list in (select list from asked where enumeration <> '') group by list
        ),
        questions as (select distinct list, enumeration from asked where enumeration <> '')
        -- Many small sets have the same descriptions, and need be compared only once.
        select descriptions, list(distinct enumeration), list(distinct list)
        from titles join questions using (list) group by descriptions
    """).to_arrow_table()
    numbers, texts, verdicts, chosen = [], [], [], []
    columns = titles[0].to_pylist(), titles[1].to_pylist()
    for number, (descriptions, enumerations) in enumerate(zip(*columns, strict=True)):
        title = Title(descriptions)
        for text in enumerations:
            verdict, overlapping = title.compare(text)
            numbers.append(number)
            texts.append(text)
            verdicts.append(verdict)
            chosen.append(overlapping)
    work.register("titles", pa.table({"title": pa.arange(0, len(titles)), "lists": titles[2]}))
    types = pa.int64(), pa.string(), pa.string(), pa.list_(pa.string())
    compared = map(pa.array, (numbers, texts, verdicts, chosen), types)
    work.register("compared", pa.table([*compared], ["title", "enumeration", "verdict", "chosen"]))
    work.execute(f"""
        create table verdicts as
        select
            list, enumeration, verdict as volume_match, chosen,
            if(chosen is null, list, {first_choice} + row_number() over ()) as choice
        from (select distinct list, enumeration from asked)
        join (select title, unnest(lists) as list from titles) using (list)
        join compared using (title, enumeration);
        create view narrowed as select choice, list, unnest(chosen) as description from verdicts
    """)
