{# The columns of a table's index. None if there is no such index, or a query stands for the table. #}
{% macro index_columns(table, index) %}
    {{ return(run_query(
        "select column_name from information_schema.statistics where table_schema = '" ~ table.schema
        ~ "' and table_name = '" ~ table.identifier ~ "' and index_name = '" ~ index | replace("'", "''")
        ~ "' order by seq_in_index"
    ).rows | map('first') | list if execute and table.identifier else []) }}
{% endmacro %}
