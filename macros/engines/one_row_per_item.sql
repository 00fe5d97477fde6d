{% macro one_row_per_item(table, list) %}{{ return(adapter.dispatch('one_row_per_item')(table, list)) }}{% endmacro %}

{% macro duckdb__one_row_per_item(table, list) -%}
    (select *, unnest(string_split(nullif({{ list }}, ''), ',')) as value from {{ table }}) as {{ table }}
{%- endmacro %}

{% macro mysql__one_row_per_item(table, list) -%}
    {{ table }}
    inner join json_table(
        concat('[', replace(json_quote(nullif({{ table }}.{{ list }}, '')), ',', '","'), ']'),
        '$[*]' columns (value varchar(500) character set utf8mb4 collate utf8mb4_bin path '$' error on error)
    ) as item on true
{%- endmacro %}

{% macro mariadb__one_row_per_item(table, list) %}{{ mysql__one_row_per_item(table, list) }}{% endmacro %}
