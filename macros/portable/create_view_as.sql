{# A view that names its database breaks when the file is copied or attached under another name. #}
{% macro duckdb__create_view_as(relation, sql) %}
    {{ dbt.duckdb__create_view_as(relation, sql | replace(adapter.quote(relation.database) ~ '."', '"')) }}
{% endmacro %}
