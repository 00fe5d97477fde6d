{#
  DuckDB tries each way to compress a column, which takes a quarter of the time to write it. A model's
  meta may name the columns for each way under `compression`. dbt's own macro cannot pass that on.
#}
{% macro duckdb__create_table_as(temporary, relation, sql) %}
    {% set compression = model.config.meta.get('compression') %}
    {% if temporary or not compression %}
        {{ return(dbt.duckdb__create_table_as(temporary, relation, sql, *varargs, **kwargs)) }}
    {% endif %}
    create table {{ relation }} (
        {% for column in adapter.get_column_schema_from_query(sql) %}
            {{ column.quoted }} {{ column.dtype }}
            {% for method, names in compression.items() if column.name in names %}using compression {{ method }}{% endfor %},
        {% endfor %}
    );
    insert into {{ relation }} {{ sql }}
{% endmacro %}
