{% macro joined_lines(text) %}{{ return(adapter.dispatch('joined_lines')(text)) }}{% endmacro %}
{% macro duckdb__joined_lines(text) %}string_agg(distinct {{ text }}, chr(10)){% endmacro %}

{# As bytes, since a server takes some different letters for the same. #}
{% macro mysql__joined_lines(text) -%}
    convert(group_concat(distinct cast({{ text }} as binary) separator '\n') using utf8mb4) collate utf8mb4_general_ci
{%- endmacro %}

{% macro mariadb__joined_lines(text) %}{{ mysql__joined_lines(text) }}{% endmacro %}
