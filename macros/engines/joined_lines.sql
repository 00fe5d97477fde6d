{% macro joined_lines(text) %}{{ return(adapter.dispatch('joined_lines')(text)) }}{% endmacro %}
{% macro duckdb__joined_lines(text) %}string_agg({{ text }}, chr(10)){% endmacro %}
{% macro mysql__joined_lines(text) %}group_concat({{ text }} separator '\n'){% endmacro %}
{% macro mariadb__joined_lines(text) %}{{ mysql__joined_lines(text) }}{% endmacro %}
