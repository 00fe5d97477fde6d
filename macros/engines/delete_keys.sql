{# Delete the rows whose key a query gives. A server needs a join in order to use its index. #}
{% macro delete_keys(table, key, keys) %}{{ return(adapter.dispatch('delete_keys')(table, key, keys)) }}{% endmacro %}

{% macro duckdb__delete_keys(table, key, keys) %}delete from {{ table }} where {{ key }} in ({{ keys }}){% endmacro %}

{% macro mysql__delete_keys(table, key, keys) %}
    delete {{ table }} from (select distinct {{ key }} from ({{ keys }}) as listed) as doomed
    straight_join {{ table }} on {{ table }}.{{ key }} = doomed.{{ key }}
{% endmacro %}

{% macro mariadb__delete_keys(table, key, keys) %}{{ mysql__delete_keys(table, key, keys) }}{% endmacro %}
