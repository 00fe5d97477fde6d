{#
  InnoDB's primary key holds whole rows, so looking up every htid in it would read all of hf, once
  per identifier table. The server prefers it to hf's narrow index unless told otherwise.
#}
{% macro default__test_relationships(model, column_name, to, field) %}
    {% set has_index = is_mysql() and index_columns(to, field)[:1] == [field] %}
    {% set parent = to ~ ' force index (' ~ field ~ ')' if has_index else to %}
    {{ dbt.default__test_relationships(model, column_name, parent, field) }}
{% endmacro %}
