{# Rows among which is every repeat of some columns. #}
{% macro possible_repeats(rows, columns) %}{{ return(adapter.dispatch('possible_repeats')(rows, columns)) }}{% endmacro %}

{# Sorting hashes takes a third of the time of grouping, and far less memory. #}
{% macro duckdb__possible_repeats(rows, columns) %}
    {% set hashed = 'hash(' ~ columns | join(', ') ~ ')' %}
    (
        select * from {{ rows }}
        where {{ hashed }} in (
            select hashed from (select {{ hashed }} as hashed from {{ rows }})
            qualify hashed = lag(hashed) over (order by hashed)
        )
    ) as suspects
{% endmacro %}

{# While a primary key on those columns stands, the server has already refused every repeat. #}
{% macro mysql__possible_repeats(rows, columns) %}
    {% set key = run_query(
        "select column_name from information_schema.statistics where index_name = 'PRIMARY'"
        ~ " and table_schema = '" ~ rows.schema ~ "' and table_name = '" ~ rows.identifier ~ "'"
    ).rows | map('first') | list if execute and rows.identifier else [] %}
    {% set is_enforced = key and not key | reject('in', columns) | list %}
    {{ return(no_rows(rows) if is_enforced else rows) }}
{% endmacro %}

{% macro mariadb__possible_repeats(rows, columns) %}{{ return(mysql__possible_repeats(rows, columns)) }}{% endmacro %}

{% macro default__test_unique(model, column_name) %}
    {{ dbt.default__test_unique(possible_repeats(model, [column_name]), column_name) }}
{% endmacro %}
