{# A table, with the server told to read only an index: it would prefer the whole rows of its primary key. #}
{% macro through_index(table, index, alias) -%}
    {{ table }} as {{ alias }}{{ ' force index (' ~ index ~ ')' if is_mysql() }}
{%- endmacro %}
