{% macro exact(text) %}{{ text }}{{ ' collate utf8mb4_bin' if is_mysql() }}{% endmacro %}
