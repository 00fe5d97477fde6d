{# From rows of (htid, items joined by commas), one row of (htid, value) per item. #}
{% macro split_items(lists) %}{{ return(adapter.dispatch('split_items')(lists)) }}{% endmacro %}

{% macro duckdb__split_items(lists) %}
    select htid, unnest(string_split(items, ',')) as value from {{ lists }}
{% endmacro %}

{% macro mysql__split_items(lists) %}
    select {{ lists }}.htid, item.value
    from {{ lists }}, json_table(
        concat('[', replace(json_quote({{ lists }}.items), ',', '","'), ']'),
        '$[*]' columns (value varchar(500) character set utf8mb4 collate utf8mb4_bin path '$' error on error)
    ) as item
{% endmacro %}

{% macro mariadb__split_items(lists) %}{{ mysql__split_items(lists) }}{% endmacro %}
