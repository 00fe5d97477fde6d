{% macro bigint_type() %}{{ 'signed' if is_mysql() else 'bigint' }}{% endmacro %}
