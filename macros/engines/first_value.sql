{# The first column of a query's first row, or none. #}
{% macro first_value(sql) %}
    {% set rows = run_query(sql).rows %}
    {{ return(rows[0][0] if rows | length else none) }}
{% endmacro %}

{# For a number that stays the same for a whole run once it is above 0. Each query costs dbt 3 ms. #}
{% macro lasting_value(sql) %}
    {% if not graph.get(sql) %}{% do graph.update({sql: first_value(sql)}) %}{% endif %}
    {{ return(graph[sql]) }}
{% endmacro %}
