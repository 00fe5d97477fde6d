{# A condition that few rows meet. Given their row numbers, DuckDB skips the other rows' columns. #}
{% macro few_rows(relation, condition) %}
    {% set is_duckdb_table = not is_mysql() and (load_relation(relation) or relation).is_table %}
    {{ return('rowid in (select rowid from ' ~ relation ~ ' where ' ~ condition ~ ')' if is_duckdb_table else condition) }}
{% endmacro %}
