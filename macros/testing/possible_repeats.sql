{# Rows among which is every repeat of some columns. A server reads its primary key in order anyway. #}
{% macro possible_repeats(rows, columns) %}{{ return(adapter.dispatch('possible_repeats')(rows, columns)) }}{% endmacro %}

{% macro default__possible_repeats(rows, columns) %}{{ rows }}{% endmacro %}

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

{% macro duckdb__test_unique(model, column_name) %}
    {{ default__test_unique(possible_repeats(model, [column_name]), column_name) }}
{% endmacro %}
