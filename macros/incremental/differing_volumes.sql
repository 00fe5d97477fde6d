{# For a test: the volumes whose rows differ between two queries, which each give `htid` and `checksum`. #}
{% macro differing_volumes(expected, found) %}
    select
        htid,
        count(case when side = 1 then 1 end) as expected_row_count,
        count(case when side = -1 then 1 end) as found_row_count
    from (
        select htid, checksum, 1 as side from ({{ expected }}) as expected
        union all
        select htid, checksum, -1 as side from ({{ found }}) as found
    ) as both_sides
    {# DuckDB starts on both in any case, so for a few volumes the totals would only double its work. #}
    {% if is_mysql() or not load_range_to_test()[0] %}
        -- Adding up all rows is quick. The slow search by volume runs only if the two totals differ.
        where
            (select coalesce(sum(checksum), 0) from ({{ expected }}) as expected)
            <> (select coalesce(sum(checksum), 0) from ({{ found }}) as found)
    {% endif %}
    group by htid
    having sum(case when side = 1 then checksum else 0 end) <> sum(case when side = -1 then checksum else 0 end)
{% endmacro %}
