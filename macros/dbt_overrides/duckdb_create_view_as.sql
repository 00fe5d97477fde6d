{# dbt puts the database's name in a view, which then breaks when the file is copied or renamed. #}
{% macro duckdb__create_view_as(relation, sql) %}
    {{ dbt.duckdb__create_view_as(relation, sql | replace(adapter.quote(relation.database) ~ '."', '"')) }}
{% endmacro %}
