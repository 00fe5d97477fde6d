{% macro first_match(text, pattern) %}{{ return(adapter.dispatch('first_match')(text, pattern)) }}{% endmacro %}
{% macro duckdb__first_match(text, pattern) %}regexp_extract({{ text }}, '{{ pattern }}'){% endmacro %}

{% macro mysql__first_match(text, pattern) -%}
    regexp_substr({{ text }}, '{{ pattern | replace("\\", "\\\\") }}')
{%- endmacro %}

{% macro mariadb__first_match(text, pattern) %}{{ mysql__first_match(text, pattern) }}{% endmacro %}
